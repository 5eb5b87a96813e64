"""Lines of sight."""

import numpy as np

from game.core.fields import Mask, field_of_view
from game.core.grid import Pos
from game.packs.schemas.places import Terrain
from game.world.floor import Floor
from game.world.layers.base import Layer
from game.world.terrain import Palette


class Sight(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        self._transparent: Mask | None = None
        # The last field of view of each radius, with where it was taken from.
        self._views: dict[int, tuple[Pos, bytes]] = {}
        # What the hero sees, until the hero moves or changes.
        self.of_hero: bytes | None = None

    def tile_changed(self, old: Terrain, new: Terrain) -> None:
        if old.transparent != new.transparent:
            self._transparent = self.of_hero = None
            self._views.clear()

    def view_from(self, eye: Pos, radius: int) -> bytes:
        """One byte a tile, row by row."""
        kept = self._views.get(radius)
        if kept is None or kept[0] != eye:
            if self._transparent is None:
                self._transparent = self.palette.transparent[self.floor.tiles]
            seen = field_of_view(self._transparent, eye, radius)
            kept = self._views[radius] = (eye, seen.view(np.uint8).tobytes())
        return kept[1]
