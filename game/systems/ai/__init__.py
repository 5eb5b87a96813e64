"""How monsters and allies spend their turns."""
