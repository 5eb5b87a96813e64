"""Exploring, travelling and fighting for the player, one ordinary command at a time."""
