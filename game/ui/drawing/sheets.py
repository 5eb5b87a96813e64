"""The figures of a sheet, packed into a small space."""

from collections.abc import Sequence

from game.api.details import Section
from game.ui.ink import BOLD, DIM, Row, plain, rule, side_by_side, spread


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
                *(
                    spread(plain(line.label, DIM), plain(line.value, BOLD), size)
                    for line in section.lines
                ),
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
