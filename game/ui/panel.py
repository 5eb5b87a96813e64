"""A Textual widget that shows rows through the Line API, repainting only what changed."""

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from game.ui.cells import repainted
from game.ui.ink import Row, fit, runs
from game.ui.layout import Box
from game.ui.textual_internals import write_to_screen
from game.ui.theme import Theme, in_ascii

RESET = "\x1b[0m"


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__(id=name)
        self._theme = theme
        self._box: Box | None = None
        self._is_laid_out = False
        self._rows: list[Row] = []
        self._strips: dict[int, tuple[object, Strip]] = {}

    def hide(self) -> None:
        if self._box:
            self._box = None
            self.display = False

    def show(self, box: Box, rows: list[Row], theme: Theme) -> None:
        old, self._rows = self._rows, (rows + [()] * box.height)[: box.height]
        if box != self._box or theme is not self._theme:
            self._box, self._theme, self._is_laid_out = box, theme, False
            self.styles.offset = (box.x, box.y)
            self.styles.width, self.styles.height = box.width, box.height
            self.display = True
            self.refresh()
        elif changed := [
            y for y, (a, b) in enumerate(zip(old, self._rows, strict=True)) if a is not b and a != b
        ]:
            self._repaint(box, old, changed)

    def _repaint(self, box: Box, old: list[Row], changed: list[int]) -> None:
        """A lit step changes hundreds of cells, which the compositor would take too long over."""
        if self._is_in_plain_view(box):
            rows = (
                repainted(old[y], self._rows[y], box.x, box.y + y, box.width, self._theme)
                for y in changed
            )
            if write_to_screen(self.app, "".join(rows) + RESET):
                return
        self.refresh(*(Region(0, y, box.width, 1) for y in changed))

    def _is_in_plain_view(self, box: Box) -> bool:
        """It has been laid out where it belongs, and nothing lies over it."""
        region = Region(*box)
        self._is_laid_out = self._is_laid_out or self.region == region
        if not self._is_laid_out:
            return False
        for other in self.screen.children:
            if isinstance(other, Panel):
                if other is not self and other._box and region.overlaps(Region(*other._box)):
                    return False
            elif other.display and other.region.overlaps(region):
                return False
        return True

    def render_line(self, y: int) -> Strip:
        theme, width = self._theme, self.size.width
        row = fit(self._rows[y] if y < len(self._rows) else (), width)
        return Strip(
            [
                Segment(in_ascii(text) if theme.ascii_only else text, theme.style(ink))
                for text, ink in runs(row)
            ],
            width,
        )

    def render_lines(self, crop: Region) -> list[Strip]:
        """A panel has no border, padding or tint, so Textual's style pass has nothing to add."""
        return [self._strip(y).crop(crop.x, crop.right) for y in crop.line_range]

    def _strip(self, y: int) -> Strip:
        key = (self._rows[y] if y < len(self._rows) else (), self._theme, self.size.width)
        cached = self._strips.get(y)
        if cached is None or cached[0] != key:
            cached = self._strips[y] = (key, self.render_line(y))
        return cached[1]
