"""tcod's searches, set up once and run many times. All that reaches into its private parts.

Its public functions describe their arrays to C afresh on each call, which costs more than a short
search, and `dijkstra2d` leaks 4 kB a call. tcod is pinned exactly, and `tests/engine/test_fields.py`
holds these results against those functions.
"""

from collections.abc import Iterable

import numpy as np
import tcod.constants
import tcod.path
from numpy.typing import NDArray
from tcod.cffi import ffi, lib

from game.core.grid import Pos

UNREACHABLE = int(np.iinfo(np.int32).max)


class Shadowcaster:
    """Fields of view on ground of one shape."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        height, width = shape
        # A cell is three flags: transparent, walkable and in view.
        cells = np.zeros((height, width, 3), np.bool_)
        self._transparent, self._in_view = cells[:, :, 0], cells[:, :, 2]
        self._cells_in_c = ffi.from_buffer("struct TCOD_MapCell*", cells)
        self._map = ffi.new("struct TCOD_Map*", (width, height, width * height, self._cells_in_c))

    def run(self, transparent: NDArray[np.bool_], eye: Pos) -> NDArray[np.bool_]:
        """The result is good until the next run."""
        self._transparent[...] = transparent
        lib.TCOD_map_compute_fov(self._map, *eye, 0, True, tcod.constants.FOV_SYMMETRIC_SHADOWCAST)
        return self._in_view


class Search:
    def __init__(self, shape: tuple[int, ...], diagonal: bool) -> None:
        self._costs = np.zeros(shape, np.uint8)
        corner, graph = int(diagonal), tcod.path.CustomGraph(shape)
        edges = [[corner, 1, corner], [1, 0, 1], [corner, 1, corner]]
        graph.add_edges(edge_map=edges, cost=self._costs)
        # It owns all the memory that the pointers below lead to.
        self._finder = finder = tcod.path.Pathfinder(graph)
        self._rules, _ = graph._compile_rules()
        self._field = finder.distance
        self._frontier = finder._frontier_p
        self._field_in_c = tcod.path._export(finder._distance)
        self._trail_in_c = tcod.path._export(finder._travel)
        # Its weights stay 0, since a real heuristic would leave some shortest routes unsearched.
        self._stop = ffi.new("struct PathfinderHeuristic*")

    def run(
        self, costs: NDArray[np.uint8], goals: Iterable[Pos] | NDArray[np.bool_], until: Pos | None
    ) -> NDArray[np.int32]:
        field, frontier = self._field, self._frontier
        self._costs[...] = costs
        field.fill(UNREACHABLE)
        if isinstance(goals, np.ndarray):
            field[goals] = 0
            lib.rebuild_frontier_from_distance(frontier, self._field_in_c)
        else:
            lib.TCOD_frontier_clear(frontier)
            for x, y in goals:
                field[y, x] = 0
                lib.TCOD_frontier_push(frontier, (y, x), 0, 0)
        stop = ffi.NULL
        if until is not None:
            stop = self._stop
            stop.target[0], stop.target[1] = until[1], until[0]
        rules = self._rules
        lib.path_compute(frontier, self._field_in_c, self._trail_in_c, len(rules), rules, stop)
        return field.copy()
