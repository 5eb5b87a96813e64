"""Whether one run on a seed can find all that is wanted."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from game.core.errors import UsageError
from game.core.grid import Pos
from game.core.text import capital, listed
from game.packs.content import Content, bare, find_id
from game.packs.schemas.base import Entry
from game.packs.schemas.vaults import Machine
from game.play.seeds.dungeon import SeedDungeon
from game.play.seeds.finds import Kind, errands_by_giver
from game.play.seeds.ranges import may_hold


class Want(NamedTuple):
    kind: Kind
    id: str
    # None for any.
    depths: range | None = None


class Found(NamedTuple):
    kind: Kind
    id: str
    floor: str
    depth: int
    at: Pos
    how: str
    main_road: bool
    # False if it, or the way to its floor, hangs on how the run has gone.
    sure: bool


def entries_of(content: Content, kind: Kind) -> Mapping[str, Entry]:
    tables: dict[Kind, Mapping[str, Entry]] = {
        "item": content.items,
        "monster": content.monsters,
        "feature": content.features,
        "vault": {**content.all(Machine), **content.vaults},
        "errand": content.quests,
    }
    return tables[kind]


def resolved(content: Content, typed: Want) -> Want:
    """With its full id. Raises UsageError for what no seed could have."""
    what = "quest" if typed.kind == "errand" else typed.kind
    key = find_id(typed.id, list(entries_of(content, typed.kind)), what)
    depths = sorted({floor.depth for floor in content.played_floors.values()})
    if typed.depths and not set(typed.depths) & set(depths):
        raise UsageError(
            f"The dungeon has floors {depths[0]} to {depths[-1]}, "
            f"so {bare(key)} cannot be on floor {typed.depths[0]}."
        )
    given = {each.quest for errands in errands_by_giver(content).values() for each in errands}
    if typed.kind == "errand" and key not in given:
        others = f" Choose {listed(sorted(map(bare, given)), 'or')}." if given else ""
        raise UsageError(f"Nobody gives the quest {bare(key)}, so no seed places it.{others}")
    return typed._replace(id=key)


def why_hopeless(content: Content, want: Want) -> str | None:
    """Why no seed can have it, if that is known without digging."""
    floors = content.played_floors.values()
    possible = {each.depth for each in floors if may_hold(content, each.id, want.kind, want.id)}
    name = f"the {want.kind} {bare(want.id)}"
    if not possible:
        return f"No floor is dug with {name}, so no seed places it."
    if want.depths and possible.isdisjoint(want.depths):
        return f"{capital(name)} can be only on floor {listed(map(str, sorted(possible)), 'or')}."
    return None


def ruleset_for(content: Content, wants: Sequence[Want], chosen: str | None) -> str | None:
    """What exists under one ruleset alone is enough to choose it."""
    for want in wants:
        own = getattr(entries_of(content, want.kind)[want.id], "rules", None)
        if own and chosen and chosen not in own:
            raise UsageError(
                f"{capital(bare(want.id))} exists only under {listed(own)}, and not under {chosen}."
            )
        chosen = chosen or (own[0] if own else None)
    return chosen


def search(
    dungeon: SeedDungeon, wants: Sequence[Want], floors: Sequence[str], only_sure: bool
) -> list[Found]:
    """Every find of each want on these floors, or none unless one route passes some of each."""
    kinds, dig = dungeon.content.floors, cache(dungeon.dig)

    def floors_for(want: Want) -> list[str]:
        in_range = (key for key in floors if not want.depths or kinds[key].depth in want.depths)
        return [key for key in in_range if may_hold(dungeon.content, key, want.kind, want.id)]

    found: dict[Want, list[Found]] = {}
    # Most seeds fail, and the narrowest want shows that with the least digging.
    for want in sorted(wants, key=lambda want: len(floors_for(want))):
        found[want] = [
            Found(
                want.kind,
                want.id,
                key,
                kinds[key].depth,
                find.at,
                find.how,
                key in dungeon.main_road,
                find.is_sure,
            )
            for key in floors_for(want)
            for find in dungeon.finds(dig(key), want.kind, want.id)
            if find.is_sure or not only_sure
        ]
        if not found[want]:
            return []
    places = [{each.floor for each in finds} for finds in found.values()]

    @cache
    def can_complete(chosen: frozenset[str]) -> bool:
        lacking = next((each for each in places if each.isdisjoint(chosen)), None)
        return lacking is None or any(
            can_complete(chosen | {key})
            for key in lacking
            if all(dungeon.lie_on_one_route(key, other) for other in chosen)
        )

    finds = dict.fromkeys(each for want in wants for each in found[want])
    return [each for each in finds if can_complete(frozenset([each.floor]))]
