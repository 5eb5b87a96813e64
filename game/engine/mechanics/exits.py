"""Exits that open and close."""

from game.core.grid import Pos
from game.engine.facts import ExitChanged
from game.engine.queries.ground import free_tiles_near
from game.engine.sim import Sim
from game.mapgen.exits import exit_of, terrain_of
from game.packs.schemas.places import ExitKind
from game.world.components import Exit


def add_exit(sim: Sim, way: Exit, at: Pos) -> None:
    entity = sim.world.spawn()
    sim.tables.exit[entity] = way
    sim.world.place(entity, at)


def _look(sim: Sim, way: Exit) -> int:
    world, region = sim.world, sim.world.region
    terrain = terrain_of(sim.content, region, way) if world.is_open(way) else region.floor
    return world.palette.index[terrain]


def show_exits(sim: Sim) -> None:
    """Make the ground agree with which are open. That may have changed while the hero was away."""
    world = sim.world
    for entity, way in sim.tables.exit.items():
        x, y = at = world.position[entity]
        if way.kind and world.floor.tiles.item(y, x) != (look := _look(sim, way)):
            world.floor.covers[:] = [cover for cover in world.floor.covers if cover.at != at]
            world.set_tile(at, look)
            if world.floor.known.item(y, x):
                world.floor.known[y, x] = look + 1


def set_open(sim: Sim, kind: ExitKind, is_open: bool) -> None:
    """On every floor that has it."""
    story = sim.run.story
    if story.is_open.get(kind.id, kind.open) == is_open:
        return
    story.is_open[kind.id] = is_open
    show_exits(sim)
    is_here = any(way.kind == kind.id for way in sim.tables.exit.values())
    sim.emit(ExitChanged(kind.id, is_open, is_here))


def open_near(sim: Sim, kind: ExitKind, near: Pos) -> None:
    """A floor has it once, so any earlier one goes."""
    world = sim.world
    way = exit_of(sim.content, sim.run.setup.seed, sim.content.floors[world.floor.id], kind.id)
    spots = [
        at
        for at in free_tiles_near(sim, near)
        if not (world.is_way_out(at) or world.features_at(at))
    ]
    if not spots or not (way.to or kind.ending) or way.to == world.floor.id:
        return
    for entity in [each for each, old in sim.tables.exit.items() if old.kind == kind.id]:
        world.set_tile(world.position[entity], world.palette.index[world.region.floor])
        world.destroy(entity)
    add_exit(sim, way, spots[0])
    sim.run.story.is_open[kind.id] = True
    show_exits(sim)
    sim.emit(ExitChanged(kind.id, True, True))
