"""Questions about the world. Nothing here changes it."""
