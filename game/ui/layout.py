"""Where the panels go, and what a mode hands over to be shown."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.ui.ink import Row

SMALLEST = (80, 24)
PANELS = ("map", "sidebar", "log", "page", "hints", "dialog")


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
        return Box(0, self.height - 1 - lines, self.width, lines)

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

    def show_dialog(self, rows: list[Row], width: int, top: int | None = None) -> Box:
        y = max(0, (self.page.height - len(rows)) // 2) if top is None else top
        box = Box((self.width - width) // 2, y, width, min(len(rows), self.page.height - y))
        self.panels["dialog"] = (box, rows)
        return box
