"""Whether a state hangs together as play leaves it. Its types are checked when it is restored."""

from itertools import chain

from game.engine.sim import Sim
from game.packs.content import Content
from game.world.dungeon import FloorState
from game.world.floor import HEIGHT, WIDTH, inside
from game.world.run import HERO, RunState


def is_coherent(sim: Sim) -> bool:
    run, world = sim.run, sim.world
    floors_left = (left.unpack(type(world.ruleset_tables)) for left in run.floors_left.values())
    return run.queue[:1] == [HERO] and all(
        _has_whole_entities(state, run) and _is_on_the_map(state) and _fits(state, sim.content)
        for state in chain([world.state], floors_left)
    )


def _has_whole_entities(state: FloorState, run: RunState) -> bool:
    tables = state.tables
    creatures, placed = tables.creature.keys(), tables.position.keys()
    carried = [item for pack in tables.inventory.values() for item in pack.items]
    lying = [item for item in tables.item if item in placed]
    others = {*creatures, *tables.feature, *tables.exit}
    return (
        creatures == tables.faction.keys() == tables.conditions.keys() == tables.inventory.keys()
        and tables.mind.keys() == creatures - {HERO}
        # Each of a ruleset's tables is for every creature, or for the hero alone.
        and all(
            table.keys() == creatures or table.keys() <= {HERO}
            for table in vars(state.ruleset_tables).values()
        )
        and placed == {*others, *lying}
        and sorted(carried + lying) == sorted(tables.item)
        and all(set(pack.worn.values()) <= set(pack.items) for pack in tables.inventory.values())
        and all(each < run.next_entity for each in chain(others, tables.item))
    )


def _is_on_the_map(state: FloorState) -> bool:
    floor, tables = state.floor, state.tables
    places = chain(
        (floor.start, floor.goal, *floor.waypoints),
        *floor.marks.values(),
        (each.at for each in floor.covers),
        (each.at for each in chain(floor.remembered.values(), floor.people.values())),
        (mind.goal for mind in tables.mind.values() if mind.goal),
        (orders.post for orders in tables.orders.values() if orders.post),
        *((each.at, each.origin, *each.tiles) for each in tables.windup.values()),
    )
    is_within = all(0 <= x < WIDTH and 0 <= y < HEIGHT for x, y in places)
    return is_within and all(map(inside, tables.position.values()))


def _fits(state: FloorState, content: Content) -> bool:
    spells = (spell for each in state.tables.talents.values() for spell in each.spells)
    return all(spell in content.powers for spell in spells) and all(
        0 <= cover.under < len(content.terrains) for cover in state.floor.covers
    )
