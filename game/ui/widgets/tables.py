"""Lists with columns in a DataTable."""

from rich.style import Style
from rich.text import Text
from textual.geometry import Offset
from textual.widgets import DataTable

from game.ui.ink import KEY, Row, plain
from game.ui.parts import Item, Listing
from game.ui.theme import Theme

NARROWEST_COLUMN = 8


def _text(row: Row, theme: Theme) -> Text:
    return Text.assemble(*((text, Style(color=theme.style(ink).color)) for text, ink in row))


def _widths(columns: list[tuple[Text, ...]], room: int) -> list[int]:
    """The widest gives way until all fit."""
    widths = [max(cell.cell_len for cell in column) for column in columns]
    while sum(widths) > room and max(widths) > NARROWEST_COLUMN:
        widths[widths.index(max(widths))] -= 1
    return widths


class Table(DataTable[Text], can_focus=False):
    def __init__(self) -> None:
        super().__init__(cursor_type="row", cursor_foreground_priority="renderable")
        self.auto_links = False
        self.listing = Listing((), 0, 0, 0)
        self._shown: object = None

    def follow(self, listing: Listing, theme: Theme, width: int) -> None:
        self.listing = listing
        if (shown := (listing.lines, listing.columns, theme, width)) != self._shown:
            self._shown = shown
            self._fill(theme, width)
        self.move_cursor(row=listing.focus - listing.first)

    def _fill(self, theme: Theme, width: int) -> None:
        headings = [Text(name) for name in self.listing.columns]
        rows = []
        for item in self.listing.lines:
            if isinstance(item, Item):
                label = (*plain(f"{item.key} " if item.key else "", KEY), *item.label)
                cells = [_text(label, theme), *map(Text, item.cells), *[Text()] * len(headings)]
                rows.append(cells[: len(headings)])
        columns = list(zip(headings, *rows, strict=True))
        widths = _widths(columns, width - 2 * self.cell_padding * len(headings))
        self.clear(columns=True)
        for heading, size in zip(headings, widths, strict=True):
            self.add_column(heading, width=size)
        for row in rows:
            fits = all(cell.cell_len <= size for cell, size in zip(row, widths, strict=True))
            self.add_row(*row, height=1 if fits else None)

    def line_at(self, x: int, y: int) -> int | None:
        row: int = self.screen.get_style_at(x, y).meta.get("row", -1)
        return self.listing.first + row if row >= 0 else None

    @property
    def focus_cell(self) -> Offset:
        above = sum(row.height for row in self.ordered_rows[: self.cursor_row])
        return self.content_region.offset + Offset(0, 1 + above - self.scroll_offset.y)
