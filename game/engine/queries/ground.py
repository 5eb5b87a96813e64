"""What the ground means to a creature."""

from collections.abc import Iterator
from functools import partial

from game.core.ecs import Entity
from game.core.grid import Pos, line, square, squared_distance
from game.engine.sim import Sim


def step_weight(sim: Sim, entity: Entity, at: Pos) -> int:
    terrain = sim.world.terrain(at)
    return terrain.cost if terrain.cost > 1 and sim.profile(entity).touches(terrain) else 1


def harms(sim: Sim, entity: Entity, at: Pos) -> bool:
    terrain = sim.world.terrain(at)
    return bool(terrain.effects) and sim.profile(entity).touches(terrain)


def slips(sim: Sim, entity: Entity, at: Pos) -> bool:
    terrain = sim.world.terrain(at)
    return terrain.slippery and sim.profile(entity).touches(terrain)


def swallows(sim: Sim, entity: Entity, at: Pos) -> bool:
    """Only foes fall, and no boss: one push should not end a run, a friend or a great fight."""
    world, terrain = sim.world, sim.world.terrain(at)
    if not terrain.swallows or not sim.profile(entity).touches(terrain):
        return False
    return world.is_hostile(entity) and not world.is_boss(entity)


def falling(sim: Sim) -> list[Pos]:
    """The tiles on which something is about to come down."""
    return [cover.at for cover in sim.world.floor.covers if sim.world.terrain(cover.at).falls]


def free_tiles_near(sim: Sim, centre: Pos, radius: int = 2) -> list[Pos]:
    return list(each_free_tile_near(sim, centre, radius))


def each_free_tile_near(sim: Sim, centre: Pos, radius: int = 2) -> Iterator[Pos]:
    """Nearest first, harmless, and not through a wall."""
    world = sim.world
    return (
        at
        for at in sorted(square(centre, radius), key=partial(squared_distance, centre))
        if world.is_free(at)
        and not world.terrain(at).effects
        and all(world.terrain(step).walkable for step in line(centre, at, world.can_stand))
    )
