"""The floors that the hero has been to, as the hero remembers them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from game.api.roads import KnownExit, KnownFloor, KnownThing
from game.core.grid import Pos
from game.engine.queries.exits import exit_name, is_barred, is_one_way, sign_of
from game.engine.queries.naming import feature_name, name_of
from game.engine.sim import Sim
from game.mapgen.canvas import neighbour_count, reachable
from game.world.components import Components, Exit
from game.world.dungeon import LeftFloor
from game.world.floor import Floor
from game.world.terrain import Palette


class _Memory(NamedTuple):
    floor: Floor
    exits: list[tuple[Pos, Exit]]
    is_explored: bool


def _memory(floor: Floor, tables: Components, palette: Palette) -> _Memory:
    exits = [(tables.position[entity], way) for entity, way in tables.exit.items()]
    return _Memory(floor, exits, _is_explored(floor, palette))


@lru_cache(maxsize=32)
def _memory_of(left: LeftFloor, ruleset_tables: type, palette: Palette) -> _Memory:
    state = left.unpack(ruleset_tables)
    return _memory(state.floor, state.tables, palette)


def _is_explored(floor: Floor, palette: Palette) -> bool:
    safe = (floor.known > 0) & palette.safe[np.maximum(floor.known, 1) - 1]
    return not (reachable(safe, floor.start) & (neighbour_count(floor.seen == 0) > 0)).any()


def _exit(sim: Sim, floor: Floor, at: Pos, way: Exit) -> KnownExit:
    name, barred = exit_name(sim, way, floor.id), is_barred(sim, way)
    if not way.to:
        return KnownExit(at, name, "", "", 0, "ending", False, "", True, barred, 0)
    beyond = sim.content.floors[way.to]
    kind: Literal["down", "back", "side"] = "side" if beyond.is_aside else "down"
    return KnownExit(
        at,
        name,
        way.to,
        sim.content.regions[beyond.region].name,
        beyond.depth,
        "back" if way.leads_back else kind,
        way.to in sim.run.floors_left or way.to == sim.world.floor.id,
        sign_of(sim, way),
        is_one_way(sim, way, floor.id),
        barred,
        beyond.level - floor.danger,
    )


def _things(sim: Sim, floor: Floor) -> Iterator[KnownThing]:
    for entity, seen in floor.people.items():
        if monster := sim.content.monsters.get(seen.kind):
            yield KnownThing(entity, seen.at, monster.name, "person", bool(monster.deeds))
    for entity, seen in floor.remembered.items():
        if seen.item:
            yield KnownThing(entity, seen.at, name_of(sim, seen.item), "item", True)
        else:
            is_notable = sim.content.features[seen.kind].notable
            yield KnownThing(entity, seen.at, feature_name(sim, seen), "feature", is_notable)


def _known(sim: Sim, memory: _Memory) -> KnownFloor:
    floor, kind = memory.floor, sim.content.floors[memory.floor.id]
    exits = (
        _exit(sim, floor, at, way)
        for at, way in memory.exits
        if floor.known.item(at[1], at[0]) and sim.world.is_open(way)
    )
    return KnownFloor(
        floor.id,
        sim.content.regions[kind.region].name,
        floor.depth,
        floor is sim.world.floor,
        kind.is_aside,
        memory.is_explored,
        tuple(exits),
        tuple(_things(sim, floor)),
    )


def known_floors(sim: Sim, only_here: bool = False) -> tuple[KnownFloor, ...]:
    """From the top down, with side floors after the road's."""
    world = sim.world
    kind: type = type(world.ruleset_tables)
    packed = () if only_here else sim.run.floors_left.values()
    left = (_memory_of(each, kind, world.palette) for each in packed)
    floors = (
        _known(sim, each) for each in (*left, _memory(world.floor, sim.tables, world.palette))
    )
    return tuple(sorted(floors, key=lambda each: (each.depth, each.is_side, each.id)))
