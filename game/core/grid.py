"""Positions, distances and lines on the square grid."""

from collections.abc import Callable, Iterator
from functools import lru_cache

Pos = tuple[int, int]

# Straight steps come first, so that ties between routes go to the straighter one.
DIRECTIONS: tuple[Pos, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def distance(a: Pos, b: Pos) -> int:
    """Steps between two tiles; a diagonal is one step."""
    (ax, ay), (bx, by) = a, b
    dx = ax - bx if ax > bx else bx - ax
    dy = ay - by if ay > by else by - ay
    return dx if dx > dy else dy


def squared_distance(a: Pos, b: Pos) -> int:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return dx * dx + dy * dy


@lru_cache(maxsize=4096)
def neighbours(at: Pos) -> tuple[Pos, ...]:
    x, y = at
    return tuple((x + dx, y + dy) for dx, dy in DIRECTIONS)


def direction(origin: Pos, toward: Pos) -> Pos:
    dx, dy = toward[0] - origin[0], toward[1] - origin[1]
    return (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)


def bounds(centre: Pos, radius: int) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of what is within this distance, for sifting many tiles."""
    x, y = centre
    return x - radius, y - radius, x + radius, y + radius


def square(centre: Pos, radius: int) -> Iterator[Pos]:
    for y in range(centre[1] - radius, centre[1] + radius + 1):
        for x in range(centre[0] - radius, centre[0] + radius + 1):
            yield x, y


def line(a: Pos, b: Pos, is_open: Callable[[Pos], bool], length: int | None = None) -> list[Pos]:
    """The tiles after `a` on the way to `b`, or onward for `length` tiles.

    Where the line runs exactly between two tiles it takes the open one, else the lower one.
    Neither rule depends on which end is the start, so lines of fire are symmetric.
    """
    steps = distance(a, b)
    if not steps:
        return []
    if steps == 1 and length is None:
        return [b]
    (x, y), tiles = a, []
    for (dx, dy), other in _offsets(b[0] - x, b[1] - y, steps if length is None else length):
        tile = (x + dx, y + dy)
        if other and not is_open(tile) and is_open(high := (x + other[0], y + other[1])):
            tile = high
        tiles.append(tile)
    return tiles


@lru_cache(maxsize=2048)
def _offsets(dx: int, dy: int, length: int) -> list[tuple[Pos, Pos | None]]:
    """For each step of a line from the origin: its tile, and the higher one where two tie."""
    steps, offsets = max(abs(dx), abs(dy)), []
    for step in range(1, length + 1):
        x2, y2 = 2 * dx * step + steps, 2 * dy * step + steps
        low = (x2 - 1) // (2 * steps), (y2 - 1) // (2 * steps)
        high = x2 // (2 * steps), y2 // (2 * steps)
        offsets.append((low, None if low == high else high))
    return offsets


def compass(origin: Pos, toward: Pos) -> str:
    dx, dy = toward[0] - origin[0], toward[1] - origin[1]
    vertical = "" if 2 * abs(dy) <= abs(dx) else "south" if dy > 0 else "north"
    horizontal = "" if 2 * abs(dx) <= abs(dy) else "east" if dx > 0 else "west"
    return "-".join(filter(None, (vertical, horizontal))) or "here"
