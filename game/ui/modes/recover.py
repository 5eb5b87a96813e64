"""The recover key: the plans side by side, and a short log of the one that is taken."""

from functools import partial

from game.api.events import Event
from game.api.view import Scene
from game.assist.recover import Recover
from game.assist.recover_forecast import Forecast
from game.assist.recover_words import outline, span
from game.core.clock import HOUR, span_text
from game.core.text import counted, percent
from game.ui.ink import DIM, WARNING, plain
from game.ui.modes.controller import PlayController
from game.ui.modes.menu import Menu, MenuItem
from game.ui.parts import Block
from game.ui.shell import Hints

SIDEWAYS = {"left": "up", "h": "up", "right": "down", "l": "down", "tab": "down"}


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
            if all(entry.text != each.text for each in self.foretold):
                entry.tone = "quiet"


def begin(controller: PlayController) -> None:
    controller.start(FoldedRecover(controller))


def _ask(controller: PlayController, plans: dict[str, Forecast], shortfall: str) -> None:
    controller.shell.push(RecoverDialog(controller, plans, shortfall))


def _food(plan: Forecast, hours: int) -> str:
    text = span_text(hours * HOUR) if hours else "0h"
    return text if plan.is_food_sure else f"~{text}"


def _figures(plan: Forecast) -> tuple[str, ...]:
    return (
        span(plan.turns),
        percent(plan.wanderer),
        _food(plan, plan.food_used),
        _food(plan, plan.food_left),
        f"{plan.life}/{plan.most_life}",
        f"{plan.power}/{plan.most_power}",
    )


class RecoverDialog(Menu):
    def __init__(
        self, controller: PlayController, plans: dict[str, Forecast], shortfall: str
    ) -> None:
        self.controller = controller
        entries = [
            MenuItem(
                name,
                partial(self._accept, plan),
                detail=partial(self._outline, plan, shortfall if number == 1 else ""),
                key=str(number),
                cells=(*_figures(plan), self._falls(plan)),
            )
            for number, (name, plan) in enumerate(plans.items(), 1)
        ]
        meters = (controller.scene.hero.meter(role).name for role in ("life", "power"))
        columns = ("Plan", "Time", "Wanderer", "Eats", "Food", *meters)
        if any(each.cells[-1] for each in entries):
            columns = (*columns, "Falls")
        super().__init__(controller.shell, "Recover", lambda: entries, columns=columns)

    def press(self, key: str) -> None:
        is_again = self.shell.keymap.action(key) == "rest"
        super().press("enter" if is_again else SIDEWAYS.get(key, key))

    def _falls(self, plan: Forecast) -> str:
        siege, now = self.controller.scene.siege, self.controller.game.view().turn
        count = len(siege.falls_by(now + plan.turns)) if siege else 0
        return counted(count, siege.noun) if siege and count else ""

    def _accept(self, plan: Forecast) -> None:
        self.controller.log.beat += 1
        self.controller.start(FoldedRecover(self.controller, plan))

    def _outline(self, plan: Forecast, shortfall: str) -> list[Block]:
        blocks: list[Block] = [outline(plan, self.controller.scene.hero)]
        if loss := self.controller.cost_of_waiting(plan.turns):
            blocks.insert(0, plain(loss, WARNING))
        if plan.is_for_companion:
            blocks.append(plain("A hurt companion needs the sleep.", DIM))
        if shortfall:
            blocks.append(plain(shortfall, WARNING))
        return blocks

    def hints(self) -> Hints:
        hints = [(f"{self.shell.keymap.key('rest')} or Enter", "recover")]
        if len(self.entries) > 1:
            hints += [("↑↓", "choose"), (f"1-{len(self.entries)}", "take that plan")]
        return [*hints, ("Esc", "cancel")]
