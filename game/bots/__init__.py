"""Players that see only the View."""
