"""Creation and advancement, with the sheet changing as the player chooses."""

from collections.abc import Callable

from game.api.choices import Allot, Choice, Pick
from game.api.commands import Answer, Back
from game.api.details import Section
from game.api.events import Refused
from game.ui.drawing.sheets import numbers_only
from game.ui.ink import (
    BAD,
    BOLD,
    DIM,
    FAINT,
    GOOD,
    KEY,
    TEXT,
    Row,
    boxed,
    on,
    paragraph,
    plain,
    side_by_side,
    spread,
)
from game.ui.layout import Box, Frame
from game.ui.modes.controller import PlayController
from game.ui.modes.menu import LETTER_MOVES, MOVES, window
from game.ui.shell import CLOSE_KEYS, Button, Hints, Mode

DETAIL_LINES = 4
_CHANGES = {"left": -1, "right": 1, "h": -1, "l": 1, "4": -1, "6": 1}
_FINE_CHANGES = {"-": -1, "+": 1, "=": 1}


class Choosing(Mode):
    covers_screen = True

    def __init__(
        self, controller: PlayController, choice: Choice, give_up: Callable[[], None]
    ) -> None:
        super().__init__(controller.shell)
        self.controller = controller
        self.choice = choice
        self.give_up = give_up
        self.is_creation = controller.game.view().scene is None
        self.problem = ""
        start = controller.game.view().draft or choice.recommended
        self.values = choice.values(start) if isinstance(choice, Allot) else {}
        keys = [option.key for option in choice.options] if isinstance(choice, Pick) else []
        self.cursor = keys.index(start.pick) if start.pick in keys else 0
        self._count = len(choice.options if isinstance(choice, Pick) else choice.rows)
        self._preview: tuple[Answer | None, tuple[Section, ...]] = (None, ())
        self._list, self._first = Box(0, 0, 0, 0), 0

    def answer(self, final: bool = True) -> Answer:
        if isinstance(self.choice, Pick):
            return Answer(self.choice.options[self.cursor].key, final=final)
        return Answer(points=tuple(self.values.items()), final=final)

    def press(self, key: str) -> None:
        self.problem = ""
        if move := MOVES.get(key) or LETTER_MOVES.get(key):
            stepped = (self.cursor + move) % self._count
            self.cursor = (
                stepped if abs(move) == 1 else max(0, min(self._count - 1, self.cursor + move))
            )
        elif key == "enter":
            self._confirm(self.answer())
        elif key == "*":
            self._take_advice()
        elif key in CLOSE_KEYS and self.is_creation:
            self.close()
            if self.choice.key == "class":
                self.give_up()
            else:
                self.controller.submit(Back())
        elif isinstance(self.choice, Allot):
            self._edit(self.choice, key)

    def _confirm(self, answer: Answer) -> None:
        try:
            self.choice.check(answer)
        except Refused as refusal:
            self.problem = str(refusal)
            return
        self.close()
        self.controller.submit(answer)

    def _take_advice(self) -> None:
        """The recommendation for this choice and all that follow it; but keep a chosen class."""
        self._confirm(
            self.answer() if self.choice.key in ("class", "build") else self.choice.recommended
        )
        while isinstance(mode := self.shell.mode, Choosing):
            mode._confirm(mode.choice.recommended)

    def _edit(self, choice: Allot, key: str) -> None:
        row, before = choice.rows[self.cursor], dict(self.values)
        if key == "0" and not choice.scores:
            self.values = choice.values(Answer())
        elif (change := _CHANGES.get(key) or _FINE_CHANGES.get(key)) and choice.scores:
            self._swap(row.key, change)
        elif change:
            value, step = self.values[row.key], choice.step if key in _CHANGES else 1
            wanted = (value // step + 1) * step if change > 0 else (value - 1) // step * step
            left = choice.total - sum(self.values.values())
            self.values[row.key] = max(row.low, min(row.high, wanted, value + left))
            if change > 0 and self.values == before:
                self.problem = (
                    choice.rule if left else "No points are left. Lower something else first."
                )
        if self.values != before:
            self.controller.game.submit(self.answer(final=False))

    def _swap(self, key: str, change: int) -> None:
        """Trade this row's roll for the next higher or lower one."""
        mine = self.values[key]
        others = [name for name, score in self.values.items() if (score - mine) * change > 0]
        if others:
            other = min(others, key=lambda name: abs(self.values[name] - mine))
            self.values[key], self.values[other] = self.values[other], mine

    def click(self, x: int, y: int, button: Button) -> None:
        index = self._first + y - self._list.y
        if self._list.holds(x, y) and index < self._count:
            again, self.cursor = index == self.cursor, index
            if isinstance(self.choice, Allot):
                self.press("right" if button == "left" else "left")
            elif again and button == "left":
                self.press("enter")

    def _rows(self, width: int, room: int) -> list[Row]:
        choice, rows = self.choice, []
        shown = window(self.cursor, self._count, room)
        self._first = shown.start
        for index in shown:
            is_current = index == self.cursor
            if isinstance(choice, Pick):
                name = choice.options[index].name
                is_advised = choice.options[index].key == choice.recommended.pick
                right = plain(
                    "advised" if is_advised and choice.key not in ("class", "build") else "", DIM
                )
            else:
                row, value = choice.rows[index], self.values[choice.rows[index].key]
                name, arrows = row.name, ("←", "→") if is_current else (" ", " ")
                right = (
                    (arrows[0], KEY),
                    (f"{value:^4}", GOOD if value > row.low else DIM),
                    (arrows[1], KEY),
                )
            line = spread((("▸ " if is_current else "  ", BOLD), (name, TEXT)), right, width)
            rows.append(on(line, "selected") if is_current else line)
        return rows

    def _standing(self) -> str:
        choice = self.choice
        more = f"{self.cursor + 1} of {self._count}" if self._count > self._list.height else ""
        if isinstance(choice, Pick) or choice.scores:
            return more
        advised = "Spent as advised. " if self.values == choice.values(choice.recommended) else ""
        return f"{advised}Points left: {choice.total - sum(self.values.values())}   {more}".strip()

    def draw(self, frame: Frame) -> None:
        choice, width = self.choice, min(frame.width, 110)
        left_width, room = (width - 4) * 3 // 8, min(frame.page.height - 3 - DETAIL_LINES, 31)
        if self._preview[0] != self.answer():
            self._preview = (self.answer(), self.controller.game.preview(self.answer()))
        numbers = numbers_only(self._preview[1], width - 7 - left_width, room)
        rows = self._rows(left_width, room)
        body = side_by_side(
            rows + [()] * (room - len(rows)), numbers[:room], left_width, plain(" │ ", FAINT)
        )
        text = (choice.options if isinstance(choice, Pick) else choice.rows)[self.cursor].detail
        detail = paragraph(self.problem, width - 4, BAD) + paragraph(text, width - 4)
        detail = (detail + [()] * DETAIL_LINES)[:DETAIL_LINES]
        left, top = (frame.width - width) // 2, (frame.page.height - room - 3 - DETAIL_LINES) // 2
        self._list = Box(left + 2, top + 1, left_width, len(rows))
        title = (
            choice.title
            if self.is_creation
            else f"Level {self.controller.scene.hero.level}: {choice.title.lower()}"
        )
        page = boxed(title, [*body, None, *detail], width, self._standing())
        frame.show("page", [()] * top + [((" " * left, TEXT), *row) for row in page])

    def hints(self) -> Hints:
        hints = [("↑↓", "choose")]
        if isinstance(self.choice, Allot):
            if self.choice.scores:
                hints.append(("←→", "swap"))
            else:
                hints += [("←→", "change"), ("0", "clear")]
        hints += [
            ("Enter", "accept"),
            ("*", "the rest as advised" if self.is_creation else "as advised"),
        ]
        if self.is_creation:
            hints.append(("Esc", "back"))
        return hints
