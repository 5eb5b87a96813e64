"""Problems in packs, each traced to its file and line."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from game.core.errors import GameError
from game.core.text import printable
from game.packs.lines import KeyPath, key_lines

MOST_PROBLEMS_SHOWN = 200


@dataclass(frozen=True, eq=False)
class SourceFile:
    pack: str
    path: Path
    text: str

    @cached_property
    def lines(self) -> dict[KeyPath, int]:
        """Found only when a message needs one."""
        return key_lines(self.text)


class Origin(NamedTuple):
    """Where a value was written."""

    file: SourceFile
    keys: KeyPath = ()
    known_line: int | None = None

    def line(self) -> int:
        return self.known_line or self.file.lines.get(self.keys, 1)

    def member(self, index: int) -> "Origin":
        """Where a member of this list was written."""
        return Origin(self.file, (*self.keys, index))

    def __str__(self) -> str:
        return f"{self.file.path}:{self.line()}"


@dataclass(frozen=True)
class Problem:
    origin: Origin | None
    message: str

    def __str__(self) -> str:
        return printable(f"{self.origin}: {self.message}" if self.origin else self.message)


def _place(problem: Problem) -> tuple[str, int]:
    return (str(problem.origin.file.path), problem.origin.line()) if problem.origin else ("", 0)


class PackError(GameError):
    def __init__(self, problems: list[Problem]) -> None:
        self.problems = list(dict.fromkeys(problems))

    def __str__(self) -> str:
        # A parent's mistake shows again in each child; say it once.
        shown = sorted(self.problems[:MOST_PROBLEMS_SHOWN], key=_place)
        lines = list(dict.fromkeys(map(str, shown)))
        if (hidden := len(self.problems) - MOST_PROBLEMS_SHOWN) > 0:
            lines.append(f"... and {hidden} more.")
        return "\n".join(lines)
