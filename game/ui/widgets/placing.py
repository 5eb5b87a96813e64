"""Where a dialog goes, and how its rows are shared out."""

from typing import NamedTuple

from game.ui.ink import width_of
from game.ui.layout import LEAST_MAP, Box, Frame
from game.ui.parts import Dialog, Item

# Away from the map, a small dialog is this wide and leaves the banner above it.
NARROW, WIDEST, BANNER = 76, 130, 8
SIDE_BY_SIDE_FROM = 100
# The map gives up no more than this share of the screen to a list that can scroll.
MOST_DOCKED = 0.5
LEAST_LIST = 5


class Placement(NamedTuple):
    box: Box
    # The rows that it takes from the map and the log.
    docked: int = 0


def width_for(dialog: Dialog, frame: Frame, has_map: bool) -> int:
    if isinstance(dialog.place, Box):
        return dialog.place.width
    if has_map:
        return frame.width
    is_small = dialog.place == "under_map" and not (dialog.listing and dialog.listing.columns)
    return NARROW if is_small else min(frame.width, WIDEST)


def has_room_beside(dialog: Dialog, width: int, list_width: int) -> bool:
    """For the details, without making the list's own lines wrap."""
    listing = dialog.listing
    if listing is None or listing.columns or not dialog.detail_lines or width < SIDE_BY_SIDE_FROM:
        return False
    items = (each for each in listing.lines if isinstance(each, Item))
    return all(width_of(each.label) + width_of(each.note) + 4 <= list_width for each in items)


def place(dialog: Dialog, frame: Frame, has_map: bool, rows: int, least: int) -> Placement:
    """It would like `rows`, and cannot do with fewer than `least`."""
    page, width = frame.page.height, width_for(dialog, frame, has_map)
    left = (frame.width - width) // 2
    if isinstance(dialog.place, Box):
        return Placement(dialog.place)
    if dialog.place == "caption":
        # Its title goes on the row above the log.
        return Placement(frame.log._replace(y=frame.log.y - 1, height=frame.log.height + 1))
    spare = page - (LEAST_MAP + 1 if has_map else BANNER)
    needed = least if dialog.place == "under_map" and has_map else rows
    if dialog.place == "page" or needed > spare:
        return Placement(Box(left, 0, width, page), page if has_map or left == 0 else 0)
    if not has_map:
        return Placement(Box(left, BANNER + (spare - rows) // 4, width, rows))
    height = min(rows, spare, max(needed, round(frame.height * MOST_DOCKED)))
    return Placement(Box(0, page - height, width, height), height)
