"""What every layer is."""

from game.core.ecs import Entity
from game.core.grid import Pos
from game.packs.schemas.places import FeatureKind, Terrain
from game.world.floor import Floor
from game.world.terrain import Palette


class Layer:
    """By default it cares nothing for features."""

    def __init__(self, palette: Palette, floor: Floor) -> None:
        self.palette = palette
        self.floor = floor

    def tile_changed(self, at: Pos, old: Terrain, new: Terrain) -> None:
        raise NotImplementedError

    def feature_added(self, entity: Entity, at: Pos, kind: FeatureKind, is_hidden: bool) -> None:
        pass

    def feature_removed(self, entity: Entity) -> None:
        pass
