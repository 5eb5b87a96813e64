"""The recording format: JSON Lines, plain in a journal and gzipped once the run is over."""

import gzip
import zlib
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from io import BufferedIOBase
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import ConfigDict, Field, with_config

from game.api.commands import Command, decode
from game.core.adapters import adapter
from game.core.errors import GameError, reason
from game.packs.content import LARGEST_CONTENT, MOST_VALUES, values_in
from game.replay.frames import Entry, Move
from game.replay.jsonl import check_printable, dumps, loads
from game.replay.rows import Many, Number

MAGIC = "everdelve recording"
FORMAT_VERSION = 2
LARGEST_FILE = 128_000_000
LONGEST_LINE = 1_000_000
MOST_LINE_VALUES = 60_000
MOST_COMMANDS = 1_000_000
# The first line holds the content, and a little besides.
LONGEST_HEADER = LARGEST_CONTENT + 1_000_000
MOST_HEADER_VALUES = MOST_VALUES + 10_000
LIMITS = f"a recording holds at most {LARGEST_FILE:,} bytes unpacked and {MOST_COMMANDS:,} commands"
# As a rules version: the commands no longer tell the whole run, so it can only be watched.
UNVERIFIABLE = 0
_CONTENT_KEY = b',"content":'
_GZIP = b"\x1f\x8b"
# Stands for a line that was too long to hold, so that the others keep their places.
_TOO_LONG = b"too long"

M = TypeVar("M", bound=Move)
_Words = Annotated[str, Field(max_length=200)]
LONGEST_NOTE, MOST_BOOKMARKS = 100, 200
Note = Annotated[str, Field(max_length=LONGEST_NOTE)]
# How many commands had been given, and the player's words.
Bookmark = tuple[Number, Note]


class NewerFormat(GameError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} was written by a newer Everdelve. Upgrade to open it; it is untouched."
        )


class Unreadable(GameError):
    def __init__(self, path: Path, why: str) -> None:
        super().__init__(f"{path} cannot be used: {why}.")


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Header:
    # The hero's.
    name: _Words
    rules: _Words
    seed: _Words
    started: _Words
    game_version: _Words
    rules_version: int
    mods: Many[_Words]
    scored: bool
    daily: bool
    # Tells this run from every other, under whatever name a copy of it is filed.
    run_id: _Words
    # What `continue` knows it by.
    run_name: _Words
    # Its full id and its name. Both are empty in the main game.
    campaign: _Words = ""
    campaign_name: _Words = ""
    # Its full id, its name, and how far above the default it is. 0.1.0 has none.
    difficulty: _Words = ""
    difficulty_name: _Words = ""
    difficulty_rank: Number = 0
    bookmarks: Annotated[Many[Bookmark], Field(max_length=MOST_BOOKMARKS)] = ()

    @property
    def identity(self) -> tuple[str, ...]:
        """The same for every copy of one run. Those begun by 0.1.0 have no id."""
        return self.run_id, self.name, self.rules, self.seed, self.started


def fits_a_line(line: bytes) -> bool:
    if len(line) <= MOST_LINE_VALUES:
        return True
    return len(line) <= LONGEST_LINE and values_in(line) <= MOST_LINE_VALUES


def header_line(header: Header, content: dict[str, Any] | bytes) -> bytes:
    """The content may be JSON already."""
    fields = dumps({"format": MAGIC, "version": FORMAT_VERSION, **asdict(header)})
    stored = content if isinstance(content, bytes) else dumps(content)
    return fields[:-1] + _CONTENT_KEY + stored + b"}"


def _parse_header(path: Path, line: bytes) -> tuple[Header, int]:
    if MAGIC.encode() not in line[:100]:
        raise Unreadable(path, "it is not an Everdelve recording")
    if len(line) > LONGEST_HEADER or values_in(line) > MOST_HEADER_VALUES:
        limit = f"{LONGEST_HEADER:,} bytes and {MOST_HEADER_VALUES:,} values"
        raise Unreadable(path, f"its first line holds at most {limit}")
    try:
        data = loads(line)
        version = data.pop("version")
        if version > FORMAT_VERSION:
            raise NewerFormat(path)
        if version == 1:
            data |= {"run_id": "", "run_name": data["name"]}
        # The content is checked by the schemas of packs, if it is ever needed.
        del data["format"], data["content"]
        fields = dumps(data)
        check_printable(fields)
        return adapter(Header).validate_json(fields, strict=True), version
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(path, f"its first line is damaged ({_brief(error)})") from None


def _brief(error: Exception) -> str:
    return str(error) if type(error) is ValueError else "not the expected JSON"


@dataclass(frozen=True)
class Recording:
    """Lines stay as bytes until they are wanted, since parsed they can be many times larger."""

    path: Path
    header: Header
    first_line: bytes
    # One for each command.
    lines: list[bytes]
    version: int = FORMAT_VERSION
    # It ended in part of a line, which is left out.
    is_torn: bool = False

    @property
    def content(self) -> Any:
        """As it was stored, and as yet unchecked."""
        return loads(self.first_line)["content"]

    @property
    def content_as_written(self) -> bytes:
        """The game writes content last. In a line that it did not write, this may be anything."""
        return self.first_line.partition(_CONTENT_KEY)[2][:-1]

    @property
    def journal(self) -> bytes:
        return joined(self.first_line, self.lines)

    def entry(self, index: int) -> Entry:
        return self._parsed(index, Entry)

    def move(self, index: int) -> Move:
        return self._parsed(index, Move)

    def _parsed(self, index: int, kind: type[M]) -> M:
        line = self.lines[index]
        try:
            if line is _TOO_LONG or not fits_a_line(line):
                limit = f"{LONGEST_LINE:,} bytes and {MOST_LINE_VALUES:,} values"
                raise ValueError(f"a line holds at most {limit}")
            parsed: M = adapter(kind).validator.validate_json(line, strict=True)
            check_printable(line)
        except ValueError as error:
            raise self.damage_at(index, error) from None
        return parsed

    def command_of(self, index: int, move: Move) -> Command:
        try:
            return decode(move.command)
        except ValueError:
            raise self.damage_at(index, ValueError("it holds no command")) from None

    def damage_at(self, index: int, error: ValueError) -> Unreadable:
        return Unreadable(self.path, f"line {index + 2} is damaged ({_brief(error)})")


def read(path: Path, first_line: bytes | None = None) -> Recording:
    """With `first_line`, the file's own is passed over. A finished file must be whole."""
    try:
        if not path.is_file():
            raise Unreadable(path, "there is no such file")
        with path.open("rb") as file:
            is_packed = file.read(2) == _GZIP
        with gzip.open(path) if is_packed else path.open("rb") as file:
            own_line = file.readline(LONGEST_HEADER + 1)
            first_line = first_line or own_line.rstrip()
            header, version = _parse_header(path, first_line)
            is_torn = not own_line.endswith(b"\n")
            del own_line
            lines, rest = _read_lines(path, file)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise Unreadable(path, "it is cut short or damaged; get a fresh copy") from None
    except OSError as error:
        raise Unreadable(path, reason(error)) from None
    return Recording(path, header, first_line, lines, version, is_torn or bool(rest))


def _read_lines(path: Path, file: BufferedIOBase) -> tuple[list[bytes], bytes]:
    """The whole lines, and what follows the last. No more than the lines is ever held."""
    lines: list[bytes] = []
    rest, size, count = b"", 0, 0
    while chunk := file.read(LONGEST_LINE):
        size += len(chunk)
        count += chunk.count(b"\n")
        if size > LARGEST_FILE or count > MOST_COMMANDS:
            raise Unreadable(path, LIMITS)
        *whole, rest = (rest[: LONGEST_LINE + 1] + chunk).split(b"\n")
        lines += [
            line if len(line) <= LONGEST_LINE else _TOO_LONG for line in whole if line.strip()
        ]
    return lines, rest


def has_room(commands: int, size: int) -> bool:
    """Whether lines of this number and size can take one more, and one for a crash report."""
    return commands + 2 <= MOST_COMMANDS and size + 2 * (LONGEST_LINE + 1) <= LARGEST_FILE


def size_of(lines: list[bytes]) -> int:
    return sum(map(len, lines)) + len(lines)


def joined(first_line: bytes, lines: Iterable[bytes]) -> bytes:
    return b"\n".join([first_line, *lines, b""])


def packed(journal: bytes) -> bytes:
    return gzip.compress(journal, compresslevel=6, mtime=0)
