"""One class on one seed, played by each side from the same starts."""

from dataclasses import dataclass
from typing import NamedTuple

from benchmarks import internals
from benchmarks.lab.sides import Side
from benchmarks.lab.store import Start, Store
from benchmarks.lab.watching import Trial, is_fighting, watch
from game.api.view import View
from game.play.live_game import LiveGame

LONGEST_FIGHT = 1500


@dataclass(frozen=True)
class Method:
    sides: tuple[Side, ...]
    # "runs", "floors" or "fights".
    play: str
    depths: range
    most_commands: int
    store: Store
    counts_offers: bool = False

    def is_past_last_floor(self, before: View, after: View) -> bool:
        return after.depth > self.depths[-1]

    def trial(self, game: LiveGame, side: Side, seed: str) -> Trial:
        goal, most = self.is_past_last_floor, self.most_commands
        if self.play == "fights":
            return watch(game, side.bot, seed, _is_fight_over, LONGEST_FIGHT, self.counts_offers)
        return watch(game, side.bot, seed, goal, most, self.counts_offers)


class Task(NamedTuple):
    hero_class: str
    seed: str


@dataclass
class Pair:
    hero_class: str
    seed: str
    # For each side, a trial from each start. The lists are empty if the seed gave no start.
    trials: list[list[Trial]]
    # Starts that no side played, because they did not fit one side's content.
    unfit: int = 0
    # Side A's, if it was not simply the class's first.
    build: str | None = None


def play_pair(method: Method, task: Task) -> Pair:
    hero_class, seed = task
    pair = Pair(hero_class, seed, [[] for _ in method.sides])
    pair.build = method.sides[0].build(hero_class, seed).build_id
    if method.play == "runs":
        for side, trials in zip(method.sides, pair.trials, strict=True):
            game = internals.new_game(side.content, side.build(hero_class, seed), seed)
            trials.append(method.trial(game, side, seed))
    elif method.play == "floors":
        for start in _starts(method, pair, method.depths[:1])[:1]:
            _play_from(start, 0, method, pair)
    else:
        for number, start in enumerate(_starts(method, pair, method.depths)):
            _play_from(start, number, method, pair)
    return pair


def _starts(method: Method, pair: Pair, depths: range) -> list[Start]:
    stored = method.store.starts(pair.hero_class, pair.seed, depths[-1])
    return [start for start in stored if start.kind == method.play and start.depth in depths]


def _is_fight_over(before: View, after: View) -> bool:
    return not is_fighting(after) or internals.floor_of(after) != internals.floor_of(before)


def _play_from(start: Start, number: int, method: Method, pair: Pair) -> None:
    restored = (method.store.restore(start, side.content) for side in method.sides)
    games = [game for game in restored if game]
    if len(games) < len(method.sides):
        pair.unfit += 1
        return
    for side, game, trials in zip(method.sides, games, pair.trials, strict=True):
        # The stored run is known to have got this far, so its own dice would flatter its side.
        game.reseed("laboratory", start.depth, number)
        trials.append(method.trial(game, side, pair.seed))
