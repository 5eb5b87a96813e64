"""Creation and advancement, with the sheet changing as the player chooses."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from game.api.choices import Allot, Choice, Pick
from game.api.commands import Answer, Back
from game.api.details import Line, Section
from game.api.events import Refused
from game.core.text import counted
from game.ui.ink import BAD, DIM, GOOD, Row, plain
from game.ui.modes.controller import PlayController
from game.ui.modes.dialogs import Question, dial
from game.ui.modes.moving import LETTER_MOVES, MOVES, moved
from game.ui.parts import Dialog, Item, Listing
from game.ui.shell import CLOSE_KEYS, Button, Hints, Mode, Situation
from game.ui.wording import without_rule_numbers

DETAIL_LINES = 3
# So many options are tried at the start, to learn which figures a pick bears on.
SAMPLES = 4
_CHANGES = {"left": -1, "right": 1, "h": -1, "l": 1, "4": -1, "6": 1}
_FINE_CHANGES = {"-": -1, "+": 1, "=": 1}


def _named_lines(section: Section) -> Iterator[tuple[str, Line]]:
    """An indented line is named with the one that it hangs from: every weapon has a "damage"."""
    above = ""
    for line in section.lines:
        if line.label.startswith(" "):
            yield above + line.label, line
        else:
            above = line.label
            yield above, line


def _with_changes(section: Section, sheet: tuple[Section, ...]) -> Section:
    """Each figure that differs from the sheet's comes after what it is now."""
    now = {
        name: line.value
        for each in sheet
        if each.title == section.title
        for name, line in _named_lines(each)
    }
    lines = (
        replace(line, value=f"{old} → {line.value}")
        if line.value and (old := now.get(name)) and old != line.value
        else line
        for name, line in _named_lines(section)
    )
    return replace(section, lines=tuple(lines))


def _first_raised(choice: Allot, values: dict[str, int]) -> int:
    """In a long list, the advice would otherwise be out of sight."""
    return next((at for at, row in enumerate(choice.rows) if values[row.key] > row.low), 0)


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
        if isinstance(choice, Allot) and not self.is_creation:
            self.cursor = _first_raised(choice, self.values)
        self._count = len(choice.options if isinstance(choice, Pick) else choice.rows)
        self._sheet = () if self.is_creation else controller.game.sheet()
        self._previews: dict[Answer, tuple[Section, ...]] = {}

    def _figures(self) -> list[Section]:
        """The parts of the sheet that have been seen to differ between answers."""
        choice, preview = self.choice, self.controller.game.preview
        if not self._previews:
            samples = [Answer(), choice.recommended]
            if isinstance(choice, Pick):
                samples = [Answer(each.key) for each in choice.options[:SAMPLES]]
            elif choice.scores:
                keys = [row.key for row in choice.rows]
                samples[0] = Answer(points=tuple(zip(keys, sorted(choice.scores), strict=True)))
            self._previews = {answer: preview(answer) for answer in samples}
        if (answer := self.answer()) not in self._previews:
            self._previews[answer] = preview(answer)
        sheets = self._previews.values()
        return [
            _with_changes(section, self._sheet)
            for section in self._previews[answer]
            if any(line.value for line in section.lines)
            and any(section not in sheet for sheet in sheets)
        ]

    def answer(self, final: bool = True) -> Answer:
        if isinstance(self.choice, Pick):
            return Answer(self.choice.options[self.cursor].key, final=final)
        return Answer(points=tuple(self.values.items()), final=final)

    def press(self, key: str) -> None:
        self.problem = ""
        if key in MOVES or key in LETTER_MOVES:
            self.cursor = moved(self.cursor, self._count, key)
        elif key == "enter":
            self._accept()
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

    def _accept(self) -> None:
        """Points that the advice would spend are not left by accident."""
        choice, confirm = self.choice, partial(self._confirm, self.answer())
        if isinstance(choice, Allot) and choice.may_keep_points:
            left = self._left(choice)
            advised_left = choice.total - sum(choice.values(choice.recommended).values())
            if left >= choice.step and left > advised_left:
                text = f"You have {counted(left, 'point')} unspent. Keep them for a later level?"
                self.shell.push(Question(self.shell, "Unspent points", text, confirm))
                return
        confirm()

    def _left(self, choice: Allot) -> int:
        return choice.total - sum(self.values.values())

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
        row = choice.rows[self.cursor]
        value, change = self.values[row.key], _CHANGES.get(key) or _FINE_CHANGES.get(key)
        if key == "a":
            self._set_all(choice.values(choice.recommended))
        elif choice.scores:
            higher = [each for each in choice.scores if change and (each - value) * change > 0]
            self.set_number(min(higher, key=lambda each: abs(each - value), default=value))
        elif key == "0":
            self.set_number(row.low)
        elif key == "c":
            self._set_all(choice.values(Answer()))
        elif change:
            step = choice.step if key in _CHANGES else 1
            wanted = (value // step + 1) * step if change > 0 else (value - 1) // step * step
            self.set_number(max(row.low, wanted))

    def set_number(self, number: int) -> None:
        choice, self.problem = self.choice, ""
        if not isinstance(choice, Allot):
            return
        row = choice.rows[self.cursor]
        value, left = self.values[row.key], self._left(choice)
        if choice.scores:
            self._swap(row.key, number)
            return
        allowed = max(row.low, min(row.high, number, value + left))
        if allowed == value != number:
            is_short = number > value and not left
            self.problem = (
                "No points are left. Lower something else first." if is_short else choice.rule
            )
        self._set_all(self.values | {row.key: allowed})

    def _set_all(self, values: dict[str, int]) -> None:
        if values != self.values:
            self.values = values
            self.controller.game.submit(self.answer(final=False))

    def _swap(self, key: str, score: int) -> None:
        """Trade this row's roll with a row that has that one."""
        other = next((name for name, held in self.values.items() if held == score), None)
        if other is None:
            self.problem = f"No {score} was rolled."
        else:
            self._set_all(self.values | {other: self.values[key], key: score})

    def focus_on(self, index: int) -> None:
        self.cursor, self.problem = min(index, self._count - 1), ""

    def pick(self, index: int, button: Button) -> None:
        is_again = index == self.cursor
        self.focus_on(index)
        if isinstance(self.choice, Allot):
            self.press("right" if button == "left" else "left")
        elif is_again and button == "left":
            self.press("enter")

    def click(self, x: int, y: int, button: Button) -> None:
        """A right click lowers a number, so one that misses must not undo the choice before."""

    def situation(self) -> Situation:
        return Situation(self.controller.log, self.controller.game.view()._replace(scene=None))

    def _listing(self) -> Listing:
        choice = self.choice
        if isinstance(choice, Pick):
            advised = None if choice.key in ("class", "build") else choice.recommended.pick
            items = [
                Item(plain(each.name), plain("advised" if each.key == advised else "", DIM))
                for each in choice.options
            ]
            return Listing(items, self.cursor, 0, len(items))
        items, headings = [], dict[str, int]()
        for index, row in enumerate(choice.rows):
            value = self.values[row.key]
            number = plain(f"{value:>2}", GOOD if value > row.low else DIM)
            items.append(Item(plain(row.name), dial(number, index == self.cursor)))
            headings.setdefault(row.group, index)
        groups = tuple((index, group) for group, index in headings.items() if group)
        return Listing(items, self.cursor, 0, len(items), headings=groups, takes_numbers=True)

    def _standing(self) -> str:
        choice = self.choice
        if isinstance(choice, Pick) or choice.scores:
            return ""
        advised = "Spent as advised. " if self.values == choice.values(choice.recommended) else ""
        return f"{advised}Points left: {self._left(choice)}"

    def describe(self) -> Dialog:
        choice, title = self.choice, self.choice.title
        text = (choice.options if isinstance(choice, Pick) else choice.rows)[self.cursor].detail
        detail: list[Row] = [plain(without_rule_numbers(self.problem), BAD)] if self.problem else []
        if not self.is_creation:
            title = f"Level {self.controller.scene.hero.level}. {title}"
        return Dialog(
            title,
            listing=self._listing(),
            figures=self._figures(),
            detail=[*detail, plain(text)],
            detail_lines=DETAIL_LINES,
            footer=self._standing(),
            place="page",
        )

    def hints(self) -> Hints:
        hints = [("Enter", "accept")]
        hints.append(("*", "the rest as advised" if self.is_creation else "as advised"))
        if isinstance(self.choice, Pick):
            hints.append(("↑↓", "choose"))
        elif self.choice.scores:
            hints += [("←→", "swap"), ("a", "reset")]
        else:
            hints += [("←→", "change"), ("c", "clear all"), ("a", "reset"), ("0", "clear one")]
        if self.is_creation:
            hints.append(("Esc", "back"))
        return hints
