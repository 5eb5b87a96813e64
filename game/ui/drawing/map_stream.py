"""The map as escape sequences, for a terminal that Textual does not drive."""

from game.api.view import Scene
from game.ui.cells import repainted
from game.ui.drawing.map import MapDrawer, Marks
from game.ui.ink import Row
from game.ui.layout import Box
from game.ui.theme import Theme


class MapStream:
    """It draws at the top left, and each time only what has changed."""

    def __init__(self, width: int, height: int) -> None:
        self._box = Box(0, 0, width, height)
        self._drawer, self._theme = MapDrawer(), Theme("dark", "full", ascii_only=False)
        self._rows: list[Row] = [()] * height

    def __call__(self, scene: Scene) -> str:
        box, old = self._box, self._rows
        fits = scene.map.width <= box.width and scene.map.height <= box.height
        self._rows = self._drawer.draw(scene, box, Marks(), (0, 0) if fits else None)
        return "".join(
            repainted(old[y], row, 0, y, box.width, self._theme)
            for y, row in enumerate(self._rows)
            if row is not old[y]
        )
