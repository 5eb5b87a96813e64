"""Putting something together: its parts, what they would make, and the odds."""

from functools import partial

from game.api.commands import Plain
from game.api.details import Bench, Part
from game.ui.modes.controller import PlayController
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.offer_lines import entry_of


class BenchMenu(Menu):
    """After each change the cursor is back on the first line, so that Enter makes the thing."""

    def __init__(self, controller: PlayController, bench: Bench) -> None:
        self.controller, self.bench = controller, bench
        super().__init__(controller.shell, bench.title, self._lines, stays=True)
        self.preamble = bench.forecast

    def _lines(self) -> list[MenuItem]:
        parts = (
            MenuItem(part.label, partial(self._change, part), part.note, part.detail)
            for part in self.bench.parts
        )
        return [entry_of(self.bench.offer, self._make), *parts]

    def _make(self) -> None:
        self.close()
        self.controller.submit(self.bench.offer.command)

    def _change(self, part: Part) -> None:
        if len(part.options) == 1:
            self._show(part.options[0].command)
        elif part.options:
            lines = [entry_of(each, partial(self._show, each.command)) for each in part.options]
            self.shell.push(Menu(self.shell, part.label, lambda: lines))

    def _show(self, command: Plain) -> None:
        self.bench = self.controller.game.bench(command) or self.bench
        self.preamble, self.cursor = self.bench.forecast, 0
        self.reload()
