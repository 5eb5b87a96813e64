"""Where the panels go, and what a mode hands over to be shown."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.grid import Pos
from game.ui.ink import Row

SMALLEST = (80, 24)
PANELS = ("map", "sidebar", "log", "page", "hints")
# The rows that the map keeps above a dialog, and those that it has before the log gets a second.
LEAST_MAP, ROOMY_MAP = 10, 15
LEAST_LOG = 3


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def holds(self, x: int, y: int) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


@dataclass
class Frame:
    width: int
    height: int
    # The rows that a dialog takes at the bottom. The map and the log make way for it.
    docked: int = 0
    # The cell of the map that has the focus.
    cursor: Pos | None = None
    panels: dict[str, tuple[Box, list[Row]]] = field(default_factory=dict)

    @property
    def page(self) -> Box:
        return Box(0, 0, self.width, self.height - 1)

    @property
    def hints(self) -> Box:
        return Box(0, self.height - 1, self.width, 1)

    @property
    def log(self) -> Box:
        lines = min(12, 4 + (self.height - SMALLEST[1]) // 4)
        bottom = self.height - 1 - self.docked
        # The log gives way first, so that a small dialog does not move the map.
        lines = max(lines - self.docked, min(LEAST_LOG, bottom - ROOMY_MAP), 1)
        return Box(0, bottom - lines, self.width, lines)

    @property
    def sidebar(self) -> Box:
        columns = min(40, 28 + (self.width - SMALLEST[0]) // 4)
        return Box(self.width - columns, 0, columns, self.log.y)

    @property
    def map(self) -> Box:
        return Box(0, 0, self.sidebar.x, self.log.y)

    def show(self, panel: str, rows: list[Row]) -> None:
        box: Box = getattr(self, panel)
        self.panels[panel] = (box, rows)
