"""Sections of labelled lines, in one column or two."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

from game.api.details import Section
from game.ui.ink import BOLD, DIM, TEXT, Row, paragraph, plain, rule, side_by_side, spread, wrap

WIDEST_LABEL = 22
TWO_COLUMNS_FROM = 116


def section_rows(section: Section, width: int, heading: bool = True) -> list[Row]:
    rows = [rule(section.title, width)] if heading else []
    label_width = min(
        WIDEST_LABEL, width // 3, max((cell_len(line.label) for line in section.lines), default=0)
    )
    value_width = max((cell_len(line.value) for line in section.lines), default=0)
    for line in section.lines:
        if not line.label:
            rows += paragraph(line.note, width, DIM)
            continue
        label = set_cell_size(line.label, max(label_width, cell_len(line.label)))
        value = f"  {line.value:>{value_width}}" if line.value else ""
        row = ((label, TEXT), (value, BOLD), (f"  {line.note}" if line.note else "", DIM))
        rows += wrap(row, width, min(label_width + 2 + len(value), width // 2))
    return rows


def sheet_rows(sections: Sequence[Section], width: int, spaced: bool = True) -> list[Row]:
    if width >= TWO_COLUMNS_FROM and len(sections) > 3:
        half = (width - 3) // 2
        sizes = [len(section_rows(section, half)) + 1 for section in sections]
        split = min(range(1, len(sections)), key=lambda n: abs(2 * sum(sizes[:n]) - sum(sizes)))
        return side_by_side(
            sheet_rows(sections[:split], half),
            sheet_rows(sections[split:], half),
            half,
            plain("   "),
        )
    rows: list[Row] = []
    for section in sections:
        if spaced and rows:
            rows.append(())
        rows += section_rows(section, width)
    return rows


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
