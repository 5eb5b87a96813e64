"""The terminal interface. Modes turn keys into commands and say what to show; Textual shows it."""

import os

# Textual reads these when it is first imported. Its frame timer sleeps while nothing changes,
# so a high rate costs nothing; a short escape delay keeps Esc from swallowing the next key.
os.environ.setdefault("TEXTUAL_FPS", "1000")
os.environ.setdefault("ESCDELAY", "25")
# If exported, these would stop the game from following the window's size.
os.environ.pop("COLUMNS", None)
os.environ.pop("LINES", None)
