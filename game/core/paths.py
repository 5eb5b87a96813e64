"""Where the game's own files and the player's files are."""

import os
from contextlib import suppress
from pathlib import Path

from game.core.errors import GameError

PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = (PACKAGE / "_data").is_dir()
_DATA = PACKAGE / "_data" if _INSTALLED else PACKAGE.parent
CONTENT = _DATA / "content"
DOCS = _DATA / "docs"
EXAMPLE_SAVES = _DATA / "saves" / "examples"
ASSETS = _DATA / "assets"


def home() -> Path:
    """The folder for saves, scores, installed mods and settings."""
    if chosen := os.environ.get("EVERDELVE_HOME"):
        try:
            return Path(chosen).expanduser().absolute()
        except RuntimeError:
            raise GameError(
                f"EVERDELVE_HOME is {chosen}, but that user has no home folder. Give a full path."
            ) from None
    if not _INSTALLED:
        return _DATA / "saves"
    from platformdirs import user_data_path

    return user_data_path("everdelve", appauthor=False)


def cache() -> Path:
    """The folder for what only saves time, and may be deleted."""
    if not _INSTALLED:
        return _DATA / ".everdelve_cache"
    from platformdirs import user_cache_path

    # For a user with no home folder, some versions raise and others give a path that starts with ~.
    with suppress(RuntimeError):
        if (folder := user_cache_path("everdelve", appauthor=False)).is_absolute():
            return folder
    return home() / "cache"


def real(path: Path) -> Path:
    """As `Path.resolve`, which before Python 3.13 raises RuntimeError at a loop of links."""
    return Path(os.path.realpath(path))


def is_folder(path: Path) -> bool:
    """As `Path.is_dir`, which before Python 3.14 raises OSError at a forbidden or over-long path."""
    return os.path.isdir(path)  # noqa: PTH112
