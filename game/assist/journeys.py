"""Finding things, and the way to them, on every floor that the hero remembers."""

import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.api.game import Game
from game.api.roads import KnownExit, KnownFloor
from game.assist.explore import whereabouts
from game.core.grid import Pos, distance
from game.core.text import capital


class Found(NamedTuple):
    name: str
    kind: Literal["item", "feature", "person", "exit"]
    # The id of its floor, and its place in words.
    floor: str
    where: str
    at: Pos
    # Known stairs lead to its floor.
    is_reachable: bool


def floor_name(floor: KnownFloor) -> str:
    return f"{floor.name}, floor {floor.depth}"


def ways_to(floors: Sequence[KnownFloor]) -> dict[str, list[KnownExit]]:
    """For each floor that the hero could return to, the fewest exits to take. The nearest is first."""
    known = {floor.id: floor for floor in floors}
    reached = [floor.id for floor in floors if floor.is_here]
    ways: dict[str, list[KnownExit]] = {key: [] for key in reached}
    for key in reached:
        for way in known[key].exits:
            if way.to in known and way.to not in ways and not way.is_barred:
                ways[way.to] = [*ways[key], way]
                reached.append(way.to)
    return ways


def nearest_unexplored(floors: Sequence[KnownFloor]) -> KnownFloor | None:
    """Another floor, from which the hero could come back."""
    known = {floor.id: floor for floor in floors}
    for key, exits in ways_to(floors).items():
        if exits and not known[key].is_explored and not any(way.is_one_way for way in exits):
            return known[key]
    return None


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if not unicodedata.combining(each))


def search(game: Game, text: str) -> list[Found]:
    """What has every word of the text in its name, nearest first. No text finds all that is notable."""
    scene, floors, words = game.view().scene, game.roads(), _plain(text).split()
    if scene is None:
        return []
    ways, found = ways_to(floors), []
    for floor in floors:
        named: list[tuple[str, Literal["item", "feature", "person", "exit"], Pos]] = [
            (thing.name, thing.kind, thing.at)
            for thing in floor.things
            if words or thing.is_notable
        ]
        named += [(f"the way {way.name}", "exit", way.at) for way in floor.exits]
        for name, kind, at in named:
            if all(word in _plain(name) for word in words):
                where = whereabouts(scene, at) if floor.is_here else capital(floor_name(floor))
                found.append(Found(name, kind, floor.id, where, at, floor.id in ways))

    def remoteness(each: Found) -> tuple[bool, int, int]:
        exits = ways.get(each.floor, [])
        return not each.is_reachable, len(exits), 0 if exits else distance(scene.hero.at, each.at)

    return sorted(found, key=remoteness)
