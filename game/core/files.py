"""Writing so that a crash or a full disk leaves the old file whole."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from game.core.errors import GameError


class CannotSave(GameError):
    def __init__(self, path: Path, error: OSError) -> None:
        super().__init__(
            f"Cannot write to {path}: {str(error.strerror or error).lower()}. What was saved before "
            "is whole. Free some space or make the folder writable, or set EVERDELVE_HOME to another."
        )


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotSave(path, error) from None


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with saving(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            with suppress(OSError):
                draft.unlink()


def spare_name(path: Path, label: str) -> Path:
    names = (path.with_name(f"{path.name}.{label}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """Claims a name by creating it, so that two processes never get the same one."""
    with saving(folder):
        for number in count(1):
            path = folder / (stem + f"-{number}" * (number > 1) + suffix)
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
    return path


def set_aside(path: Path) -> Path:
    """A damaged file is renamed, never deleted or overwritten."""
    with saving(path):
        return path.rename(spare_name(path, "damaged"))
