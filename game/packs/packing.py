"""Fitting vaults on a floor. The checks and the generator share it, so what loads will fit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from game.core.fields import UNREACHABLE, Mask, distances
from game.core.grid import Pos
from game.core.rng import Stream
from game.packs.content import Content
from game.packs.schemas.places import FloorKind
from game.packs.schemas.vaults import LARGEST_VAULT, VAULT_WALL, Machine, Part, Vault
from game.packs.shapes import Shape, centred, is_outer_wall, shape_of

WIDTH, HEIGHT = LARGEST_VAULT
# Rock left around a vault, so that tunnels can always pass it.
MARGIN = 2
# The tiles that a vault must leave for the rest of the floor.
LEAST_ROOM = 150


class Piece(NamedTuple):
    """Something to find room for. Pieces of one `group` keep `apart`."""

    shape: Shape
    group: str = ""
    apart: int = 0


def is_huge(shape: Shape) -> bool:
    """Whether it is too large to have a margin all round."""
    return shape.width > WIDTH - 2 * MARGIN - 2 or shape.height > HEIGHT - 2 * MARGIN - 2


def outer_wall() -> Mask:
    taken = np.ones((HEIGHT, WIDTH), dtype=np.bool_)
    taken[1:-1, 1:-1] = False
    return taken


@lru_cache(maxsize=1024)
def _mask(shape: Shape) -> Mask:
    mask = np.zeros((shape.height, shape.width), dtype=np.bool_)
    for x, y in shape.cells:
        mask[y, x] = True
    return mask


def take(taken: Mask, shape: Shape, corner: Pos) -> None:
    """Add the shape's tiles, and any rock that it cuts off from the rest."""
    x, y = corner
    taken[y : y + shape.height, x : x + shape.width] |= _mask(shape)
    if is_huge(shape):
        taken[:] = ~_largest_piece(~taken)


def _largest_piece(free: Mask) -> Mask:
    left, largest = free.copy(), np.zeros_like(free)
    while left.sum() > largest.sum():
        y, x = divmod(int(left.argmax()), WIDTH)
        piece = distances(left.view(np.uint8), [(x, y)], diagonal=False) != UNREACHABLE
        largest = piece if piece.sum() > largest.sum() else largest
        left &= ~piece
    return largest


@lru_cache(maxsize=64)
def berths(shape: Shape) -> list[Pos]:
    """The corners at which a huge shape leaves one piece of floor, with all its doorsteps on it."""
    spare = (WIDTH - shape.width, HEIGHT - shape.height)
    columns, rows = (
        sorted(each for each in {0, 1, 2, middle, most - 2, most - 1, most} if 0 <= each <= most)
        for middle, most in zip(centred(shape), spare, strict=True)
    )
    # Only its own rim can come to lie in the floor's outer wall.
    rim = [
        (x, y)
        for (x, y), character in shape.cells.items()
        if character != VAULT_WALL and (x in (0, shape.width - 1) or y in (0, shape.height - 1))
    ]
    found = []
    for left, top in product(columns, rows):
        if not any(is_outer_wall((left + x, top + y)) for x, y in (*rim, *shape.doorsteps)):
            take(taken := outer_wall(), shape, (left, top))
            is_cut_off = any(taken[top + y, left + x] for x, y in shape.doorsteps)
            if not is_cut_off and (~taken).sum() >= LEAST_ROOM:
                found.append((left, top))
    return found


def _any_in_runs(mask: Mask, length: int) -> Mask:
    """For each run of this many rows, whether each column has a tile in it."""
    covered = 1
    while covered < length:
        step = min(covered, length - covered)
        mask, covered = mask[:-step] | mask[step:], covered + step
    return mask


def _corners(taken: Mask, piece: Piece, placed: list[tuple[Piece, Pos]]) -> Mask:
    """Where its corner may go."""
    shape, corners = piece.shape, np.zeros(taken.shape, np.bool_)
    if is_huge(shape):
        for x, y in berths(shape) if not placed else ():
            corners[y, x] = True
        return corners
    width, height = shape.width + 2 * MARGIN, shape.height + 2 * MARGIN
    clear = ~_any_in_runs(_any_in_runs(taken, height).T, width).T
    corners[MARGIN : MARGIN + clear.shape[0], MARGIN : MARGIN + clear.shape[1]] = clear
    for other, (x, y) in placed:
        if piece.group and other.group == piece.group:
            gap = piece.apart
            top, left = max(0, y - shape.height - gap + 1), max(0, x - shape.width - gap + 1)
            corners[top : y + other.shape.height + gap, left : x + other.shape.width + gap] = False
    return corners


def _arranged(pieces: Sequence[Piece], stream: Stream | None, rock: Mask) -> list[Pos] | None:
    """Each piece's corner: at random, or with no stream the first that is free."""

    def size(number: int) -> tuple[bool, int]:
        shape = pieces[number].shape
        return is_huge(shape), shape.width * shape.height

    taken, found = rock.copy(), {}
    placed: list[tuple[Piece, Pos]] = []
    for number in sorted(range(len(pieces)), key=size, reverse=True):
        places = _corners(taken, pieces[number], placed).ravel().nonzero()[0]
        if not len(places):
            return None
        y, x = divmod(int(places[stream.below(len(places)) if stream else 0]), WIDTH)
        take(taken, pieces[number].shape, (x, y))
        placed.append((pieces[number], (x, y)))
        found[number] = (x, y)
    return [found[number] for number in range(len(pieces))]


def arrange(
    pieces: Sequence[Piece], stream: Stream, tries: int = 20, rock: Mask | None = None
) -> list[Pos] | None:
    """Each piece's corner, clear of `rock`: scattered if that works and else packed tight."""
    rock = outer_wall() if rock is None else rock
    scattered = (_arranged(pieces, stream, rock) for _ in range(tries))
    found = next((each for each in scattered if each is not None), None)
    return found or _arranged(pieces, None, rock)


def sure_corners(pieces: Sequence[Piece]) -> list[Pos] | None:
    """The same answer every time, so that a check can promise it."""
    return arrange(pieces, Stream.named("sure"), tries=60)


@lru_cache(maxsize=256)
def _box(width: int, height: int) -> Shape:
    return Shape(dict.fromkeys(product(range(width), range(height)), VAULT_WALL), width, height)


def needed_parts(machine: Machine) -> list[Part]:
    return [part for part in machine.parts if part.chance == 100]


def sure_entries(content: Content, floor: FloorKind) -> list[Vault | Machine]:
    machines = [content.all(Machine)[key] for key in floor.sure_machines]
    return [*(content.vaults[key] for key in floor.sure_vaults), *machines]


def worst_case(content: Content, entry: Vault | Machine) -> Iterator[Piece]:
    """Room for a vault, or for each needed part of a machine, whichever vault that comes to be."""
    if isinstance(entry, Vault):
        yield Piece(shape_of(entry))
        return
    for part in needed_parts(entry):
        shapes = [shape_of(content.vaults[key]) for key, _ in part.options]
        box = _box(max(each.width for each in shapes), max(each.height for each in shapes))
        yield Piece(box, entry.id, entry.apart)
