"""The blow or shot that the hero has readied for a foe who moves."""

from game.core.ecs import Entity
from game.core.grid import distance
from game.engine.facts import Told
from game.engine.mechanics import statuses
from game.engine.mechanics.combat import attack
from game.engine.queries.shapes import shot_path
from game.engine.queries.strikes import charmers_of, is_powered
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.rules.arms import arms
from game.rules.terms import Arm, Cost
from game.world.run import HERO

READY_FLAGS = frozenset(("ready", "covering"))


def _arm_against(sim: Sim, foe: Entity) -> Arm | None:
    here, there = sim.world.position[HERO], sim.world.position[foe]
    is_shot = sim.has(HERO, "covering")
    arm = arms(sim.world, HERO)[-1 if is_shot else 0]
    family, gap = arm.weapon and arm.weapon.family, distance(here, there)
    if gap > arm.range or family == "thrown" or (family == "bow" and gap == 1):
        return None
    is_clear = shot_path(sim, here, there)[-1:] == [there]
    return arm if is_clear and is_powered(sim, HERO, arm) else None


def meet(sim: Sim, mover: Entity) -> None:
    """Its time was paid in readying it. It takes the place of that rotation's free attack."""
    react(sim)
    world, pacing = sim.world, sim.rules.pacing
    if not (sim.is_alive(mover) and sim.is_alive(HERO) and world.is_hostile(mover)):
        return
    if sim.is_incapacitated(HERO) or sim.has(HERO, "encased") or not sim.sees(mover):
        return
    if world.creature[HERO].reacted_on == sim.run.turn or mover in charmers_of(sim, HERO):
        return
    if (arm := _arm_against(sim, mover)) is None:
        return
    world.creature[HERO].reacted_on = sim.run.turn
    pacing.pay(HERO, Cost(power=pacing.attack_cost(HERO, arm).power))
    sim.emit(Told(f"{sim.who(mover).noun.does('come within reach')}.", "good"))
    attack(sim, HERO, mover, arm)
    react(sim)
    for condition in list(world.conditions[HERO]):
        if not READY_FLAGS.isdisjoint(statuses.status_of(sim, condition).flags):
            statuses.end(sim, HERO, condition)
