"""Everdelve, a terminal roguelike."""

__version__ = "0.1.0"
