"""Which part of the map is shown. The camera moves in jumps, so that most steps redraw little."""

from collections.abc import Sequence

# A jump leaves this many steps in hand before the next.
SLACK = 4


def followed(
    corner: int, size: int, focus: int, margin: int, others: Sequence[int], known: tuple[int, int]
) -> int:
    """Along one axis: where the panel starts on the map, which it may overhang.

    `others` are kept in view, nearest first, before any margin. `known` is the first and last line
    of known ground.
    """
    first = last = focus
    for other in others:
        if max(last, other) - min(first, other) < size:
            first, last = min(first, other), max(last, other)
    low, high = _widened(first, last, focus, margin, size)
    if corner <= low and high < corner + size:
        return corner
    start, end = known
    if end - start < size:
        best, slack = (start + end + 1 - size) // 2, SLACK // 2
    else:
        best, slack = max(start, min(end + 1 - size, focus - size // 2)), SLACK
    low, high = _widened(first, last, focus, margin + slack, size)
    return max(high + 1 - size, min(low, best))


def _widened(first: int, last: int, focus: int, margin: int, size: int) -> tuple[int, int]:
    """With as much of the margin around the focus as there is room for."""
    while max(last, focus + margin) - min(first, focus - margin) >= size and margin > 0:
        margin -= 1
    return min(first, focus - margin), max(last, focus + margin)
