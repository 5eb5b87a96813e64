"""Bright light, from glowing terrain and from features."""

import numpy as np

from game.core.ecs import Entity
from game.core.fields import Mask, field_of_view, tiles_of
from game.core.grid import Pos, distance
from game.packs.schemas.places import FeatureKind, Terrain
from game.world.floor import Floor
from game.world.layers.base import Layer
from game.world.terrain import Palette

# Where a light is, and its radius.
Lamp = tuple[Pos, int]


class Light(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        self._features: dict[Entity, Lamp] = {}
        self._lit: Mask | None = None
        # What each lamp lights, with the ground around it that this depended on.
        self._pools: dict[Lamp, tuple[bytes, Mask]] = {}

    def tile_changed(self, at: Pos, old: Terrain, new: Terrain) -> None:
        if old.light != new.light or (old.transparent != new.transparent and self._reaches(at)):
            self._lit = None

    def _reaches(self, at: Pos) -> bool:
        return any(distance(at, place) <= radius for place, radius in self._pools)

    def feature_added(self, entity: Entity, at: Pos, kind: FeatureKind, is_hidden: bool) -> None:
        if kind.light and not is_hidden:
            self._features[entity] = (at, kind.light)
            self._lit = None

    def feature_removed(self, entity: Entity) -> None:
        if self._features.pop(entity, None):
            self._lit = None

    def lit(self) -> Mask:
        if self._lit is None:
            glow = self.palette.light.take(self.floor.tiles)
            lamps = [((x, y), glow.item(y, x)) for x, y in tiles_of(glow > 0)]
            transparent = self.palette.transparent.take(self.floor.tiles)
            self._pools = {
                lamp: self._pool(lamp, transparent) for lamp in (*lamps, *self._features.values())
            }
            self._lit = np.zeros(glow.shape, dtype=np.bool_)
            for _, pool in self._pools.values():
                self._lit |= pool
        return self._lit

    def _pool(self, lamp: Lamp, transparent: Mask) -> tuple[bytes, Mask]:
        (x, y), radius = lamp
        around = transparent[
            max(0, y - radius) : y + radius + 1, max(0, x - radius) : x + radius + 1
        ]
        ground, kept = around.tobytes(), self._pools.get(lamp)
        if kept and kept[0] == ground:
            return kept
        return ground, field_of_view(transparent, (x, y), radius)
