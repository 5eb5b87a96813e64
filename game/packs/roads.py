"""How floors lead to one another, whatever the seed."""

from game.packs.content import Content, per_content
from game.packs.schemas.places import ExitKind, FloorKind


def road_at(content: Content, depth: int) -> list[FloorKind]:
    """The floors that the main road may have at this depth."""
    return [each for each in content.floors.values() if each.depth == depth and not each.side]


def floors_below(content: Content, floor: FloorKind) -> list[FloorKind]:
    """Those that its stairs may lead to: its own road's next, or else the main road's."""
    floors = content.played_floors.values() if floor.road else ()
    own = [each for each in floors if (each.road, each.depth) == (floor.road, floor.depth + 1)]
    return own or road_at(content, floor.depth + 1)


def _leads_on(content: Content, floor: FloorKind) -> bool:
    """Whether its road comes back to the main one, which a mod may have cut short."""
    while floor.road and (below := floors_below(content, floor)):
        floor = below[0]
    return not floor.road


@per_content
def seeded_exits(content: Content) -> list[ExitKind]:
    """Those that turn up by themselves."""
    return [
        way
        for way in content.exits.values()
        if way.depths
        and way.to in content.played_floors
        and _leads_on(content, content.floors[way.to])
    ]


def first_floors(content: Content) -> list[FloorKind]:
    """Those on which a run may begin."""
    if content.campaign and content.campaign.start:
        return [each for key, each in content.floors.items() if key == content.campaign.start]
    return road_at(content, min(content.road_depths, default=0))


def has_prize(content: Content, floor: FloorKind) -> bool:
    if content.campaign and content.campaign.prize_floor:
        return floor.id == content.campaign.prize_floor
    return bool(content.dungeon.prize) and not floor.side and floor.depth == content.last_depth


def led_to(content: Content, floor: FloorKind) -> list[str | None]:
    """The floors that its exits name. None stands for the next depth, or for an ending."""
    return [content.exits[key].to if key in content.exits else key for key in floor.ways_out]


def goes_down(content: Content, floor: FloorKind) -> bool:
    """Whether it has a way to the next depth, if there is one."""
    ways = (content.exits[key] for key in floor.ways_out if key in content.exits)
    return floor.has_plain_stairs or any(not (way.to or way.ending) for way in ways)


def steps_from(content: Content, starts: list[FloorKind]) -> dict[str, int]:
    """Each floor that stairs and exits reach, numbered on from the depth of these."""
    steps, reached = {each.id: each.depth for each in starts}, list(starts)
    for floor in reached:
        named = (
            content.floors[key] for key in led_to(content, floor) if key and key in content.floors
        )
        below = floors_below(content, floor) if goes_down(content, floor) else []
        for each in (*named, *below):
            if each.id not in steps:
                steps[each.id] = steps[floor.id] + 1
                reached.append(each)
    return steps
