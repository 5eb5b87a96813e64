"""Files in the player's folder: TinyDB databases, journals and finished recordings."""
