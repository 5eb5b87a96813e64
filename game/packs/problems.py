"""Problems in packs, each traced to its file and line."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.core.errors import GameError
from game.core.text import printable

KeyPath = tuple[str | int, ...]
MOST_PROBLEMS_SHOWN = 200
LONGEST_VALUE_LINES = 60


@dataclass(frozen=True, eq=False)
class SourceFile:
    pack: str
    path: Path
    text: str


@dataclass(frozen=True)
class Origin:
    """Where a value was written."""

    file: SourceFile
    keys: KeyPath = ()
    known_line: int | None = None

    def line(self) -> int:
        """No TOML library gives a value's line, so find the shortest prefix that holds the key."""
        if self.known_line:
            return self.known_line
        lines = self.file.text.split("\n")
        low, high = 0, len(lines)
        while low < high:
            middle = (low + high) // 2
            if _holds(_parse_at_least(lines, middle), self.keys):
                high = middle
            else:
                low = middle + 1
        return max(1, low)

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line()}"


def _parse_at_least(lines: list[str], count: int) -> dict[str, Any]:
    """The first `count` lines, and as many more as finish the value that they stop inside."""
    for end in range(count, min(count + LONGEST_VALUE_LINES, len(lines)) + 1):
        try:
            return tomllib.loads("\n".join(lines[:end]))
        except tomllib.TOMLDecodeError:
            continue
    return {}


def _holds(data: Any, keys: KeyPath) -> bool:
    try:
        for key in keys:
            data = data[key]
    except (KeyError, IndexError, TypeError):
        return False
    return True


@dataclass(frozen=True)
class Problem:
    origin: Origin | None
    message: str

    def __str__(self) -> str:
        return printable(f"{self.origin}: {self.message}" if self.origin else self.message)


class PackError(GameError):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = list(dict.fromkeys(problems))

    def __str__(self) -> str:
        # A parent's mistake shows again in each child; say it once.
        lines = list(dict.fromkeys(map(str, self.problems[:MOST_PROBLEMS_SHOWN])))
        if (hidden := len(self.problems) - MOST_PROBLEMS_SHOWN) > 0:
            lines.append(f"... and {hidden} more.")
        return "\n".join(lines)
