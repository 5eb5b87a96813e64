"""Rows of styled text. They are never parsed as markup, so any text is safe in them."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

REMEMBERED, SEEN, LIT = range(3)


class Ink(NamedTuple):
    # A role of the theme, or one of the dungeon's own colours as #rrggbb.
    color: str = "text"
    background: str | None = None
    bold: bool = False
    light: int = SEEN


Span = tuple[str, Ink]
Row = tuple[Span, ...]

TEXT, DIM, FAINT = Ink(), Ink("dim"), Ink("faint")
BOLD, ACCENT, KEY = Ink(bold=True), Ink("accent", bold=True), Ink("accent")
GOOD, BAD, WARNING, DANGER = Ink("good"), Ink("bad"), Ink("warning"), Ink("danger", bold=True)
TONES = {
    "quiet": DIM,
    "plain": TEXT,
    "good": GOOD,
    "bad": BAD,
    "warning": WARNING,
    "danger": DANGER,
}


def plain(text: str, ink: Ink = TEXT) -> Row:
    return ((text, ink),)


def width_of(row: Row) -> int:
    return sum(len(text) if text.isascii() else cell_len(text) for text, _ in row)


def text_of(row: Row) -> str:
    return "".join(text for text, _ in row)


def runs(row: Row) -> Row:
    """Neighbours of one ink are joined, since every span costs an escape sequence."""
    return tuple((text_of(tuple(spans)), ink) for ink, spans in groupby(row, itemgetter(1)))


def fit(row: Row, width: int) -> Row:
    """Exactly this wide: padded, or cut with an ellipsis."""
    spare = width - width_of(row)
    if spare >= 0:
        return (*row, (" " * spare, TEXT)) if spare else row
    kept, room = list[Span](), width - 1
    for text, ink in row:
        if cell_len(text) > room:
            ellipsis = "…" if width > 0 else ""
            return (*kept, (set_cell_size(text, max(0, room)) + ellipsis, ink))
        kept.append((text, ink))
        room -= cell_len(text)
    return tuple(kept)


def spread(left: Row, right: Row, width: int) -> Row:
    """One part at each end; the left one gives way."""
    room = width - width_of(right)
    return (*fit(left, room - 1), (" ", TEXT), *right) if room > 1 and right else fit(left, width)


def centred(row: Row, width: int) -> Row:
    return fit(((" " * max(0, (width - width_of(row)) // 2), TEXT), *row), width)


def wrap(row: Row, width: int, indent: int = 0) -> list[Row]:
    if width_of(row) <= width:
        return [row]
    lines: list[list[Span]] = [[]]
    used = 0
    for text, ink in row:
        words = text.split(" ")
        for number, word in enumerate(words, 1):
            for piece in chop_cells(word, max(2, width - indent)) or [""]:
                if used + cell_len(piece) > width and piece:
                    lines.append([(" " * indent, TEXT)])
                    used = indent
                lines[-1].append((piece, ink))
                used += cell_len(piece)
            if number < len(words) and used < width:
                lines[-1].append((" ", ink))
                used += 1
    return [tuple(line) for line in lines]


def side_by_side(left: list[Row], right: list[Row], left_width: int, gap: Row) -> list[Row]:
    height = max(len(left), len(right))
    left, right = (rows + [()] * (height - len(rows)) for rows in (left, right))
    return [(*fit(a, left_width), *gap, *b) for a, b in zip(left, right, strict=True)]


def rule(title: str, width: int, ink: Ink = ACCENT) -> Row:
    head: Row = (("─ ", FAINT), (title, ink), (" ", TEXT)) if title else ()
    return fit((*head, ("─" * max(0, width - width_of(head)), FAINT)), width)


def bar(label: str, value: str, share: float, color: str, width: int) -> Row:
    """The numbers are written on the bar, so that it reads without colour."""
    text = set_cell_size(f" {label}", width - len(value) - 1) + f"{value} "
    filled = max(int(share > 0), min(width, round(share * width)))
    return (text[:filled], Ink("text", color, True)), (text[filled:], Ink("text", "track"))


def key_hints(hints: Iterable[tuple[str, str]], width: int) -> Row:
    """As many as fit, keeping the last, which is the way out or to more help."""
    parts = [((f" {key} ", KEY), (f"{meaning} ", DIM)) for key, meaning in hints if key]
    while len(parts) > 1 and sum(map(width_of, parts)) > width:
        del parts[-2]
    return tuple(span for part in parts for span in part)
