"""Everdelve, a terminal roguelike."""

__version__ = "0.2.0"
