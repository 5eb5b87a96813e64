"""Marked ground, and the ways off it, in words."""

from game.api.view import Scene
from game.assist.fight import has_spent_points
from game.assist.routes import is_harmful_ground
from game.core.grid import Pos, compass, neighbours
from game.core.text import listed

LONGEST_DODGE = 4
CLOCKWISE = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def is_free(scene: Scene, at: Pos) -> bool:
    terrain = scene.map.terrain(at)
    return (
        terrain is not None
        and terrain.cost > 0
        and not is_harmful_ground(scene, at)
        and all(each.at != at for each in scene.creatures)
        and not any(each.at == at and (each.blocks or each.harmful) for each in scene.things)
    )


def _steps_in(scene: Scene, turns: int) -> int:
    budget = scene.hero.budget
    if budget is None:
        return turns
    steps = budget.steps + budget.extra_steps
    return steps if turns == 1 else max(steps, LONGEST_DODGE)


def _turns_to_each_blow(scene: Scene) -> list[int]:
    """Marks do not tell which foe made them, so any of these may be the one."""
    badges = (badge for foe in scene.foes for badge in foe.statuses if badge.id == "winding_up")
    return [each.turns or 1 for each in badges]


def _steps_surely_in_time(scene: Scene) -> int:
    turns = _turns_to_each_blow(scene)
    return _steps_in(scene, min(turns)) if turns else LONGEST_DODGE


def _steps_perhaps_in_time(scene: Scene) -> int:
    turns = _turns_to_each_blow(scene)
    if not turns:
        return LONGEST_DODGE
    steps = _steps_in(scene, max(turns))
    return 2 * steps if scene.hero.budget is None and scene.hero.is_swift else steps


def _ways_clear(scene: Scene) -> list[tuple[str, ...]]:
    """The shortest walks off marked ground that meet no harm, as the direction of each step."""
    walks: dict[Pos, tuple[str, ...]] = {scene.hero.at: ()}
    edge = [scene.hero.at]
    for _ in range(_steps_perhaps_in_time(scene)):
        starts, edge = edge, []
        for start in starts:
            for dx, dy in CLOCKWISE:
                at = (start[0] + dx, start[1] + dy)
                if at not in walks and is_free(scene, at):
                    walks[at] = (*walks[start], compass(start, at))
                    edge.append(at)
        if clear := [walks[at] for at in edge if at not in scene.map.threatened]:
            return clear
    return []


def is_cornered(scene: Scene) -> bool:
    """The hero stands on marks that stay where they are, and cannot walk off them in time."""
    here = scene.hero.at
    is_marked = here in scene.map.threatened and here not in scene.map.following
    return is_marked and not _ways_clear(scene)


def marks_line(scene: Scene) -> str:
    """Where a blow is about to land, and how to walk out of it."""
    here, marked = scene.hero.at, scene.map.threatened
    if here not in marked:
        near = [compass(here, at) for at in neighbours(here) if at in marked]
        return f"A blow is about to land to the {listed(near)}." if near else ""
    text = "A blow is about to land where you stand."
    if not scene.hero.can_move:
        return f"{text} You cannot move: get free or break it."
    if here in scene.map.following:
        if has_spent_points(scene):
            return f"{text} It follows you: take cover, use what is left of your turn, or end it."
        return f"{text} It follows you: take cover, or break it with a shove or a stun."
    walks = _ways_clear(scene)
    if not walks:
        if any(foe.is_winding_up for foe in scene.foes):
            return f"{text} You cannot get clear: break it, or scare off or win over its maker."
        return f"{text} No safe way out is near."
    if len(walks[0]) == 1:
        return f"{text} Step {listed([step for (step,) in walks], 'or')}."
    straightest = sorted(walks, key=lambda walk: len(set(walk)))[:2]
    ways = "; or ".join(" then ".join(walk) for walk in straightest)
    if len(walks[0]) > _steps_surely_in_time(scene):
        return f"{text} There may just be time to step {ways}."
    return f"{text} Step {ways}."
