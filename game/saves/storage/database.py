"""TinyDB with atomic writes, a format version and a checksum."""

import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tinydb import TinyDB
from tinydb.storages import Storage

from game.core.errors import reason
from game.core.files import write_atomically
from game.packs.content import values_in
from game.replay.jsonl import check_printable, dumps, loads
from game.replay.recording import NewerFormat, Unreadable

VERSION = 2
# Room for a list of 40,000 runs, and small enough that no file can use up the memory.
LARGEST_DATABASE = 30_000_000
MOST_VALUES = 2_000_000
Tables = dict[str, dict[str, Any]]


class Damaged(Exception):
    """The file is there, and is not what was written."""


class Stored(NamedTuple):
    version: int
    documents: list[dict[str, Any]]


def _is_too_large(data: bytes) -> bool:
    return len(data) > LARGEST_DATABASE or values_in(data) > MOST_VALUES


class _SealedStorage(Storage):
    """TinyDB's own storage rewrites in place, so a kill or a full disk can leave half a file."""

    def __init__(self, path: Path, tables: Tables) -> None:
        self.path = path
        self._tables = tables

    def read(self) -> Tables:
        return self._tables

    def write(self, data: Tables) -> None:
        body = dumps(data)
        seal = dumps({"1": {"version": VERSION, "checksum": zlib.crc32(body)}})
        # The seal goes in as the first table, without encoding the others a second time.
        sealed = body.replace(b"{", b'{"format":' + seal + b",", 1)
        if _is_too_large(sealed):
            raise Unreadable(self.path, f"it would pass {LARGEST_DATABASE:,} bytes")
        write_atomically(self.path, sealed)
        self._tables = data


def read_table(path: Path, name: str) -> Stored:
    """Raises Damaged, NewerFormat, or Unreadable for a file that may be whole but is out of reach."""
    try:
        if not path.exists():
            return Stored(VERSION, [])
        if not path.is_file():
            raise Damaged
        with path.open("rb") as file:
            data = file.read(LARGEST_DATABASE + 1)
    except OSError as error:
        raise Unreadable(path, reason(error)) from None
    if _is_too_large(data):
        raise Damaged
    try:
        check_printable(data)
        tables: Tables = loads(data)
        seal = tables.pop("format")["1"]
        if seal["version"] > VERSION:
            raise NewerFormat(path)
        if seal["checksum"] != zlib.crc32(dumps(tables)):
            raise Damaged
        table = TinyDB(path, tables, storage=_SealedStorage).table(name)
        return Stored(seal["version"], [dict(document) for document in table.all()])
    except (ValueError, LookupError, TypeError, AttributeError):
        raise Damaged from None


def write_table(path: Path, name: str, documents: Iterable[Mapping[str, Any]]) -> None:
    """Replace the file with this one table, in one write."""
    TinyDB(path, {}, storage=_SealedStorage).table(name).insert_multiple(documents)
