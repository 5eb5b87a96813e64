"""What the careful bot remembers of the actions that it has weighed in this fight."""

from collections.abc import Hashable, Iterable
from math import inf
from typing import NamedTuple

from game.api.commands import Cast, Plain, with_fields
from game.api.details import Aim
from game.api.game import Game
from game.api.view import CreatureView, Scene
from game.core.grid import Pos

TURNS_REMEMBERED = 4
# A preview is used again while everyone stands as they did, but not for longer than this.
TURNS_PREVIEWS_LAST = 24
# An action is weighed again if it would be the best after growing this many times in worth.
ROOM_TO_GROW = 1.25
# A foe with this many times the life that an action takes is not about to die of it.
FAR_FROM_DEATH = 2.5
LIFE_STEPS = 4


class Candidate(NamedTuple):
    command: Plain
    # What its worth hangs on besides the fight as a whole: the foe, or a measure of the hero.
    about: Hashable
    at: Pos | None
    # What it costs to use it up.
    premium: float = 0.0
    may_kill: bool = True
    ends_turn: bool = False

    @property
    def aimed(self) -> Plain:
        return with_fields(self.command, {"at": self.at}) if self.at else self.command


def _standing(foe: CreatureView) -> Hashable:
    return foe.entity, foe.at, foe.mood, int(foe.life * LIFE_STEPS), *[b.id for b in foe.statuses]


class Weighings:
    def __init__(self, game: Game) -> None:
        self.game = game
        self._values: dict[tuple[Plain, Hashable], float] = {}
        self._foes: set[int] = set()
        self._since = 0
        # For each way that things have stood: each preview, with the least life that a foe then had.
        self._previews: dict[Hashable, dict[Candidate, tuple[Aim, float]]] = {}
        self._previews_since = 0
        self._current: dict[Candidate, tuple[Aim, float]] = {}
        self._least_life = 1.0

    def keep_for(self, scene: Scene, foes: list[CreatureView]) -> None:
        """Worths are forgotten after a few turns, or when a foe comes, goes or winds up."""
        turn, hero = self.game.view().turn, scene.hero
        present = {foe.entity for foe in foes}
        # A foe that winds up counts as another, since breaking its blow has a worth of its own.
        present |= {-foe.entity for foe in foes if foe.is_winding_up}
        if present != self._foes or turn >= self._since + TURNS_REMEMBERED:
            self._values, self._foes, self._since = {}, present, turn
        if turn >= self._previews_since + TURNS_PREVIEWS_LAST:
            self._previews, self._previews_since = {}, turn
        own = (
            hero.at,
            hero.at in scene.map.threatened,
            hero.stances,
            *[b.id for b in hero.statuses],
        )
        friends = (each.at for each in scene.creatures if not each.is_hostile)
        self._current = self._previews.setdefault((own, *map(_standing, foes), *friends), {})
        self._least_life = min(foe.life for foe in foes)

    def preview(self, candidate: Candidate) -> Aim:
        if kept := self._current.get(candidate):
            aim, life = kept
            if life == self._least_life or self._least_life > FAR_FROM_DEATH * aim.worth:
                return aim
        aim = self.game.aim(candidate.aimed, even_if_refused=False)
        # A power is on offer only when it can be paid for, so its refusal will stand.
        if not aim.refusal or isinstance(candidate.command, Cast):
            self._current[candidate] = aim, self._least_life
        return aim

    def note(self, candidate: Candidate, value: float) -> None:
        if candidate.about is not None:
            self._values[candidate.command, candidate.about] = value

    def most_hopeful_first(self, candidates: Iterable[Candidate]) -> list[tuple[float, Candidate]]:
        """Each with the most that it is likely to be worth."""
        hopes = [
            (self._values.get((each.command, each.about), inf) * ROOM_TO_GROW, each)
            for each in candidates
        ]
        return sorted(hopes, key=lambda pair: -pair[0])
