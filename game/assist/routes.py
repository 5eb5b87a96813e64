"""Routes over the map as the hero knows it."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from game.api.commands import Step
from game.api.view import CreatureView, ExitView, MapView, Scene, TerrainLook
from game.core.fields import UNREACHABLE, Costs, Distances, Mask, distances, downhill
from game.core.grid import Pos, direction, distance

# What a harmful tile costs, when a route is allowed to cross one at all.
HARM_COST = 40
BARRIER_COST = 80
NEARBY = 9


def known_tiles(view: MapView) -> np.ndarray:
    return np.frombuffer(view.known, dtype=np.uint8).reshape(view.height, view.width)


class _Legend:
    """Stands for a legend by identity, since hashing all its entries would cost more than it saves."""

    def __init__(self, looks: tuple[TerrainLook, ...]) -> None:
        self.looks = looks

    def __hash__(self) -> int:
        return id(self.looks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Legend) and other.looks is self.looks


@lru_cache(maxsize=8)
def _cost_table(legend: _Legend, harm: int) -> np.ndarray:
    costs = (harm if look.harmful and look.cost else look.cost for look in legend.looks)
    return np.array([0, *costs], dtype=np.uint8)


def costs(scene: Scene, through_harm: bool = False) -> Costs:
    harm = HARM_COST if through_harm else 0
    grid: Costs = _cost_table(_Legend(scene.map.legend), harm).take(known_tiles(scene.map))
    for x, y in scene.map.passing_harm:
        if grid.item(y, x):
            grid[y, x] = harm
    for thing in scene.things:
        if thing.blocks or thing.harmful:
            grid[thing.at[1], thing.at[0]] = 0 if thing.blocks else harm
    for creature in scene.creatures:
        if _is_in_the_way(creature):
            grid[creature.at[1], creature.at[0]] = harm
    grid[scene.hero.at[1], scene.hero.at[0]] = 1
    return grid


def _is_in_the_way(creature: CreatureView) -> bool:
    return creature.in_sight and (creature.is_hostile or creature.is_unbudging)


def is_harmful_ground(scene: Scene, at: Pos) -> bool:
    """Whether standing there does harm, or is about to."""
    terrain = scene.map.terrain(at)
    return (terrain is not None and terrain.harmful) or at in scene.map.passing_harm


def is_safe(scene: Scene, at: Pos) -> bool:
    terrain = scene.map.terrain(at)
    if terrain is None or not terrain.cost or terrain.harmful or at in scene.map.passing_harm:
        return False
    for creature in scene.creatures:
        if creature.at == at and _is_in_the_way(creature):
            return False
    in_the_way = [thing.at for thing in scene.things if thing.blocks or thing.harmful]
    return at not in in_the_way


def first_obstacle(scene: Scene, tiles: list[Pos] | None) -> Pos | None:
    if tiles is None:
        return None
    return next((at for at in tiles if not is_safe(scene, at)), None)


def will_clear(scene: Scene, tiles: list[Pos] | None) -> bool:
    """Whether all that bars this route is harm that passes."""
    if not tiles:
        return False
    return all(at in scene.map.passing_harm or is_safe(scene, at) for at in tiles)


def frontier(view: MapView, grid: Costs) -> Mask:
    """Tiles that can be walked on and lie beside something unseen."""
    unknown = np.frombuffer(view.seen, dtype=np.uint8).reshape(view.height, view.width) == 0
    across = unknown[:, :-2] | unknown[:, 1:-1] | unknown[:, 2:]
    beside = np.zeros(unknown.shape, dtype=np.bool_)
    beside[1:-1, 1:-1] = across[:-2] | across[2:] | unknown[1:-1, :-2] | unknown[1:-1, 2:]
    return beside & (grid > 0)


def route(grid: Costs, start: Pos, goals: Iterable[Pos] | Mask) -> list[Pos] | None:
    """The tiles to the nearest goal, without the start; None if none can be reached."""
    if not isinstance(goals, np.ndarray):
        return _descend(distances(grid, goals, until=start), start)
    # With goals all over the map, a search from them covers it all. The nearest is seldom far.
    height, width = grid.shape
    left = max(0, min(start[0] - NEARBY, width - 2 * NEARBY - 1))
    top = max(0, min(start[1] - NEARBY, height - 2 * NEARBY - 1))
    window = (slice(top, top + 2 * NEARBY + 1), slice(left, left + 2 * NEARBY + 1))
    inner = (start[0] - left, start[1] - top)
    field = distances(grid[window], goals[window], until=inner)
    if field.item(inner[1], inner[0]) <= NEARBY:
        return [(x + left, y + top) for x, y in _walk_down(field, inner)]
    return _descend(distances(grid, goals, until=start), start)


def _descend(field: Distances, start: Pos) -> list[Pos] | None:
    if field.item(start[1], start[0]) == UNREACHABLE:
        return None
    return _walk_down(field, start)


def _walk_down(field: Distances, start: Pos) -> list[Pos]:
    tiles = [start]
    while steps := downhill(field, tiles[-1]):
        tiles.append(steps[0])
    return tiles[1:]


def route_to(scene: Scene, goal: Pos, through_harm: bool = False) -> list[Pos] | None:
    """To a tile, or up to it if something stands there."""
    grid = costs(scene, through_harm)
    blocked = not grid.item(goal[1], goal[0])
    grid[goal[1], goal[0]] = 1
    tiles = route(grid, scene.hero.at, [goal])
    return tiles[:-1] if tiles and blocked else tiles


def route_over(scene: Scene, goal: Pos) -> list[Pos] | None:
    """Up to a tile, as if all that can be climbed, forced or shot across could be walked on."""
    looks, grid = scene.map.legend, costs(scene, through_harm=True)
    yields = np.array([False, *(look.has_deeds or not look.blocks_sight for look in looks)])
    grid[yields.take(known_tiles(scene.map)) & (grid == 0)] = BARRIER_COST
    grid[goal[1], goal[0]] = 1
    tiles = route(grid, scene.hero.at, [goal])
    return tiles and tiles[:-1]


def reach(scene: Scene) -> Distances:
    """The cost of walking to each tile."""
    return distances(costs(scene), [scene.hero.at])


def step_to(scene: Scene, tile: Pos) -> Step:
    return Step(*direction(scene.hero.at, tile))


def way_down(scene: Scene) -> Pos | None:
    """The stairs, or on the last floor the prize."""
    for thing in scene.things:
        if thing.is_prize:
            return thing.at
    return next((way.at for way in scene.exits if way.leads_on), None)


def way_back(scene: Scene) -> ExitView | None:
    """The nearest stairs by which the hero once came to this floor."""
    ways = [way for way in scene.exits if way.leads_back]
    return min(ways, key=lambda way: distance(scene.hero.at, way.at), default=None)
