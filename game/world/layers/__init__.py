"""What is worked out from a floor's tiles and features, and kept until those change.

Layers are never saved. Each hears of every change, and goes stale only for those that concern it.
"""

from game.core.ecs import Entity
from game.core.grid import Pos
from game.packs.schemas.places import FeatureKind, Terrain
from game.world.floor import Floor
from game.world.layers.base import Layer
from game.world.layers.light import Light
from game.world.layers.noise import Noise
from game.world.layers.paths import Paths
from game.world.layers.secrets import Secrets
from game.world.layers.shots import Shots
from game.world.layers.sight import Sight
from game.world.terrain import Palette


class Layers:
    def __init__(self, palette: Palette, floor: Floor) -> None:
        self.sight = Sight(palette, floor)
        self.light = Light(palette, floor)
        self.noise = Noise(palette, floor)
        self.paths = Paths(palette, floor)
        self.shots = Shots(palette, floor)
        self.secrets = Secrets(palette, floor)
        self._all: list[Layer] = [
            self.sight,
            self.light,
            self.noise,
            self.paths,
            self.shots,
            self.secrets,
        ]

    def tile_changed(self, at: Pos, old: Terrain, new: Terrain) -> None:
        for layer in self._all:
            layer.tile_changed(at, old, new)

    def feature_added(self, entity: Entity, at: Pos, kind: FeatureKind, is_hidden: bool) -> None:
        for layer in self._all:
            layer.feature_added(entity, at, kind, is_hidden)

    def feature_removed(self, entity: Entity) -> None:
        for layer in self._all:
            layer.feature_removed(entity)
