"""The files of one active run: its journal, its snapshots, a copy of its start, and its lock."""

import os
import zlib
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from game.core.errors import GameError
from game.core.files import remove, replace, saving, spare_name, write_atomically
from game.replay import recording
from game.saves.storage.snapshots import Snapshot, write_snapshot

# The newest snapshot, and the one before it in case that is damaged.
STATE_FILES = ("state.json", "state.previous.json")


class AlreadyOpen(GameError):
    pass


def checksum_of(lines: list[bytes]) -> int:
    checksum = 0
    for line in lines:
        checksum = zlib.crc32(line, checksum)
    return checksum


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.journal = path / "journal.jsonl"
        # The journal's first line again, since nothing can be resumed without the content in it.
        self.start = path / "start.jsonl"
        # In a race, a copy of the recording that is being raced.
        self.rival = path / "rival.replay"
        self.habits = path / "habits.json"
        self.snapshots = [path / name for name in STATE_FILES]
        self._draft = path / "state.next.json"
        self._lock = FileLock(path / "lock", thread_local=False)
        self._appending: int | None = None
        self._writing: Future[None] | None = None
        self.go_on_from([])

    def go_on_from(self, lines: list[bytes]) -> None:
        """Take these to be the journal's lines."""
        self.line_count = len(lines)
        self.journal_checksum = checksum_of(lines)
        self._size = recording.size_of(lines)

    @property
    def is_full(self) -> bool:
        return not recording.has_room(self.line_count, self._size)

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
        # Whoever needed that snapshot has heard of any failure.
        with suppress(GameError):
            self.wait_for_snapshot()
        if self._appending is not None:
            os.close(self._appending)
            self._appending = None

    def write_journal(self, first_line: bytes, lines: list[bytes]) -> None:
        self._stop_appending()
        write_atomically(self.journal, recording.joined(first_line, lines))
        if not os.path.lexists(self.start):
            write_atomically(self.start, recording.joined(first_line, []))
        self.go_on_from(lines)

    def keep_copy_of_journal(self) -> Path:
        with saving(self.journal):
            copy = spare_name(self.journal, "damaged")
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
        self.line_count += 1
        self.journal_checksum = zlib.crc32(line, self.journal_checksum)
        self._size += len(line) + 1

    def begin_snapshot(self, snapshot: Snapshot) -> None:
        """It is written by another thread, so that no key waits for the disk."""
        self.wait_for_snapshot()
        writer = ThreadPoolExecutor(1)
        self._writing = writer.submit(self._write_snapshot, snapshot)
        writer.shutdown(wait=False)

    def wait_for_snapshot(self) -> None:
        """Raises whatever stopped it being written."""
        writing, self._writing = self._writing, None
        if writing:
            writing.result()

    def _write_snapshot(self, snapshot: Snapshot) -> None:
        newest, previous = self.snapshots
        with saving(newest):
            if self._appending is not None:
                os.fsync(self._appending)
            write_snapshot(self._draft, snapshot)
            if newest.exists():
                replace(newest, previous)
            replace(self._draft, newest)

    def clear_away(self) -> None:
        """Remove the files that a finished recording replaces. Anything set aside stays."""
        self._stop_appending()
        with saving(self.path):
            for path in (*self.snapshots, self.rival, self.habits, self.start, self.journal):
                remove(path)
        self._lock.release()
        with suppress(OSError):
            for leftover in (*self.path.glob(".*.tmp"), self._draft, self.path / "lock"):
                leftover.unlink(missing_ok=True)
            self.path.rmdir()
