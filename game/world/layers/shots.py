"""What a burst can reach."""

from game.core.fields import within
from game.core.grid import Pos, line, square
from game.packs.schemas.places import Terrain
from game.world.floor import Floor, inside
from game.world.layers.base import Layer
from game.world.terrain import Palette

MOST_BURSTS_KEPT = 500


class Shots(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        self._bursts: dict[tuple[Pos, int], list[Pos]] = {}

    def tile_changed(self, old: Terrain, new: Terrain) -> None:
        if old.solid != new.solid:
            self._bursts.clear()

    def _is_open(self, at: Pos) -> bool:
        return inside(at) and not self.palette.solid.item(self.floor.tiles.item(at[1], at[0]))

    def burst(self, centre: Pos, radius: int) -> list[Pos]:
        """The tiles that something spreading from here can reach, the walls it meets included."""
        if (centre, radius) not in self._bursts:
            if len(self._bursts) >= MOST_BURSTS_KEPT:
                self._bursts.clear()
            near = [
                at for at in square(centre, radius) if inside(at) and within(centre, at, radius)
            ]
            is_open = set(filter(self._is_open, near)).__contains__
            self._bursts[centre, radius] = [
                at for at in near if all(map(is_open, line(centre, at, is_open)[:-1]))
            ]
        return list(self._bursts[centre, radius])
