"""What a burst can reach."""

from functools import cache, lru_cache

from game.core.fields import within
from game.core.grid import Pos, line, square
from game.packs.schemas.places import Terrain
from game.world.floor import Floor, inside
from game.world.layers.base import Layer
from game.world.terrain import Palette

MOST_BURSTS_KEPT = 500


class Shots(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        self._bursts: dict[tuple[Pos, int], list[Pos]] = {}

    def tile_changed(self, at: Pos, old: Terrain, new: Terrain) -> None:
        if old.solid != new.solid:
            self._bursts.clear()

    def burst(self, centre: Pos, radius: int) -> list[Pos]:
        """The tiles that something spreading from here can reach, the walls it meets included."""
        if (centre, radius) not in self._bursts:
            if len(self._bursts) >= MOST_BURSTS_KEPT:
                self._bursts.clear()
            self._bursts[centre, radius] = self._spread(centre, radius)
        return list(self._bursts[centre, radius])

    def _spread(self, centre: Pos, radius: int) -> list[Pos]:
        x, y = centre
        top, left = max(0, y - radius), max(0, x - radius)
        around = self.floor.tiles[top : y + radius + 1, left : x + radius + 1]
        walls = self.palette.solid.take(around)
        reached = _reached(radius, (left - x, top - y), walls.shape[1], walls.tobytes())
        tiles = [(x + dx, y + dy) for dx, dy in reached]
        is_clear_of_edges = inside((x - radius, y - radius)) and inside((x + radius, y + radius))
        return tiles if is_clear_of_edges else list(filter(inside, tiles))


@lru_cache(maxsize=MOST_BURSTS_KEPT)
def _reached(radius: int, corner: Pos, width: int, walls: bytes) -> list[Pos]:
    """`walls` has one byte a tile, row by row from the corner.

    Places are relative to the centre, so one answer serves every place that is walled alike.
    """
    left, top = corner
    solid = {(left + n % width, top + n // width) for n, is_wall in enumerate(walls) if is_wall}
    return [
        at
        for at, usual, unavoidable in _ways(radius)
        if solid.isdisjoint(usual)
        or (solid.isdisjoint(unavoidable) and solid.isdisjoint(_line_around(at, solid)))
    ]


@cache
def _ways(radius: int) -> list[tuple[Pos, set[Pos], set[Pos]]]:
    """Each place, the tiles before it over open ground, and those that no line to it can miss."""
    centre, ways = (0, 0), []
    for at in square(centre, radius):
        if within(centre, at, radius):
            usual = set(_line_around(at, set()))
            ways.append((at, usual, usual.intersection(_line_around(at, usual))))
    return ways


def _line_around(at: Pos, walls: set[Pos]) -> list[Pos]:
    """The tiles between the centre and this one."""
    return line((0, 0), at, lambda tile: tile not in walls)[:-1]
