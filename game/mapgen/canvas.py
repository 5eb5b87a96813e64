"""Rock to dig in, and the tunnels that make it one connected place."""

from typing import NamedTuple

import numpy as np

from game.core.fields import UNREACHABLE, Distances, Mask, distances, tiles_of
from game.core.grid import DIRECTIONS, Pos, distance
from game.core.rng import Stream
from game.world.floor import HEIGHT, WIDTH

SMALLEST_POCKET = 8
# Digging costs, which keep tunnels from running along a room's wall.
OPEN_COST, ROCK_COST, WALL_COST = 2, 3, 14
# A new tunnel is worth digging when it saves this many steps.
SHORTCUT_SAVES = 14
LONGEST_SHORTCUT = 14


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def area(self) -> tuple[slice, slice]:
        return slice(self.y, self.y + self.height), slice(self.x, self.x + self.width)

    def grown(self, by: int) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)

    def outside(self) -> Mask:
        """Its rim, and all beyond it."""
        mask = ~blank_mask()
        mask[self.grown(-1).area] = False
        return mask


WHOLE = Rect(0, 0, WIDTH, HEIGHT)


def blank_mask() -> Mask:
    return np.zeros((HEIGHT, WIDTH), dtype=np.bool_)


def neighbour_count(mask: Mask) -> np.ndarray:
    padded = np.zeros((HEIGHT + 2, WIDTH + 2), dtype=np.uint8)
    padded[1:-1, 1:-1] = mask
    across = padded[:, :-2] + padded[:, 1:-1] + padded[:, 2:]
    return np.asarray(across[:-2] + across[1:-1] + across[2:] - padded[1:-1, 1:-1])


def reachable(mask: Mask, start: Pos, diagonal: bool = True) -> Mask:
    return np.asarray(distances(mask.view(np.uint8), [start], diagonal) != UNREACHABLE)


def any_tile(mask: Mask, stream: Stream) -> Pos:
    places = mask.ravel().nonzero()[0]
    y, x = divmod(places.item(stream.below(len(places))), WIDTH)
    return x, y


def _nearest_tile(field: Distances, places: np.ndarray) -> tuple[int, Pos]:
    """Of these flat indexes, with its distance."""
    y, x = divmod(places.item(field.take(places).argmin()), WIDTH)
    return field.item(y, x), (x, y)


class Canvas:
    def __init__(self, stream: Stream) -> None:
        self.stream = stream
        self.open = blank_mask()
        # The floor, with its outer wall.
        self.plot = WHOLE
        # All that is outside it, and the vaults, where nothing may be dug.
        self.reserved = WHOLE.outside()
        # Where what is not dug is the region's obstacle, and not wall.
        self.obstacles = blank_mask()
        self.rooms: list[Rect] = []

    def noise(self) -> np.ndarray:
        """A random number from 0 to 99 for each tile."""
        raw = np.random.PCG64(self.stream.below(2**63)).random_raw(WIDTH * HEIGHT)
        return np.asarray(raw % 100).reshape(HEIGHT, WIDTH)

    def join_up(self, doorsteps: list[Pos]) -> None:
        """Make one connected place of all that is dug, including the tiles outside vault doors."""
        self.open &= ~self.reserved
        pockets = [p for p in self._pockets() if p.sum() >= SMALLEST_POCKET] or self._last_resort()
        self.open = np.logical_or.reduce(pockets)
        costs = self._digging_costs()
        joined = pockets.pop(0)
        for x, y in doorsteps:
            pockets.append(blank_mask())
            pockets[-1][y, x] = True
        # No pocket ever gets farther off, so each search can stop at the one last known nearest.
        known: list[tuple[int, Pos]] = []
        places = [pocket.ravel().nonzero()[0] for pocket in pockets]
        while pockets:
            field = distances(costs, joined, diagonal=False, until=min(known)[1] if known else None)
            found = [_nearest_tile(field, each) for each in places]
            nearest = min(range(len(pockets)), key=lambda n: found[n][0])
            known = list(map(min, known or found, found))
            del known[nearest], places[nearest]
            pocket = pockets.pop(nearest)
            edge = any_tile(pocket & (field == found[nearest][0]), self.stream)
            for x, y in self._route(field, edge):
                self.open[y, x] = joined[y, x] = True
                costs[y, x] = OPEN_COST
            joined |= pocket

    def add_loops(self, tries: int) -> None:
        """Dig shortcuts between places that are near as the crow flies and far on foot."""
        for _ in range(tries):
            rows, columns = np.divmod(self.open.ravel().nonzero()[0], WIDTH)
            drawn = self.stream.below(len(rows))
            start = (int(columns[drawn]), int(rows[drawn]))
            walk = distances(self.open.view(np.uint8), [start])
            direct = np.maximum(abs(columns - start[0]), abs(rows - start[1]))
            detours = np.where(direct <= LONGEST_SHORTCUT, walk[rows, columns] - direct, -1)
            best = int(detours.argmax())
            if detours[best] < SHORTCUT_SAVES:
                continue
            end = (int(columns[best]), int(rows[best]))
            costs = self._digging_costs()
            costs[self.open] = ROCK_COST
            for x, y in self._route(distances(costs, [start], diagonal=False, until=end), end):
                self.open[y, x] = True

    def trim_stubs(self, kept: list[Pos]) -> None:
        """Fill in the passages that lead nowhere, but for those to these tiles."""
        is_kept = blank_mask()
        for x, y in kept:
            is_kept[y, x] = True
        while True:
            around = self.open.view(np.uint8)
            sides = around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:]
            stubs = self.open[1:-1, 1:-1] & (sides <= 1) & ~is_kept[1:-1, 1:-1]
            if not stubs.any():
                return
            self.open[1:-1, 1:-1] &= ~stubs

    def doorways(self) -> list[Pos]:
        """Gaps one tile wide in the walls of rooms."""
        walls = blank_mask()
        for room in self.rooms:
            walls[room.grown(1).area] = True
        for room in self.rooms:
            walls[room.area] = False
        gaps: list[Pos] = []
        for x, y in tiles_of(walls & self.open):
            north, east, south, west = (self.open[y + dy, x + dx] for dx, dy in DIRECTIONS[:4])
            narrow = north == south and east == west and north != east
            if narrow and all(distance((x, y), other) > 2 for other in gaps):
                gaps.append((x, y))
        return gaps

    def _pockets(self) -> list[Mask]:
        pockets, left = [], self.open.copy()
        while left.any():
            y, x = divmod(int(left.argmax()), WIDTH)
            pockets.append(reachable(left, (x, y), diagonal=False))
            left &= ~pockets[-1]
        return pockets

    def _last_resort(self) -> list[Mask]:
        """Vaults keep clear of each other and of the edge, so the rock between them is one piece."""
        return [~self.reserved]

    def _digging_costs(self) -> np.ndarray:
        costs = np.where(neighbour_count(self.open) > 0, WALL_COST, ROCK_COST).astype(np.uint8)
        costs[self.open] = OPEN_COST
        costs[self.reserved] = 0
        return costs

    @staticmethod
    def _route(field: Distances, start: Pos) -> list[Pos]:
        route, (x, y), steps = [start], start, DIRECTIONS[:4]
        while field.item(y, x):
            values = [field.item(y + dy, x + dx) for dx, dy in steps]
            dx, dy = steps[values.index(min(values))]
            x, y = x + dx, y + dy
            route.append((x, y))
            # Carrying straight on comes first, so that ties do not make staircases.
            steps = ((dx, dy), *DIRECTIONS[:4])
        return route
