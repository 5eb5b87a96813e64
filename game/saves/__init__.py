"""Keeping runs and settings: starting, resuming, verifying and taking over."""
