"""A list to choose from, with details of the line under the cursor."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_letters

from game.core.text import folded
from game.ui.editing import Editor
from game.ui.ink import BAD, DIM, TEXT, Row, plain, text_of
from game.ui.modes.dialogs import AskAmounts, Page
from game.ui.modes.moving import MOVES, moved
from game.ui.parts import Block, Dialog, Item, Listing, TextField, around
from game.ui.shell import CLOSE_KEYS, Button, Hints, Mode, Shell
from game.ui.wording import without_rule_numbers


@dataclass(slots=True)
class MenuItem:
    label: str | Row
    choose: Callable[[], object] | None = None
    note: str = ""
    # A function is called only when the cursor is on the line.
    detail: str | Callable[[], Sequence[Block]] = ""
    refusal: str | None = None
    key: str = ""
    # In a menu with columns, those after the label.
    cells: tuple[str, ...] = ()

    @property
    def row(self) -> Row:
        if isinstance(self.label, str):
            return plain(self.label, DIM if self.refusal else TEXT)
        return self.label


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
        detail_lines: int = 2,
        columns: tuple[str, ...] = (),
        keeps_map: bool = True,
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.searches = searches
        self.stays = stays
        self.empty = empty
        self.detail_lines = detail_lines
        self.columns = columns
        self.keeps_map = keeps_map
        # What is shown above the list.
        self.preamble: str | Sequence[Block] = ""
        # Esc in a list or a question that it has opened comes back to it.
        self.is_returned_to = False
        self.search = Editor()
        self.cursor = 0
        self._source = entries
        self.reload()

    def reload(self) -> None:
        self._all = self._source()
        self.entries = self.matching(self.search.text)
        self.cursor = max(0, min(self.cursor, len(self.entries) - 1))

    def matching(self, query: str) -> Sequence[MenuItem]:
        words = folded(query).split()
        if not words:
            return self._all
        found = [
            each
            for each in self._all
            if (text := folded(" ".join((text_of(each.row), each.note, *each.cells))))
            and all(word in text for word in words)
        ]
        # "floor 5" should lead with floor 5, not with floor 3 at turn 500.
        phrase = " ".join(words)
        # Likewise a whole id in a note comes before the longer ids that start with it.
        return sorted(
            found,
            key=lambda each: (
                phrase not in folded(text_of(each.row)),
                phrase not in folded(each.note).split(),
            ),
        )

    def search_again(self) -> None:
        self.entries, self.cursor = self.matching(self.search.text), 0

    def _key_of(self, index: int, entry: MenuItem) -> str:
        return "" if self.searches else entry.key or ascii_letters[index : index + 1]

    def press(self, key: str) -> None:
        query = self.search.text
        if key == "escape" or (key in CLOSE_KEYS and not query):
            self.go_back()
        elif self.searches and key not in MOVES and self.search.press(key):
            if self.search.text != query:
                self.search_again()
        elif key == "enter":
            self._choose()
        elif key == "tab":
            self._show_detail()
        elif not self.searches and (index := self._index_of(key)) is not None:
            self.cursor = index
            self._choose()
        else:
            self.cursor = moved(self.cursor, len(self.entries), key)

    def _open_again(self) -> None:
        self.reload()
        self.shell.push(self)

    def _index_of(self, key: str) -> int | None:
        return next(
            (n for n, each in enumerate(self.entries) if self._key_of(n, each) == key), None
        )

    def paste(self, text: str) -> None:
        if self.searches:
            self.search.paste(text)
            self.search_again()

    def _choose(self) -> None:
        entry = self.entries[self.cursor] if self.entries else None
        if entry is None or entry.refusal or entry.choose is None:
            return
        if not self.stays:
            self.close()
        entry.choose()
        if self.is_returned_to:
            self._lead_back_here(entry)
        if self.stays and self in self.shell.modes:
            self.reload()

    def _lead_back_here(self, chosen: MenuItem) -> None:
        """Only a line that ends in "…" opens a list. Any other list has come of playing."""
        opened = self.shell.mode if self.shell.modes else None
        if isinstance(opened, AskAmounts):
            opened.way_back = self._open_again
        elif isinstance(opened, Menu) and text_of(chosen.row).endswith("…"):
            opened.way_back, opened.is_returned_to = self._open_again, not opened.stays

    def focus_on(self, index: int) -> None:
        self.cursor = max(0, min(len(self.entries) - 1, index))

    def pick(self, index: int, button: Button) -> None:
        if button == "right":
            self.go_back()
        elif index < len(self.entries):
            # The first click shows the details; the second chooses.
            is_chosen, self.cursor = index == self.cursor or not self.entries[index].detail, index
            if is_chosen:
                self._choose()

    def _detail(self) -> list[Block]:
        if not self.entries:
            return []
        entry = self.entries[self.cursor]
        blocks: list[Block] = []
        if entry.refusal:
            blocks.append(plain(without_rule_numbers(entry.refusal), BAD))
        if callable(entry.detail):
            blocks += entry.detail()
        elif entry.detail:
            blocks.append(plain(without_rule_numbers(entry.detail), DIM))
        return blocks

    def _show_detail(self) -> None:
        if blocks := self._detail():
            self.shell.push(Page(self.shell, text_of(self.entries[self.cursor].row), blocks))

    def _item(self, index: int) -> Item:
        entry = self.entries[index]
        refusal = without_rule_numbers(entry.refusal) if entry.refusal else ""
        key = self._key_of(index, entry)
        return Item(entry.row, plain(entry.note, DIM), key, entry.cells, refusal)

    def describe(self) -> Dialog:
        total, search = len(self.entries), self.search
        shown = around(self.cursor, total, self.shell.size[1])
        has_details = any(entry.detail or entry.refusal for entry in self._all)
        preamble = self.preamble
        return Dialog(
            self.title,
            above=[preamble] if preamble and isinstance(preamble, str) else list(preamble),
            fields=(TextField("Find", search.text, search.caret),) if self.searches else (),
            listing=Listing(
                [self._item(index) for index in shown],
                self.cursor,
                shown.start,
                total,
                self.columns,
                empty="Nothing matches." if search.text else self.empty,
            ),
            detail=self._detail(),
            detail_lines=self.detail_lines if has_details else 0,
            more_detail="Tab: all the details",
            place="under_map" if self.keeps_map else "large",
        )

    def hints(self) -> Hints:
        first = ("type", "to search") if self.searches else ("letter", "choose")
        last = ("Esc", "back" if self.way_back else "close")
        return [first, ("↑↓", "browse"), ("Enter", "choose"), last]
