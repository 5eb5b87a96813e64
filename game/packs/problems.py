"""Problems in packs, each traced to its file and line."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.core.errors import GameError
from game.core.text import printable
from game.packs.lines import KeyPath, line_of

MOST_PROBLEMS_SHOWN = 200


@dataclass(frozen=True, eq=False)
class SourceFile:
    pack: str
    path: Path
    text: str


class Origin(NamedTuple):
    """Where a value was written."""

    file: SourceFile
    keys: KeyPath = ()
    known_line: int | None = None

    def line(self) -> int:
        return self.known_line or line_of(self.file.text, self.keys)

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
