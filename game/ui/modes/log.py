"""The whole log, and the arithmetic of its rolls."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import overload

from game.api.events import Roll
from game.core.text import capital, folded
from game.ui.drawing.log import Log, LogLine
from game.ui.ink import BOLD, DIM, TEXT, TONES, Row, plain
from game.ui.modes.dialogs import Page
from game.ui.modes.menu import Menu, MenuItem
from game.ui.parts import Block, Prose
from game.ui.shell import Hints, Shell


def _arithmetic(roll: Roll) -> list[Row]:
    verdict = "success" if roll.success else "failure"
    if roll.critical:
        verdict = f"critical {verdict}"
    terms = tuple(
        span for name, amount in roll.modifiers for span in ((f"  {amount:+} ", BOLD), (name, DIM))
    )
    dice = " + ".join(map(str, roll.dice))
    return [
        ((f"{capital(roll.label)}: ", TEXT), (f"rolled {dice}", BOLD), *terms),
        (
            (f"Total {roll.total} against {roll.target_name} {roll.target}: {verdict}", TEXT),
            (f"; {roll.working}" if roll.working else "", DIM),
        ),
    ]


def _working(entry: LogLine) -> list[Row]:
    return _arithmetic(entry.roll) if entry.roll else [plain(entry.working, DIM)]


def _item(entry: LogLine) -> MenuItem:
    dice = f"d20 {'+'.join(map(str, entry.roll.dice))}" if entry.roll else ""
    return MenuItem(plain(entry.shown, TONES[entry.tone]), None, dice, partial(_working, entry))


class _Items(Sequence[MenuItem]):
    """A line of the menu is made only when it is looked at, since there may be thousands."""

    def __init__(self, entries: list[LogLine]) -> None:
        self.entries = entries

    def __len__(self) -> int:
        return len(self.entries)

    @overload
    def __getitem__(self, index: int) -> MenuItem: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[MenuItem]: ...

    def __getitem__(self, index: int | slice) -> MenuItem | Sequence[MenuItem]:
        if isinstance(index, slice):
            return _Items(self.entries[index])
        return _item(self.entries[index])


class LogMenu(Menu):
    """It keeps the order of events, and starts from the newest."""

    def __init__(self, shell: Shell, log: Log) -> None:
        self._log = list(log.entries)
        super().__init__(
            shell, "Log", partial(_Items, self._log), searches=True, keeps_map=False, detail_lines=3
        )
        self.focus_on(len(self._log))

    @cached_property
    def _searchable(self) -> list[tuple[str, LogLine]]:
        return [(folded(each.text), each) for each in self._log]

    def matching(self, query: str) -> Sequence[MenuItem]:
        if not query.strip():
            return _Items(self._log)
        found = self._searchable
        for word in folded(query).split():
            found = [pair for pair in found if word in pair[0]]
        return _Items([entry for _, entry in found])

    def search_again(self) -> None:
        super().search_again()
        self.focus_on(len(self.entries))

    def hints(self) -> Hints:
        return [("type", "to search"), ("↑↓", "browse"), ("Esc", "close")]


def show_log(shell: Shell, log: Log) -> None:
    shell.push(LogMenu(shell, log))


def show_last_rolls(shell: Shell, log: Log) -> None:
    """Those of the last key that led to any."""
    blocks: list[Block] = []
    beat = next((each.beat for each in reversed(log.entries) if each.working), None)
    for entry in log.entries:
        if entry.beat == beat and entry.working:
            blocks.append(plain(entry.shown, TONES[entry.tone]))
            blocks.append(Prose(plain(entry.working, DIM), "  "))
    if blocks:
        shell.push(Page(shell, "The last rolls", blocks))
    else:
        log.say("No dice have been rolled yet.")
