import subprocess
import sys

import numpy as np
import pytest
import tcod.constants
import tcod.map
import tcod.path

from game.core.fields import UNREACHABLE, distances, field_of_view

GROWTH = """
import numpy
from game.core.fields import distances

def kilobytes_after(calls):
    for _ in range(calls):
        distances(numpy.ones((12, 12), "uint8"), [(0, 0)])
    return int(open("/proc/self/status").read().partition("VmRSS:")[2].split()[0])

before = kilobytes_after(500)
print(kilobytes_after(5000) - before)
"""


def test_a_step_costs_what_the_tile_entered_costs_and_walls_block():
    costs = np.array([[1, 3, 1, 0, 1], [1, 0, 1, 0, 1]], np.uint8)
    assert distances(costs, [(0, 0)])[:, :3].tolist() == [[0, 3, 4], [1, UNREACHABLE, 4]]
    assert distances(costs, [(0, 0)], diagonal=False)[1, 2] == 5
    assert (distances(costs, [(0, 0)])[:, 4] == UNREACHABLE).all()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_finding_routes_leaks_no_memory():
    assert int(subprocess.check_output([sys.executable, "-c", GROWTH])) < 2000


@pytest.mark.parametrize("diagonal", [True, False])
def test_distances_are_those_of_tcods_public_search(diagonal):
    chance = np.random.default_rng(7)
    for _ in range(30):
        costs = chance.integers(0, 4, (12, 20), dtype=np.uint8)
        goals = [(int(x), int(y)) for x, y in chance.integers(0, 12, (2, 2))]
        expected = tcod.path.maxarray(costs.shape, np.int32)
        for x, y in goals:
            expected[y, x] = 0
        mask = expected == 0
        tcod.path.dijkstra2d(expected, costs, 1, int(diagonal), out=expected)
        assert (distances(costs, goals, diagonal) == expected).all()
        assert (distances(costs, mask, diagonal) == expected).all()
        nearer = expected <= expected[6, 15]
        assert (distances(costs, goals, diagonal, until=(15, 6)) == expected)[nearer].all()


def test_a_field_of_view_is_that_of_tcods_public_function_within_its_radius():
    chance = np.random.default_rng(7)
    rows, columns = np.ogrid[:20, :30]
    for _ in range(100):
        transparent = chance.random((20, 30)) > 0.2
        x, y, radius = (int(chance.integers(0, most)) for most in (30, 20, 9))
        algorithm = tcod.constants.FOV_SYMMETRIC_SHADOWCAST
        expected = tcod.map.compute_fov(transparent, (y, x), algorithm=algorithm)
        expected &= (columns - x) ** 2 + (rows - y) ** 2 <= radius * (radius + 1)
        assert (field_of_view(transparent, (x, y), radius) == expected).all()
