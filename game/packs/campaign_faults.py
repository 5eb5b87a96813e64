"""What would keep the chosen campaign from being begun or won."""

from collections.abc import Iterator

from game.packs.content import Content, bare
from game.packs.roads import first_floors, steps_from
from game.packs.schemas.base import EffectData
from game.packs.schemas.campaigns import Campaign
from game.packs.schemas.places import FloorKind
from game.packs.walk import parts_of


def campaign_faults(content: Content, campaign: Campaign) -> Iterator[tuple[str, str]]:
    """Each is the key that is at fault, and what is wrong with it."""
    if campaign.id != content.campaign_id:
        return
    for ruleset in campaign.rules:
        if ruleset not in content.rulesets:
            yield "rules", f"none of this campaign's classes is for {ruleset}"
    for key, floor in (("start", campaign.start), ("prize_floor", campaign.prize_floor)):
        if floor and floor not in campaign.floors:
            yield key, f"{bare(floor)} is not among this campaign's floors; add it to `floors`"
            return
    if not first_floors(content):
        yield "", "its floors form no chain of depths, so name the first with `start`"
        return
    starts = [*first_floors(content), *_reached_by_effects(content)]
    reached = steps_from(content, starts)
    if campaign.prize_floor and campaign.prize_floor not in reached:
        yield "prize_floor", f"nothing leads from the start to {bare(campaign.prize_floor)}"
    is_laid = campaign.prize_floor or content.road_depths
    if campaign.prize and not is_laid and not _is_handed_out(content, campaign.prize):
        yield (
            "prize",
            "its floors form no chain of depths, so say where this lies with `prize_floor`",
        )


def _effects(content: Content) -> Iterator[EffectData]:
    entries = (entry for table in content.entry_tables() for entry in table.values())
    return (part for each in entries for _, part in parts_of(each) if isinstance(part, EffectData))


def _reached_by_effects(content: Content) -> list[FloorKind]:
    keys = []
    for effect in _effects(content):
        if effect.do == "travel":
            keys.append(vars(effect)["to"])
        elif effect.do == "open" and vars(effect)["here"]:
            keys.append(content.exits[vars(effect)["exit"]].to)
    return [floor for key, floor in content.played_floors.items() if key in keys]


def _is_handed_out(content: Content, item: str) -> bool:
    stamps = (stamp for vault in content.vaults.values() for stamp in vault.legend.values())
    return (
        any(item in monster.carries for monster in content.monsters.values())
        or any(stamp.item == item for stamp in stamps)
        or any(e.do in ("give", "drop") and vars(e)["item"] == item for e in _effects(content))
    )
