"""The map in words."""

from itertools import groupby

from game.api.view import CreatureView, Scene
from game.assist.explore import whereabouts
from game.assist.routes import is_harmful_ground, way_down
from game.core.grid import Pos, compass, distance, neighbours, square, squared_distance
from game.core.text import capital, counted, listed, percent

SIGHT = 14
CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def exact_place(scene: Scene, at: Pos) -> str:
    """In a fight, "2 west" for what is also a step south would send a player into a wall."""
    dx, dy = at[0] - scene.hero.at[0], at[1] - scene.hero.at[1]
    if not dx or not dy or abs(dx) == abs(dy):
        return whereabouts(scene, at)
    legs = sorted([(abs(dx), compass((0, 0), (dx, 0))), (abs(dy), compass((0, 0), (0, dy)))])
    return " ".join(f"{steps} {name}" for steps, name in reversed(legs))


def creature_line(scene: Scene, creature: CreatureView) -> str:
    facts: list[str] = [creature.attitude]
    # What an ally has been told to do is among its statuses.
    if creature.mood != "following" and (creature.is_hostile or creature.mood != "waiting"):
        facts.append(creature.mood)
    if creature.life < 1:
        facts.append(f"{creature.life:.0%} life")
    facts += [badge.text for badge in creature.statuses]
    if not creature.in_sight:
        facts.append("sensed but not seen")
    return f"{capital(creature.name)}, {exact_place(scene, creature.at)}: {', '.join(facts)}."


def _is_free(scene: Scene, at: Pos) -> bool:
    terrain = scene.map.terrain(at)
    return (
        terrain is not None
        and terrain.cost > 0
        and not is_harmful_ground(scene, at)
        and all(each.at != at for each in scene.creatures)
        and not any(each.at == at and (each.blocks or each.harmful) for each in scene.things)
    )


def marks_line(scene: Scene) -> str:
    """Where a blow is about to land, and where one step would be out of it."""
    here, marked = scene.hero.at, scene.map.threatened
    if here not in marked:
        near = [compass(here, at) for at in neighbours(here) if at in marked]
        return f"A blow is about to land to the {listed(near)}." if near else ""
    text = "A blow is about to land where you stand."
    if here in scene.map.following:
        return f"{text} It follows you: take cover, guard, or break it."
    clear = [at for at in square(here, 3) if at not in marked and _is_free(scene, at)]
    if beside := [compass(here, at) for at in clear if distance(here, at) == 1]:
        return f"{text} Step {listed(beside, 'or')}."
    nearest = sorted(clear, key=lambda at: squared_distance(here, at))[:3]
    places = [exact_place(scene, at) for at in nearest]
    return f"{text} Clear ground is {listed(places, 'or')}." if places else text


def _harm_at(scene: Scene, at: Pos) -> str:
    terrain = scene.map.terrain(at)
    names = [each.name for each in scene.things if each.at == at and each.harmful]
    if terrain and is_harmful_ground(scene, at):
        names.append(terrain.name if terrain.harmful else "spreading harm")
    return names[0] if names else ""


def ways_line(scene: Scene) -> str:
    """How far one can walk in each direction, and the harm that is one step away."""
    (x, y), ways, harms = scene.hero.at, [], []
    for dx, dy in CLOCKWISE:
        steps = 0
        while steps < SIGHT and _is_free(scene, (x + dx * (steps + 1), y + dy * (steps + 1))):
            steps += 1
        name, beside = compass((0, 0), (dx, dy)), (x + dx, y + dy)
        if steps:
            ways.append(f"{name} {steps}")
        elif harm := _harm_at(scene, beside):
            harms.append(f"{harm} {name}")
    text = f"Open: {', '.join(ways)}." if ways else "No way is open."
    return f"{text} Beware: {', '.join(harms)}." if harms else text


def _watch_line(scene: Scene, watched: dict[Pos, float]) -> str:
    here = scene.hero.at
    chances = [
        f"{compass(here, at)} {percent(watched[at])}"
        for at in (here, *neighbours(here))
        if watched.get(at)
    ]
    return f"The chance of being noticed: {', '.join(chances)}." if chances else ""


def surroundings(scene: Scene, watched: dict[Pos, float]) -> list[str]:
    here = scene.hero.at
    lines = [marks_line(scene), *(creature_line(scene, each) for each in scene.creatures)]
    lines.append(_watch_line(scene, watched))
    things = sorted(
        (t for t in scene.things if scene.map.in_sight(t.at)), key=lambda t: distance(here, t.at)
    )
    lines += [f"{capital(thing.name)}, {whereabouts(scene, thing.at)}." for thing in things]
    seen = [
        (look.name, at)
        for at in square(here, SIGHT)
        if scene.map.in_sight(at) and (look := scene.map.terrain(at))
    ]
    for name, group in groupby(sorted(seen), key=lambda pair: pair[0]):
        tiles = [at for _, at in group]
        nearest = min(tiles, key=lambda at: distance(here, at))
        lines.append(
            f"{capital(name)} ({counted(len(tiles), 'tile')}), nearest {whereabouts(scene, nearest)}."
        )
    if (exit_at := way_down(scene)) and not scene.map.in_sight(exit_at):
        lines.append(f"Out of sight, the way on is {whereabouts(scene, exit_at)}.")
    return [*filter(None, lines), ways_line(scene)]
