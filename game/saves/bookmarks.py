"""Moments that the player has marked. A recording is never changed, so they are kept beside it."""

import hashlib
import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path

from game.core.adapters import adapter
from game.core.errors import GameError, UsageError
from game.core.files import set_aside
from game.core.text import has_control_characters
from game.replay import recording
from game.replay.recording import LONGEST_NOTE, MOST_BOOKMARKS, Bookmark, Header, Note, Recording
from game.saves.storage.database import Damaged, read_table, write_table
from game.saves.storage.home import Home

TABLE = "bookmarks"


@dataclass(frozen=True)
class _Change:
    command: int
    # None removes a bookmark that the recording itself holds.
    note: Note | None


def _path(home: Home, header: Header) -> Path:
    name = hashlib.sha256("\n".join(header.identity).encode()).hexdigest()[:16]
    return home.root / TABLE / f"{name}.json"


def _changes(path: Path) -> dict[int, str | None]:
    try:
        changes = adapter(list[_Change]).validate_python(read_table(path, TABLE).documents)
    except ValueError:
        raise Damaged from None
    return {each.command: each.note for each in changes}


def bookmarks_of(home: Home, header: Header) -> tuple[Bookmark, ...]:
    """The recording's own with the player's, in order."""
    notes: dict[int, str | None] = dict(header.bookmarks)
    path = _path(home, header)
    try:
        notes |= _changes(path)
    except Damaged:
        home.notices.append(f"The bookmarks in {path} are damaged, and were passed over.")
    except GameError as error:
        home.notices.append(str(error))
    marks = sorted((command, note) for command, note in notes.items() if note is not None)
    return tuple(marks[:MOST_BOOKMARKS])


def set_bookmark(home: Home, header: Header, command: int, note: str | None) -> None:
    """On the moment after this many commands. A note of None removes it."""
    if note is not None:
        note = unicodedata.normalize("NFC", note).strip()
        if len(note) > LONGEST_NOTE or has_control_characters(note):
            raise UsageError(f"A note is one line of at most {LONGEST_NOTE} characters.")
        marked = dict(bookmarks_of(home, header))
        if command not in marked and len(marked) >= MOST_BOOKMARKS:
            raise UsageError(f"A run holds at most {MOST_BOOKMARKS} bookmarks. Remove one first.")
    path = _path(home, header)
    with home.locked():
        try:
            changes = _changes(path)
        except Damaged:
            set_aside(path)
            changes = {}
        changes[command] = note
        write_table(path, TABLE, (vars(_Change(*each)) for each in changes.items()))


def with_bookmarks(home: Home, recorded: Recording) -> Recording:
    """With the player's bookmarks in its first line, so that they go wherever it is sent."""
    marks = bookmarks_of(home, recorded.header)
    if marks == recorded.header.bookmarks:
        return recorded
    header = replace(recorded.header, bookmarks=marks)
    first_line = recording.header_line(header, recorded.content)
    return replace(recorded, header=header, first_line=first_line)
