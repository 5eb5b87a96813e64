"""The map of the roads known: each floor seen, its ways out, and what was left there."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from game.api.details import Line, Section
from game.api.roads import KnownExit, KnownFloor
from game.core.text import capital
from game.engine.sim import Sim
from game.view.roads import known_floors

MOST_NAMED = 8
# More people than this are counted, and not named.
CROWD = 3


def _within_reach(floors: dict[str, KnownFloor]) -> list[str]:
    reached = [key for key, floor in floors.items() if floor.is_here]
    for key in reached:
        beyond = (way.to for way in floors[key].exits if way.to in floors)
        reached += [each for each in dict.fromkeys(beyond) if each not in reached]
    return reached


def _left(floor: KnownFloor) -> str:
    things = [thing for thing in floor.things if thing.is_notable]
    people = [thing for thing in things if thing.kind == "person"]
    is_a_crowd = len(people) > CROWD
    tally = Counter([f"{len(people)} people"] if is_a_crowd else [])
    tally.update(thing.name for thing in things if not (is_a_crowd and thing in people))
    names = [f"{name} ×{count}" if count > 1 else name for name, count in tally.items()]
    if len(names) > MOST_NAMED:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"]
    return f"Left: {', '.join(names)}." if names else ""


def _way(way: KnownExit, floor: KnownFloor, branch: str) -> Line:
    if way.kind == "ending":
        return Line(f"{branch} {way.name}", "ends the run")
    beyond = f"floor {way.depth}" if way.to_name == floor.name else way.to_name
    notes = [
        "" if way.visited else way.about,
        "No way back." if way.is_one_way and way.about and not way.visited else "",
        "Barred for now." if way.is_barred else "",
    ]
    return Line(f"{branch} {way.name}", beyond, " ".join(filter(None, notes)))


def _floor(floor: KnownFloor, is_within_reach: bool) -> Iterator[Line]:
    label = f"{'@' if floor.is_here else '●' if is_within_reach else '○'} Floor {floor.depth}"
    if not is_within_reach:
        yield Line(label, "out of reach")
        return
    state = "explored" if floor.is_explored else "partly explored"
    yield Line(label, f"here, {state}" if floor.is_here else state, _left(floor))
    onward = sorted(
        (way for way in floor.exits if way.kind != "back"), key=lambda w: w.kind == "down"
    )
    for way in onward:
        yield _way(way, floor, "└" if way is onward[-1] else "├")


def roads_sheet(sim: Sim) -> tuple[Section, ...]:
    floors = {floor.id: floor for floor in known_floors(sim)}
    reached = _within_reach(floors)
    first_met = {floor.name: number for number, floor in reversed(list(enumerate(floors.values())))}
    in_order = sorted(floors.values(), key=lambda floor: first_met[floor.name])
    return tuple(
        Section(
            capital(name),
            tuple(line for floor in stretch for line in _floor(floor, floor.id in reached)),
        )
        for name, stretch in groupby(in_order, key=lambda floor: floor.name)
    )
