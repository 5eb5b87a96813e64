"""Hidden doors and features, and how the floor looks while they stay hidden."""

import numpy as np
from numpy.typing import NDArray

from game.core.ecs import Entity
from game.core.fields import tiles_of
from game.core.grid import Pos
from game.packs.schemas.places import FeatureKind, Terrain
from game.world.floor import Floor
from game.world.layers.base import Layer
from game.world.terrain import Palette

# Where it is, and its entity if it is a feature and not a door.
Secret = tuple[Pos, Entity | None]


class Secrets(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        self._features: dict[Entity, Pos] = {}
        self._secrets: list[Secret] | None = None
        self._apparent: NDArray[np.uint8] | None = None

    def tile_changed(self, at: Pos, old: Terrain, new: Terrain) -> None:
        if old.hidden or new.hidden:
            self._secrets = self._apparent = None
        elif self._apparent is not None:
            # A copy, since those who hold the old one tell a change by its identity.
            self._apparent = self._apparent.copy()
            self._apparent[at[1], at[0]] = self.palette.index[new.id] + 1

    def feature_added(self, entity: Entity, at: Pos, kind: FeatureKind, is_hidden: bool) -> None:
        if is_hidden:
            self._features[entity] = at
            self._secrets = None

    def feature_removed(self, entity: Entity) -> None:
        if self._features.pop(entity, None):
            self._secrets = None

    def all(self) -> list[Secret]:
        if self._secrets is None:
            self._secrets = [
                (at, None) for at in tiles_of(self.palette.hidden.take(self.floor.tiles))
            ]
            self._secrets += [(at, entity) for entity, at in self._features.items()]
        return self._secrets

    def apparent(self) -> NDArray[np.uint8]:
        """The floor as `Floor.known` would hold it, were all of it in sight."""
        if self._apparent is None:
            tiles, wall = self.floor.tiles, self.palette.wall[self.floor.id]
            self._apparent = (np.where(self.palette.hidden.take(tiles), wall, tiles) + 1).astype(
                np.uint8
            )
        return self._apparent
