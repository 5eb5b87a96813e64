"""How far a sound has to go. It passes through rock, which muffles it."""

import numpy as np

from game.core.fields import Costs, Distances, distances
from game.core.grid import Pos
from game.packs.schemas.places import Terrain
from game.world.floor import Floor
from game.world.layers.base import Layer
from game.world.terrain import Palette

# A solid tile counts as this many open ones.
MUFFLING = 2


class Noise(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        self._costs: Costs | None = None
        # Kept for the last source alone, since a fight makes one noise again and again.
        self._last: tuple[Pos, Distances] | None = None

    def tile_changed(self, old: Terrain, new: Terrain) -> None:
        if old.solid != new.solid:
            self._costs = self._last = None

    def distance(self, source: Pos, listener: Pos) -> int:
        if self._costs is None:
            solid = self.palette.solid[self.floor.tiles]
            self._costs = np.where(solid, MUFFLING, 1).astype(np.uint8)
        if self._last is None or self._last[0] != source:
            self._last = (source, distances(self._costs, [source]))
        return int(self._last[1].item(listener[1], listener[0]))
