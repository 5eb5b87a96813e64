"""The chance that the foes in sight, all together, kill the hero before the hero's next turn."""

from math import fsum

from game.core.ecs import Entity
from game.core.grid import Pos, distance, neighbours
from game.core.odds import mean
from game.engine.queries.shapes import open_line
from game.engine.queries.threats import threats_in_sight
from game.engine.sim import Sim
from game.rules.terms import Blast
from game.view.odds import Blows, possible_turns
from game.world.run import HERO

# The exact chance is slow to work out, and far below any threshold when the hero can take this many
# times each blow's mean, and this much more for a lucky one.
SAFE_FACTOR, SAFE_MARGIN = 3, 25


def danger(sim: Sim) -> float:
    world, here = sim.world, sim.world.position[HERO]
    # Where the creatures in sight will stand. Those in front get in the way of those behind.
    taken = {here, *(world.position[each] for each in sim.creatures_in_sight())}
    blows: Blows = []
    for foe in sorted(threats_in_sight(sim), key=lambda each: distance(here, world.position[each])):
        is_coming = world.mind[foe].mood == "hunting" or foe in sim.tables.windup
        if not is_coming or sim.is_incapacitated(foe) or sim.has(foe, "encased"):
            continue
        taken.remove(world.position[foe])
        stand = _best_stand(sim, foe, taken)
        taken.add(stand or world.position[foe])
        gap = distance(stand, here) if stand else None
        turns = [turn for _, turn in possible_turns(sim, foe, next_turn=True, gap=gap)]
        blows += max(turns, key=lambda turn: _mean(sim, turn), default=[])
    bound = SAFE_FACTOR * _mean(sim, blows) + SAFE_MARGIN * len(blows) ** 0.5
    if not blows or sim.rules.vitals.remaining(HERO) > bound:
        return 0.0
    return sim.rules.attacks.kill_chance(HERO, blows)


def _mean(sim: Sim, blows: Blows) -> float:
    attacks = sim.rules.attacks
    return fsum(mean(b.damage) if isinstance(b, Blast) else attacks.mean_damage(b) for b in blows)


def _best_stand(sim: Sim, foe: Entity, taken: set[Pos]) -> Pos | None:
    """Of the tiles it can walk to and still act, the nearest to the hero with no wall between."""
    world, hero = sim.world, sim.world.position[HERO]
    steps = 0 if sim.is_rooted(foe) else sim.rules.vitals.capabilities(foe).steps_before_a_blow
    reached = edge = {world.position[foe]}
    for _ in range(steps):
        around = {at for tile in edge for at in neighbours(tile)} - reached - taken
        edge = set(filter(world.can_stand, around))
        reached = reached | edge
    nearest_first = sorted(reached, key=lambda at: (distance(at, hero), at))
    return next((at for at in nearest_first if open_line(sim, at, hero)[-1:] == [hero]), None)
