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
        glow = palette.light.take(floor.tiles)
        # The radius of each tile that glows.
        self._glowing: dict[Pos, int] = {(x, y): glow.item(y, x) for x, y in tiles_of(glow > 0)}
        self._lit: Mask | None = None
        # What each lamp lights.
        self._pools: dict[Lamp, Mask] = {}

    def tile_changed(self, at: Pos, old: Terrain, new: Terrain) -> None:
        if old.light != new.light:
            self._glowing.pop(at, None)
            if new.light:
                self._glowing[at] = new.light
            self._lit = None
        if old.transparent != new.transparent:
            for lamp in [lamp for lamp in self._pools if distance(at, lamp[0]) <= lamp[1]]:
                del self._pools[lamp]
                self._lit = None

    def feature_added(self, entity: Entity, at: Pos, kind: FeatureKind, is_hidden: bool) -> None:
        if kind.light and not is_hidden:
            self._features[entity] = (at, kind.light)
            self._lit = None

    def feature_removed(self, entity: Entity) -> None:
        if self._features.pop(entity, None):
            self._lit = None

    def lit(self) -> Mask:
        if self._lit is None:
            transparent = self.palette.transparent.take(self.floor.tiles)
            kept, self._pools = self._pools, {}
            self._lit = np.zeros(transparent.shape, dtype=np.bool_)
            for lamp in (*self._glowing.items(), *self._features.values()):
                self._pools[lamp] = (
                    kept[lamp] if lamp in kept else field_of_view(transparent, *lamp)
                )
                self._lit |= self._pools[lamp]
        return self._lit
