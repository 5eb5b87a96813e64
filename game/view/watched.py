"""Where the hero would be noticed."""

import numpy as np

from game.core.ecs import Entity
from game.core.fields import field_of_view, tiles_of
from game.core.grid import Pos, distance
from game.engine.queries.senses import is_off_guard, sneak_check_at
from game.engine.queries.threats import threats_in_sight
from game.engine.sim import Sim
from game.world.run import HERO


def _watchers(sim: Sim) -> list[Entity]:
    return [
        foe
        for foe in threats_in_sight(sim)
        if is_off_guard(sim, foe)
        and not sim.is_incapacitated(foe)
        and sim.run.turn >= sim.tables.ignores_hero_until.get(foe, 0)
    ]


def watched(sim: Sim) -> dict[Pos, float]:
    """For each known tile, the chance in a turn there that a foe now in sight notices the hero."""
    if not (watchers := _watchers(sim)):
        return {}
    world, known, palette = sim.world, sim.world.floor.known, sim.world.palette
    # Ground that the hero does not know is taken to hide nothing.
    transparent = np.append(True, palette.transparent).take(known)
    walkable = np.append(False, palette.walkable).take(known)
    lit, missed = world.layers.light.lit(), dict[Pos, float]()
    for foe in watchers:
        eye, by_situation = world.position[foe], dict[tuple[int, int, bool], float]()
        is_fooled = sim.has(HERO, "invisible") and not sim.has(foe, "true_sight")
        view = field_of_view(transparent, eye, 1 if is_fooled else sim.sight_radius(foe))
        for x, y in tiles_of(walkable & (view > 0)):
            gap, ground = distance(eye, (x, y)), known.item(y, x) - 1
            key = (gap, ground, is_lit := sim.sees_tile((x, y)) and bool(lit.item(y, x)))
            if key not in by_situation:
                check = sneak_check_at(sim, foe, gap, palette.terrains[ground], is_lit)
                by_situation[key] = check.chance
            missed[x, y] = missed.get((x, y), 1.0) * by_situation[key]
    return {at: 1 - chance for at, chance in missed.items() if chance < 1}
