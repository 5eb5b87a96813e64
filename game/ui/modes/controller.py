"""The game as the player sits at it: what is shown, and the one way commands go in."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from game.api.commands import Command, Insist
from game.api.events import Event
from game.api.game import Game
from game.api.view import Scene
from game.assist import routes
from game.assist.trips import Ask, Stop, Trip
from game.core.fields import tiles_of
from game.core.text import percent
from game.saves.habits import Habits
from game.ui.drawing.effects import Sparks, sparks_of
from game.ui.drawing.log import Log, log_panel
from game.ui.drawing.map import MapDrawer, Marks
from game.ui.drawing.sidebar import Sidebar
from game.ui.ink import Row
from game.ui.layout import Frame
from game.ui.modes.dialogs import Question
from game.ui.shell import Shell
from game.ui.shortcuts import SlotLook, slot_action, slot_looks
from game.ui.tailored import TailoredGame
from game.ui.wording import without_rule_numbers

STANCES = 5
# The danger warning comes again only once life has fallen to this share of what it was.
WARN_AGAIN = 0.8
# A trip shows its progress, and listens for a key, this often.
TRIP_SLICE = 0.02


class Board:
    """The three panels of play. The replay viewer uses it too."""

    def __init__(self, shell: Shell, foot: int = 0) -> None:
        self.shell = shell
        # The rows at the foot of the log's panel that its owner fills.
        self._foot = foot
        self.map = MapDrawer()
        self._floor: object = None
        self.log = Log()
        self._log_rows: tuple[object, list[Row]] = (None, [])
        self.sidebar = Sidebar()

    def draw(
        self,
        frame: Frame,
        scene: Scene,
        depth: int,
        turn: int,
        marks: Marks,
        slots: Sequence[SlotLook] = (),
    ) -> None:
        keymap, log, arithmetic = self.shell.keymap, self.log, self.shell.settings.values.arithmetic
        if (depth, scene.place) != self._floor:
            self._floor = (depth, scene.place)
            self.map.start_afresh()
        frame.show("map", self.map.draw(scene, frame.map, marks))
        frame.cursor = self.map.cell_of(marks.cursor or scene.hero.at)
        keys = [keymap.key(f"stance_{number + 1}") for number in range(STANCES)]
        quick = [(keymap.key(slot_action(each.number)), each) for each in slots]
        # A cursor's caption has its title on the last row.
        side = frame.sidebar._replace(height=frame.sidebar.height - bool(marks.cursor))
        frame.show("sidebar", self.sidebar.draw(scene, depth, turn, keys, side, quick))
        is_fresh = bool(log.entries) and log.entries[-1].beat == log.beat
        state = (log, log.revision, is_fresh, frame.log, arithmetic)
        if state != self._log_rows[0]:
            box = frame.log._replace(height=frame.log.height - self._foot)
            rows = log_panel(log, box, arithmetic, keymap.key("log")) if box.height else []
            self._log_rows = (state, rows)
        frame.show("log", self._log_rows[1])


class PlayController:
    def __init__(self, shell: Shell, game: Game, after_command: Callable[[], None]) -> None:
        self.shell = shell
        self.habits = shell.run.habit_file.habits if shell.run else Habits()
        self.game = TailoredGame(game, self.habits)
        # With the pack that they were worked out for.
        self._slots: tuple[object, list[SlotLook]] = (None, [])
        self.board = Board(shell)
        self.log = self.board.log
        self.sparks: Sparks = {}
        self.trip: Trip | None = None
        self._after_command = after_command
        # The hero's life when last warned of a danger that is still there.
        self._warned_at: float | None = None

    @property
    def scene(self) -> Scene:
        scene = self.game.view().scene
        if scene is None:
            raise LookupError("the hero has not been made yet")
        return scene

    def keep_habits(self) -> None:
        """Call after the player has changed a slot, a note or a rule."""
        self.game.refresh()
        self._slots = (None, [])
        if self.shell.run:
            self.shell.run.habit_file.keep()

    def slots(self) -> list[SlotLook]:
        scene = self.scene
        if scene.pack is not self._slots[0]:
            self._slots = (scene.pack, list(slot_looks(self.game, scene)))
        return self._slots[1]

    def submit(self, command: Command) -> bool:
        """Returns whether it was played. A refusal is logged, and a question is asked."""
        before = self.game.view().scene
        outcome = self.game.submit(command)
        if outcome.refusal:
            self.trip = None
            if outcome.is_question and not isinstance(command, Insist):
                insisted = Insist(command)
                self.shell.push(
                    Question(
                        self.shell, "Are you sure?", outcome.refusal, lambda: self.submit(insisted)
                    )
                )
            else:
                self.log.say(without_rule_numbers(outcome.refusal), "warning")
            return False
        self.log.add(outcome.events)
        after = self.game.view().scene
        if after and self.shell.settings.values.animations:
            self.sparks |= sparks_of(before, after, outcome.events)
        if self.trip and before and after:
            self._review(self.trip, before, after, outcome.events)
        self._after_command()
        return True

    def _review(self, trip: Trip, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        try:
            trip.review(before, after, events)
        except Stop as stop:
            self.trip = None
            self.log.say(str(stop))

    def cost_of_waiting(self, turns: int) -> str:
        """What would be lost to a siege or a timer meanwhile, in sentences; or nothing."""
        siege, timer = self.scene.siege, self.scene.hero.countdown
        loss = siege.cost(self.game.view().turn, turns) if siege else ""
        if timer and (timer.turns or 0) <= turns:
            return f"A timer will run out ({timer.text}). {loss}".strip()
        return loss

    def warn_of_danger(self) -> None:
        scene, threshold = self.scene, self.shell.settings.values.danger_percent
        chance = self.game.danger() if threshold and scene.threats else 0.0
        if not threshold or chance * 100 < threshold:
            self._warned_at = None
        elif self._warned_at is None or scene.hero.life < self._warned_at * WARN_AGAIN:
            self._warned_at, self.trip = scene.hero.life, None
            text = f"The foes in sight could kill you next turn: the chance is {percent(chance)}."
            self.shell.push(Question(self.shell, "Danger", text))

    def start(self, trip: Trip) -> None:
        self.trip = trip
        self.go_on()

    def go_on(self) -> None:
        deadline = time.monotonic() + TRIP_SLICE
        while (trip := self.trip) and (not trip.can_be_interrupted or time.monotonic() < deadline):
            try:
                self.submit(self._next_command(trip))
            except Ask as ask:
                self.trip = None
                agree = partial(self.start, ask.trip)
                self.shell.push(Question(self.shell, "Go on?", str(ask), agree))
            except Stop as stop:
                self.trip = None
                self.log.say(str(stop))

    def _next_command(self, trip: Trip) -> Command:
        try:
            return trip.next_command(self.game)
        finally:
            for remark in trip.take_remarks():
                self.log.say(remark)

    def draw(self, frame: Frame, marks: Marks | None = None) -> None:
        view, scene = self.game.view(), self.scene
        if marks is None:
            marks = Marks(sparks=self.sparks)
            budget = scene.hero.budget
            if budget and budget.steps and scene.hero.can_move and not view.ending:
                near = routes.reach(scene) <= budget.steps
                marks.tiles = dict.fromkeys(tiles_of(near), ("reach", None))
        if scene.foes and not scene.hero.in_combat:
            marks.watched = self.game.watched()
        marks.ghost = self.shell.run.ghost() if self.shell.run else None
        self.board.draw(frame, scene, view.depth, view.turn, marks, self.slots())
