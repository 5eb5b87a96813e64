"""A monster whose turn it is, and the actions that it can try."""

from collections.abc import Callable

from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos, bounds, distance, neighbours
from game.engine.actions.attack import plan_attack
from game.engine.actions.plan import Plan
from game.engine.actions.step import plan_step
from game.engine.ai import steering
from game.engine.ai.powers import best_power
from game.engine.mechanics.movement import stumbles
from game.engine.queries.ground import harms
from game.engine.queries.senses import perceives
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.packs.schemas.creatures import Monster
from game.rules.arms import arms
from game.world.run import HERO

# An ally leaves alone any foe farther than this from the hero.
LEASH = 7


class Actor:
    """Each action returns whether it was taken."""

    __slots__ = ("_kind", "entity", "mind", "sim")

    def __init__(self, sim: Sim, entity: Entity) -> None:
        self.sim = sim
        self.entity = entity
        self.mind = sim.world.mind[entity]
        self._kind = sim.world.creature[entity].kind or ""

    @property
    def monster(self) -> Monster:
        return self.sim.content.monsters[self._kind]

    @property
    def at(self) -> Pos:
        return self.sim.world.position[self.entity]

    def attempt(self, planner: Callable[..., Plan | None], *details: object) -> bool:
        sim = self.sim
        try:
            plan = planner(sim, self.entity, *details)
        except Refused:
            return False
        if plan is None:
            return False
        sim.rules.pacing.pay(self.entity, plan.cost)
        if not stumbles(sim, self.entity):
            plan.run()
        react(sim)
        return True

    def walk(self, to: Pos | None) -> bool:
        return to is not None and self.attempt(plan_step, to)

    def walk_toward(self, goal: Pos) -> bool:
        return self.walk(steering.step_toward(self.sim, self.entity, goal))

    def back_away(self, danger: Pos) -> bool:
        return self.walk(steering.step_away(self.sim, self.entity, danger))

    def use_power(self, foe: Entity) -> bool:
        return bool(self.sim.profile(self.entity).powers) and self.attempt(best_power, foe)

    def strike(self, foe: Entity) -> bool:
        held, there = arms(self.sim.world, self.entity), self.sim.world.position[foe]
        if not held or distance(self.at, there) > held[0].range:
            return False
        return self.attempt(plan_attack, there, held[0])

    def inviting_tiles(self) -> list[Pos]:
        return [at for at in neighbours(self.at) if steering.is_inviting(self.sim, self.entity, at)]

    def leave_harm(self) -> bool:
        if not harms(self.sim, self.entity, self.sim.world.position[self.entity]):
            return False
        return self.walk(next(iter(self.inviting_tiles()), None))

    def nearest_foe(self, rivals_only: bool = False) -> Entity | None:
        sim, world, entity, here = self.sim, self.sim.world, self.entity, self.at
        radius, is_ally = sim.sight_radius(entity), world.is_ally(entity)
        attitudes = world.attitudes_of(world.faction_now(entity))
        best: tuple[bool, int, Entity] | None = None
        left, top, right, bottom = bounds(here, radius)
        for (x, y), other in world.occupant.items():
            if not (left <= x <= right and top <= y <= bottom):
                continue
            if attitudes[world.faction_now(other)] != "hostile":
                continue
            if rivals_only and not world.are_rivals(entity, other):
                continue
            if is_ally and self._leaves_alone(other):
                continue
            rank = (not sim.has(other, "lure"), distance(here, (x, y)), other)
            if (best is None or rank < best) and perceives(sim, entity, other):
                best = rank
        return best[2] if best else None

    def _leaves_alone(self, foe: Entity) -> bool:
        """An ally starts no fight, and strays after none."""
        world = self.sim.world
        if world.mind[foe].mood in ("asleep", "unaware", "feuding") or self.sim.is_helpless(foe):
            return True
        return distance(world.position[HERO], world.position[foe]) > LEASH
