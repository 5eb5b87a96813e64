"""How a tile is lit, packed into `Ink.light` so that a whole map of them is one array."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# Light comes in few steps, so that a step of the hero changes few cells and inks can be reused.
STEPS, STEPS_TO_FULL = 16, 10
# Grain runs from 1 to 15, and 0 means that the ink is not a tile's.
PLAIN_GRAIN, GRAIN_RANGE = 8, 7
_GRAIN_SHIFT, _LIGHT_SHIFTS = 2, (6, 10, 14)
_LIGHT_PLACES = np.array([1 << shift for shift in _LIGHT_SHIFTS], np.int32)
# Set on ground that the hero can reach this turn, which keeps its own colours under a wash.
IN_REACH = 1 << 18

Rgb = tuple[float, float, float]
Shades = NDArray[np.int32]


class Shade(NamedTuple):
    # REMEMBERED, SEEN or LIT.
    sight: int
    # From −1, darker, to 1, lighter. None off the map.
    grain: float | None
    # 1 is full light, and lamps that meet may pass it.
    light: Rgb


def packed(sight: Shades | int, grain: Shades | int, light: Shades | None = None) -> Shades:
    """`light` is in steps, with red, green and blue on its last axis."""
    shades = np.asarray(grain << _GRAIN_SHIFT | sight, np.int32)
    return shades if light is None else shades | np.minimum(light, STEPS - 1) @ _LIGHT_PLACES


def unpacked(shade: int) -> Shade:
    grain = shade >> _GRAIN_SHIFT & 15
    red, green, blue = ((shade >> shift & 15) / STEPS_TO_FULL for shift in _LIGHT_SHIFTS)
    return Shade(
        shade & 3, (grain - PLAIN_GRAIN) / GRAIN_RANGE if grain else None, (red, green, blue)
    )


def rgb_of(color: str) -> Rgb:
    red, green, blue = bytes.fromhex(color[1:])
    return red / 255, green / 255, blue / 255


def hex_of(rgb: Rgb) -> str:
    return "#" + bytes(round(255 * part) for part in rgb).hex()


def blend(base: Rgb, toward: Rgb, share: float) -> Rgb:
    return (
        base[0] + (toward[0] - base[0]) * share,
        base[1] + (toward[1] - base[1]) * share,
        base[2] + (toward[2] - base[2]) * share,
    )
