"""Creeping up on a foe that has not noticed the hero."""

from collections import Counter
from collections.abc import Iterator
from math import prod

from game.api.commands import Command, Wait
from game.api.game import Game
from game.api.view import CreatureView, Scene
from game.assist import routes
from game.core.grid import Pos, distance

# A tile on which it is sure to be noticed is worth this long a way round.
DETOUR = 24
# With a shot to take instead, it creeps only if it is this likely to arrive unnoticed.
BETTER_THAN_A_SHOT = 0.55
# A foe that keeps walking off is not worth the search for a way.
MOST_PLANS = 2


class Prowler:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.plans = Counter[int]()
        self.quarry: tuple[int, Pos] | None = None
        self.way: list[Pos] = []
        self.chance = 0.0

    def _plan(self, scene: Scene, foe: CreatureView) -> None:
        self.quarry, self.way = (foe.entity, foe.at), []
        self.plans[foe.entity] += 1
        if self.plans[foe.entity] > MOST_PLANS:
            return
        watched, grid = self.game.watched(), routes.costs(scene)
        for (x, y), chance in watched.items():
            if grid.item(y, x):
                grid[y, x] += round(DETOUR * chance)
        grid[foe.at[1], foe.at[0]] = 1
        self.way = (routes.route(grid, scene.hero.at, [foe.at]) or [])[:-1]
        self.chance = round(prod(1 - watched.get(at, 0.0) for at in self.way), 6)

    def creep(self, scene: Scene, foe: CreatureView, has_a_shot: bool) -> Iterator[Command]:
        here, budget = scene.hero.at, scene.hero.budget
        if foe.mood not in ("asleep", "unaware") or foe.is_boss or distance(here, foe.at) == 1:
            return
        if self.quarry != (foe.entity, foe.at):
            self._plan(scene, foe)
        if self.way[:1] == [here]:
            del self.way[0]
        if not self.way or (has_a_shot and self.chance < BETTER_THAN_A_SHOT):
            return
        if distance(here, self.way[0]) == 1 and routes.is_safe(scene, self.way[0]):
            yield Wait() if budget and not budget.steps else routes.step_to(scene, self.way[0])
