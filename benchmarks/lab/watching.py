"""A bot plays a stretch of a run, and what happens is noted."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, cast

from benchmarks.lab.uses import Action, action_of, on_offer, open_now
from game.api.commands import Command
from game.api.events import Outcome
from game.api.game import Game
from game.api.view import View
from game.bots.base import play
from game.bots.registry import BOTS
from game.play.live_game import LiveGame

# Given the View before a command and after it, says whether the stretch has been come through.
Goal = Callable[[View, View], bool]


@dataclass
class Trial:
    """A whole run, some floors of one, or one fight."""

    # "won", "dead", "stuck" or "stopped". To come through a stretch alive is to win it.
    outcome: str = "won"
    # The depth at which it ended, and the deepest that it reached.
    depth: int = 0
    deepest: int = 0
    killer: str | None = None
    commands: int = 0
    fights: int = 0
    # In whole lives. Healing does not hide a wound, so one fight can cost more than 1.
    life_lost: float = 0.0
    used: Counter[Action] = field(default_factory=Counter)
    # What was on offer as any of its fights began.
    offered: set[Action] = field(default_factory=set)
    # For each of `Action.rows`: the turns in which it could be done, and those in which it was.
    turns_open: Counter[Action] = field(default_factory=Counter)
    turns_taken: Counter[Action] = field(default_factory=Counter)
    # The floors that it came to, in order, and the id of its ending.
    route: tuple[str, ...] = ()
    ending: str | None = None
    gold_found: int = 0
    gold_left: int = 0


def is_fighting(view: View) -> bool:
    return view.scene is not None and view.scene.hero.in_combat


def _life(view: View) -> float:
    if view.scene is None or (view.ending and view.ending.state == "dead"):
        return 0.0
    return view.scene.hero.life


def _count_once(
    actions: set[Action], turn: int, last: dict[Action, int], turns: Counter[Action]
) -> None:
    for action in actions:
        for row in action.rows:
            turns[row] += last.get(row) != turn
            last[row] = turn


class _GoalReached(Exception):
    pass


class _Watched:
    """Stands between the bot and the game, so it sees every command whoever sends it."""

    def __init__(self, game: LiveGame, goal: Goal, counts_offers: bool) -> None:
        self._game = game
        self._counts_offers = counts_offers
        # The turn in which each row was last counted as open, and as taken.
        self._opened: dict[Action, int] = {}
        self._taken: dict[Action, int] = {}
        self._goal = goal
        self.view = game.view
        self.trial = Trial(deepest=game.view().depth)
        if is_fighting(game.view()):
            self._begin_fight(game.view())

    def __getattr__(self, name: str) -> Any:
        return getattr(self._game, name)

    def _begin_fight(self, view: View) -> None:
        self.trial.fights += 1
        if view.scene:
            self.trial.offered |= on_offer(self._game, view.scene)

    def submit(self, command: Command) -> Outcome:
        before, action = self.view(), action_of(self._game, command)
        others: set[Action] = set()
        if self._counts_offers and before.scene and not before.choice:
            others = open_now(self._game, before.scene, command)
        outcome = self._game.submit(command)
        if outcome.refusal:
            return outcome
        after, trial = self.view(), self.trial
        if self._counts_offers:
            _count_once({action, *others}, before.turn, self._opened, trial.turns_open)
            _count_once({action}, before.turn, self._taken, trial.turns_taken)
        if before.scene and after.scene:
            trial.gold_left = after.scene.hero.gold
            trial.gold_found += max(0, trial.gold_left - before.scene.hero.gold)
        trial.commands += 1
        trial.used[action] += 1
        trial.deepest = max(trial.deepest, after.depth)
        if is_fighting(before) or is_fighting(after):
            trial.life_lost += max(0.0, _life(before) - _life(after))
        if not after.ending and self._goal(before, after):
            raise _GoalReached
        if is_fighting(after) and not is_fighting(before):
            self._begin_fight(after)
        return outcome


def watch(
    game: LiveGame, bot: str, seed: str, goal: Goal, most_commands: int, counts_offers: bool = False
) -> Trial:
    game.in_words = False
    watched = _Watched(game, goal, counts_offers)
    trial = watched.trial
    try:
        trial.outcome = play(BOTS[bot](cast(Game, watched), seed), most_commands)[0]
    except _GoalReached:
        trial.outcome = "won"
    view = game.view()
    trial.depth = view.depth
    trial.killer = view.ending.killer if view.ending else None
    trial.ending = view.ending.id if view.ending else None
    trial.route = tuple(dict.fromkeys(game.route))
    return trial
