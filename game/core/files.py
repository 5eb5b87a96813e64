"""Writing so that a crash or a full disk leaves the old file whole."""

import errno
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from game.core.errors import GameError, reason

# Seconds between tries at a file that another program holds: about five in all.
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, *[0.25] * 18)


class CannotSave(GameError):
    def __init__(self, path: Path, error: OSError) -> None:
        cure = "Free some space or make the folder writable, or set EVERDELVE_HOME to another."
        if error.errno == errno.ENAMETOOLONG:
            cure = "Choose a shorter path."
        super().__init__(
            f"Cannot write to {path}: {reason(error)}. What was saved before is whole. {cure}"
        )


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise CannotSave(path, error) from None


def _once_released(change: Callable[[], object]) -> None:
    """Windows refuses to rename or delete a file while a scanner or a reader has it open."""
    for pause in PAUSES:
        try:
            change()
        except PermissionError:
            time.sleep(pause)
        else:
            return
    change()


def replace(source: Path, target: Path) -> None:
    """Rename a file or a folder, over any file at `target`. Raises OSError."""
    _once_released(lambda: source.replace(target))


def remove(path: Path) -> None:
    """Delete a file if it is there. Raises OSError."""
    _once_released(lambda: path.unlink(missing_ok=True))


def write_atomically(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with saving(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            replace(draft, path)
        finally:
            with suppress(OSError):
                draft.unlink()


def spare_name(path: Path, label: str) -> Path:
    names = (path.with_name(f"{path.name}.{label}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """Claims a name by creating it, so that two processes never get the same one."""
    path = folder / f"{stem}{suffix}"
    with saving(folder):
        for number in count(2):
            with suppress(FileExistsError):
                path.touch(exist_ok=False)
                break
            path = folder / f"{stem}-{number}{suffix}"
    return path


def write_new(folder: Path, stem: str, suffix: str, data: bytes) -> Path:
    """Write under a name that nothing has. A failure leaves no empty file behind."""
    path = unused_path(folder, stem, suffix)
    try:
        write_atomically(path, data)
    except BaseException:
        with suppress(OSError):
            remove(path)
        raise
    return path


def set_aside(path: Path) -> Path:
    """A damaged file is renamed, never deleted or overwritten."""
    with saving(path):
        kept = spare_name(path, "damaged")
        replace(path, kept)
    return kept
