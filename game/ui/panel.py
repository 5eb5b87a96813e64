"""A Textual widget that shows rows through the Line API, repainting only what changed."""

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from game.ui.ink import Row, fit, width_of
from game.ui.layout import Box
from game.ui.theme import Theme, in_ascii


class Panel(Widget):
    ALLOW_SELECT = False

    def __init__(self, name: str, theme: Theme) -> None:
        super().__init__(id=name)
        self._theme = theme
        self._box: Box | None = None
        self._rows: list[Row] = []
        self._strips: dict[int, tuple[object, Strip]] = {}

    def hide(self) -> None:
        if self._box:
            self._box = None
            self.display = False

    def show(self, box: Box, rows: list[Row], theme: Theme) -> None:
        old, self._rows = self._rows, (rows + [()] * box.height)[: box.height]
        if box != self._box or theme is not self._theme:
            self._box, self._theme = box, theme
            self.styles.offset = (box.x, box.y)
            self.styles.width, self.styles.height = box.width, box.height
            self.display = True
            self.refresh()
        elif changed := [
            _changed_part(a, b, y, box.width)
            for y, (a, b) in enumerate(zip(old, self._rows, strict=True))
            if a != b
        ]:
            self.refresh(*changed)

    def render_line(self, y: int) -> Strip:
        theme, width = self._theme, self.size.width
        row = fit(self._rows[y] if y < len(self._rows) else (), width)
        style = theme.style
        return Strip(
            [
                Segment(in_ascii(text) if theme.ascii_only else text, style(ink))
                for text, ink in row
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


def _changed_part(old: Row, new: Row, y: int, width: int) -> Region:
    """From the first span that differs to the last."""
    left = right = 0
    for before, after in zip(old, new, strict=False):
        if before != after:
            break
        left += cell_len(before[0])
    if width_of(old) == width_of(new) == width:
        for before, after in zip(reversed(old), reversed(new), strict=False):
            if before != after:
                break
            right += cell_len(before[0])
    return Region(left, y, max(1, width - left - right), 1)
