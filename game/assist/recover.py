"""Carrying out a recovery."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from game.api.commands import Cast, Plain, Sleep, Wait
from game.api.events import Event, Milestone, Said
from game.api.game import Game
from game.api.view import HeroView, Scene
from game.assist.recover_forecast import Forecast, HealTo, Nap, Once, Refill, Remedy, Stage
from game.assist.recover_plans import Planner
from game.assist.recover_words import report
from game.assist.trips import Rest, Stop
from game.core.clock import MINUTE

# A recovery with no sleep that takes no longer than this is not asked about.
FEW_MINUTES = 20 * MINUTE
# Should the dice or the clock never deliver, a stage is given up after this many commands.
LONGEST_STAGE = 1200
IDLE_CASTS = 6

# Takes the plans by name, and why the first leaves the hero less than whole.
Chooser = Callable[[dict[str, Forecast], str], object]


def _using(remedy: Remedy, hero: HeroView, extra: int = 0) -> Plain:
    command, mending = remedy.offer.command, remedy.mending
    fields: dict[str, Any] = {mending.amount: mending.least + extra} if mending.amount else {}
    if isinstance(command, Cast) and remedy.offer.range:
        fields["at"] = hero.at
    return replace(command, **fields)


def _command_for(stage: Stage, hero: HeroView) -> Plain | None:
    """None if the stage has nothing left to do."""
    life, power = hero.meter("life"), hero.meter("power")
    match stage:
        case Nap(hours):
            return Sleep(hours)
        case Refill():
            return Wait() if power.value < power.maximum else None
        case HealTo(remedy, goal):
            if life.value >= min(goal, life.maximum):
                return None
            return _using(remedy, hero) if power.value >= remedy.mending.power else Wait()
        case Once(remedy, extra):
            if remedy.mending.life < 0:
                return _using(remedy, hero, extra)
            # Earlier dice may have healed more than was expected.
            room = life.maximum - life.value - remedy.mending.life
            return (
                _using(remedy, hero, max(0, min(extra, room)))
                if life.value < life.maximum
                else None
            )


def _headlines(events: tuple[Event, ...]) -> list[Said]:
    """The lines that announce a milestone."""
    pairs = pairwise(events)
    return [said for said, then in pairs if isinstance(said, Said) and isinstance(then, Milestone)]


class Course:
    """What is left of a plan."""

    def __init__(self, stages: Iterable[Stage] = ()) -> None:
        self._stages = deque(stages)
        self._tries = 0
        # The hero's life before each of the last casts.
        self._lives = deque[int](maxlen=IDLE_CASTS)

    @property
    def is_over(self) -> bool:
        return not self._stages

    def _heals_nothing(self, hero: HeroView) -> bool:
        """A wound taken since the plan was made can put its goal beyond what spells may heal."""
        self._lives.append(hero.meter("life").value)
        return self._lives.count(self._lives[-1]) == IDLE_CASTS

    def next_command(self, hero: HeroView) -> Plain | None:
        while self._stages:
            stage = self._stages[0]
            command = _command_for(stage, hero)
            if isinstance(command, Cast) and self._heals_nothing(hero):
                command = None
                self._lives.clear()
            self._tries += 1
            if command is None or self._tries > LONGEST_STAGE or isinstance(stage, Once | Nap):
                self._stages.popleft()
                self._tries = 0
            if command:
                return command
        return None


class Recover(Rest):
    """Follows a plan. With none, it waits out passing harm first, which no forecast could count."""

    def __init__(self, choose: Chooser, plan: Forecast | None = None) -> None:
        super().__init__()
        self._choose = choose
        self._course = Course(plan.stages) if plan else None
        self._shortfall = ""
        self._start: tuple[int, HeroView] | None = None
        # The falls that the plan had warned of, as they were told when they came.
        self.foretold: list[Said] = []

    def next_command(self, game: Game) -> Plain:
        view = game.view()
        if self._start is None and view.scene:
            self._start = view.turn, view.scene.hero
        return super().next_command(game)

    def review(self, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        """A loss to the siege that the player has agreed to is no reason to stop."""
        has_fallen = before.siege and after.siege and before.siege.lost != after.siege.lost
        if has_fallen and self._course:
            self.foretold += _headlines(events)
        try:
            super().review(before, after, tuple(e for e in events if e not in self.foretold))
        except Stop as stop:
            if str(stop) or self._course is None or self._course.is_over:
                raise
            raise Stop("That cuts your rest short. Recover again to go on.") from None

    def _report(self, game: Game, scene: Scene) -> str:
        if not (self._given and self._start):
            return ""
        return report(game.view().turn - self._start[0], self._start[1], scene.hero)

    def _plan(self, game: Game, scene: Scene) -> Course:
        planner = Planner(game, scene)
        plans = planner.choices()
        full = next(iter(plans.values()))
        self._shortfall = planner.shortfall(full)
        loses_a_stake = scene.siege and scene.siege.falls_by(game.view().turn + full.turns)
        outlasts_a_timer = (timer := scene.hero.countdown) and (timer.turns or 0) <= full.turns
        is_costly = full.stages and (loses_a_stake or outlasts_a_timer)
        if full.hours or full.turns > FEW_MINUTES or is_costly:
            self._choose(plans, self._shortfall)
            # A turn spent letting the fight end is not worth a line.
            was_hurt = self._start and scene.hero.life < self._start[1].life
            raise Stop(self._report(game, scene) if was_hurt else "")
        return Course(full.stages)

    def _when_calm(self, game: Game, scene: Scene) -> Plain:
        self._course = self._course or self._plan(game, scene)
        if command := self._course.next_command(scene.hero):
            return command
        words = f"{self._report(game, scene)} {self._shortfall}".strip()
        raise Stop(words or "You have nothing to recover.")
