"""The escape sequences that turn one row into another on a terminal."""

from game.ui.ink import Row, Span, fit
from game.ui.theme import Theme, in_ascii


class Cells(tuple[Span, ...]):
    """A row with one span for each cell, so that two can be compared without measuring them."""

    __slots__ = ()


def repainted(old: Row, new: Row, x: int, y: int, width: int, theme: Theme) -> str:
    """The row starts at column `x` of line `y`, counted from 0."""
    select, parts = theme.sequence, []
    if type(old) is type(new) is Cells and len(old) == len(new) == width:
        cursor, pen = -1, ""
        for column in [n for n, span in enumerate(new) if span is not old[n]]:
            glyph, ink = new[column]
            wanted = select(ink)
            if glyph == old[column][0] and wanted == select(old[column][1]):
                continue
            if column != cursor:
                parts.append(f"\x1b[{y + 1};{x + column + 1}H")
            parts.append(glyph if wanted == pen else wanted + glyph)
            cursor, pen = column + 1, wanted
    else:
        parts = [f"\x1b[{y + 1};{x + 1}H", *(select(ink) + text for text, ink in fit(new, width))]
    return in_ascii("".join(parts)) if theme.ascii_only else "".join(parts)
