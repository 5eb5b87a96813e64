"""The recording format: JSON Lines, plain in a journal and gzipped once the run is over."""

import gzip
import json
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from game.core.adapters import adapter
from game.core.errors import GameError
from game.core.text import has_control_characters

MAGIC = "everdelve recording"
FORMAT_VERSION = 1
LARGEST_FILE = 128_000_000
LONGEST_HEADER = 16_000_000
LONGEST_LINE = 1_000_000
MOST_COMMANDS = 1_000_000
_GZIP = b"\x1f\x8b"


class NewerFormat(GameError):
    def __init__(self, path: Path) -> None:
        super().__init__(
            f"{path} was written by a newer Everdelve. Upgrade to open it; it is untouched."
        )


class Unreadable(GameError):
    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(f"{path} cannot be used: {reason}.")


@dataclass(frozen=True)
class Header:
    name: str
    rules: str
    seed: str
    started: str
    game_version: str
    # 0 when the commands no longer tell the whole run, so that it can be watched but not verified.
    rules_version: int
    mods: tuple[str, ...] = ()
    scored: bool = True
    daily: bool = False


def dumps(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()


def header_line(header: Header, content: dict[str, Any]) -> bytes:
    return dumps({"format": MAGIC, "version": FORMAT_VERSION, **asdict(header), "content": content})


def loads(line: bytes) -> Any:
    """One line's data. Raises ValueError for anything but JSON with printable text."""
    try:
        data = json.loads(line)
        if not line.isascii() or b"\\" in line or b"\x7f" in line:
            _check_text(data)
    except RecursionError:
        raise ValueError("its data is nested too deeply") from None
    return data


def _check_text(data: object, key: str = "") -> None:
    if isinstance(data, str):
        # A vault's map is the one text with line breaks, and the pack schemas check it again.
        if has_control_characters(data.replace("\n", "") if key == "map" else data):
            raise ValueError("its text holds control characters")
    elif isinstance(data, list):
        for each in data:
            _check_text(each)
    elif isinstance(data, dict):
        for name, each in data.items():
            _check_text(name)
            _check_text(each, name)


def parse_header(path: Path, line: bytes) -> tuple[Header, Any]:
    """The header, and the content that it carries, as yet unchecked."""
    if MAGIC.encode() not in line[:100]:
        raise Unreadable(path, "it is not an Everdelve recording")
    try:
        data = loads(line)
        if data["version"] > FORMAT_VERSION:
            raise NewerFormat(path)
        return adapter(Header).validate_python(data), data["content"]
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(path, f"its first line is damaged ({_brief(error)})") from None


def _brief(error: Exception) -> str:
    return str(error) if type(error) is ValueError else "not the expected JSON"


@dataclass(frozen=True)
class Recording:
    path: Path
    header: Header
    content: Any
    # One for each command.
    lines: list[bytes]

    def entry(self, index: int) -> dict[str, Any]:
        try:
            entry = loads(self.lines[index])
            if not (isinstance(entry, dict) and isinstance(entry.get("f"), dict) and "c" in entry):
                raise ValueError("it is not a command with a frame")
        except ValueError as error:
            raise Unreadable(self.path, f"line {index + 2} is damaged ({_brief(error)})") from None
        return entry


def read(path: Path) -> Recording:
    """A journal's last line may be torn and is then left out. A finished file must be whole."""
    try:
        if not path.is_file():
            raise Unreadable(path, "there is no such file")
        with path.open("rb") as file:
            packed = file.read(2) == _GZIP
        with (gzip.open if packed else open)(path, "rb") as file:
            header, content = parse_header(path, file.readline(LONGEST_HEADER))
            body = file.read(LARGEST_FILE + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise Unreadable(path, "it is cut short or damaged; get a fresh copy") from None
    except OSError as error:
        raise Unreadable(path, str(error.strerror).lower()) from None
    if len(body) > LARGEST_FILE or body.count(b"\n") > MOST_COMMANDS:
        limit = f"{LARGEST_FILE:,} bytes unpacked and {MOST_COMMANDS:,} commands"
        raise Unreadable(path, f"a recording holds at most {limit}")
    lines = [line for line in body[: body.rfind(b"\n") + 1].splitlines() if line.strip()]
    if any(len(line) > LONGEST_LINE for line in lines):
        raise Unreadable(path, f"a line holds at most {LONGEST_LINE:,} bytes")
    return Recording(path, header, content, lines)


def packed(journal: bytes) -> bytes:
    return gzip.compress(journal, compresslevel=6, mtime=0)
