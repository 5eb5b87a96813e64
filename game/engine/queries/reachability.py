"""Where a creature can get to by itself, so that nothing carries the hero where there is no way back."""

from collections.abc import Iterator

import numpy as np

from game.core.fields import tiles_of
from game.core.grid import DIRECTIONS, Pos
from game.engine.sim import Sim
from game.mapgen.canvas import reachable
from game.packs.schemas.places import Terrain

WIDEST_GAP = 3


def far_side(sim: Sim, gap: Pos, heading: Pos) -> Pos | None:
    """The first tile of other ground straight beyond a gap, if it is not too wide."""
    for step in range(1, WIDEST_GAP + 1):
        tile = (gap[0] + heading[0] * step, gap[1] + heading[1] * step)
        if sim.world.terrain(tile) is not sim.world.terrain(gap):
            return tile if sim.world.can_stand(tile) else None
    return None


def can_get(sim: Sim, start: Pos, goal: Pos) -> bool:
    """Whether walking and climbing lead there, once all passing terrain has cleared."""
    world = sim.world
    tiles = world.floor.tiles.copy()
    for cover in world.floor.covers:
        tiles[cover.at[::-1]] = cover.under
    ground = world.layers.paths.unblocked(world.palette.cost[tiles] > 0)
    ground[goal[::-1]] = True
    reached = reachable(ground, start)
    if reached[goal[::-1]]:
        return True
    climbs = list(_climbs(sim))
    while onward := [to for at, to in climbs if reached[at[::-1]] and not reached[to[::-1]]]:
        reached |= reachable(ground, onward[0])
    return bool(reached[goal[::-1]])


def _climbs(sim: Sim) -> Iterator[tuple[Pos, Pos]]:
    world = sim.world
    climbable = np.array([_is_climbable(sim, each) for each in world.palette.terrains])
    for x, y in tiles_of(climbable[world.floor.tiles]):
        for dx, dy in DIRECTIONS:
            if landing := far_side(sim, (x, y), (dx, dy)):
                yield (x - dx, y - dy), landing


def _is_climbable(sim: Sim, terrain: Terrain) -> bool:
    """Only a climb that can be tried until it works is a way back."""
    deeds = (sim.content.deeds[key] for key in terrain.deeds)
    return any(
        deed.retry and not (deed.needs or deed.tools) and effect.do == "cross"
        for deed in deeds
        for effect in deed.success
    )
