"""Whether a state hangs together as play leaves it. Its types are checked when it is restored."""

from collections.abc import Container, Iterable
from itertools import chain

from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.schemas.heroes import Perk
from game.packs.schemas.sieges import Stake
from game.world.dungeon import FloorState
from game.world.floor import HEIGHT, WIDTH, inside
from game.world.run import HERO, RunState

# Far above what play reaches, and low enough that nothing counts up to it for long.
MOST_LEVELS = 1000


def is_coherent(sim: Sim) -> bool:
    run, world = sim.run, sim.world
    floors_left = (left.unpack(type(world.ruleset_tables)) for left in run.floors_left.values())
    is_heros_turn = run.queue[:1] == [HERO] and len(set(run.queue)) == len(run.queue)
    return (
        is_heros_turn
        and _story_fits(run, sim.content)
        and all(
            _has_whole_entities(state, run) and _is_on_the_map(state) and _fits(state, sim.content)
            for state in chain([world.state], floors_left)
        )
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


def _are_known(*pairs: tuple[Iterable[str | None], Container[str]]) -> bool:
    return all(key is None or key in known for keys, known in pairs for key in keys)


def _story_fits(run: RunState, content: Content) -> bool:
    story, siege = run.story, run.story.siege
    return _are_known(
        (run.floors_left, content.floors),
        (chain(run.identified, run.studied), content.items),
        (run.recipes, content.deeds),
        (story.broken_conducts, content.conducts),
        (story.is_open, content.exits),
        (story.notes.variables, content.variables),
        (chain(siege.standing, siege.lost, siege.come_down), content.all(Stake)),
    )


def _fits(state: FloorState, content: Content) -> bool:
    tables, floor = state.tables, state.floor
    seen, talents = floor.remembered.values(), tables.talents.values()
    levels = chain(
        (each.level for each in tables.creature.values()),
        (each.level for each in tables.feature.values()),
        (each.level for held in tables.conditions.values() for each in held),
    )
    notes = (floor.notes, *tables.notes.values())
    are_known = _are_known(
        ((spell for each in talents for spell in each.spells), content.powers),
        ((key for each in notes for key in each.variables), content.variables),
        (
            (key for each in talents for offer in each.offers for key in offer.perks),
            content.all(Perk),
        ),
        (tables.remains.values(), content.monsters),
        ((each.remains for each in seen), content.monsters),
        ((each.kind for each in floor.people.values()), content.monsters),
        ((each.kind for each in seen if not each.item), content.features),
        ((key for each in seen if each.item for key in (each.kind, each.item.kind)), content.items),
        ((each.item.property for each in seen if each.item), content.properties),
    )
    return (
        are_known
        and all(0 <= level <= MOST_LEVELS for level in levels)
        and all(0 <= cover.under < len(content.terrains) for cover in floor.covers)
    )
