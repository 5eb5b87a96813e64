"""The recover key: the plans side by side, and a short log of the one that is taken."""

from collections.abc import Callable
from functools import partial

from game.api.events import Event
from game.api.view import Scene
from game.assist.recover import Recover
from game.assist.recover_forecast import Forecast
from game.assist.recover_words import outline, span
from game.core.text import percent
from game.ui.ink import BOLD, DIM, KEY, TEXT, TONES, Row, boxed, on, paragraph
from game.ui.layout import Box, Frame
from game.ui.modes.controller import PlayController
from game.ui.shell import CLOSE_KEYS, Hints, Mode

WIDTH = 52
LABEL, COLUMN = 12, 12
MOVES = {"left": -1, "up": -1, "h": -1, "k": -1, "right": 1, "down": 1, "l": 1, "j": 1, "tab": 1}


class FoldedRecover(Recover):
    """Its routine lines show only in the full log."""

    def __init__(self, controller: PlayController, plan: Forecast | None = None) -> None:
        super().__init__(partial(_ask, controller), plan)
        self._log = controller.log

    def review(self, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        # A stop is raised before anything is folded, so that its cause stays in view.
        super().review(before, after, events)
        for entry in reversed(self._log.entries):
            if entry.beat != self._log.beat:
                break
            entry.tone = "quiet"


def begin(controller: PlayController) -> None:
    controller.start(FoldedRecover(controller))


def _ask(controller: PlayController, plans: dict[str, Forecast], shortfall: str) -> None:
    controller.shell.push(RecoverDialog(controller, plans, shortfall))


def _food(plan: Forecast, hours: int) -> str:
    return f"{hours} h" if plan.is_food_sure else f"~{hours} h"


class RecoverDialog(Mode):
    def __init__(
        self, controller: PlayController, plans: dict[str, Forecast], shortfall: str
    ) -> None:
        super().__init__(controller.shell)
        self.controller = controller
        self.names, self.plans = list(plans), list(plans.values())
        self.shortfall = shortfall
        self.cursor = 0

    def press(self, key: str) -> None:
        numbers = [str(number + 1) for number in range(len(self.plans))]
        if key == "enter" or self.shell.keymap.action(key) == "rest":
            self._accept(self.cursor)
        elif key in numbers:
            self._accept(numbers.index(key))
        elif key in MOVES:
            self.cursor = (self.cursor + MOVES[key]) % len(self.plans)
        elif key in CLOSE_KEYS:
            self.close()

    def _accept(self, index: int) -> None:
        self.close()
        self.controller.log.beat += 1
        self.controller.start(FoldedRecover(self.controller, self.plans[index]))

    def _row(self, label: str, cells: list[Row]) -> Row:
        shown = [on(cell, "selected") if n == self.cursor else cell for n, cell in enumerate(cells)]
        return ((f"{label:<{LABEL}.{LABEL}}", DIM), *(part for cell in shown for part in cell))

    def _headings(self) -> Row:
        cells: list[Row] = []
        for index, name in enumerate(self.names):
            # The mark shows the choice where there is no colour.
            mark = ">" if index == self.cursor else str(index + 1)
            cells.append(((f"{mark:>{COLUMN - len(name) - 2}} ", KEY), (f"{name} ", BOLD)))
        return self._row("", cells)

    def _figures(self) -> list[Row]:
        hero = self.controller.scene.hero
        lines: dict[str, Callable[[Forecast], str]] = {
            "Time": lambda plan: span(plan.turns),
            "Food used": lambda plan: _food(plan, plan.food_used),
            "Food left": lambda plan: _food(plan, plan.food_left),
            "Wanderer": lambda plan: percent(plan.wanderer),
            f"{hero.meter('life').name} after": lambda plan: f"{plan.life}/{plan.most_life}",
            f"{hero.meter('power').name} after": lambda plan: f"{plan.power}/{plan.most_power}",
        }
        return [
            self._row(label, [((f"{text(plan):>{COLUMN - 1}} ", TEXT),) for plan in self.plans])
            for label, text in lines.items()
        ]

    def draw(self, frame: Frame) -> None:
        plan, scene = self.plans[self.cursor], self.controller.scene
        rows: list[Row | None] = [self._headings(), *self._figures(), None]
        rows += paragraph(outline(plan, scene.hero), WIDTH - 4)
        if plan.is_for_companion:
            rows += paragraph("A hurt companion needs the sleep.", WIDTH - 4, DIM)
        if self.shortfall and not self.cursor:
            rows += paragraph(self.shortfall, WIDTH - 4, TONES["warning"])
        shown = boxed("Recover", rows, WIDTH)
        # Over the map alone, so that the meters can be compared with the plan.
        box = Box((frame.map.width - WIDTH) // 2, 0, WIDTH, len(shown))
        frame.panels["dialog"] = (box, shown)

    def hints(self) -> Hints:
        hints = [(f"{self.shell.keymap.key('rest')} or Enter", "recover")]
        if len(self.plans) > 1:
            hints += [("←→", "choose"), (f"1-{len(self.plans)}", "take that plan")]
        return [*hints, ("Esc", "cancel")]
