"""How far a sound has to go. It passes through rock, which muffles it."""

import numpy as np

from game.core.fields import Distances, distances
from game.core.grid import Pos
from game.packs.schemas.places import Terrain
from game.world.floor import Floor, blank_layer
from game.world.layers.base import Layer
from game.world.terrain import Palette

# A solid tile counts as this many open ones.
MUFFLING = 2


class Noise(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        # Kept for the last source alone, since a fight makes one noise again and again.
        self._last: tuple[tuple[Pos, int], Distances] | None = None

    def tile_changed(self, at: Pos, old: Terrain, new: Terrain) -> None:
        if old.solid != new.solid:
            self._last = None

    def distance(self, source: Pos, listener: Pos, reach: int) -> int:
        """Anything over `reach` means only that it is out of earshot."""
        if self._last is None or self._last[0] != (source, reach):
            x, y = source
            near = np.s_[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1]
            costs = blank_layer()
            costs[near] = np.where(self.palette.solid[self.floor.tiles[near]], MUFFLING, 1)
            self._last = ((source, reach), distances(costs, [source]))
        return int(self._last[1].item(listener[1], listener[0]))
