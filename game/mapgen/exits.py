"""Which floor each exit leads to, and what it looks like."""

from game.core.rng import Stream
from game.packs.content import Content
from game.packs.roads import floors_below, road_at, seeded_exits
from game.packs.schemas.places import FloorKind, Region
from game.world.components import Exit


def draw_floor(content: Content, seed: str, depth: int, stream: Stream) -> FloorKind:
    floors = road_at(content, depth)
    # The seed ranks whole regions, so that one with several floors is met whole or not at all.
    region = max((each.region for each in floors), key=lambda key: Stream.named(seed, key).state)
    return stream.pick([each for each in floors if each.region == region])


def main_floor(content: Content, seed: str, depth: int) -> str:
    """The id of the floor that the main road has at this depth."""
    return draw_floor(content, seed, depth, Stream.named(seed, "layout", depth)).id


def first_floor(content: Content, seed: str) -> str:
    start = content.campaign.start if content.campaign else None
    return start or main_floor(content, seed, content.road_depths[0])


def floor_near(content: Content, seed: str, depth: int) -> str:
    """The main road's floor that is nearest to this depth, or with no road the first floor."""
    if not content.road_depths:
        return first_floor(content, seed)
    return main_floor(content, seed, min(content.road_depths, key=lambda each: abs(each - depth)))


def floor_below(content: Content, seed: str, floor: FloorKind) -> str:
    """Empty if there is none."""
    below = floors_below(content, floor)
    if below and below[0].road:
        return Stream.named(seed, "road", floor.id).pick(below).id
    return main_floor(content, seed, floor.depth + 1) if below else ""


def _found_exits(content: Content, seed: str, floor: FloorKind) -> list[str]:
    """Those with `depths` that the seed puts here. A drawn floor has only what is drawn."""
    found = []
    for way in () if floor.is_aside or floor.map else seeded_exits(content):
        stream = Stream.named(seed, "exit", way.id)
        is_here = stream.between(*way.depths or ()) == floor.depth and stream.percent(way.chance)
        if is_here and way.to != floor.id and way.id not in floor.ways_out:
            found.append(way.id)
    return found


def exit_of(content: Content, seed: str, floor: FloorKind, key: str) -> Exit:
    """For the id of an exit, or of a floor that plain stairs lead to."""
    kind = content.exits.get(key)
    if kind is None:
        return Exit(key)
    return Exit("" if kind.ending else kind.to or floor_below(content, seed, floor), kind=key)


def ways_of(content: Content, seed: str, floor: FloorKind) -> list[tuple[str, Exit]]:
    """Each with the id by which a stamp names it. Plain stairs have none."""
    keys = [*floor.ways_out, *_found_exits(content, seed, floor)]
    ways = [(key, exit_of(content, seed, floor, key)) for key in keys]
    if floor.has_plain_stairs and (below := floor_below(content, seed, floor)):
        ways.insert(0, ("", Exit(below)))
    return ways


def terrain_of(content: Content, region: Region, way: Exit) -> str:
    """While it is open."""
    return (way.kind and content.exits[way.kind].terrain) or region.stairs
