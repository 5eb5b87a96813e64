"""Choosing a monster's next step."""

from game.core.ecs import Entity
from game.core.grid import Pos, distance, line, neighbours, squared_distance
from game.engine.queries import ground
from game.engine.queries.party import is_perilous
from game.engine.sim import Sim
from game.world.terrain import route_cost

# A tile with this many open neighbours or fewer is a corridor or a doorway.
CORRIDOR_OPENINGS = 3
FARTHEST_ESCAPE = 4


def is_inviting(sim: Sim, entity: Entity, at: Pos) -> bool:
    """Foes in the heat of a fight heed the ground, but not each other's marks."""
    if not sim.world.is_free(at) or ground.harms(sim, entity, at):
        return False
    return not sim.tables.windup or sim.world.is_hostile(entity) or not is_perilous(sim, entity, at)


def way_out(sim: Sim, entity: Entity) -> Pos | None:
    """The first step to the nearest inviting tile, for one that has none beside it."""
    here = sim.world.position[entity]
    first_steps = {at: at for at in neighbours(here) if sim.world.is_free(at)}
    edge = list(first_steps)
    for _ in range(FARTHEST_ESCAPE):
        beyond = [(at, tile) for tile in edge for at in neighbours(tile) if sim.world.is_free(at)]
        edge = []
        for at, tile in beyond:
            if at not in first_steps:
                first_steps[at] = first_steps[tile]
                edge.append(at)
                if is_inviting(sim, entity, at):
                    return first_steps[at]
    return None


def step_toward(sim: Sim, entity: Entity, goal: Pos, in_sight: bool = False) -> Pos | None:
    world, here = sim.world, sim.world.position[entity]
    if in_sight and (gap := distance(here, goal)) <= 2:
        straight = min(neighbours(here), key=lambda at: squared_distance(at, goal))
        if distance(straight, goal) < gap and is_inviting(sim, entity, straight):
            return straight
    monster = world.monster(entity)
    for at in world.layers.paths.steps_toward(goal, here, bool(monster and monster.thinks)):
        if world.terrain(at).opens or is_inviting(sim, entity, at):
            return at
        # A hunter wades through harm when there is no other way to its foe.
        if in_sight and world.is_free(at) and world.is_hostile(entity):
            return at
    if in_sight:  # Its friends are in the way, so it goes round them.
        sideways = [at for at in neighbours(here) if is_inviting(sim, entity, at)]
        nearer = [
            at for at in sideways if squared_distance(at, goal) < squared_distance(here, goal)
        ]
        return min(nearer, key=lambda at: squared_distance(at, goal), default=None)
    return None


def step_after(sim: Sim, entity: Entity, leader: Pos) -> Pos | None:
    """Over plain ground the straight way is as good as any, and needs no search."""
    world = sim.world
    between = line(world.position[entity], leader, world.can_stand)[:-1]
    is_plain = all(route_cost(world.terrain(at)) == 1 and world.can_stand(at) for at in between)
    if between and is_plain and is_inviting(sim, entity, between[0]):
        return between[0]
    return step_toward(sim, entity, leader)


def step_away(sim: Sim, entity: Entity, danger: Pos) -> Pos | None:
    field, (x, y) = sim.world.layers.paths.field_to(danger, True), sim.world.position[entity]
    options = [
        at
        for at in neighbours((x, y))
        if is_inviting(sim, entity, at) and field.item(at[1], at[0]) > field.item(y, x)
    ]
    return max(
        options, key=lambda at: (openings(sim, at), squared_distance(at, danger)), default=None
    )


def openings(sim: Sim, at: Pos) -> int:
    return sum(sim.world.terrain(tile).walkable for tile in neighbours(at))


def is_corridor(sim: Sim, at: Pos) -> bool:
    return openings(sim, at) <= CORRIDOR_OPENINGS
