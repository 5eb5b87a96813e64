"""Where the game's own files and the player's files are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = (_PACKAGE / "_data").is_dir()
_DATA = _PACKAGE / "_data" if _INSTALLED else _PACKAGE.parent
CONTENT = _DATA / "content"
DOCS = _DATA / "docs"
EXAMPLE_SAVES = _DATA / "saves" / "examples"
ASSETS = _DATA / "assets"


def home() -> Path:
    """The folder for saves, scores, installed mods and settings."""
    if chosen := os.environ.get("EVERDELVE_HOME"):
        return Path(chosen).expanduser().absolute()
    if not _INSTALLED:
        return _DATA / "saves"
    from platformdirs import user_data_path

    return user_data_path("everdelve", appauthor=False)
