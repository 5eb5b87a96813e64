"""Where the hero starts, and where the goal and the exits lie."""

import numpy as np

from game.core.fields import UNREACHABLE, Mask, distances, tiles_of
from game.core.grid import Pos
from game.core.rng import Stream
from game.mapgen.canvas import Canvas, neighbour_count
from game.mapgen.exits import terrain_of, ways_of
from game.mapgen.plan import FloorPlan
from game.mapgen.stamps import Stamped
from game.packs.roads import has_prize
from game.packs.schemas.vaults import GOAL, START
from game.world.components import Item
from game.world.terrain import Palette

# Where a large vault leaves no two rooms this many steps apart, the ends may lie in passages.
SHORTEST_WAY = 8
CLEAR_OF_POSTS = 9


def choose_ends(
    plan: FloorPlan, canvas: Canvas, doorsteps: dict[str, Pos], posts: list[Pos]
) -> None:
    """Both ends lie outside vaults and are joined by dug ground, so the way is always safe.

    For now, an end that was drawn in a vault has that vault's doorstep to stand for it.
    """
    count = neighbour_count(canvas.open)
    roomy = canvas.open & (count == count[canvas.open].max())
    clear = _clear_of(posts, roomy)
    goal = doorsteps.get(_goal_end(plan, doorsteps))
    if goal and START not in doorsteps:
        plan.start = _far_from(goal, canvas, clear)
    else:
        plan.start = doorsteps.get(START) or canvas.stream.pick(tiles_of(clear))
    plan.goal = goal or _far_from(plan.start, canvas, roomy)


def _far_from(origin: Pos, canvas: Canvas, wanted: Mask) -> Pos:
    walk = distances(canvas.open.view(np.uint8), [origin])
    if walk[wanted].max() < SHORTEST_WAY:
        wanted = canvas.open
    return canvas.stream.pick(tiles_of(wanted & (walk >= int(walk[wanted].max()) * 4 // 5)))


def _clear_of(posts: list[Pos], wanted: Mask) -> Mask:
    """The wanted tiles that are well away from the vaults' monsters, or as far as any is."""
    for reach in range(CLEAR_OF_POSTS - 1, -1, -1):
        clear = wanted.copy()
        for x, y in posts:
            clear[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = False
        if clear.any():
            return clear
    return wanted


def _goal_end(plan: FloorPlan, drawn: dict[str, Pos]) -> str:
    """With no stamp for the goal, it is wherever the floor's first way out was drawn."""
    if not drawn or GOAL in drawn or has_prize(plan.content, plan.kind):
        return GOAL
    first = next((key for key, _ in ways_of(plan.content, plan.seed, plan.kind)), GOAL)
    return first if first in drawn and drawn[first] != drawn.get(START) else GOAL


def add_exits(plan: FloorPlan, ground: Mask, stream: Stream, stamped: Stamped) -> bool:
    """The first lies at the goal, unless the prize does. Others keep away from those before.

    Moves the ends to where they were drawn, and returns whether the goal was.
    """
    content, drawn = plan.content, stamped.ends
    goal_end = _goal_end(plan, drawn)
    holds_prize = has_prize(content, plan.kind)
    stand_ins = [plan.start, plan.goal]
    plan.start, plan.goal = drawn.get(START, plan.start), drawn.get(goal_end, plan.goal)
    for x, y in (plan.start, plan.goal):
        if not Palette.of(content).walkable[plan.tiles[y, x]]:
            plan.put(plan.region.floor, (x, y))
    if holds_prize:
        plan.items.append((Item(str(content.dungeon.prize)), plan.goal))
    ways = ways_of(plan.content, plan.seed, plan.kind)
    plan.exits.update({drawn[key]: way for key, way in ways if key in drawn})
    for way in (way for key, way in ways if key not in drawn):
        kind = content.exits[way.kind] if way.kind else None
        if kind and kind.place == "start" and plan.start not in plan.exits:
            at = plan.start
        elif not holds_prize and plan.goal not in plan.exits:
            at = plan.goal
        elif kind and kind.place == "goal":
            at = _near_goal(plan, stamped)
        else:
            at = _far_from_all(plan, ground, stream, [*stand_ins, *plan.exits])
        plan.exits[at] = way
    for at, way in plan.exits.items():
        is_open = way.kind is None or content.exits[way.kind].open
        plan.put(terrain_of(content, plan.region, way) if is_open else plan.region.floor, at)
    return goal_end in drawn


def _near_goal(plan: FloorPlan, stamped: Stamped) -> Pos:
    """Harmless ground two steps from it, or else the nearest that there is."""
    palette = Palette.of(plan.content)
    safe = palette.safe[plan.tiles]
    walk = distances(safe.view(np.uint8), [plan.goal])
    filled = (tile.at for tile in stamped.fixed if tile.filling.holds_something)
    taken = {plan.start, *plan.exits, *filled}
    spots = (at for at in tiles_of(safe & palette.walkable[plan.tiles]) if at not in taken)
    return min(spots, key=lambda at: abs(walk.item(at[1], at[0]) - 2))


def _far_from_all(plan: FloorPlan, ground: Mask, stream: Stream, others: list[Pos]) -> Pos:
    palette = Palette.of(plan.content)
    bare = ground & palette.safe[plan.tiles]
    walk = distances(bare.view(np.uint8), others)
    bare &= (walk != UNREACHABLE) & palette.walkable[plan.tiles]
    return stream.pick(tiles_of(bare & (walk > int(walk[bare].max()) // 2)))
