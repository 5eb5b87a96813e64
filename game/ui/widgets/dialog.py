"""The one dialog. Its parts are mounted once, and each shows when the mode describes it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Offset
from textual.scrollbar import ScrollBar
from textual.widget import Widget
from textual.widgets import Static

from game.ui.drawing.sheets import numbers_only
from game.ui.layout import Box, Frame
from game.ui.parts import Dialog, Drawing, Heading, Line, Listing, lines_of
from game.ui.shell import Button, Mode
from game.ui.textual_internals import set_footer
from game.ui.theme import Theme
from game.ui.widgets.lists import LineList
from game.ui.widgets.placing import LEAST_LIST, Placement, has_room_beside, place, width_for
from game.ui.widgets.visuals import Lines

if TYPE_CHECKING:
    from game.ui.widgets.fields import FieldRow, TabStrip
    from game.ui.widgets.tables import Table

# What the stylesheet's borders and padding take: the dialog's, the side's and the scrollbar's.
FRAME_COLUMNS, FRAME_ROWS, SIDE_COLUMNS, BAR_COLUMNS = 4, 2, 3, 2


def _show(widget: Widget | None, is_shown: object) -> None:
    if widget is not None and widget.display != bool(is_shown):
        widget.display = bool(is_shown)


class Pane(Static):
    """Lines in a space of a given size."""

    def __init__(self, name: str) -> None:
        super().__init__(id=name, markup=False)
        self.auto_links = False
        self.is_cut = False
        self._shown: object = None

    def follow(self, lines: Sequence[Line], theme: Theme, width: int, room: int) -> None:
        if (shown := (lines, theme, width, room)) == self._shown:
            return
        self._shown, kept, rows = shown, list[Line](), 0
        for line in lines:
            if rows >= room:
                break
            kept.append(line)
            rows += Lines([line], theme, width).height
        # A heading on the last line would have nothing under it.
        while len(kept) > 1 and isinstance(kept[-1], Heading):
            kept.pop()
        self.is_cut = len(kept) < len(lines) or rows > room
        self.update(Lines(kept, theme, width), layout=False)


class DialogPanel(Vertical):
    def __init__(self) -> None:
        super().__init__(id="dialog")
        self.above, self.side, self.detail = Pane("above"), Pane("side"), Pane("detail")
        self.list = LineList()
        self.bar = ScrollBar()
        self.body = Horizontal(self.list, self.bar, self.side, id="body")
        # These are mounted by `prepare`, and hidden until a mode shows them.
        self.fields: list[FieldRow] = []
        self.tabs: TabStrip | None = None
        self.table: Table | None = None
        self.dialog: Dialog | None = None
        self.mode: Mode | None = None
        self._box: Box | None = None
        # The most rows that the list and its details have wanted, so that the dialog stays put.
        self._most = (0, 0)
        self._is_beside = False
        self._sized_for: object = None
        self._labels = ("", "")

    def compose(self) -> ComposeResult:
        yield self.above
        yield self.body
        yield self.detail

    async def prepare(self, dialog: Dialog) -> None:
        if dialog.tabs and self.tabs is None:
            from game.ui.widgets.fields import TabStrip

            self.tabs = TabStrip(len(dialog.tabs))
            self.tabs.display = False
            await self.mount(self.tabs, before=self.above)
        if self.tabs is not None:
            await self.tabs.make_room(len(dialog.tabs))
        while len(self.fields) < len(dialog.fields):
            from game.ui.widgets.fields import FieldRow

            self.fields.append(FieldRow())
            self.fields[-1].display = False
            await self.mount(self.fields[-1], before=self.body)
        if dialog.listing and dialog.listing.columns and self.table is None:
            from game.ui.widgets.tables import Table

            self.table = Table()
            await self.body.mount(self.table, before=self.bar)

    def hide(self) -> None:
        if self.dialog:
            self.dialog = self.mode = None
            self.display = False

    def follow(self, mode: Mode, dialog: Dialog, frame: Frame, has_map: bool, theme: Theme) -> int:
        """Returns the rows that it takes from the map and the log."""
        is_new = (mode, frame.width, frame.height) != self._sized_for or self.dialog is None
        self._sized_for, self.mode, self.dialog = (mode, frame.width, frame.height), mode, dialog
        if is_new:
            self._most = (0, 0)
        is_bare, is_caption = isinstance(dialog.place, Box), dialog.place == "caption"
        edges = 0 if is_bare else 1 if is_caption else FRAME_ROWS
        width = width_for(dialog, frame, has_map) - edges * FRAME_COLUMNS // FRAME_ROWS
        listing = dialog.listing
        is_table = bool(listing and listing.columns and listing.total)
        above, detail = lines_of(dialog.above), lines_of(dialog.detail)
        if is_new:
            list_width = width - width * 9 // 20 - BAR_COLUMNS
            self._is_beside = not dialog.figures and has_room_beside(dialog, width, list_width)
        is_beside = self._is_beside and not dialog.figures
        side = width * 2 // 3 if dialog.figures else width * 9 // 20 if is_beside else 0
        list_width = width - side - (0 if is_bare else BAR_COLUMNS)
        detail_width = side - SIDE_COLUMNS if is_beside else width

        list_rows = 0
        if listing and is_table:
            list_rows = listing.total + 1
        elif listing:
            self.list.load(listing, theme, list_width, is_new)
            list_rows = self.list.rows_wanted
        detail_rows = max(dialog.detail_lines, Lines(detail, theme, detail_width).height)
        self._most = list_rows, detail_rows = (
            max(self._most[0], list_rows),
            max(self._most[1], detail_rows),
        )
        above_rows = Lines(above, theme, width).height
        has_rule = bool(above and (listing or dialog.fields))
        fixed = edges + bool(dialog.tabs) + len(dialog.fields) + has_rule
        below = 0 if is_beside or not detail_rows else detail_rows + 1
        body = max(list_rows, detail_rows) if is_beside else list_rows
        least_list, least_below = min(body, LEAST_LIST), min(below, dialog.detail_lines + 1)
        placement = place(
            dialog,
            frame,
            has_map,
            fixed + above_rows + body + below,
            fixed + above_rows + min(least_list, 3) + min(least_below, 3),
        )
        room = placement.box.height - fixed
        above_rows = max(0, min(above_rows, room - min(least_list, 3)))
        room -= above_rows
        below = max(
            0, min(below, room - min(least_list, max(3, room - 3)), max(room - body, room // 2, 4))
        )
        room -= below

        self._frame(dialog, placement)
        self._fields_and_tabs(dialog)
        self._pane(self.above, above, theme, width, above_rows, has_rule)
        self.above.set_class(has_rule, "ruled")
        self._pane(self.detail, detail, theme, width, below - 1, True)
        _show(self.side, side)
        if side:
            self.side.styles.width = side
            figures = Drawing(partial(numbers_only, dialog.figures, height=room))
            lines = detail if is_beside else [figures]
            self.side.follow(lines, theme, side - SIDE_COLUMNS, room)
        _show(self.body, listing)
        _show(self.bar, not is_bare)
        count = self._list(listing, is_table, theme, list_width, room) if listing else ""
        is_cut = self.side.is_cut if is_beside else bool(self.detail.display) and self.detail.is_cut
        notes = (dialog.footer, count, dialog.more_detail if is_cut else "")
        # Textual pads a title only between two corners.
        title = f"{dialog.title} " if is_caption else dialog.title
        self._label(title, "   ".join(filter(None, notes)))
        return placement.docked

    def _frame(self, dialog: Dialog, placement: Placement) -> None:
        if placement.box != self._box:
            self._box = box = placement.box
            self.styles.offset = (box.x, box.y)
            self.styles.width, self.styles.height = box.width, box.height
        self.set_class(isinstance(dialog.place, Box), "bare")
        self.set_class(dialog.place == "caption", "caption")
        self.set_class(dialog.is_alarm, "alarm")
        _show(self, True)

    def _label(self, title: str, footer: str) -> None:
        if title != self._labels[0]:
            self.border_title = Content(title)
        if footer != self._labels[1]:
            set_footer(self, footer)
        self._labels = (title, footer)

    def _fields_and_tabs(self, dialog: Dialog) -> None:
        _show(self.tabs, dialog.tabs)
        if self.tabs is not None and dialog.tabs:
            self.tabs.follow(dialog.tabs, dialog.tab)
        for number, row in enumerate(self.fields):
            _show(row, number < len(dialog.fields))
            if row.display:
                row.follow(dialog.fields[number], number == dialog.field)

    def _pane(
        self, pane: Pane, lines: list[Line], theme: Theme, width: int, rows: int, has_rule: bool
    ) -> None:
        _show(pane, rows > 0)
        if rows > 0:
            pane.styles.height = rows + has_rule
            pane.follow(lines, theme, width, rows)

    def _list(self, listing: Listing, is_table: bool, theme: Theme, width: int, room: int) -> str:
        """Returns where the focus is in the whole, if not all of it is in view."""
        _show(self.list, not is_table)
        _show(self.table, is_table)
        if self.table is not None and is_table:
            self.table.follow(listing, theme, width)
            count = room - 1
            first = max(0, min(listing.focus - count // 2, listing.total - count))
        else:
            first, count = self.list.follow(room)
        # The list holds only a stretch of a long one, so its own scrollbar would mislead.
        self.bar.window_virtual_size, self.bar.window_size = listing.total, count
        self.bar.position = first
        return f"{listing.focus + 1:,} of {listing.total:,}" if count < listing.total else ""

    @property
    def _lines(self) -> LineList | Table:
        return self.table if self.table is not None and self.table.display else self.list

    @property
    def focus_cell(self) -> Offset | None:
        """Where the terminal's cursor belongs. Under a caption, the map keeps it."""
        dialog = self.dialog
        if dialog is None or dialog.place == "caption":
            return None
        if dialog.fields:
            return self.fields[dialog.field].input.cursor_screen_offset
        return self._lines.focus_cell if dialog.listing else self.content_region.offset

    def click(self, x: int, y: int, button: Button, is_drag: bool = False) -> bool:
        """Tells the mode what was clicked. Returns whether it was any part of the dialog."""
        dialog, mode = self.dialog, self.mode
        if dialog is None or mode is None or not self.region.contains(x, y):
            return False
        tabs = self.tabs.slots[: len(dialog.tabs)] if self.tabs is not None else []
        fields = self.fields[: len(dialog.fields)] if not dialog.listing else []
        if dialog.listing and (bar := self.bar.region).contains(x, y):
            mode.focus_on(max(0, dialog.listing.total - 1) * (y - bar.y) // max(1, bar.height - 1))
        elif is_drag:
            return False
        elif dialog.listing and (line := self._lines.line_at(x, y)) is not None:
            mode.pick(line, button)
        elif button == "right":
            return False
        for number, tab in enumerate(tabs):
            if tab.region.contains(x, y):
                mode.turn_to(number)
        for number, field in enumerate(fields):
            if field.region.contains(x, y):
                mode.focus_on(number)
        return True
