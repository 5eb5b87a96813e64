"""A list to choose from, with details of the line under the cursor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_letters

from game.ui.ink import (
    BAD,
    BOLD,
    DIM,
    KEY,
    TEXT,
    Ink,
    Row,
    boxed,
    on,
    paragraph,
    plain,
    side_by_side,
    spread,
    text_of,
)
from game.ui.layout import Box, Frame
from game.ui.shell import CLOSE_KEYS, Button, Hints, Mode, Shell

MOVES = {
    "up": -1,
    "down": 1,
    "wheel_up": -1,
    "wheel_down": 1,
    "pageup": -10,
    "pagedown": 10,
    "home": -9999,
    "end": 9999,
}
# Where letters and digits are not needed for something else.
LETTER_MOVES = {"k": -1, "j": 1, "8": -1, "2": 1}
USUAL, WIDEST, SLIVER = 76, 110, 12
SIDE_BY_SIDE_FROM = 100


@dataclass
class MenuItem:
    label: str | Row
    choose: Callable[[], object] | None = None
    note: str = ""
    # Text, or a function from a width to rows.
    detail: str | Callable[[int], list[Row]] = ""
    refusal: str | None = None
    key: str = ""

    @property
    def row(self) -> Row:
        return (
            plain(self.label, DIM if self.refusal else TEXT)
            if isinstance(self.label, str)
            else self.label
        )


def typed(text: str, key: str, longest: int = 60) -> str | None:
    """The text after this key, or None if the key does not edit text."""
    if key == "backspace" and text:
        return text[:-1]
    if key == "space" or len(key) == 1:
        return (text + (" " if key == "space" else key))[:longest]
    return None


def window(cursor: int, count: int, room: int) -> range:
    start = max(0, min(cursor - room // 2, count - room))
    return range(start, min(count, start + room))


class Menu(Mode):
    """Choosing closes it, unless it `stays`; then `entries` is asked again for the new state."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        entries: Callable[[], Sequence[MenuItem]],
        searches: bool = False,
        stays: bool = False,
        empty: str = "Nothing.",
        detail_lines: int = 3,
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.searches = searches
        self.stays = stays
        self.empty = empty
        self.detail_lines = detail_lines
        # Text above the list.
        self.preamble = ""
        self.query = ""
        self.cursor = 0
        self._source = entries
        self._all = entries()
        self._list = Box(0, 0, 0, 0)
        self._first = 0

    def reload(self) -> None:
        self._all = self._source()
        self.cursor = max(0, min(self.cursor, len(self.entries) - 1))

    @property
    def entries(self) -> Sequence[MenuItem]:
        words = self.query.casefold().split()
        found = [
            each
            for each in self._all
            if all(word in f"{text_of(each.row)} {each.note}".casefold() for word in words)
        ]
        # "floor 5" should lead with floor 5, not with floor 3 at turn 500.
        phrase = " ".join(words)
        # Likewise a whole id in a note comes before the longer ids that start with it.
        return sorted(
            found,
            key=lambda each: (
                phrase not in text_of(each.row).casefold(),
                phrase not in each.note.casefold().split(),
            ),
        )

    def _key_of(self, index: int, entry: MenuItem) -> str:
        return "" if self.searches else entry.key or ascii_letters[index : index + 1]

    def press(self, key: str) -> None:
        entries = self.entries
        keys = [self._key_of(index, entry) for index, entry in enumerate(entries)]
        if self.searches and (query := typed(self.query, key)) is not None:
            self.query, self.cursor = query, 0
        elif key in CLOSE_KEYS:
            self.close()
        elif key == "enter" and entries:
            self._choose(entries[self.cursor])
        elif key in keys:
            self.cursor = keys.index(key)
            self._choose(entries[self.cursor])
        elif (move := MOVES.get(key) or LETTER_MOVES.get(key)) and entries:
            stepped = (self.cursor + move) % len(entries)
            self.cursor = (
                stepped if abs(move) == 1 else max(0, min(len(entries) - 1, self.cursor + move))
            )

    def _choose(self, entry: MenuItem) -> None:
        if entry.refusal or entry.choose is None:
            return
        if not self.stays:
            self.close()
        entry.choose()
        if self.stays and self in self.shell.modes:
            self.reload()

    def click(self, x: int, y: int, button: Button) -> None:
        index = self._first + y - self._list.y
        if button == "left" and self._list.holds(x, y) and index < len(self.entries):
            # The first click shows the details; the second chooses.
            chosen, self.cursor = index == self.cursor or not self.entries[index].detail, index
            if chosen:
                self._choose(self.entries[index])
        elif button == "right":
            self.close()

    def _detail(self, width: int) -> list[Row]:
        if not self.entries:
            return []
        entry = self.entries[self.cursor]
        rows = (
            paragraph(entry.detail, width, DIM)
            if isinstance(entry.detail, str)
            else entry.detail(width)
        )
        return paragraph(entry.refusal or "", width, BAD) + rows

    def _list_rows(self, width: int, room: int) -> list[Row]:
        entries, rows = self.entries, []
        shown = window(self.cursor, len(entries), room)
        self._first = shown.start
        for index in shown:
            entry, is_current = entries[index], index == self.cursor
            key = " " if self.searches else f"{self._key_of(index, entry):1} "
            lead = (("▸" if is_current else " ", BOLD), (key, KEY))
            row = spread(
                (*lead, *entry.row), plain(entry.note, Ink("dim")) if entry.note else (), width
            )
            rows.append(on(row, "selected") if is_current else row)
        return rows or [plain("Nothing matches." if self.query else self.empty, DIM)]

    def draw(self, frame: Frame) -> None:
        has_details = any(entry.detail or entry.refusal for entry in self._all)
        beside = has_details and self.detail_lines > 6 and frame.width >= SIDE_BY_SIDE_FROM
        width = WIDEST if beside else USUAL
        # A sliver of the map at each side would only be clutter.
        width = frame.width if frame.width - width < SLIVER else width
        search: list[Row | None] = (
            [(("Find: ", DIM), (self.query, BOLD), ("_", KEY)), None] if self.searches else []
        )
        if self.preamble:
            search = [*paragraph(self.preamble, width - 4), None, *search]
        room = frame.page.height - 2 - len(search)
        body: list[Row | None]
        if beside:
            list_width = (width - 4) * 2 // 5
            room = min(room, max(len(self._all), 24))
            rows = self._list_rows(list_width, room)
            rows += [()] * (room - len(rows))
            body = [
                *side_by_side(
                    rows,
                    self._detail(width - 7 - list_width)[:room],
                    list_width,
                    plain(" │ ", Ink("faint")),
                )
            ]
        else:
            list_width, detail = width - 4, self._detail(width - 4)
            least = self.detail_lines + 1 if has_details else 0
            listed = max(1, min(len(self._all), room - least))
            rows = self._list_rows(list_width, listed)
            body = [*rows, *[()] * (listed - len(rows))]
            if has_details:
                lines = min(room - listed - 1, max(self.detail_lines, len(detail)))
                body += [None, *(detail + [()] * lines)[:lines]]
        count = len(self.entries)
        footer = f"{self.cursor + 1} of {count}" if count > len(rows) else ""
        # The top stays put while the details below change in length.
        top = max(0, (room - (len(body) if beside else listed + least)) // 3)
        box = frame.show_dialog(
            boxed(self.title, search + body, width, footer), width, min(top, room - len(body))
        )
        self._list = Box(box.x + 2, box.y + 1 + len(search), list_width, len(rows))

    def hints(self) -> Hints:
        first = ("type", "to search") if self.searches else ("letter", "choose")
        return [first, ("↑↓", "browse"), ("Enter", "choose"), ("Esc", "close")]
