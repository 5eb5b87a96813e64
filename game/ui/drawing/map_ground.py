"""The ground's own colours and grain, and the rock that stands for all that is unknown."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from game.api.view import MapView, TerrainLook
from game.ui.shade import GRAIN_RANGE, PLAIN_GRAIN, Rgb, Shades, blend, hex_of, rgb_of

WALL_GRAIN, GROUND_GRAIN = 60, 40
BLACK: Rgb = (0.0, 0.0, 0.0)
WHITE: Rgb = (1.0, 1.0, 1.0)
GREY: Rgb = (0.5, 0.5, 0.5)
# The noise that every grain is cut from repeats after this many tiles.
PERIOD = 256


def is_wall(look: TerrainLook) -> bool:
    # Old recordings keep only the glyph.
    return (look.blocks_sight and look.blocks_shots) or look.glyph == "#"


def colors_of(look: TerrainLook) -> tuple[str, str]:
    """Of its glyph and of its surface. What gives light is white hot at the heart."""
    color = rgb_of(look.color)
    glyph = hex_of(blend(color, WHITE, 0.45)) if look.glow and look.glow.radius > 1 else look.color
    return glyph, _surface(look, color)


def _surface(look: TerrainLook, color: Rgb) -> str:
    """Walls are solid, and bare ground takes a little of its colour."""
    given = rgb_of(look.background) if look.background else None
    if is_wall(look):
        return hex_of(blend(given or BLACK, color, 0.5 if look.glyph == "#" else 0.25))
    if given:
        return hex_of(blend(given, color, 0.6 * max(given)))
    return hex_of(blend(BLACK, blend(color, GREY, 0.3), 0.27))


def _noise(x: NDArray[np.int64], y: NDArray[np.int64]) -> NDArray[np.float64]:
    """From −1 to 1, and the same for a tile on every machine."""
    mixed = (x % PERIOD * 374761 + y % PERIOD * 668265 + 97) % 1000003
    for _ in range(2):
        mixed = (mixed * mixed + 12345) % 1000003
    return np.asarray(mixed / 500001 - 1)


class Grain:
    """The shade of each tile of one map."""

    def __init__(self, ground: MapView) -> None:
        y, x = np.indices((ground.height, ground.width))
        # Stones are two tiles long and laid in courses, and the rest is speckled.
        self._stones = _noise((x + y % 2) // 2, y).round(0) * 0.7 + _noise(x, y + 99).round(0) * 0.3
        self._specks = _noise(x, y).round(0)
        looks = ground.legend
        self._walls = np.array([False, *map(is_wall, looks)])
        self._amounts = np.array([0, *map(_grain_of, looks)]) * GRAIN_RANGE / 100

    def of(self, known: NDArray[np.uint8]) -> Shades:
        noise = np.where(self._walls.take(known), self._stones, self._specks)
        return np.asarray((noise * self._amounts.take(known)).round() + PLAIN_GRAIN, np.int32)


def _grain_of(look: TerrainLook) -> int:
    usual = WALL_GRAIN if is_wall(look) else GROUND_GRAIN
    return usual if look.grain is None else look.grain


def rock_color(ground: MapView) -> str:
    """That of the commonest wall known."""
    counts = np.bincount(np.frombuffer(ground.known, np.uint8), minlength=len(ground.legend) + 1)
    walls = [(counts[n], look.color) for n, look in enumerate(ground.legend, 1) if is_wall(look)]
    count, color = max(walls, default=(0, ""))
    return color if count else hex_of(GREY)


@lru_cache(maxsize=4)
def strata(left: int, top: int, width: int, height: int) -> Shades:
    """The grain of unknown rock: folded beds, which tell nothing of what lies in them."""
    y, x = np.ogrid[top : top + height, left : left + width]
    depth = y + 0.09 * x + 1.7 * np.sin(x / 8.5 + y / 7) + 0.7 * np.sin(x / 3.7 - y / 3 + 2)
    bed = np.floor(depth / 1.7).astype(np.int64)
    return np.asarray((_noise(bed, bed * 0) * 2.4).round() * 3 + PLAIN_GRAIN, np.int32)
