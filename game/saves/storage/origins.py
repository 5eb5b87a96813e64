"""Which recordings were played in this home, and which others have been verified."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Literal

Origin = Literal["own", "verified"]
ORIGINS: tuple[Origin, ...] = ("own", "verified")


def digest_of(journal: bytes) -> str:
    return hashlib.sha256(journal).hexdigest()


class Origins:
    """An empty file for each, so that a backup copied over the home takes none away."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def exists(self) -> bool:
        """It does not in a home that only 0.1.0 has used."""
        return os.path.lexists(self.folder)

    def of(self, digest: str) -> Origin | None:
        known = (each for each in ORIGINS if os.path.lexists(self.folder / f"{digest}.{each}"))
        return next(known, None)

    def add(self, digests: list[str], origin: Origin) -> None:
        """The run list tells the same, so this may fail unheard."""
        with suppress(OSError):
            self.folder.mkdir(exist_ok=True)
            for digest in digests:
                (self.folder / f"{digest}.{origin}").touch()
