"""Lines as Textual's visuals. Text goes in as `Content`, so it is never read as markup."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style as RichStyle
from textual.content import Content, Span
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from game.ui.ink import DIM, KEY, Ink, Row, fit, plain, rule, runs, text_of, width_of
from game.ui.parts import Drawing, Fact, Heading, Item, Line, Prose
from game.ui.theme import Theme

WIDEST_LABEL = 26
TALLEST_NARROW_NOTE = 3
GAP = 2
# The stylesheet sets no rule that bears on wrapping.
_NO_RULES: RulesMap = {}

# What is in a column, and how wide that is. It wraps there.
Cell = tuple[Row, int]


@lru_cache(maxsize=1024)
def _style(theme: Theme, ink: Ink) -> Style:
    """With no background of its own, so that the widget's highlight shows through."""
    style = Style.from_rich_style(theme.style(ink))
    if ink.background:
        return style
    return Style(foreground=style.foreground, bold=style.bold or None, dim=style.dim or None)


@lru_cache(maxsize=1024)
def _rich_style(theme: Theme, ink: Ink, base: Style) -> RichStyle:
    return (base + _style(theme, ink)).rich_style


def content(row: Row, theme: Theme) -> Content:
    spans, start = [], 0
    for text, ink in row:
        if text:
            spans.append(Span(start, start + len(text), _style(theme, ink)))
            start += len(text)
    return Content(text_of(row), spans)


def _item_cells(item: Item, width: int) -> list[Cell]:
    """The label and the note both wrap before either is cut."""
    key: list[Cell] = [(plain(item.key, KEY), 2)] if item.key else []
    room = width - 2 * len(key)
    note = min(width_of(item.note), max(room - width_of(item.label) - GAP, room * 2 // 5))
    if not note:
        return [*key, (item.label, room)]
    return [*key, (item.label, room - note - GAP), ((), GAP), (item.note, note)]


def _fact_cells(fact: Fact, width: int) -> list[Cell]:
    label = min(fact.widths[0], WIDEST_LABEL, width // 3)
    value = min(fact.widths[1], width // 3)
    if not text_of(fact.note) and width_of(fact.label) > label:
        label = min(width_of(fact.label), width - GAP - (value + GAP if value else 0))
    cells = [(fact.label, label), ((), GAP)]
    if text_of(fact.value) and not text_of(fact.note) and width_of(fact.value) > value:
        return [*cells, (fact.value, width - label - GAP)]
    if value:
        padding = plain(" " * (value - width_of(fact.value)))
        cells += [((*padding, *fact.value), value), ((), GAP)]
    return [*cells, (fact.note, width - sum(size for _, size in cells))]


def _fact_bands(fact: Fact, width: int) -> list[list[Cell]]:
    """A long note goes below its label, where beside it each line would hold a word or two."""
    cells = _fact_cells(fact, width)
    room = cells[-1][1]
    if room >= width // 2 or width_of(fact.note) <= room * TALLEST_NARROW_NOTE:
        return [cells]
    return [[*cells[:-1], ((), room)], [((), GAP), (fact.note, width - GAP)]]


def _bands(line: Line, width: int) -> list[list[Cell]]:
    match line:
        case Item():
            return [_item_cells(line, width)]
        case Fact():
            return _fact_bands(line, width)
        case Heading():
            return [[(rule(line.title, width), width)]]
        case Drawing():
            return [[(fit(row, width), width)] for row in line.rows(width)]
        case Prose():
            lead = len(line.lead)
            row = line.row if line.wraps else fit(line.row, width - lead)
            return [[(plain(line.lead, DIM), lead), (row, width - lead)]]


def _joined(band: list[Cell]) -> Row:
    return tuple(span for row, size in band if size > 0 for span in fit(row, size))


class Lines(Visual):
    """Lines one below another, each in columns. Its width is given, so it is measured only once."""

    def __init__(self, lines: Sequence[Line], theme: Theme, width: int) -> None:
        self.lines = lines
        self.theme = theme
        self.width = width
        self._bands = [band for line in lines for band in _bands(line, width)]
        self._strips: dict[Style, list[Strip]] = {}

    @cached_property
    def height(self) -> int:
        return sum(max(_height(row, size) for row, size in band) for band in self._bands)

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return self.width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return self.height

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        if style not in self._strips:
            self._strips[style] = [
                strip for band in self._bands for strip in self._band(band, style, options)
            ]
        return self._strips[style]

    def _band(self, band: list[Cell], style: Style, options: RenderOptions) -> list[Strip]:
        blank = style.rich_style
        # Most text can do without Textual's wrapping, and that way is several times quicker.
        if (rows := _plainly_wrapped(band)) is not None:
            return [
                Strip(Segment(text, _rich_style(self.theme, ink, style)) for text, ink in runs(row))
                for row in rows
            ]
        columns = [
            (content(row, self.theme).render_strips(size, None, style, options), size)
            for row, size in band
            if size > 0
        ]
        return [
            Strip.join(
                strips[y].adjust_cell_length(size, blank)
                if y < len(strips)
                else Strip.blank(size, blank)
                for strips, size in columns
            )
            for y in range(max([1, *(len(strips) for strips, _ in columns)]))
        ]


def _height(row: Row, width: int) -> int:
    if width <= 0 or width_of(row) <= width:
        return 1
    text = text_of(row)
    pieces = _pieces(text, width)
    return len(pieces) if pieces else Content(text).get_height(_NO_RULES, width)


def _pieces(text: str, width: int) -> list[range] | None:
    """Its lines, broken at spaces. None if it has a wide character or an over-long word."""
    if not (
        text.isprintable() and (text.isascii() or all(cell_len(each) == 1 for each in set(text)))
    ):
        return None
    pieces, start, end = [], 0, len(text.rstrip(" "))
    while end - start > width:
        space = text.rfind(" ", start, start + width + 1)
        if space <= start or not (line := text[start:space].rstrip(" ")):
            return None
        pieces.append(range(start, start + len(line)))
        start = len(text) - len(text[space:].lstrip(" "))
    return [*pieces, range(start, end)]


def _part(row: Row, piece: range) -> Row:
    spans, start = [], 0
    for text, ink in row:
        if part := text[max(0, piece.start - start) : max(0, piece.stop - start)]:
            spans.append((part, ink))
        start += len(text)
    return tuple(spans)


def _plainly_wrapped(band: list[Cell]) -> list[Row] | None:
    if all(width_of(row) <= size for row, size in band):
        return [_joined(band)]
    columns = []
    for row, size in band:
        if size <= 0 or width_of(row) <= size:
            columns.append(([row], size))
        elif pieces := _pieces(text_of(row), size):
            columns.append(([_part(row, piece) for piece in pieces], size))
        else:
            return None
    return [
        _joined([(rows[y] if y < len(rows) else (), size) for rows, size in columns])
        for y in range(max(len(rows) for rows, _ in columns))
    ]
