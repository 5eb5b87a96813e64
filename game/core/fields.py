"""Fields of view and of distance, computed by tcod on arrays indexed [y, x]."""

from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from game.core import tcod_internals
from game.core.grid import Pos, neighbours, squared_distance

Mask = NDArray[np.bool_]
Costs = NDArray[np.uint8]
Distances = NDArray[np.int32]
UNREACHABLE = tcod_internals.UNREACHABLE


def field_of_view(transparent: Mask, eye: Pos, radius: int) -> Mask:
    x, y = eye
    height, width = transparent.shape
    top, left = max(0, y - radius), max(0, x - radius)
    bottom, right = min(height, y + radius + 1), min(width, x + radius + 1)
    ground = transparent[top:bottom, left:right]
    window = _shadowcaster(ground.shape).run(ground, (x - left, y - top))
    disc = _disc(radius)
    if window.shape != disc.shape:
        disc = disc[top - y + radius : bottom - y + radius, left - x + radius : right - x + radius]
    seen = np.zeros(transparent.shape, dtype=np.bool_)
    np.logical_and(window, disc, out=seen[top:bottom, left:right])
    return seen


@lru_cache(maxsize=512)
def _shadowcaster(shape: tuple[int, ...]) -> tcod_internals.Shadowcaster:
    return tcod_internals.Shadowcaster(shape)


def within(a: Pos, b: Pos, radius: int) -> bool:
    """Whether `b` lies in the same round area that a field of view of this radius covers."""
    return squared_distance(a, b) <= radius * (radius + 1)


@cache
def _disc(radius: int) -> Mask:
    dy, dx = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    return np.asarray(dx * dx + dy * dy <= radius * (radius + 1), dtype=np.bool_)


def distances(
    costs: Costs, goals: Iterable[Pos] | Mask, diagonal: bool = True, until: Pos | None = None
) -> Distances:
    """The cost of reaching the nearest goal from each tile. A cost of 0 blocks a tile.

    With `until`, the search stops there, and only tiles nearer than that one can be trusted.
    """
    return _search(costs.shape, diagonal).run(costs, goals, until)


@lru_cache(maxsize=8)
def _search(shape: tuple[int, ...], diagonal: bool) -> tcod_internals.Search:
    return tcod_internals.Search(shape, diagonal)


def downhill(field: Distances, at: Pos) -> list[Pos]:
    """The neighbours that are nearer a goal, best first.

    Routes are chosen here and not by tcod, whose tie-breaks have changed between versions.
    """
    x, y = at
    height, width = field.shape
    value_at, here, nearer = field.item, field.item(y, x), []
    for order, (column, row) in enumerate(neighbours(at)):
        if 0 <= column < width and 0 <= row < height and (value := value_at(row, column)) < here:
            nearer.append((value, order, (column, row)))
    nearer.sort()
    return [tile for _, _, tile in nearer]


def tiles_of(mask: Mask) -> list[Pos]:
    rows, columns = np.nonzero(mask)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))
