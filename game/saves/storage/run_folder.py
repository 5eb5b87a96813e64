"""The files of one active run: its journal, its snapshots, a copy of its start, and its lock."""

import os
import zlib
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import ValidationError

from game.core.adapters import adapter
from game.core.errors import GameError
from game.core.files import saving, set_aside, spare_name, write_atomically
from game.saves.storage.database import Damaged, open_database

# The newest snapshot, and the one before it in case that is damaged.
STATE_FILES = ("state.json", "state.previous.json")


class AlreadyOpen(GameError):
    pass


@dataclass(frozen=True)
class Snapshot:
    rules_version: int
    # How many commands the journal held when it was taken, and a checksum of their lines.
    commands: int
    journal_checksum: int
    state: dict[str, Any]


def checksum_of(lines: list[bytes]) -> int:
    return zlib.crc32(b"".join(lines))


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal = path / "journal.jsonl"
        # The journal's first line again, since nothing can be resumed without the content in it.
        self.start = path / "start.jsonl"
        self._lock = FileLock(path / "lock", thread_local=False)
        self._appending: int | None = None
        self.journal_checksum = checksum_of([])

    def lock(self, name: str) -> None:
        with saving(self.path):
            try:
                self._lock.acquire(timeout=0)
            except Timeout:
                raise AlreadyOpen(
                    f"The run '{name}' is open in another window. Quit that one first."
                ) from None

    def close(self) -> None:
        self._stop_appending()
        self._lock.release()

    def _stop_appending(self) -> None:
        if self._appending is not None:
            os.close(self._appending)
            self._appending = None

    def write_journal(self, first_line: bytes, lines: list[bytes]) -> None:
        self._stop_appending()
        write_atomically(self.journal, b"\n".join([first_line, *lines]) + b"\n")
        if not self.start.exists():
            write_atomically(self.start, first_line + b"\n")
        self.journal_checksum = checksum_of(lines)

    def is_torn(self) -> bool:
        with self.journal.open("rb") as file:
            file.seek(-1, os.SEEK_END)
            return file.read(1) != b"\n"

    def keep_copy_of_journal(self) -> Path:
        copy = spare_name(self.journal, "damaged")
        with saving(self.journal):
            write_atomically(copy, self.journal.read_bytes())
        return copy

    def append(self, line: bytes) -> None:
        """Once this returns, the line is with the operating system and outlives the process."""
        with saving(self.journal):
            if self._appending is None:
                flags = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)
                self._appending = os.open(self.journal, flags)
            rest = line + b"\n"
            while rest:
                rest = rest[os.write(self._appending, rest) :]
        self.journal_checksum = zlib.crc32(line, self.journal_checksum)

    def save_snapshot(self, snapshot: Snapshot) -> None:
        newest, previous = (self.path / name for name in STATE_FILES)
        draft = self.path / "state.next.json"
        with saving(newest):
            if self._appending is not None:
                os.fsync(self._appending)
            draft.unlink(missing_ok=True)
            open_database(draft).table("snapshot").insert(vars(snapshot))
            if newest.exists():
                newest.replace(previous)
            draft.replace(newest)

    def snapshots(self, notices: list[str]) -> list[tuple[Path, Snapshot]]:
        """Those that are whole, newest first. The others are set aside."""
        found, damaged = [], []
        for path in (self.path / name for name in STATE_FILES):
            try:
                for document in open_database(path).table("snapshot").all():
                    found.append((path, adapter(Snapshot).validate_python(dict(document))))
            except (Damaged, ValidationError):
                damaged.append(path)
        notices += [f"A damaged snapshot was set aside as {set_aside(path)}." for path in damaged]
        return found

    def clear_away(self) -> None:
        """Remove the files that a finished recording replaces. Anything set aside stays."""
        self._stop_appending()
        with saving(self.path):
            for name in (*STATE_FILES, self.start.name, self.journal.name):
                (self.path / name).unlink(missing_ok=True)
        self._lock.release()
        with suppress(OSError):
            for leftover in (
                *self.path.glob(".*.tmp"),
                self.path / "state.next.json",
                self.path / "lock",
            ):
                leftover.unlink(missing_ok=True)
            self.path.rmdir()
