"""Small questions: yes or no, a number, some text, and pages to read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from game.api.details import Amount
from game.core.errors import GameError
from game.core.text import printable
from game.ui.ink import (
    ACCENT,
    BAD,
    BOLD,
    DANGER,
    DIM,
    KEY,
    TEXT,
    Row,
    boxed,
    on,
    paragraph,
    plain,
    text_of,
    wrap,
)
from game.ui.layout import Frame
from game.ui.modes.menu import LETTER_MOVES, MOVES, typed
from game.ui.shell import CLOSE_KEYS, Hints, Mode, Shell

WIDTH = 60


class Question(Mode):
    """Only Space agrees. It moves nothing and aims nothing, so no held key can run through."""

    def __init__(
        self, shell: Shell, title: str, text: str, agree: Callable[[], object] | None = None
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.text = text
        self.agree = agree

    def press(self, key: str) -> None:
        if key == "space" or key in CLOSE_KEYS:
            self.close()
        if key == "space" and self.agree:
            self.agree()

    def draw(self, frame: Frame) -> None:
        footer = "Space: yes   Esc: no" if self.agree else "Space: go on"
        rows = boxed(self.title, paragraph(self.text, WIDTH - 4, BOLD), WIDTH, footer, DANGER)
        frame.show_dialog(rows, WIDTH, top=0)

    def hints(self) -> Hints:
        return [("Space", "yes"), ("Esc", "no")] if self.agree else [("Space", "go on")]


class AskAmounts(Mode):
    def __init__(
        self,
        shell: Shell,
        title: str,
        amounts: Sequence[Amount],
        values: dict[str, int],
        explain: Callable[[dict[str, int]], str],
        done: Callable[[dict[str, int]], object],
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.amounts = amounts
        self.values = values
        self.explain = explain
        self.done = done
        self.cursor = 0
        self._digits = ""

    def press(self, key: str) -> None:
        amount = self.amounts[self.cursor]
        steps = {
            "left": -1,
            "right": 1,
            "h": -1,
            "l": 1,
            "-": -1,
            "+": 1,
            "wheel_up": 1,
            "wheel_down": -1,
        }
        steps |= {"pageup": 5, "pagedown": -5, "home": -9999, "end": 9999}
        self._digits = (self._digits + key)[-3:] if key in tuple("0123456789") else ""
        if self._digits or key in steps:
            wanted = int(self._digits) if self._digits else self.values[amount.field] + steps[key]
            self.values[amount.field] = max(amount.low, min(amount.high, wanted))
        elif key in ("up", "down", "j", "k", "tab"):
            self.cursor = (self.cursor + 1) % len(self.amounts)
        elif key == "enter" or key in CLOSE_KEYS:
            self.close()
            if key == "enter":
                self.done(self.values)

    def draw(self, frame: Frame) -> None:
        rows: list[Row | None] = []
        for index, amount in enumerate(self.amounts):
            ink = KEY if index == self.cursor else DIM
            value = f"{self.values[amount.field]:^5}"
            rows.append(
                (
                    ("←", ink),
                    (value, BOLD),
                    ("→ ", ink),
                    (amount.unit, TEXT),
                    (f"  ({amount.low} to {amount.high})", DIM),
                )
            )
        if text := self.explain(self.values):
            rows += [None, *paragraph(text, WIDTH - 4, DIM)]
        frame.show_dialog(boxed(self.title, rows, WIDTH), WIDTH)

    def hints(self) -> Hints:
        hints = [("←→", "change"), ("0-9", "type")]
        if len(self.amounts) > 1:
            hints.append(("↑↓", "other"))
        return [*hints, ("Enter", "do it"), ("Esc", "cancel")]


@dataclass
class Field:
    label: str
    text: str = ""
    # Shown, and used, when nothing is typed.
    default: str = ""


class Form(Mode):
    """`done` may raise GameError, which is shown so that the player can try again."""

    def __init__(
        self, shell: Shell, title: str, fields: list[Field], done: Callable[[list[str]], object]
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.fields = fields
        self.done = done
        self.cursor = 0
        self.problem = ""

    def press(self, key: str) -> None:
        field = self.fields[self.cursor]
        if (text := typed(field.text, key, longest=40)) is not None:
            field.text, self.problem = text, ""
        elif key in CLOSE_KEYS:
            self.close()
        elif key in ("tab", "up", "down"):
            self.cursor = (self.cursor + 1) % len(self.fields)
        elif key == "enter":
            self.close()
            try:
                self.done([each.text.strip() or each.default for each in self.fields])
            except GameError as error:
                self.problem = str(error)
                self.shell.push(self)

    def draw(self, frame: Frame) -> None:
        rows: list[Row] = []
        for index, field in enumerate(self.fields):
            caret = ("_" if index == self.cursor else "", KEY)
            value = ((field.text, BOLD), caret) if field.text else (caret, (field.default, DIM))
            rows.append(((f"{field.label:<7}", TEXT), *value))
        rows += paragraph(self.problem, WIDTH - 4, BAD)[:12]
        frame.show_dialog(boxed(self.title, rows, WIDTH), WIDTH)

    def hints(self) -> Hints:
        hints = [("type", "to change")]
        if len(self.fields) > 1:
            hints.append(("Tab", "next"))
        return [*hints, ("Enter", "go on"), ("Esc", "back")]


class Page(Mode):
    """Rows to scroll through and search."""

    covers_screen = True

    def __init__(
        self, shell: Shell, title: str, rows: Callable[[int], list[Row]], find: str = ""
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.top = 0
        self.query = find
        self._typing = False
        self._make_rows = rows
        self._made: tuple[int, list[Row]] = (0, [])
        if find:
            self._find(0)

    @property
    def rows(self) -> list[Row]:
        width = self.shell.size[0] - 4
        if self._made[0] != width:
            self._made = (width, self._make_rows(width))
        return self._made[1]

    def _matches(self, row: Row) -> bool:
        return bool(self.query) and self.query.casefold() in text_of(row).casefold()

    def _find(self, start: int) -> None:
        order = [*range(start, len(self.rows)), *range(start)]
        self.top = next(
            (
                index
                for index in order
                if index < len(self.rows) and self._matches(self.rows[index])
            ),
            self.top,
        )

    def press(self, key: str) -> None:
        room = self.shell.size[1] - 3
        if self._typing:
            query = typed(self.query, key)
            self._typing = query is not None
            self.query = self.query if query is None else query
            self._find(self.top)
        elif key == "/":
            self._typing, self.query = True, ""
        elif key == "n":
            self._find(self.top + 1)
        elif key in (*CLOSE_KEYS, "enter", "q"):
            self.close()
        else:
            pages = {
                "space": room - 1,
                "pagedown": room - 1,
                "pageup": 1 - room,
                "wheel_up": -3,
                "wheel_down": 3,
            }
            move = pages.get(key) or MOVES.get(key) or LETTER_MOVES.get(key, 0)
            self.top = max(0, min(len(self.rows) - room, self.top + move))

    def draw(self, frame: Frame) -> None:
        room, rows = frame.page.height - 2, self.rows
        top = max(0, min(self.top, len(rows) - room))
        shown = [
            on(row, "selected") if self._matches(row) else row for row in rows[top : top + room]
        ]
        footer = ""
        if self._typing:
            footer = f"Find: {self.query}_"
        elif self.query:
            footer = f"Find: {self.query}"
        elif len(rows) > room:
            footer = f"lines {top + 1}-{top + len(shown)} of {len(rows)}"
        frame.show(
            "page",
            boxed(self.title, shown + [()] * (room - len(shown)), frame.width, footer, ACCENT),
        )

    def hints(self) -> Hints:
        if self._typing:
            return [("type", "to search"), ("Enter", "done")]
        hints = [("↑↓", "scroll"), ("Space", "page"), ("/", "find")]
        if self.query:
            hints.append(("n", "next"))
        return [*hints, ("Esc", "close")]


def paragraphs(lines: Sequence[str], width: int) -> list[Row]:
    return [row for line in lines for row in wrap(plain(printable(line)), width, 2)]


def notice(shell: Shell, title: str, lines: Sequence[str]) -> None:
    shell.push(Page(shell, title, partial(paragraphs, lines)))
