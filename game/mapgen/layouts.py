"""The shapes a floor can take. Each digs separate spaces; the canvas joins them."""

from collections.abc import Callable

import numpy as np
import tcod.bsp
import tcod.random

from game.mapgen.canvas import Canvas, Rect, neighbour_count
from game.world.floor import HEIGHT, WIDTH


def _cells(
    canvas: Canvas, depth: int, width: int, height: int, area: Rect | None = None
) -> list[Rect]:
    area = area or canvas.plot._replace(width=canvas.plot.width - 1, height=canvas.plot.height - 1)
    tree = tcod.bsp.BSP(area.x, area.y, area.width, area.height)
    seed = tcod.random.Random(tcod.random.MERSENNE_TWISTER, canvas.stream.below(2**31))
    tree.split_recursive(depth, width, height, 2.2, 1.0, seed)
    leaves = (node for node in tree.pre_order() if not node.children)
    return [Rect(leaf.x + 1, leaf.y + 1, leaf.width - 1, leaf.height - 1) for leaf in leaves]


def _shrunk(canvas: Canvas, cell: Rect, least: tuple[int, int], most: tuple[int, int]) -> Rect:
    between = canvas.stream.between
    width = between(min(least[0], cell.width), min(most[0], cell.width))
    height = between(min(least[1], cell.height), min(most[1], cell.height))
    x, y = between(0, cell.width - width), between(0, cell.height - height)
    return Rect(cell.x + x, cell.y + y, width, height)


def _add_room(canvas: Canvas, room: Rect) -> bool:
    if canvas.reserved[room.area].mean() > 0.5:
        return False
    canvas.open[room.area] = True
    canvas.rooms.append(room)
    return True


def rooms(canvas: Canvas) -> None:
    """Small rooms with corridors between them."""
    for cell in _cells(canvas, 5, 10, 7):
        _add_room(canvas, _shrunk(canvas, cell, (6, 4), (12, 7)))


def halls(canvas: Canvas) -> None:
    """Great pillared rooms, wall to wall."""
    for cell in _cells(canvas, 4, 14, 9):
        room = _shrunk(canvas, cell, (cell.width - 4, cell.height - 3), (cell.width, cell.height))
        if _add_room(canvas, room) and canvas.stream.percent(70):
            gap = canvas.stream.between(2, 3)
            canvas.open[room.area][2:-2:gap, 2 : -2 : gap + 1] = False


def caves(canvas: Canvas) -> None:
    """Noise smoothed into caverns."""
    rock = (canvas.noise() < 44) | canvas.reserved
    for _ in range(4):
        rock = (neighbour_count(rock) + rock >= 5) | canvas.reserved
    canvas.open = ~rock


def warren(canvas: Canvas) -> None:
    """Round dens with burrows wandering out of them."""
    rows, columns = np.ogrid[:HEIGHT, :WIDTH]
    stream = canvas.stream
    for cell in _cells(canvas, 5, 11, 8):
        den = _shrunk(canvas, cell, (6, 4), (11, 7))
        x, y = den.x + den.width // 2, den.y + den.height // 2
        spread = (2 * (columns - x) * den.height) ** 2 + (2 * (rows - y) * den.width) ** 2
        canvas.open |= spread <= (den.width * den.height) ** 2
        for _ in range(30):
            dx, dy = stream.pick(((1, 0), (-1, 0), (1, 0), (-1, 0), (0, 1), (0, -1)))
            x, y = max(1, min(WIDTH - 2, x + dx)), max(1, min(HEIGHT - 2, y + dy))
            canvas.open[y, x] = True


def streets(canvas: Canvas) -> None:
    """A lane round every block. Most blocks are workshops with a front and a back door."""
    stream = canvas.stream
    town = canvas.plot.grown(-1)
    canvas.open[town.area] = True
    plots = Rect(town.x + 1, town.y + 1, town.width - 2, town.height - 2)
    for cell in _cells(canvas, 5, 12, 9, plots):
        block = Rect(cell.x, cell.y, cell.width - 1, cell.height - 1)
        canvas.open[block.area] = False
        if canvas.reserved[block.area].any() or not stream.percent(75):
            continue
        room = _shrunk(canvas, block.grown(-1), (6, 4), (11, 6))
        _add_room(canvas, room)
        x, y = room.x + stream.below(room.width), room.y + stream.below(room.height)
        canvas.open[y, block.x : room.x] = True
        canvas.open[room.y : block.y + block.height, x] = True


def rings(canvas: Canvas) -> None:
    """Galleries one inside another, around a central chamber."""
    stream = canvas.stream
    gallery = canvas.plot.grown(-1)
    while gallery.height >= 12:
        canvas.open[gallery.area] = True
        inner = gallery.grown(-stream.between(2, 3))
        canvas.open[inner.area] = False
        gallery = Rect(inner.x + 6, inner.y + 3, inner.width - 12, inner.height - 6)
        # Two spokes on opposite sides, so that no gallery has only one way in.
        west, east = (gallery.y + stream.below(gallery.height) for _ in range(2))
        canvas.open[west, inner.x : gallery.x] = True
        canvas.open[east, gallery.x + gallery.width : inner.x + inner.width] = True
    canvas.open[gallery.area] = True
    canvas.open[gallery.area][2:-2:3, 3:-3:4] = False
    for cell in stream.shuffled(_cells(canvas, 5, 12, 8))[:4]:
        _add_room(canvas, _shrunk(canvas, cell, (5, 4), (8, 6)))


def grove(canvas: Canvas) -> None:
    """One ragged cavern, with trunks standing all over it but for a few glades."""
    rock = (canvas.noise() < 33) | canvas.plot.outside()
    for _ in range(3):
        rock = (neighbour_count(rock) + rock >= 5) | canvas.plot.outside()
    trunks = (canvas.noise() < 13) & ~rock
    for cell in canvas.stream.shuffled(_cells(canvas, 4, 10, 7))[:3]:
        trunks[_shrunk(canvas, cell, (5, 4), (7, 5)).area] = False
    canvas.open, canvas.obstacles = ~rock & ~trunks, trunks


def stalls(canvas: Canvas) -> None:
    """Worked-out squares that open into one another, each with its roof on staggered rows of props."""
    rows, columns = np.ogrid[:HEIGHT, :WIDTH]
    standing = (rows % 2 == 0) & ((columns + rows) % 4 == 0) & (canvas.noise() < 70)
    for cell in _cells(canvas, 4, 11, 7):
        room = _shrunk(canvas, cell, (cell.width - 1, cell.height - 1), (cell.width, cell.height))
        canvas.open[room.area] = True
        canvas.obstacles[room.grown(-1).area] = standing[room.grown(-1).area]
        x, y = room.x + canvas.stream.below(room.width), room.y + canvas.stream.below(room.height)
        canvas.open[y : y + 2, cell.x - 1 : room.x] = True
        canvas.open[cell.y - 1 : room.y, x : x + 2] = True
    canvas.open &= ~canvas.obstacles


def ledges(canvas: Canvas) -> None:
    """Platforms in one great drop. The tunnels that join them are its bridges."""
    canvas.obstacles = ~canvas.reserved
    for cell in _cells(canvas, 5, 9, 6):
        platform = _shrunk(canvas, cell, (6, 4), (10, 6))
        canvas.open[platform.area] = True
        # Rock that was left standing gives a lee.
        x, y = platform.x + platform.width // 2, platform.y + platform.height // 2
        if canvas.stream.percent(50):
            canvas.open[y, x] = canvas.obstacles[y, x] = False


def flues(canvas: Canvas) -> None:
    """Long, wide galleries side by side, with crosscuts between them and holes in their floors."""
    stream, inner = canvas.stream, canvas.plot.grown(-1)
    top, bottom = inner.y, inner.y + inner.height
    while top + 3 <= bottom:
        height = min(stream.between(4, 5), bottom - top)
        canvas.open[Rect(inner.x, top, inner.width, height).area] = True
        for x in range(inner.x + stream.between(1, 5), inner.x + inner.width - 3, 8):
            side = stream.pick((top, top + height - 1))
            canvas.obstacles[side, x : x + stream.between(2, 4)] = True
            if stream.percent(60) and top > inner.y:
                canvas.open[top - 1, x - 2 : x] = True
        top += height + 1
    canvas.open &= ~canvas.obstacles


LAYOUTS: dict[str, Callable[[Canvas], None]] = {
    dig.__name__: dig
    for dig in (rooms, halls, caves, warren, streets, rings, grove, stalls, ledges, flues)
}
