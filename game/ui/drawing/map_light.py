"""Coloured light, for looks alone. It is worked out from what the hero knows, and no rule reads it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.api.view import Glow, MapView, ThingView
from game.core.fields import Mask, field_of_view, tiles_of
from game.core.grid import Pos
from game.ui.ink import LIT
from game.ui.shade import STEPS_TO_FULL, Shades, rgb_of

# Light is summed in whole numbers, this many to a step, so that a lamp can be taken away exactly.
FINE = 16
FULL = FINE * STEPS_TO_FULL
# A lamp's glow fades out this far past the ground that it lights by the rules.
SPILL = 2
# A floor that is all fire, or a stranger's recording, costs no more than this.
MOST_LAMPS, WIDEST = 400, 12
LAMP_POWER, SHEEN_POWER = 1.15, 0.3
# Ground that the rules call lit is never dark, though the hero has not seen its lamp.
_UNKNOWN_LAMP = np.array([0.3 * FULL, 0.24 * FULL, 0.16 * FULL], np.int32)
_ALL_PARTS = np.ones(3, np.int32)


class Source(NamedTuple):
    at: Pos
    color: str
    # The last ring of tiles that it reaches.
    reach: int
    power: float


def source_of(at: Pos, glow: Glow) -> Source:
    if not glow.radius:
        return Source(at, glow.color, SPILL, SHEEN_POWER)
    # Small lights come in beds, as coals do, and would add up to a glare.
    return Source(
        at, glow.color, min(glow.radius, WIDEST) + SPILL, min(LAMP_POWER, 0.3 * glow.radius)
    )


@lru_cache(maxsize=256)
def _halo(color: str, reach: int, power: float) -> Shades:
    dy, dx = np.ogrid[-reach : reach + 1, -reach : reach + 1]
    falloff = np.clip(1 - np.hypot(dx, dy) / (reach + 1), 0, 1) ** 1.25
    tint = np.array(rgb_of(color)) + 1e-3
    return np.asarray(falloff[..., None] * tint / tint.max() * power * FULL, np.int32)


def _placed(source: Source, shape: tuple[int, ...]) -> tuple[tuple[slice, slice], Shades]:
    """The part of the map that it may reach, and its light there."""
    (x, y), reach = source.at, source.reach
    top, left = max(0, y - reach), max(0, x - reach)
    bottom, right = min(shape[0], y + reach + 1), min(shape[1], x + reach + 1)
    halo = _halo(source.color, reach, source.power)
    cut = halo[top - y + reach : bottom - y + reach, left - x + reach : right - x + reach]
    return (slice(top, bottom), slice(left, right)), cut


class _Pool(NamedTuple):
    window: tuple[slice, slice]
    # Which tiles of the window let light through when it was cast.
    ground: bytes
    light: Shades


class Lighting:
    """The light of one map's lamps. Each is cast again only when the ground around it changes."""

    def __init__(self, ground: MapView) -> None:
        self._shape = (ground.height, ground.width)
        self._glows = [None, *(look.glow for look in ground.legend)]
        self._shines = np.array([glow is not None for glow in self._glows])
        self._clear = np.array([False, *(not look.blocks_sight for look in ground.legend)])
        self._lamps = np.zeros((*self._shape, 3), np.int32)
        self._pools: dict[Source, _Pool] = {}

    def remembered(self) -> Shades:
        """The dim memory of the lamps, in steps of red, green and blue for each tile."""
        return self._lamps // (2 * FINE)

    def at(self, places: NDArray[np.intp], sight: Shades, moving: Iterable[Source]) -> Shades:
        """The light on tiles in sight, which are numbered row by row."""
        light = self._lamps.reshape(-1, 3).take(places, axis=0)
        light[(sight == LIT) & (light @ _ALL_PARTS == 0)] = _UNKNOWN_LAMP
        halos = np.zeros_like(self._lamps)
        for source in moving:
            window, halo = _placed(source, self._shape)
            halos[window] += halo
        light += halos.reshape(-1, 3).take(places, axis=0)
        return (light + FINE // 2) // FINE

    def cast(self, known: NDArray[np.uint8], things: Iterable[ThingView]) -> None:
        clear = self._clear.take(known)
        sources = {source_of(thing.at, thing.glow) for thing in things if thing.glow}
        for x, y in tiles_of(self._shines.take(known)):
            if glow := self._glows[known.item(y, x)]:
                sources.add(source_of((x, y), glow))
        if len(sources) > MOST_LAMPS:
            sources = set(sorted(sources)[:: 1 + len(sources) // MOST_LAMPS])
        for source, pool in list(self._pools.items()):
            if source not in sources or pool.ground != clear[pool.window].tobytes():
                self._lamps[pool.window] -= self._pools.pop(source).light
        for source in sources - self._pools.keys():
            pool = self._pools[source] = self._pool(source, clear)
            self._lamps[pool.window] += pool.light

    def _pool(self, source: Source, clear: Mask) -> _Pool:
        window, halo = _placed(source, self._shape)
        reached = field_of_view(clear, source.at, source.reach)[window]
        return _Pool(window, clear[window].tobytes(), halo * reached[..., None])
