"""The chance that the foes in sight, all together, kill the hero before the hero's next turn."""

from game.core.ecs import Entity
from game.core.grid import distance
from game.core.odds import mean
from game.rules.arms import arms
from game.rules.terms import Blast, Strike
from game.systems.clock import threats_in_sight
from game.systems.sim import Sim
from game.systems.viewing.odds import possible_turns
from game.world.state import HERO

# The exact chance is slow to work out, and far below any threshold when the hero can take
# this many times each blow's mean, and this much more for a lucky one.
SAFE_FACTOR, SAFE_MARGIN = 3, 25


def _mean(sim: Sim, blow: Strike | Blast) -> float:
    return mean(blow.damage) if isinstance(blow, Blast) else sim.rules.attacks.mean_damage(blow)


def _can_reach(sim: Sim, foe: Entity) -> bool:
    world = sim.world
    if world.mind[foe].mood != "hunting" or sim.is_incapacitated(foe):
        return False
    powers = (sim.content.powers[key] for key in world.profile(foe).powers)
    reaches = [power.reach + power.radius for power in powers] + [
        arm.range for arm in arms(world, foe)
    ]
    steps = 0 if sim.has(foe, "immobile") else sim.rules.pacing.steps_before_a_blow(foe)
    return distance(world.position[foe], world.position[HERO]) <= max(reaches, default=0) + steps


def danger(sim: Sim) -> float:
    blows: list[Strike | Blast] = []
    for foe in (foe for foe in threats_in_sight(sim) if _can_reach(sim, foe)):
        turns = [turn for _, turn in possible_turns(sim, foe, next_turn=True)]
        blows += max(turns, key=lambda turn: sum(_mean(sim, blow) for blow in turn), default=[])
    bound = SAFE_FACTOR * sum(_mean(sim, blow) for blow in blows) + SAFE_MARGIN * len(blows) ** 0.5
    if not blows or sim.rules.vitals.remaining(HERO) > bound:
        return 0.0
    return sim.rules.attacks.kill_chance(HERO, blows)
