"""Charts, as Rich text and in words. Their styles are the names of the theme's roles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import StringIO
from itertools import groupby, pairwise

from rich.cells import cell_len
from rich.console import Console
from rich.progress_bar import ProgressBar
from rich.text import Text

from game.ui.ink import Ink, Row

Point = tuple[float, float]
Wording = Callable[[float], str]

# A braille cell is two dots wide and four high.
DOTS_ACROSS, DOTS_DOWN = 2, 4
# Many fonts lack braille, so its dots are shown as the quarters of a block that they lie in.
_QUARTERS, _DOTS_OF_QUARTERS = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█", (0x03, 0x18, 0x44, 0xA0)
_AS_BLOCKS = {
    0x2800 + dots: _QUARTERS[sum(1 << n for n, own in enumerate(_DOTS_OF_QUARTERS) if dots & own)]
    for dots in range(256)
}
HALF_CELL = "╸"
MOST_POINTS_IN_WORDS = 12


def _whole(value: float) -> str:
    return f"{value:,.0f}"


def _ordinal(value: float) -> str:
    """The number of a turn or a run has no commas anywhere else."""
    return f"{value:.0f}"


@dataclass(frozen=True)
class LineChart:
    # In order of x.
    points: Sequence[Point]
    # The values at the foot and at the head of the chart. The foot may be the greater.
    foot: float
    head: float
    # What x counts, such as "turn".
    x_name: str
    y_words: Wording = _whole
    # Points that are drawn as a mark, in a role of the theme.
    marks: Sequence[tuple[Point, str]] = ()
    # The x that an arrow points at.
    cursor: float | None = None

    def draw(self, width: int, height: int) -> Text:
        """Exactly `height` lines, of which two are the axis and its labels."""
        if not self.points:
            return Text()
        lines = max(2, height - 2)
        labels = {0: self.y_words(self.head), lines - 1: self.y_words(self.foot)}
        middle = (self.foot + self.head) / 2
        # A half is worth a label on a scale of shares, and not on one of floors.
        if lines % 2 and (middle.is_integer() or {self.foot, self.head} == {0, 1}):
            labels[lines // 2] = self.y_words(middle)
        margin = max(map(cell_len, labels.values())) + 1
        columns = max(2, width - margin - 1)
        cells = self._cells(columns, lines)
        text = Text(no_wrap=True)
        for line, row in enumerate(cells):
            text.append(f"{labels.get(line, ''):>{margin - 1}} ", "dim")
            text.append("┤" if line in labels else "│", "faint")
            for role, run in groupby(row, key=lambda cell: cell[1]):
                text.append("".join(glyph for glyph, _ in run), role)
            text.append("\n")
        text.append(" " * margin + "╰", "faint")
        if self.cursor is None:
            text.append("─" * columns, "faint")
        else:
            column = self._dot((self.cursor, self.foot), columns, lines)[0] // DOTS_ACROSS
            text.append("─" * column, "faint").append("↑", "accent")
            text.append("─" * (columns - column - 1), "faint")
        first, last = self.points[0][0], self.points[-1][0]
        left, right = f"{self.x_name} {_ordinal(first)}", _ordinal(last) if last > first else ""
        ends = left + right.rjust(max(columns - len(left), len(right) + 1))
        return text.append("\n" + " " * (margin + 1) + ends.rstrip(), "dim")

    def words(self) -> list[str]:
        """A line for each stretch at one value. Of many, those after the greatest changes."""
        stretches = [list(run) for _, run in groupby(self.points, lambda at: self.y_words(at[1]))]
        changes = [abs(b[0][1] - a[-1][1]) for a, b in pairwise(stretches)]
        inner = sorted(range(1, len(stretches) - 1), key=lambda index: -changes[index - 1])
        left_out = set(inner[MOST_POINTS_IN_WORDS - 2 :])
        lines = []
        for index, stretch in enumerate(stretches):
            if index not in left_out:
                span = " to ".join(dict.fromkeys(_ordinal(stretch[end][0]) for end in (0, -1)))
                lines.append(f"{self.x_name.capitalize()} {span}: {self.y_words(stretch[0][1])}.")
        if left_out:
            lines.append(f"Smaller changes left out: {len(left_out)}.")
        return lines

    def _dot(self, point: Point, columns: int, lines: int) -> tuple[int, int]:
        def along(value: float, start: float, end: float, dots: int) -> int:
            share = (value - start) / (end - start) if end != start else 0
            return round(min(1, max(0, share)) * (dots - 1))

        return (
            along(point[0], self.points[0][0], self.points[-1][0], columns * DOTS_ACROSS),
            along(point[1], self.foot, self.head, lines * DOTS_DOWN),
        )

    def _cells(self, columns: int, lines: int) -> list[list[tuple[str, str]]]:
        from plotille import Canvas

        canvas = Canvas(columns, lines, xmax=columns * DOTS_ACROSS, ymax=lines * DOTS_DOWN)
        dots = [self._dot(point, columns, lines) for point in self.points]
        for start, end in pairwise([dots[0], *dots]):
            canvas.line(*start, *end)
        drawn = canvas.plot("\n").translate(_AS_BLOCKS).split("\n")
        cells = [[(glyph, "accent") for glyph in row] for row in drawn]
        for point, role in self.marks:
            x, y = self._dot(point, columns, lines)
            cells[lines - 1 - y // DOTS_DOWN][x // DOTS_ACROSS] = ("◆", role)
        return cells


@dataclass(frozen=True)
class BarChart:
    # A label, a value, and the value in words.
    bars: Sequence[tuple[str, float, str]]
    # The value of a full bar; by default the greatest.
    full: float | None = None
    role: str = "accent"

    def draw(self, width: int) -> Text:
        """A line for each bar."""
        if not self.bars:
            return Text()
        label_width = min(width // 3, max(cell_len(label) for label, _, _ in self.bars))
        note_width = max(cell_len(note) for _, _, note in self.bars)
        room = max(1, width - label_width - note_width - 2)
        full = self.full or max(value for _, value, _ in self.bars) or 1
        console, lines = (
            Console(file=StringIO(), width=room, color_system=None, legacy_windows=False),
            [],
        )
        for label, value, note in self.bars:
            line = Text(label)
            line.truncate(label_width, overflow="ellipsis", pad=True)
            # Anything above nothing shows as at least a cell.
            bar = ProgressBar(full, max(value, full / room) if value else 0)
            drawn = "".join(part.text for part in console.render(bar)).replace(HALF_CELL, "━")
            line.append(" " + drawn, self.role).append("·" * (room - len(drawn)), "faint")
            lines.append(line.append(f" {note}", "dim"))
        return Text("\n", no_wrap=True).join(lines)

    def words(self) -> list[str]:
        return [f"{label}: {note}." for label, _, note in self.bars]


def rows_of(chart: Text) -> list[Row]:
    """A drawn chart as the rows that modes show."""
    rows = []
    for line in chart.split() if chart else ():
        roles = ["text"] * len(line)
        for start, end, role in line.spans:
            roles[start:end] = [str(role)] * (end - start)
        runs = groupby(zip(line.plain, roles, strict=True), key=lambda cell: cell[1])
        rows.append(tuple(("".join(glyph for glyph, _ in run), Ink(role)) for role, run in runs))
    return rows
