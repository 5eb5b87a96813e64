"""The map in words."""

from itertools import groupby

from game.api.view import CreatureView, Scene
from game.assist.explore import whereabouts
from game.assist.marks import CLOCKWISE, is_free, marks_line
from game.assist.routes import is_harmful_ground, way_down
from game.core.grid import Pos, compass, distance, neighbours, square
from game.core.text import capital, listed, percent
from game.ui.drawing.sights import is_worth_naming

SIGHT = 14
REMAINS = "†"


def exact_place(scene: Scene, at: Pos) -> str:
    """In a fight, "2 west" for what is also a step south would send a player into a wall."""
    dx, dy = at[0] - scene.hero.at[0], at[1] - scene.hero.at[1]
    if not dx or not dy or abs(dx) == abs(dy):
        return whereabouts(scene, at)
    legs = sorted([(abs(dx), compass((0, 0), (dx, 0))), (abs(dy), compass((0, 0), (0, dy)))])
    return " ".join(f"{steps} {name}" for steps, name in reversed(legs))


def _facts(creature: CreatureView) -> list[str]:
    facts: list[str] = [creature.attitude]
    # What an ally has been told to do is among its statuses.
    if creature.mood != "following" and (creature.is_hostile or creature.mood != "waiting"):
        facts.append(creature.mood)
    if creature.life < 1:
        facts.append(f"{creature.life:.0%} life")
    facts += [badge.text for badge in creature.statuses]
    if not creature.in_sight:
        facts.append("sensed but not seen")
    return list(dict.fromkeys(facts))


def creature_line(scene: Scene, creature: CreatureView, was: CreatureView | None = None) -> str:
    """Its place, and all else about it that differs from how it `was`."""
    facts = [each for each in _facts(creature) if was is None or each not in _facts(was)]
    text = f"{capital(creature.name)}, {exact_place(scene, creature.at)}"
    return f"{text}: {', '.join(facts)}." if facts else f"{text}."


def _harm_at(scene: Scene, at: Pos) -> str:
    terrain = scene.map.terrain(at)
    names = [each.name for each in scene.things if each.at == at and each.harmful]
    if terrain and is_harmful_ground(scene, at):
        names.append(terrain.name if terrain.harmful else "spreading harm")
    return names[0] if names else ""


def ways_line(scene: Scene) -> str:
    """How far one can walk in each direction."""
    (x, y), ways = scene.hero.at, []
    for dx, dy in CLOCKWISE:
        steps = 0
        while steps < SIGHT and is_free(scene, (x + dx * (steps + 1), y + dy * (steps + 1))):
            steps += 1
        if steps:
            ways.append(f"{compass((0, 0), (dx, dy))} {steps}")
    return f"Open: {', '.join(ways)}." if ways else "No way is open."


def harm_line(scene: Scene) -> str:
    """What is underfoot or one step away."""
    (x, y), harms = scene.hero.at, dict[str, list[str]]()
    for dx, dy in ((0, 0), *CLOCKWISE):
        if harm := _harm_at(scene, (x + dx, y + dy)):
            harms.setdefault(harm, []).append(_side(scene, (x + dx, y + dy)))
    told = (f"{harm} {listed(sides)}" for harm, sides in harms.items())
    return f"Beware: {'; '.join(told)}." if harms else ""


def _side(scene: Scene, at: Pos) -> str:
    return "underfoot" if at == scene.hero.at else compass(scene.hero.at, at)


def beside_line(scene: Scene) -> str:
    """What a walk has led to: stairs underfoot, and the people and fixtures within reach."""
    here = scene.hero.at
    near = [(each.name, each.at) for each in scene.creatures if each.is_neutral]
    fixtures = (each for each in scene.things if not (each.is_item or each.harmful))
    near += [(each.name, each.at) for each in fixtures if each.glyph != REMAINS]
    near += [(f"the way {each.name}", each.at) for each in scene.exits]
    told = [f"{name}, {_side(scene, at)}" for name, at in near if distance(here, at) <= 1]
    return f"Beside you: {'; '.join(told)}." if told else ""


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
        if scene.map.in_sight(at) and (look := scene.map.terrain(at)) and is_worth_naming(look)
    ]
    for name, group in groupby(sorted(seen), key=lambda pair: pair[0]):
        tiles = [at for _, at in group]
        nearest = min(tiles, key=lambda at: distance(here, at))
        many = f"{len(tiles)} tiles, nearest " if len(tiles) > 1 else ""
        lines.append(f"{capital(name)}, {many}{whereabouts(scene, nearest)}.")
    if (exit_at := way_down(scene)) and not scene.map.in_sight(exit_at):
        lines.append(f"Out of sight, the way on is {whereabouts(scene, exit_at)}.")
    return list(filter(None, [*lines, ways_line(scene), harm_line(scene)]))
