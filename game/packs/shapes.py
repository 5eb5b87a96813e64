"""The tiles that a vault's drawing covers, and where its outline opens."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from game.core.grid import DIRECTIONS, Pos
from game.packs.schemas.vaults import LARGEST_VAULT, VAULT_BLANK, VAULT_FLOOR, VAULT_WALL, Vault

STRAIGHT, DIAGONAL = DIRECTIONS[:4], DIRECTIONS[4:]
# The largest vault that is common enough to be left out when a few tries find no room for it.
SMALL = (24, 13)


def around(at: Pos, steps: Iterable[Pos]) -> list[Pos]:
    return [(at[0] + dx, at[1] + dy) for dx, dy in steps]


def flood(seeds: Iterable[Pos], ground: Collection[Pos], steps: Iterable[Pos]) -> set[Pos]:
    """The seeds, and the ground that these steps lead to from them."""
    queue = list(seeds)
    reached = set(queue)
    for x, y in queue:
        for dx, dy in steps:
            if (tile := (x + dx, y + dy)) in ground and tile not in reached:
                reached.add(tile)
                queue.append(tile)
    return reached


@dataclass(frozen=True, eq=False)
class Shape:
    # The character on each tile, row by row.
    cells: dict[Pos, str]
    width: int
    height: int

    @property
    def is_small(self) -> bool:
        return self.width <= SMALL[0] and self.height <= SMALL[1]

    @cached_property
    def doorsteps(self) -> list[Pos]:
        """The tiles just outside each gap in its outline. A rectangle's corners are no gaps."""
        is_rectangle, steps = len(self.cells) == self.width * self.height, []
        for (x, y), character in self.cells.items():
            is_inner = is_rectangle and (0 < x < self.width - 1) == (0 < y < self.height - 1)
            if character != VAULT_WALL and not is_inner:
                steps += [at for at in around((x, y), STRAIGHT) if at not in self.cells]
        return list(dict.fromkeys(steps))

    @cached_property
    def approaches(self) -> list[Pos]:
        """The doorsteps to tunnel to. For a long open side, one is enough and much quicker."""
        if self.is_small:
            return self.doorsteps
        left, firsts = set(self.doorsteps), []
        for at in self.doorsteps:
            if at in left:
                firsts.append(at)
                left -= flood([at], left, STRAIGHT)
        return firsts


def drawing_of(vault: Vault) -> Shape:
    """Just what was drawn, as for a floor's map."""
    return _drawing(vault.map, VAULT_BLANK in vault.legend)


def shape_of(vault: Vault, across: int = 1, down: int = 1) -> Shape:
    """As it lies among other rooms. -1 flips it."""
    drawing = drawing_of(vault)
    return _shape(drawing, across, down) if vault.mirror else _shape(drawing, 1, 1)


def centred(shape: Shape) -> Pos:
    """Its corner, when it lies in the middle of the floor."""
    return (LARGEST_VAULT[0] - shape.width) // 2, (LARGEST_VAULT[1] - shape.height) // 2


def is_outer_wall(at: Pos) -> bool:
    return not (0 < at[0] < LARGEST_VAULT[0] - 1 and 0 < at[1] < LARGEST_VAULT[1] - 1)


@lru_cache(maxsize=512)
def _drawing(text: str, has_blank_stamp: bool) -> Shape:
    rows = text.split("\n")
    cells = {
        (x, y): character
        for y, row in enumerate(rows)
        for x, character in enumerate(row)
        if has_blank_stamp or character != VAULT_BLANK
    }
    return Shape(cells, max(map(len, rows)), len(rows))


@lru_cache(maxsize=1024)
def _shape(drawing: Shape, across: int, down: int) -> Shape:
    width, height, cells = drawing.width, drawing.height, drawing.cells
    if len(cells) < width * height:
        cells = dict(cells)
        _fill_holes(cells, width, height)
        _plug_corners(cells)
        _fill_holes(cells, width, height)
    elif across == down == 1:
        return drawing
    columns, rows = list(enumerate(range(width)[::across])), enumerate(range(height)[::down])
    flipped = {
        (x, y): cells[column, row]
        for y, row in rows
        for x, column in columns
        if (column, row) in cells
    }
    return Shape(flipped, width, height)


def _is_open(cells: dict[Pos, str], at: Pos) -> bool:
    return cells.get(at, VAULT_WALL) != VAULT_WALL


def _fill_holes(cells: dict[Pos, str], width: int, height: int) -> None:
    """No tunnel can reach an enclosed blank. It is a yard if the vault opens on it, else rock."""
    blanks = {(x, y) for y in range(-1, height + 1) for x in range(-1, width + 1)} - cells.keys()
    holes = blanks - flood([(-1, -1)], blanks, STRAIGHT)
    doorsteps = [at for at in holes if any(_is_open(cells, n) for n in around(at, STRAIGHT))]
    yards = flood(doorsteps, holes, STRAIGHT)
    cells.update({at: VAULT_FLOOR if at in yards else VAULT_WALL for at in holes})


def _plug_corners(cells: dict[Pos, str]) -> None:
    """Creatures step diagonally, so a thin slanting wall would otherwise let them through."""
    inner = [
        at for at in cells if _is_open(cells, at) and all(n in cells for n in around(at, STRAIGHT))
    ]
    for corner in [n for at in inner for n in around(at, DIAGONAL) if n not in cells]:
        if not any(_is_open(cells, n) for n in around(corner, STRAIGHT)):
            cells[corner] = VAULT_WALL
