"""What the hero remembers of the floor and of what is on it."""

from dataclasses import replace

import numpy as np

from game.core.ecs import Entity
from game.core.fields import Mask
from game.engine.sim import Sim
from game.world.dungeon import FloorState
from game.world.floor import HEIGHT, WIDTH, Floor, Sighting
from game.world.run import HERO

_ALL_SEEN = np.ones((HEIGHT, WIDTH), np.uint8)


def remember_tiles(sim: Sim, where: Mask) -> None:
    np.copyto(sim.world.floor.known, sim.world.layers.secrets.apparent(), where=where)


def remember(sim: Sim, entity: Entity) -> None:
    """An item or a feature, unless it is hidden."""
    world, tables = sim.world, sim.tables
    known, at = world.floor.remembered.get(entity), world.position[entity]
    if item := world.item.get(entity):
        if known and known.item == item and known.at == at:
            return
        sighting = Sighting(at, item.kind, replace(item))
    elif known or entity in tables.hidden or entity not in world.feature:
        return
    else:
        maker = tables.maker.get(entity)
        is_own = maker is not None and maker.entity == HERO
        sighting = Sighting(
            at, world.feature[entity].kind, None, tables.remains.get(entity), is_own
        )
    world.floor.remembered[entity] = sighting
    sim.memory_version += 1


def change_floor(sim: Sim, floor: Floor, travellers: set[Entity]) -> FloorState:
    """Returns the floor that is left, and with it all that the hero remembers of it."""
    sim.memory_version += 1
    return sim.world.change_floor(floor, travellers)


def forget(sim: Sim, entity: Entity) -> None:
    if sim.world.floor.remembered.pop(entity, None):
        sim.memory_version += 1


def take_in(sim: Sim) -> None:
    """Bring memory up to date with what is in sight."""
    world, floor, sight = sim.world, sim.world.floor, sim.sight()
    apparent = world.layers.secrets.apparent()
    if sim.last_mapped[0] is not sight or sim.last_mapped[1] is not apparent:
        sim.last_mapped = (sight, apparent)
        in_sight = np.ndarray((HEIGHT, WIDTH), np.bool_, sight)
        np.copyto(floor.known, apparent, where=in_sight)
        np.copyto(floor.seen, _ALL_SEEN, where=in_sight)
    if world.maybe_moved:
        _forget_what_has_gone(sim)
    for (x, y), things in world.things.items():
        if sight[y * WIDTH + x]:
            for entity in things:
                remember(sim, entity)
    _take_in_people(sim, sight)


def _forget_what_has_gone(sim: Sim) -> None:
    world = sim.world
    for entity in sorted(world.maybe_moved):
        seen = world.floor.remembered.get(entity)
        if seen is None or seen.at == world.position.get(entity):
            world.maybe_moved.remove(entity)
        elif sim.sees_tile(seen.at):
            forget(sim, entity)


def _take_in_people(sim: Sim, sight: bytes) -> None:
    world, floor, people = sim.world, sim.world.floor, {}
    for entity, seen in floor.people.items():
        x, y = seen.at
        if not sight[y * WIDTH + x]:
            people[entity] = seen
    for entity in sim.creatures_in_sight():
        if world.is_neutral(entity):
            at, kind = world.position[entity], world.creature[entity].kind or ""
            last = floor.people.get(entity)
            is_as_before = last is not None and last.at == at and last.kind == kind
            people[entity] = last if last and is_as_before else Sighting(at, kind)
    if people != floor.people:
        floor.people = people
        sim.memory_version += 1
