"""What a mode shows, as plain data. `widgets/` gives it to Textual, and `plain/` puts it in words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rich.cells import cell_len

from game.api.details import Section
from game.core.text import printable
from game.ui.ink import BOLD, DIM, Row, plain, text_of
from game.ui.layout import Box
from game.ui.wording import without_rule_numbers

# A page scrolls a paragraph at a time, so none may be taller than the smallest screen.
LONGEST_PARAGRAPH = 1000
# A long list is handed over in stretches: the one with the focus, and one on either side.
LEAST_STRETCH = 40


@dataclass(frozen=True, slots=True)
class Prose:
    row: Row
    # What stands to the left of its first line, such as a bullet.
    lead: str = ""
    wraps: bool = True


@dataclass(frozen=True, slots=True)
class Heading:
    title: str


@dataclass(frozen=True, slots=True)
class Fact:
    """A line of a table. The widths are those of the whole table's columns."""

    label: Row
    value: Row
    note: Row
    widths: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Drawing:
    """A chart or the like: its rows at a given width, and what to say in its place."""

    rows: Callable[[int], list[Row]]
    words: str = ""


@dataclass(frozen=True, slots=True)
class Item:
    """A line that can be chosen."""

    label: Row
    note: Row = ()
    key: str = ""
    # The columns after the first, in a list that has them.
    cells: tuple[str, ...] = ()
    refusal: str = ""


Line = Prose | Heading | Fact | Drawing | Item
Block = str | Row | Section | Line


@dataclass(frozen=True, slots=True)
class Listing:
    """The lines around the focus. `first`, `focus` and `total` count in the whole list."""

    lines: Sequence[Line]
    focus: int
    first: int
    total: int
    columns: tuple[str, ...] = ()
    # Each goes above the line with that number.
    headings: tuple[tuple[int, str], ...] = ()
    empty: str = ""
    # It is read from the focus down, and nothing in it is chosen.
    is_document: bool = False
    # Each line has a number that the player sets.
    takes_numbers: bool = False


@dataclass(frozen=True, slots=True)
class TextField:
    label: str
    text: str
    caret: int
    placeholder: str = ""


# under_map: the map always shows above it. large: likewise, unless it needs the whole screen.
# caption: in place of the log. page: the whole screen.
Place = Literal["under_map", "large", "caption", "page"]


@dataclass(frozen=True, slots=True)
class Dialog:
    """Its parts from top to bottom. Any may be left out."""

    title: str
    tabs: tuple[str, ...] = ()
    tab: int = 0
    above: Sequence[Block] = ()
    fields: tuple[TextField, ...] = ()
    field: int = 0
    listing: Listing | None = None
    # Labels and values, beside the list.
    figures: Sequence[Section] = ()
    # About the line with the focus: below the list, or beside it on a wide screen.
    detail: Sequence[Block] = ()
    # The room kept for that, so that the list stays put as the focus moves.
    detail_lines: int = 0
    # How to read the rest, which is said if the details do not fit.
    more_detail: str = ""
    footer: str = ""
    # A box places it exactly, with no frame.
    place: Place | Box = "under_map"
    # It waits for a yes, a no or a nod.
    is_question: bool = False
    # It is framed in the colour of danger.
    is_alarm: bool = False


def around(focus: int, total: int, screen_height: int) -> range:
    """The lines of a list that its `Listing` should hold."""
    stretch = max(LEAST_STRETCH, screen_height)
    first = max(0, min(focus // stretch - 1, (total - 1) // stretch - 2)) * stretch
    return range(first, min(total, (focus // stretch + 2) * stretch))


def table(rows: Sequence[tuple[Row, Row, Row]]) -> list[Fact]:
    label, value = (max((cell_len(text_of(row[n])) for row in rows), default=0) for n in (0, 1))
    return [Fact(*row, (label, value)) for row in rows]


def section_lines(section: Section) -> list[Line]:
    """Without its heading."""
    facts = iter(
        table(
            [
                (plain(each.label), plain(each.value, BOLD), _note(each.note))
                for each in section.lines
                if each.label
            ]
        )
    )
    return [next(facts) if each.label else Prose(_note(each.note)) for each in section.lines]


def _note(text: str) -> Row:
    return plain(without_rule_numbers(text), DIM)


def _paragraphs(text: str) -> list[Prose]:
    pieces = []
    for line in map(printable, text.split("\n")):
        rest = line
        while len(rest) > LONGEST_PARAGRAPH:
            end = rest.rfind(" ", 1, LONGEST_PARAGRAPH) + 1 or LONGEST_PARAGRAPH
            pieces.append(rest[:end])
            rest = rest[end:]
        pieces.append(rest)
    return [Prose(plain(piece)) for piece in pieces]


def lines_of(blocks: Iterable[Block]) -> list[Line]:
    lines: list[Line] = []
    follows_section = False
    for block in blocks:
        if isinstance(block, Section):
            if follows_section:
                lines.append(Prose(()))
            lines += [Heading(block.title), *section_lines(block)]
        elif isinstance(block, str):
            lines += _paragraphs(block)
        else:
            lines.append(Prose(block) if isinstance(block, tuple) else block)
        follows_section = isinstance(block, Section)
    return lines


def words_of(line: Line) -> str:
    """The line as it is searched and as it is read aloud."""
    match line:
        case Prose():
            return text_of(line.row)
        case Heading():
            return f"{line.title}:"
        case Drawing():
            return line.words
        case Fact():
            label, value, note = map(text_of, (line.label, line.value, line.note))
            if value and note:
                return f"{label}: {value}. {note}"
            return f"{label}: {value or note}" if value or note else label
        case Item():
            parts = (text_of(line.label), text_of(line.note))
            return ", ".join(" ".join(part.split()) for part in parts if part.strip())
