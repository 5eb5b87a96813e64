"""Each step takes a snapshot's state to the next version. The content is already up to date.

A step pops the fields that it replaces and hands on all others, so that a missing one raises here
and an unknown one is caught when the result is validated.
"""

from string import ascii_letters
from typing import Any

from game.mapgen.exits import main_floor
from game.packs.content import Content

Data = dict[str, Any]

_HERO = "1"
# No entity has this id, and using it leaves the next id as later commands in the journal expect it.
_STAIRS = "-1"
_FACTIONS = {"ally": "party", "hostile": "denizens", "neutral": "bystanders"}
_NEW_TABLES = (
    *("faction", "talents", "cooldowns", "windup", "summoner", "expires_on", "ignores_hero_until"),
    *("bounty", "keeps_post", "has_fled", "has_greeted", "concealed", "discarded"),
    *("remains", "maker", "exit", "orders", "hidden", "conjured"),
    *("first_form", "charges", "cursed", "notes", "slipped_past"),
)


def from_version_1(state: Data, content: Content) -> Data:
    """Flags become components, the stairs an entity, and remembered things sightings."""
    shared, own = state.pop("shared"), state.pop("own")
    run, floor, tables = shared.pop("run"), shared.pop("floor"), shared.pop("tables")
    if not tables.keys().isdisjoint(_NEW_TABLES):
        raise ValueError("it has a table that version 1 did not")
    tables |= {name: {} for name in _NEW_TABLES}
    _split_creatures(tables)
    _split_things(tables)
    _letter_the_pack(run, tables)
    _name_floor(floor, run, tables, content)
    _note_searches(floor, tables)
    for name in ("remembered", "people"):
        sightings = {e: _sighting(e, seen, tables, content) for e, seen in floor[name].items()}
        floor[name] = {entity: sighting for entity, sighting in sightings.items() if sighting}
    run["ai_rng"], run["floors_left"] = run.pop("whims"), {}
    run["studied"] = []
    run["setup"]["difficulty"] = ""
    siege = {"standing": [], "lost": [], "come_down": [], "due_on": 0, "span": 0}
    run["story"] = {"notes": _no_notes(), "talk": None, "siege": siege, "comrades": {}}
    run["story"] |= {name: {} for name in ("quests", "standing", "broken_conducts", "is_open")}
    floor |= {"marks": {}, "notes": _no_notes()}
    if run["setup"]["rules"] == "endurance":
        for career in own["career"].values():
            career |= {"set_aside": [], "has_studied": False}
    here = shared | {"floor": floor, "tables": tables, "ruleset_tables": own}
    return state | {"run": run, "here": here}


def _no_notes() -> Data:
    return {"variables": {}, "triggers": {}}


def _move_out(tables: Data, entity: str, record: Data, *names: str) -> None:
    """Each field goes to the table of its name, unless it is false or null."""
    for name in names:
        if value := record.pop(name):
            tables[name][entity] = value


def _split_creatures(tables: Data) -> None:
    for entity, creature in tables["creature"].items():
        tables["faction"][entity] = _FACTIONS[creature.pop("side")]
        _move_out(tables, entity, creature, "bounty", "conjured", "summoner", "expires_on")
        talents = {name: creature.pop(name) for name in ("boons", "spells")}
        if entity == _HERO or any(talents.values()):
            tables["talents"][entity] = talents | {"offers": []}
        cooldowns = {name: creature.pop(name) for name in ("ready_on", "uses")}
        if any(cooldowns.values()):
            tables["cooldowns"][entity] = cooldowns
    for entity, mind in tables["mind"].items():
        mind["ignores_hero_until"] = mind.pop("sated_until")
        flags = ("hidden", "keeps_post", "has_fled", "has_greeted", "ignores_hero_until", "windup")
        _move_out(tables, entity, mind, *flags)
    for windup in tables["windup"].values():
        windup.update(turns_left=1, quarry=None)
    for conditions in tables["conditions"].values():
        for condition in conditions:
            condition["author"] = _author(tables, str(condition.pop("source")))
            condition["is_kept"] = False


def _author(tables: Data, entity: str) -> list[Any] | None:
    creature = tables["creature"].get(entity)
    return [int(entity), creature["name"]] if creature else None


def _split_things(tables: Data) -> None:
    for entity, item in tables["item"].items():
        _move_out(tables, entity, item, "concealed", "discarded")
    for entity, feature in tables["feature"].items():
        _move_out(tables, entity, feature, "hidden", "remains", "conjured")
        if feature.pop("friendly"):
            tables["maker"][entity] = _author(tables, _HERO)


def _letter_the_pack(run: Data, tables: Data) -> None:
    carried = tables["inventory"][_HERO]["items"] if _HERO in tables["inventory"] else []
    run["letters"] = {str(item): ascii_letters[n] for n, item in enumerate(carried)}
    run["freed_letters"] = []


def _name_floor(floor: Data, run: Data, tables: Data, content: Content) -> None:
    """Version 1 had one floor, which was known by its depth."""
    depth = run.pop("depth")
    floor |= {"id": floor.pop("kind"), "depth": depth, "danger": depth, "key": str(depth)}
    floor["start"] = tables["position"].get(_HERO, [0, 0])
    for cover in floor["covers"]:
        cover["author"] = None
    if 0 < depth < content.last_depth:
        below = main_floor(content, run["setup"]["seed"], depth + 1)
        tables["exit"][_STAIRS] = {"to": below, "leads_back": False, "kind": None}
        tables["position"][_STAIRS] = floor["goal"]


def _note_searches(floor: Data, tables: Data) -> None:
    """Version 1 kept the roll to notice a feature under its tile."""
    for entity in tables["feature"]:
        x, y = tables["position"][entity]
        if entity in tables["hidden"] and f"search@({x}, {y})" in floor["tried"]:
            floor["tried"][f"search@{entity}"] = False


def _sighting(entity: str, seen: Data, tables: Data, content: Content) -> Data | None:
    """Version 1 kept only a thing's look, so one that has gone unseen is found by its name."""
    records = (tables[name].get(entity) for name in ("item", "feature", "creature"))
    record = next(filter(None, records), None)
    if record:
        kind, remains = record["kind"], tables["remains"].get(entity)
    elif not seen["is_item"] and (found := _named(seen["name"], content)):
        kind, remains = found
    else:
        return None
    item, is_own = tables["item"].get(entity), entity in tables["maker"]
    return {"at": seen["at"], "kind": kind, "item": item, "remains": remains, "is_own": is_own}


def _named(name: str, content: Content) -> tuple[str, str | None] | None:
    """The feature of this name, and whose corpse it is."""
    corpse = content.features[content.dungeon.corpse]
    for monster in content.monsters.values():
        if name == f"{monster.name} {corpse.name}":
            return corpse.id, monster.id
    return next(((key, None) for key, each in content.features.items() if each.name == name), None)
