"""The figures of a sheet, packed into a small space."""

from collections.abc import Sequence

from game.api.details import Line, Section
from game.ui.ink import BOLD, DIM, Row, plain, rule, side_by_side, spread, width_of


def _figure(line: Line, width: int) -> list[Row]:
    """A long value goes below its label, so that no name is cut to nothing."""
    label, value = plain(line.label, DIM), plain(line.value, BOLD)
    if width_of((*label, *value)) >= width:
        label = plain(line.label.partition(" (")[0], DIM)
    if width_of(value) > width // 2 and width_of((*label, *value)) >= width:
        return [label, spread((), value, width) if width_of(value) < width - 1 else value]
    return [spread(label, value, width)]


def numbers_only(sections: Sequence[Section], width: int, height: int) -> list[Row]:
    """Labels and values alone, in two columns if one would be too long."""
    column = (width - 2) // 2
    filled = [section for section in sections if any(line.value for line in section.lines)]

    def rows_at(size: int) -> list[Row]:
        return [
            row
            for section in filled
            for row in (
                rule(section.title, size),
                *(row for line in section.lines for row in _figure(line, size)),
            )
        ]

    if len(single := rows_at(min(width, 40))) <= height:
        return single
    rows = rows_at(column)
    split = max(
        (n for n, row in enumerate(rows[: height + 1]) if row[0][0] == "─ "), default=height
    )
    split = split if split > height // 2 else height
    return side_by_side(rows[:split], rows[split : split + height], column, plain("  "))
