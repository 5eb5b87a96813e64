"""Small questions: yes or no, a number, some text, and pages to read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from game.api.details import Amount
from game.core.errors import GameError
from game.core.text import folded
from game.ui.editing import Editor
from game.ui.ink import BAD, BOLD, DIM, KEY, Row, plain
from game.ui.modes.moving import LETTER_MOVES, MOVES
from game.ui.parts import (
    Block,
    Dialog,
    Drawing,
    Heading,
    Item,
    Line,
    Listing,
    TextField,
    around,
    lines_of,
    words_of,
)
from game.ui.shell import CLOSE_KEYS, Button, Hints, Mode, Shell
from game.ui.wording import without_rule_numbers

LONGEST_FIELD = 60
# Long enough for the page itself to have been painted first.
READ_AHEAD_SECONDS = 0.08
_STEPS = {"left": -1, "right": 1, "h": -1, "l": 1, "-": -1, "+": 1, "wheel_up": 1, "wheel_down": -1}
_STEPS |= {"pageup": 5, "pagedown": -5, "home": -9999, "end": 9999}
_TURNS = {"tab": 1, "right": 1, "shift+tab": -1, "left": -1}


class Question(Mode):
    """Only Space agrees. It moves nothing and aims nothing, so no held key can run through."""

    def __init__(
        self, shell: Shell, title: str, text: str, agree: Callable[[], object] | None = None
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.text = text
        self.agree = agree
        self.is_alarm = True

    def press(self, key: str) -> None:
        if key == "space" or key in CLOSE_KEYS:
            self.close()
        if key == "space" and self.agree:
            self.agree()

    def describe(self) -> Dialog:
        footer = "Space: yes   Esc: no" if self.agree else "Space: go on"
        above = [plain(self.text, BOLD)]
        return Dialog(
            self.title, above=above, footer=footer, is_question=True, is_alarm=self.is_alarm
        )

    def hints(self) -> Hints:
        return [("Space", "yes"), ("Esc", "no")] if self.agree else [("Space", "go on")]


def dial(value: Row, has_focus: bool) -> Row:
    """A number that the arrows change."""
    return ("← " if has_focus else "  ", KEY), *value, (" →" if has_focus else "  ", KEY)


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
        self._digits = (self._digits + key)[-3:] if key in tuple("0123456789") else ""
        if self._digits:
            self.set_number(int(self._digits))
        elif key in _STEPS:
            self.set_number(self.values[self.amounts[self.cursor].field] + _STEPS[key])
        elif key in ("up", "down", "j", "k", "tab"):
            self.cursor = (self.cursor + 1) % len(self.amounts)
        elif key in CLOSE_KEYS:
            self.go_back()
        elif key == "enter":
            self.close()
            self.done(self.values)

    def focus_on(self, index: int) -> None:
        self.cursor = min(index, len(self.amounts) - 1)

    def set_number(self, number: int) -> None:
        amount = self.amounts[self.cursor]
        self.values[amount.field] = max(amount.low, min(amount.high, number))

    def describe(self) -> Dialog:
        items = [
            Item(
                (*plain(each.unit), (f" ({each.low} to {each.high})", DIM)),
                dial(plain(str(self.values[each.field]), BOLD), index == self.cursor),
            )
            for index, each in enumerate(self.amounts)
        ]
        return Dialog(
            self.title,
            listing=Listing(items, self.cursor, 0, len(items), takes_numbers=True),
            detail=[plain(without_rule_numbers(self.explain(self.values)), DIM)],
            detail_lines=2,
        )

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
    longest: int = LONGEST_FIELD


class Form(Mode):
    """`done` may raise GameError, which is shown so that the player can try again."""

    def __init__(
        self, shell: Shell, title: str, fields: list[Field], done: Callable[[list[str]], object]
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.fields = fields
        self.editors = [Editor(each.text, len(each.text), each.longest) for each in fields]
        self.done = done
        self.cursor = 0
        self.problem = ""
        # What is shown above the fields.
        self.preamble = ""

    def press(self, key: str) -> None:
        if self.editors[self.cursor].press(key):
            self.problem = ""
        elif key == "escape":
            self.close()
        elif key in ("tab", "down", "shift+tab", "up"):
            self.cursor = (self.cursor + (1 if key in ("tab", "down") else -1)) % len(self.fields)
        elif key == "enter":
            self._submit()

    def _submit(self) -> None:
        self.close()
        pairs = zip(self.editors, self.fields, strict=True)
        texts = [editor.text.strip() or field.default for editor, field in pairs]
        self.attempt(lambda: self.done(texts))

    def attempt(self, work: Callable[[], object]) -> None:
        """If it fails, the form opens again with the reason."""
        try:
            work()
        except GameError as error:
            self.problem = str(error)
            self.shell.push(self)

    def paste(self, text: str) -> None:
        self.editors[self.cursor].paste(text)
        self.problem = ""

    def focus_on(self, index: int) -> None:
        self.cursor = min(index, len(self.fields) - 1)

    def describe(self) -> Dialog:
        fields = tuple(
            TextField(field.label, editor.text, editor.caret, field.default)
            for editor, field in zip(self.editors, self.fields, strict=True)
        )
        problem = [plain(line, BAD) for line in self.problem.splitlines()]
        above = [self.preamble] if self.preamble else []
        return Dialog(self.title, above=above, fields=fields, field=self.cursor, detail=problem)

    def hints(self) -> Hints:
        hints = [("type", "to change")]
        if len(self.fields) > 1:
            hints.append(("Tab", "next"))
        return [*hints, ("Enter", "go on"), ("Esc", "back")]


class Page(Mode):
    """Something to scroll through and search. A tab's blocks are made when it is first shown."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        blocks: Sequence[Block] = (),
        tabs: Mapping[str, Callable[[], Sequence[Block]]] | None = None,
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.tabs = tuple(tabs or ())
        self.tab = 0
        self.top = 0
        self.search = Editor()
        self._typing = False
        self._makers = list(tabs.values()) if tabs else [lambda: blocks]
        self._made: dict[int, list[Line]] = {}

    def _lines_of(self, tab: int) -> list[Line]:
        if tab not in self._made:
            self._made[tab] = lines_of(self._makers[tab]())
        return self._made[tab]

    @property
    def lines(self) -> list[Line]:
        return self._lines_of(self.tab)

    @property
    def _next_tab(self) -> int:
        return (self.tab + 1) % len(self._makers)

    def seconds_to_tick(self) -> float | None:
        """The next tab is made while this one is read, so that turning to it takes no time."""
        return READ_AHEAD_SECONDS if self.tabs and self._next_tab not in self._made else None

    def tick(self) -> None:
        self._lines_of(self._next_tab)

    def _matches(self, line: Line) -> bool:
        return folded(self.search.text) in folded(words_of(line))

    def _find(self, start: int) -> None:
        """From this line on, through the other tabs, and round to it again."""
        count = len(self._makers)
        for turns in range(count + 1):
            tab = (self.tab + turns) % count
            lines = self._lines_of(tab)
            for index in range(0 if turns else start, len(lines)):
                if self._matches(lines[index]):
                    self.tab, self.top = tab, index
                    return

    def press(self, key: str) -> None:
        if self._typing:
            self._typing = self.search.press(key)
            if key == "escape":
                self.search.clear()
            self._find(self.top)
        elif key == "/":
            self._typing = True
            self.search.clear()
        elif key == "n" and self.search.text:
            self._find(self.top + 1)
        elif key in (*CLOSE_KEYS, "enter", "q"):
            self.close()
        elif key in _TURNS and self.tabs:
            self.turn_to((self.tab + _TURNS[key]) % len(self.tabs))
        elif key in _TURNS:
            self._go_to_heading(_TURNS[key])
        elif key in ("space", "pagedown", "pageup"):
            self._turn_page(-1 if key == "pageup" else 1)
        else:
            wheel = {"wheel_up": -3, "wheel_down": 3}
            self.focus_on(self.top + (wheel.get(key) or MOVES.get(key) or LETTER_MOVES.get(key, 0)))

    def _go_to_heading(self, step: int) -> None:
        order = range(self.top + step, len(self.lines) if step > 0 else -1, step)
        self.top = next((n for n in order if isinstance(self.lines[n], Heading)), self.top)

    def _turn_page(self, step: int) -> None:
        """The widget does the wrapping, so this counts on a narrow column and skips no line."""
        width, room = self.shell.size[0] * 3 // 5, self.shell.size[1] - 6
        start = self.top
        while 0 <= self.top + step < len(self.lines):
            passed = self.lines[min(self.top, self.top + step)]
            if isinstance(passed, Drawing):
                room -= len(passed.rows(width))
            else:
                room -= 1 + len(words_of(passed)) // width
            if room < 0 and self.top != start:
                break
            self.top += step

    def paste(self, text: str) -> None:
        if self._typing:
            self.search.paste(text)
            self._find(self.top)

    def focus_on(self, index: int) -> None:
        self.top = max(0, min(len(self.lines) - 1, index))

    def pick(self, index: int, button: Button) -> None:
        if button == "right":
            self.close()

    def turn_to(self, tab: int) -> None:
        self.tab, self.top = tab, 0

    def describe(self) -> Dialog:
        lines, search = self.lines, self.search
        shown = around(self.top, len(lines), self.shell.size[1])
        footer = ""
        if search.text and lines:
            footer = f"Find: {search.text}" if self._matches(lines[self.top]) else "No match here"
        return Dialog(
            self.title,
            self.tabs,
            self.tab,
            fields=(TextField("Find", search.text, search.caret),) if self._typing else (),
            listing=Listing(
                lines[shown.start : shown.stop], self.top, shown.start, len(lines), is_document=True
            ),
            footer=footer,
            place="page" if self.tabs else "large",
        )

    def hints(self) -> Hints:
        if self._typing:
            return [("type", "to search"), ("Enter", "done")]
        hints = [("↑↓", "scroll"), ("Space", "page")]
        if self.tabs or sum(isinstance(line, Heading) for line in self.lines) > 1:
            hints.append(("Tab", "next part"))
        hints.append(("/", "find"))
        if self.search.text:
            hints.append(("n", "next"))
        return [*hints, ("Esc", "close")]


def notice(shell: Shell, title: str, lines: Sequence[str]) -> None:
    shell.push(Page(shell, title, lines))
