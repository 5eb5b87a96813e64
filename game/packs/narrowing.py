"""Cutting the loaded packs down to one campaign.

It is done once, as they load. A run stores the result, and the engine plays it as any other content.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from game.core.formula import HIGHEST_LEVEL
from game.packs.content import Content
from game.packs.roads import first_floors, steps_from
from game.packs.schemas.base import Model
from game.packs.schemas.campaigns import Campaign
from game.packs.schemas.places import Dungeon, FloorKind
from game.packs.source import Table

Tables = dict[type[Model], dict[str, Any]]

_STANDS_IN = ("name", "description", "goal", "prize", "prize_wins", "victory")
_KINDS_OF = {
    "monsters": ("monster",),
    "items": ("item",),
    "vaults": ("vault", "machine"),
    "features": ("feature",),
}


def link_by_exits(sources: Mapping[tuple[str, str], Table]) -> list[str]:
    """Take each floor that has no depth off the chain. Returns them, for `narrowed` to number."""
    loose = [
        key for (kind, key), each in sources.items() if kind == "floor" and "depth" not in each
    ]
    for key in loose:
        table = sources["floor", key]
        table.put("depth", 1, table.origin)
        table.put("side", True, table.origin)
    return loose


def narrowed(whole: Content, key: str, own_packs: Collection[str], loose: list[str]) -> Content:
    """`own_packs` are the campaign's and those that require it."""
    campaign = whole.all(Campaign)[key]
    floors = campaign.floors or _default_floors(whole, campaign, own_packs, loose)
    campaign = campaign.model_copy(update={"floors": list(dict.fromkeys(floors))})
    tables = {model: dict(entries) for model, entries in whole.tables.items()}
    tables[Campaign][key] = campaign
    for dungeon in whole.all(Dungeon):
        _change(tables, Dungeon, dungeon, **{each: vars(campaign)[each] for each in _STANDS_IN})
    _cut_floors(whole, tables, campaign)
    _cut_classes(whole, tables, campaign)
    _cut_stock(whole, tables, campaign, own_packs)
    content = replace(whole, tables=tables, derived={}, campaign_id=key)
    for floor, steps in steps_from(content, first_floors(content)).items():
        if floor in loose:
            _change(tables, FloorKind, floor, depth=min(steps, HIGHEST_LEVEL))
    # Made afresh, since the first has remembered its floors.
    return replace(content, derived={})


def _change(tables: Tables, model: type[Model], key: str, /, **values: object) -> None:
    tables[model][key] = tables[model][key].model_copy(update=values)


def _pack_of(key: str) -> str:
    return key.partition(":")[0]


def _default_floors(
    whole: Content, campaign: Campaign, own_packs: Collection[str], loose: list[str]
) -> list[str]:
    own = [key for key in whole.floors if _pack_of(key) in own_packs]
    written = [key for key in own if _pack_of(key) == _pack_of(campaign.id)]
    # Side floors alone, with no start among them, can only be additions to the main game.
    stands_alone = campaign.start in written or (
        campaign.start is None
        and any(key in loose or not whole.floors[key].side for key in written)
    )
    return own if stands_alone else list(whole.floors)


def _cut_floors(whole: Content, tables: Tables, campaign: Campaign) -> None:
    """The others stay, off the road, since entries may name them."""

    def is_dropped(floor: str, field: str, way: str) -> bool:
        to = whole.exits[way].to if way in whole.exits else way
        if to is None or to in campaign.floors:
            return False
        # A way that the campaign wrote itself is a mistake, which soundness will report.
        source = whole.sources["floor", floor][field]
        written = source if isinstance(source, list) else [source]
        mine = [each for each in written if each.pack == _pack_of(campaign.id)]
        return not any(each.strip().casefold() in (way, way.partition(":")[2]) for each in mine)

    for key, floor in whole.floors.items():
        if key not in campaign.floors:
            _change(tables, FloorKind, key, side=True)
            continue
        if floor.exits:
            kept = [way for way in floor.exits if not is_dropped(key, "exits", way)]
            _change(tables, FloorKind, key, exits=kept)
        if floor.stairs and is_dropped(key, "stairs", floor.stairs):
            _change(tables, FloorKind, key, stairs=None)


def _cut_classes(whole: Content, tables: Tables, campaign: Campaign) -> None:
    """A class is on offer where it has a ruleset's table. The class stays, for what names it."""
    for ruleset, model in whole.format.tables_of("class").items():
        tables[model] = {
            key: table
            for key, table in whole.all(model).items()
            if campaign.exists_under(ruleset) and key in (campaign.classes or [key])
        }


def _cut_stock(
    whole: Content, tables: Tables, campaign: Campaign, own_packs: Collection[str]
) -> None:
    for stock in campaign.only_own:
        borrowed = getattr(campaign.also, stock) if campaign.also else []
        for model in (whole.format.kinds[kind] for kind in _KINDS_OF[stock]):
            for key in whole.all(model):
                if _pack_of(key) not in own_packs and key not in borrowed:
                    _change(tables, model, key, frequency=0)
