"""What the ground means to a creature."""

from game.core.ecs import Entity
from game.core.grid import Pos, line, square, squared_distance
from game.engine.sim import Sim


def step_weight(sim: Sim, entity: Entity, at: Pos) -> int:
    terrain = sim.world.terrain(at)
    return terrain.cost if terrain.cost > 1 and sim.profile(entity).touches(terrain) else 1


def harms(sim: Sim, entity: Entity, at: Pos) -> bool:
    terrain = sim.world.terrain(at)
    return bool(terrain.effects) and sim.profile(entity).touches(terrain)


def free_tiles_near(sim: Sim, centre: Pos, radius: int = 2) -> list[Pos]:
    """Nearest first, harmless, and not through a wall."""
    world = sim.world
    tiles = (
        at
        for at in square(centre, radius)
        if world.is_free(at)
        and not world.terrain(at).effects
        and all(world.terrain(step).walkable for step in line(centre, at, world.can_stand))
    )
    return sorted(tiles, key=lambda at: squared_distance(at, centre))
