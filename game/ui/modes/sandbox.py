"""The map of `mod try`, with a key to call up any entry and an eye on the pack's files."""

from functools import partial

from game.core.errors import GameError
from game.modding.sandbox import Exhibit, Sandbox
from game.play.bestiary import Bestiary
from game.ui.ink import ACCENT, TEXT, plain
from game.ui.modes.dialogs import Page, Question
from game.ui.modes.menu import Menu, MenuItem
from game.ui.modes.play import Play
from game.ui.shell import Hints, Shell

CALL_UP_KEY = "+"
VARIABLES_KEY = "$"
TRACE_KEY = "#"
POLL_SECONDS = 0.4


class SandboxMode(Play):
    def __init__(self, shell: Shell, sandbox: Sandbox) -> None:
        bestiary = Bestiary(sandbox.engine.content, sandbox.build.rules)
        super().__init__(shell, sandbox, bestiary, shell.modes.clear, lambda _: self._rise_again())
        self.sandbox = sandbox
        self.controller.log.say(
            f"A sandbox: nothing here is saved or scored. {CALL_UP_KEY} calls up any entry.", "good"
        )
        self.controller.log.say(
            "Save a file of the pack, and the room is set up again with the change."
        )

    def _rise_again(self) -> None:
        self.sandbox.restart()
        self.shell.push(
            Question(
                self.shell, "Sandbox", "That would have ended the run. The room is set up again."
            )
        )

    def press(self, key: str) -> None:
        if key == CALL_UP_KEY:
            self._choose_exhibit()
        elif key == VARIABLES_KEY:
            self._show_variables()
        elif key == TRACE_KEY:
            self.controller.log.beat += 1
            state = "on" if self.sandbox.toggle_trace() else "off"
            self.controller.log.say(f"The trace of triggers is {state}.", "good")
        else:
            super().press(key)

    def _show_variables(self) -> None:
        if sections := self.sandbox.variables():
            self.shell.push(Page(self.shell, "Variables", sections))
        else:
            self.controller.log.say("Nothing here has a variable, a quest or a timer.")

    def _choose_exhibit(self) -> None:
        entries = [
            MenuItem(
                plain(each.name, ACCENT if each.is_mods else TEXT),
                partial(self._call_up, each),
                f"{each.kind}  {each.id}",
            )
            for each in self.sandbox.exhibits()
        ]
        self.shell.push(
            Menu(self.shell, "Call up", lambda: entries, searches=True, keeps_map=False)
        )

    def _call_up(self, exhibit: Exhibit) -> None:
        self.controller.log.beat += 1
        self.controller.log.say(f"Called up: {exhibit.name}.", "good")
        self.controller.log.add(self.sandbox.call_up(exhibit).events)
        self.follow_view()

    def seconds_to_tick(self) -> float | None:
        return super().seconds_to_tick() or POLL_SECONDS

    def tick(self) -> None:
        super().tick()
        try:
            if self.sandbox.has_been_saved():
                clashes = self.sandbox.reload()
                self.bestiary = Bestiary(self.sandbox.engine.content, self.sandbox.build.rules)
                self.controller.trip = None
                self.controller.log.beat += 1
                self.controller.log.say("Reloaded.", "good")
                if clashes:
                    self.shell.push(_Problems(self, clashes))
        except GameError as error:
            self.shell.push(_Problems(self, str(error).split("\n")))

    def hints(self) -> Hints:
        return [
            (CALL_UP_KEY, "call up"),
            (VARIABLES_KEY, "variables"),
            (TRACE_KEY, "trace"),
            *super().hints(),
        ]


class _Problems(Page):
    """It closes by itself once the files are saved again."""

    def __init__(self, trying: SandboxMode, problems: list[str]) -> None:
        super().__init__(trying.shell, "The pack has problems", problems)
        self.trying = trying

    def seconds_to_tick(self) -> float | None:
        return POLL_SECONDS

    def tick(self) -> None:
        if self.trying.sandbox.has_been_saved():
            self.close()
            self.trying.tick()
