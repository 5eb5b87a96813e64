"""Fields of view and of distance, computed by tcod on arrays indexed [y, x]."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
import tcod.constants
import tcod.map
import tcod.path
from numpy.typing import NDArray

from game.core.grid import Pos, neighbours, squared_distance

Mask = NDArray[np.bool_]
Costs = NDArray[np.uint8]
Distances = NDArray[np.int32]
UNREACHABLE = int(np.iinfo(np.int32).max)


def field_of_view(transparent: Mask, eye: Pos, radius: int) -> Mask:
    x, y = eye
    height, width = transparent.shape
    top, left = max(0, y - radius), max(0, x - radius)
    bottom, right = min(height, y + radius + 1), min(width, x + radius + 1)
    window = tcod.map.compute_fov(
        transparent[top:bottom, left:right],
        (y - top, x - left),
        algorithm=tcod.constants.FOV_SYMMETRIC_SHADOWCAST,
    )
    disc = _disc(radius)[top - y + radius : bottom - y + radius]
    seen = np.zeros(transparent.shape, dtype=np.bool_)
    seen[top:bottom, left:right] = window & disc[:, left - x + radius : right - x + radius]
    return seen


def within(a: Pos, b: Pos, radius: int) -> bool:
    """Whether `b` lies in the same round area that a field of view of this radius covers."""
    return squared_distance(a, b) <= radius * (radius + 1)


@cache
def _disc(radius: int) -> Mask:
    dy, dx = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(dx * dx + dy * dy <= radius * (radius + 1), dtype=np.bool_)


def distances(costs: Costs, goals: Iterable[Pos] | Mask, diagonal: bool = True) -> Distances:
    """The cost of reaching the nearest goal from each tile. A cost of 0 blocks a tile."""
    ground, search = _search(costs.shape, diagonal)
    ground[...] = costs
    field = search.distance
    field.fill(UNREACHABLE)
    if isinstance(goals, np.ndarray):
        field[goals] = 0
    else:
        for x, y in goals:
            field[y, x] = 0
    search.rebuild_frontier()
    search.resolve()
    return field.copy()


@lru_cache(maxsize=8)
def _search(shape: tuple[int, ...], diagonal: bool) -> tuple[Costs, tcod.path.Pathfinder]:
    """Kept, as it is slow to set up. `dijkstra2d` needs no setting up, but leaks 4 kB a call."""
    ground = np.zeros(shape, np.uint8)
    graph = tcod.path.SimpleGraph(cost=ground, cardinal=1, diagonal=int(diagonal))
    return ground, tcod.path.Pathfinder(graph)


def downhill(field: Distances, at: Pos) -> list[Pos]:
    """The neighbours that are nearer a goal, best first.

    Routes are chosen here and not by tcod, whose tie-breaks have changed between versions.
    """
    height, width = field.shape
    here = field.item(at[1], at[0])
    nearer = [
        (value, order, (x, y))
        for order, (x, y) in enumerate(neighbours(at))
        if 0 <= x < width and 0 <= y < height and (value := field.item(y, x)) < here
    ]
    return [tile for _, _, tile in sorted(nearer)]


def tiles_of(mask: Mask) -> list[Pos]:
    rows, columns = np.nonzero(mask)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))
