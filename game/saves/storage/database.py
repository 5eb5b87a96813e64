"""TinyDB with atomic writes, a format version and a checksum."""

import zlib
from pathlib import Path
from typing import Any

from tinydb import TinyDB
from tinydb.storages import Storage

from game.core.files import write_atomically
from game.replay.recording import LARGEST_FILE, NewerFormat, dumps, loads

VERSION = 1
Tables = dict[str, dict[str, Any]]


class Damaged(Exception):
    """The file is there, and is not what was written."""


class AtomicStorage(Storage):
    """TinyDB's own storage rewrites in place, so a kill or a full disk can leave half a file."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._tables: Tables | None = None

    def read(self) -> Tables | None:
        if self._tables is None and self.path.exists():
            self._tables = self._load()
        return self._tables

    def _load(self) -> Tables:
        try:
            if self.path.stat().st_size > LARGEST_FILE:
                raise Damaged
            tables: Tables = loads(self.path.read_bytes())
            seal = tables.pop("format")["1"]
            if seal["version"] > VERSION:
                raise NewerFormat(self.path)
            if seal["checksum"] != zlib.crc32(dumps(tables)):
                raise Damaged
        except (ValueError, LookupError, TypeError, AttributeError, IsADirectoryError):
            raise Damaged from None
        return tables

    def write(self, data: Tables) -> None:
        seal = {"version": VERSION, "checksum": zlib.crc32(dumps(data))}
        write_atomically(self.path, dumps({"format": {"1": seal}, **data}))
        self._tables = data


def open_database(path: Path) -> TinyDB:
    """Open it afresh inside any lock, since TinyDB remembers which ids are taken."""
    return TinyDB(path, storage=AtomicStorage)
