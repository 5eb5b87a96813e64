"""Lines of sight."""

from game.core.fields import Mask, field_of_view
from game.core.grid import Pos
from game.packs.schemas.places import Terrain
from game.world.floor import Floor
from game.world.layers.base import Layer
from game.world.terrain import Palette

MOST_VIEWS_KEPT = 1000


class Sight(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        self._transparent: Mask | None = None
        # By the eye and the radius. Fights and dead ends bring the hero back to the same tiles.
        self._views: dict[tuple[Pos, int], bytes] = {}
        # What the hero sees, until the hero moves or changes.
        self.of_hero: bytes | None = None

    def tile_changed(self, at: Pos, old: Terrain, new: Terrain) -> None:
        if old.transparent != new.transparent:
            if self._transparent is not None:
                self._transparent[at[1], at[0]] = new.transparent
            self.of_hero = None
            self._views.clear()

    def view_from(self, eye: Pos, radius: int) -> bytes:
        """One byte a tile, row by row."""
        view = self._views.get((eye, radius))
        if view is None:
            if self._transparent is None:
                self._transparent = self.palette.transparent.take(self.floor.tiles)
            if len(self._views) >= MOST_VIEWS_KEPT:
                self._views.clear()
            view = field_of_view(self._transparent, eye, radius).tobytes()
            self._views[eye, radius] = view
        return view
