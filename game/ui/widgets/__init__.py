"""Textual widgets that follow what the modes describe. They hold no state and take no keys."""
