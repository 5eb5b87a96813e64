"""Vaults, drawn floors and machines that could not work."""

from collections.abc import Iterator

from game.core.grid import Pos, neighbours
from game.core.text import listed
from game.packs.content import Content, bare
from game.packs.packing import berths, is_huge, sure_corners, sure_entries, worst_case
from game.packs.roads import has_prize
from game.packs.schemas.places import Dungeon, FloorKind
from game.packs.schemas.vaults import (
    GOAL,
    START,
    VAULT_WALL,
    Filling,
    Machine,
    Vault,
    end_names,
    repeated,
)
from game.packs.shapes import centred, drawing_of, is_outer_wall, shape_of
from game.packs.vault_ways import Ways

Findings = Iterator[tuple[str, str]]
# Room for the hero, companions and a way back.
LEAST_GROUND = 9
MOST_ITEMS = 6000


def _where(at: Pos) -> str:
    return f"row {at[1] + 1}, column {at[0] + 1}"


def _name(end: str) -> str:
    return f"the {end}" if end in (START, GOAL) else f"the exit {bare(end)}"


def _has_broken_floors(content: Content) -> bool:
    """A floor with a mistake is left out of the content, and may be the one that uses the vault."""
    return any(kind == "floor" and key not in content.floors for kind, key in content.sources)


def vault_faults(content: Content, vault: Vault) -> Findings:
    floors = [floor for floor in content.floors.values() if floor.map == vault.id]
    ways = Ways(content, vault, drawing_of(vault) if floors else shape_of(vault))
    yield from _footing(ways)
    if not floors and (vault.ends or is_huge(shape_of(vault))) and _has_broken_floors(content):
        return
    if floors:
        yield from _as_map(ways)
    else:
        yield from _as_room(ways)
    for floor in floors:
        yield from _missing_exits(floor, vault.ends)
        yield from _undrawn_ways(content, floor, vault)
    yield from _promises(content, vault)


def _footing(ways: Ways) -> Findings:
    items = 0
    for key, tiles in ways.tiles.items():
        outcomes, stamp = ways.outcomes[key], ways.vault.legend.get(key)
        if stamp is None:
            continue
        if any(each.holds_something and not ways.is_ground(key, each) for each in outcomes):
            for at in tiles:
                yield "map", f"what is at {_where(at)} stands on ground that cannot hold it"
        for end in stamp.ends[:1]:
            place = f"{_name(end)} at {_where(tiles[0])}"
            if not all(ways.is_ground(key, e) and ways.is_safe(key, e) for e in stamp.successes):
                yield "map", f"{place} needs harmless ground, with no trap or obstacle"
            if stamp.start and any(each.monster or each.role for each in stamp.successes):
                yield "map", f"{place} has a monster on it"
        items += len(tiles) * max(_items_in(ways.content, each) for each in outcomes)
    if items > MOST_ITEMS:
        yield "legend", f"this could put down {items:,} items; a vault holds {MOST_ITEMS:,} at most"


def _items_in(content: Content, filling: Filling) -> int:
    count = filling.count or 1
    named = (1 if content.items[filling.item].stacks else count) if filling.item else 0
    return named + (count if filling.loot else 0)


def _tiles_of(ways: Ways, end: str) -> list[Pos]:
    stamps = ways.vault.legend.items()
    return [at for key, stamp in stamps if end in stamp.ends for at in ways.tiles.get(key, ())]


def _as_room(ways: Ways) -> Findings:
    vault, shape = ways.vault, shape_of(ways.vault)
    if is_huge(shape) and not berths(shape):
        problem = "this leaves too little floor outside it to join all its openings"
        yield "map", f"{problem}; make it smaller, or name it as a floor's `map`"
        return
    landings = ways.landings()
    if not shape.doorsteps and (not landings or START in vault.ends):
        cure = ", or name it as a floor's `map`" if START in vault.ends else ""
        yield "", f"the vault is sealed: put a door or floor in its outer wall{cure}"
        return
    yield from _sealed(ways, [*shape.doorsteps, *landings], "outside")
    for end in (end for end in vault.ends if end not in (START, GOAL)):
        if not any(end in floor.ways_out for floor in ways.content.floors.values()):
            yield "legend", f"no floor has {_name(end)}; add it to a floor's `exits`"


def _as_map(ways: Ways) -> Findings:
    if ways.vault.condition is not None:
        yield "if", "a floor's map is always used; put the `if` on its stamps"
    left, top = centred(drawing_of(ways.vault))
    for key, tiles in ways.tiles.items():
        edge = [(x, y) for x, y in tiles if is_outer_wall((left + x, top + y))]
        if edge and (key != VAULT_WALL or any(ways.yields(key, e) for e in ways.outcomes[key])):
            yield "map", f"{_where(edge[0])} lies in the floor's outer wall, so it must be `#`"
            return
    starts = _tiles_of(ways, START)
    if not starts:
        yield "map", "a floor's map needs a start: draw a character whose stamp has start = true"
        return
    ground = [key for key in ways.tiles if all(ways.is_ground(key, e) for e in ways.outcomes[key])]
    if sum(len(ways.tiles[key]) for key in ground) < LEAST_GROUND:
        yield "map", f"a floor needs at least {LEAST_GROUND} tiles to stand on"
    yield from _sealed(ways, [starts[0], *ways.landings()], "the start")


def _touches(reached: set[Pos], at: Pos) -> bool:
    """Enough for a tile that is sure to be ground whenever it gets its stamp."""
    return at in reached or not reached.isdisjoint(neighbours(at))


def _sealed(ways: Ways, seeds: list[Pos], origin: str) -> Findings:
    """A random closet may sometimes be shut. What is always put down must always be in reach."""
    vault, possible = ways.vault, ways.at_best(seeds)
    certain = ways.at_worst(seeds, ways.is_passable) if vault.ends else possible
    for end in vault.ends:
        for at in (at for at in _tiles_of(ways, end) if not _touches(certain, at)):
            problem = f"no way leads from {origin} to {_name(end)} at {_where(at)}"
            is_blocked = _touches(ways.at_worst(seeds, ways.yields), at)
            why = ", for a feature blocks it" if is_blocked else " with some rolls of the stamps"
            yield "map", problem + (why if at in possible else "")
            return
    grounds = (key for key in ways.tiles if any(ways.is_ground(key, e) for e in ways.outcomes[key]))
    if shut := [at for key in grounds for at in ways.tiles[key] if at not in possible]:
        first = min(shut, key=lambda at: at[::-1])
        yield "map", f"the vault is sealed: nothing leads to {_where(first)}"
        return
    if all(len(outcomes) == 1 for outcomes in ways.outcomes.values()):
        return
    certain = ways.at_worst(seeds, ways.yields)
    for key, tiles in ways.tiles.items():
        stamp = vault.legend.get(key)
        if stamp and not stamp.may_fail and (stamp.item or stamp.monster or stamp.feature):
            for at in (at for at in tiles if not _touches(certain, at)):
                yield "map", f"some rolls of the stamps seal off what is at {_where(at)}"
                return


def _missing_exits(floor: FloorKind, ends: list[str], key: str = "legend") -> Findings:
    for end in ends:
        if end not in (START, GOAL, *floor.ways_out):
            yield key, f"the floor {bare(floor.id)} lacks {_name(end)}; add it to its `exits`"


def _undrawn_ways(content: Content, floor: FloorKind, vault: Vault) -> Findings:
    """The goal takes the prize, or else the first way out that has no stamp of its own."""
    stamps = [stamp for key, stamp in vault.legend.items() if key in vault.map]
    is_start_free = not any(stamp.start and stamp.exit for stamp in stamps)
    is_goal_free = any(stamp.goal and not stamp.exit for stamp in stamps)
    is_last = not floor.side and floor.depth == content.last_depth
    has_stairs = floor.has_plain_stairs and not is_last
    needs = f"the floor {bare(floor.id)} needs a stamp with"
    if has_stairs or (content.all(Dungeon) and has_prize(content, floor)):
        if not is_goal_free:
            what = "stairs" if has_stairs else "prize"
            yield "map", f"{needs} goal = true and no `exit`, for its {what}"
        is_goal_free = False
    for key in (key for key in floor.ways_out if key not in vault.ends):
        if is_start_free and key in content.exits and content.exits[key].place == "start":
            is_start_free = False
        elif is_goal_free:
            is_goal_free = False
        else:
            yield "map", f'{needs} exit = "{bare(key)}"'


def ends_of(content: Content, entry: Vault | Machine) -> list[str]:
    """Each start, goal and exit that it could place, as often as it could."""
    if isinstance(entry, Vault):
        return entry.ends
    parts = (
        [e for key, _ in part.options for e in content.vaults[key].ends] for part in entry.parts
    )
    return [end for ends in parts for end in dict.fromkeys(ends)]


def _promises(content: Content, entry: Vault | Machine) -> Findings:
    """Of the floors that are sure to have it. What concerns several is said of the last."""
    for floor in content.floors.values():
        if entry.id not in (floor.sure_vaults if isinstance(entry, Vault) else floor.sure_machines):
            continue
        yield from _missing_exits(floor, ends_of(content, entry), "")
        if isinstance(entry, Vault) and _is_a_map(content, entry.id):
            yield "", f"this is a floor's map, so it cannot be a room of {bare(floor.id)} too"
        entries = sure_entries(content, floor)
        if len(entries) < 2 or entries[-1] is not entry:
            continue
        has = f"the floor {bare(floor.id)} is sure of {listed([bare(e.id) for e in entries])}"
        if end := repeated([end for each in entries for end in ends_of(content, each)]):
            yield "", f"{has}, which could give it two {end_names(end)}"
        if sure_corners([piece for e in entries for piece in worst_case(content, e)]) is None:
            yield "", f"{has}, and has no room for them all"


def _is_a_map(content: Content, key: str) -> bool:
    return any(floor.map == key for floor in content.floors.values())


def machine_faults(content: Content, machine: Machine) -> Findings:
    for key in dict.fromkeys(key for part in machine.parts for key, _ in part.options):
        vault = content.vaults[key]
        shape = shape_of(vault)
        if _is_a_map(content, key) or is_huge(shape):
            yield "parts", f"{bare(key)} takes up a whole floor, so it cannot be a part"
            return
        ways = Ways(content, vault, shape)
        if starts := _tiles_of(ways, START):
            safe = ways.at_worst(shape.doorsteps, ways.is_safe, with_effects=False)
            if GOAL not in ends_of(content, machine) and not safe.issuperset(starts):
                yield "parts", f"the start in {bare(key)} needs a safe way out, or a drawn goal"
    if end := repeated(ends_of(content, machine)):
        yield "parts", f"these could give a floor two {end_names(end)}"
    if sure_corners(list(worst_case(content, machine))) is None:
        problem = f"no floor has room for these parts, {machine.apart} tiles apart"
        yield "apart" if "apart" in machine.model_fields_set else "parts", problem
    yield from _promises(content, machine)
