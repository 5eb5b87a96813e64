"""Faults that no single entry shows, and that would break a game if let through."""

from collections.abc import Callable, Collection, Iterator
from typing import Any, NamedTuple

from game.core.errors import suggestion
from game.core.text import listed
from game.packs.campaign_faults import campaign_faults
from game.packs.content import Content, bare, per_content
from game.packs.language import Expression
from game.packs.lines import KeyPath
from game.packs.roads import first_floors, goes_down, has_prize, led_to
from game.packs.schemas.base import EffectData, Entry
from game.packs.schemas.deeds import Deed
from game.packs.schemas.heroes import HeroClass
from game.packs.schemas.places import Dungeon, ExitKind, FloorKind, Region, Terrain
from game.packs.schemas.powers import Ability
from game.packs.schemas.vaults import Vault
from game.packs.sieges import siege_of
from game.packs.vault_faults import machine_faults, vault_faults
from game.packs.walk import parts_of

# A tile is stored in one byte, and 0 means unseen.
MOST_TERRAINS = 254
# Effects that need the item which a deed picked.
_TRADES = {"buy": "wares", "pilfer": "wares", "sell": "goods"}
# The kinds whose checks would mislead while an entry of one of these kinds is missing.
_DEPENDS_ON = {
    "floor": ("floor", "exit"),
    "class": ("class",),
    "dungeon": ("ending",),
    "campaign": ("floor", "exit", "class", "monster", "vault"),
}

# The key that is at fault, and what is wrong with it.
Findings = Iterator[tuple[str, str]]


class Fault(NamedTuple):
    kind: str
    entry: str | None
    # The key that is at fault, or the keys that lead to it.
    key: str | KeyPath
    message: str


def faults(
    content: Content, broken_kinds: Collection[str] = (), settled: Collection[tuple[str, str]] = ()
) -> Iterator[Fault]:
    """Entries of `broken_kinds` may be missing, so whatever depends on one is passed over.

    The `settled` were sound before, and nothing that they name or are named by has changed.
    """
    yield from (fault for fault in _whole(content) if fault.kind not in broken_kinds)
    if content.quests:
        yield from _unknown_stages(content, settled)
    for kind, check in _CHECKS.items():
        if any(each in broken_kinds for each in _DEPENDS_ON.get(kind, ())):
            continue
        for key, entry in content.all(content.format.kinds[kind]).items():
            if isinstance(entry, Vault) and (kind, key) in settled and not entry.ends:
                continue
            try:
                # A campaign stands in for the dungeon, and so takes the blame for it.
                is_campaigns = kind == "dungeon" and content.campaign
                blamed = ("campaign", content.campaign_id) if is_campaigns else (kind, key)
                yield from (Fault(*blamed, *finding) for finding in check(content, entry))
            except KeyError:
                if not broken_kinds:
                    raise


def _whole(content: Content) -> Iterator[Fault]:
    kinds = content.format.kinds
    for kind in ("dungeon", *(f"{each.id}_rules" for each in content.format.rulesets)):
        if len(entries := list(content.all(kinds[kind]))) != 1:
            mods = [key for key in entries if key.partition(":")[0] in content.mods]
            own = next((bare(key) for key in entries if key not in mods), "ID")
            advice = f"there is exactly one {kind}; change it with [patch.{kind}.{own}]"
            yield Fault(kind, mods[-1] if mods else None, "", advice)
    for kind in ("race", "ancient", "floor"):
        if not content.all(kinds[kind]):
            yield Fault(kind, None, "", f"the game needs at least one {kind}")
    if (
        not content.campaign
        and content.floors
        and all(floor.side for floor in content.floors.values())
    ):
        yield Fault("floor", None, "", "the game needs a floor that is not a side floor")
    if not content.rulesets:
        yield Fault("class", None, "", "the game needs at least one class")
    if len(content.terrains) > MOST_TERRAINS:
        yield Fault("terrain", None, "", f"there are at most {MOST_TERRAINS} kinds of terrain")


def _ability(content: Content, ability: Ability) -> Findings:
    if ability.id in content.spells:
        yield "", "a spell has this id too; rename one of them"


def _class(content: Content, hero_class: HeroClass) -> Findings:
    tables, campaign = content.format.tables_of("class"), content.campaign
    if campaign and (campaign.rules or campaign.classes):
        if hero_class.id not in campaign.classes:
            return
        tables = {key: model for key, model in tables.items() if campaign.exists_under(key)}
    if not any(hero_class.id in content.all(model) for model in tables.values()):
        wanted = " or ".join(f"[class.{bare(hero_class.id)}.{ruleset}]" for ruleset in tables)
        yield "", f"no ruleset offers this class; add {wanted}"


def _dungeon(content: Content, dungeon: Dungeon) -> Findings:
    # The shipped endings belong to the main game's siege.
    has_ending = any(
        siege_of(content) or key.partition(":")[0] in content.mods for key in content.endings
    )
    if not (dungeon.prize and dungeon.prize_wins) and not has_ending:
        yield "prize_wins" if dungeon.prize else "", "nothing could win: give a prize, or an ending"
    if dungeon.prize is None:
        return
    if content.items[dungeon.prize].category == "gold":
        yield "prize", "the prize cannot be gold"
    if content.items[dungeon.prize].frequency:
        yield "prize", "the prize needs frequency = 0, or it would turn up on any floor"


def _is_won_on(content: Content, floor: FloorKind) -> bool:
    """Whether a campaign's prize may end the run here, so that it needs no way out."""
    campaign = content.campaign
    if not (campaign and campaign.prize and campaign.prize_wins):
        return False
    # With neither a road nor a floor for it, the prize is handed out, and that could be anywhere.
    return has_prize(content, floor) or not (campaign.prize_floor or content.road_depths)


def _can_be_left(content: Content, side: FloorKind, origin: FloorKind) -> bool:
    """Whether a hero who came from `origin` can get back there, on to the main road, or to an end."""
    reached = [side.id]
    for key in reached:
        onward = led_to(content, content.floors[key])
        if (
            None in onward
            or not content.floors[key].side
            or _is_won_on(content, content.floors[key])
        ):
            return True
        reached += [each for each in onward if each and each not in reached]
    return side.way_back or origin.id in reached


@per_content
def _has_ways_by_effect(content: Content) -> bool:
    """Whether some effect takes the hero off a floor, so that one with no exit may be meant."""

    def counts(kind: str, key: str) -> bool:
        # The shipped ones lead only to the main game's endings. A run does not store who patched what.
        table = content.sources.get((kind, key))
        packs = [origin.file.pack for origin in table.origins.values()] if table else content.mods
        return any(pack in content.mods for pack in packs)

    parts = (
        part
        for kind, model in content.format.kinds.items()
        for key, entry in content.all(model).items()
        if counts(kind, key)
        for _, part in parts_of(entry)
    )
    return any(
        isinstance(part, EffectData) and part.do in ("travel", "open", "end") for part in parts
    )


def _floor(content: Content, floor: FloorKind) -> Findings:
    if floor.id not in content.played_floors:
        return
    if floor.id in led_to(content, floor):
        yield "exits", "an exit cannot lead to its own floor"
    for key in floor.ways_out:
        way = content.exits.get(key)
        field, to = "stairs" if key == floor.stairs else "exits", way.to if way else key
        if way and not (way.to or way.ending) and floor.depth + 1 not in content.road_depths:
            yield field, f"no floor lies below, so {bare(key)} needs `to` or `ending`"
        if to and to not in content.played_floors:
            cure = f"add it to the floors of [campaign.{bare(content.campaign_id)}]"
            yield field, f"this leads to {bare(to)}, which is outside the campaign; {cure}"
    if floor.road:
        return  # Its stairs lead on, and nothing leads to it unless the main road goes on below.
    if floor.side:
        origins = [
            other for other in content.played_floors.values() if floor.id in led_to(content, other)
        ]
        leads_back = floor.way_back and floor not in first_floors(content)
        has_a_way = leads_back or floor.ways_out or _is_won_on(content, floor)
        is_trap = not has_a_way or not all(_can_be_left(content, floor, each) for each in origins)
        if is_trap and not _has_ways_by_effect(content):
            if has_a_way:
                yield "exits", "these lead to no way back and no way on; set way_back = true"
            else:
                yield "side", "nothing leads out of this floor; give it exits, or way_back = true"
        return
    if content.campaign:
        yield from _campaign_road(content, floor)
        return
    above = (other for other in content.floors.values() if other.depth == floor.depth - 1)
    if floor.depth > 1 and all(other.side for other in above):
        yield "depth", f"no floor has depth {floor.depth - 1}, so none leads here"


def _campaign_road(content: Content, floor: FloorKind) -> Findings:
    """A campaign's road may begin at any depth, and exits may bridge its gaps."""
    if _has_ways_by_effect(content):
        return
    goes_on = goes_down(content, floor) and floor.depth + 1 in content.road_depths
    if not (goes_on or floor.ways_out or floor.way_back or _is_won_on(content, floor)):
        cure = f"give it exits, or add a floor of depth {floor.depth + 1}"
        yield "depth", f"nothing leads out of this floor, and no prize wins here; {cure}"


def _exit(content: Content, way: ExitKind) -> Findings:
    if way.id in content.floors:
        yield "", "a floor has this id too; rename one of them"
    if way.terrain and not _is_clear(content.terrains[way.terrain]):
        yield "terrain", "an exit must be passable, harmless and not hidden"


def _stages_named(content: Content, entry: Entry) -> Iterator[tuple[KeyPath, str, str]]:
    for keys, part in parts_of(entry):
        if isinstance(part, EffectData) and (stage := vars(part).get("stage")):
            yield (*keys, "stage"), vars(part)["quest"], stage
        elif isinstance(part, Expression):
            for term in part.terms:
                if content.format.terms.get(("world", term.name), ())[-1:] == ("stage",):
                    yield from ((keys, term.words[0], stage) for stage in term.words[1:])


def _unknown_stages(content: Content, settled: Collection[tuple[str, str]]) -> Iterator[Fault]:
    for kind, model in content.format.kinds.items():
        for key, entry in content.all(model).items():
            if (kind, key) in settled:
                continue
            for keys, quest, stage in _stages_named(content, entry):
                stages = content.quests[quest].stage if quest in content.quests else [stage]
                if stage not in stages:
                    hint = suggestion(stage, stages) or f" It has {listed(stages)}."
                    yield Fault(
                        kind, key, keys, f"the quest {bare(quest)} has no stage '{stage}'.{hint}"
                    )


def _is_clear(terrain: Terrain, may_open: bool = False) -> bool:
    is_passable = terrain.walkable or (may_open and terrain.opens is not None)
    return is_passable and not terrain.effects and not terrain.hidden


def _region(content: Content, region: Region) -> Findings:
    wall = content.terrains[region.wall]
    if wall.walkable or wall.opens or wall.transparent or not wall.solid or wall.hidden:
        yield "wall", "a wall is solid, and neither walkable, transparent nor hidden"
    for key in ("floor", "door", "stairs"):
        terrain = content.terrains[getattr(region, key)]
        if not _is_clear(terrain, may_open=key == "door"):
            yield key, f"the {key} must be passable, harmless and not hidden"
    if region.stairs_back and not _is_clear(content.terrains[region.stairs_back]):
        yield "stairs_back", "the stairs back must be passable, harmless and not hidden"
    if region.stairs in (region.floor, region.door, *(patch.terrain for patch in region.patches)):
        yield "stairs", "the stairs need a terrain of their own"
    if region.lamp and ((lamp := content.terrains[region.lamp]).walkable or lamp.opens):
        yield "lamp", "a lamp is set into a wall, so it cannot be walked through"


def _terrain(content: Content, terrain: Terrain) -> Findings:
    for key in ("opens", "reveals"):
        if into := getattr(terrain, key):
            result = content.terrains[into]
            if result.hidden or not (result.walkable or (key == "reveals" and result.opens)):
                yield key, f"{result.name} cannot be walked on"


def _deed(content: Content, deed: Deed) -> Findings:
    for effect in (*deed.success, *deed.failure):
        if (needed := _TRADES.get(effect.do)) and deed.picks != needed:
            yield "", f'the effect {effect.do} needs picks = "{needed}"'


_CHECKS: dict[str, Callable[[Content, Any], Findings]] = {
    "ability": _ability,
    "campaign": campaign_faults,
    "class": _class,
    "dungeon": _dungeon,
    "exit": _exit,
    "floor": _floor,
    "region": _region,
    "terrain": _terrain,
    "vault": vault_faults,
    "machine": machine_faults,
    "deed": _deed,
}
