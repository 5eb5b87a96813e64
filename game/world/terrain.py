"""Terrain entries numbered, with their properties as lookup tables for whole maps."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from game.packs.content import Content, per_content
from game.packs.schemas.places import Terrain

# Routes bend this many steps out of their way to avoid a harmful tile.
HARM_COST = 30


class Palette:
    def __init__(self, content: Content) -> None:
        self.terrains = list(content.terrains.values())
        self.index = {terrain.id: number for number, terrain in enumerate(self.terrains)}
        self.transparent = self._table(lambda each: each.transparent).astype(np.bool_)
        self.safe = self._table(is_safe).astype(np.bool_)
        self.walkable = self._table(lambda each: each.walkable).astype(np.bool_)
        self.solid = self._table(lambda each: each.solid).astype(np.bool_)
        self.light = self._table(lambda each: each.light)
        self.hidden = self._table(lambda each: each.hidden is not None).astype(np.bool_)
        self.cost = self._table(route_cost)
        # By floor.
        self.wall = {
            key: self.index[content.regions[floor.region].wall]
            for key, floor in content.floors.items()
        }

    @staticmethod
    def of(content: Content) -> "Palette":
        return _palette(content)

    def _table(self, value: Callable[[Terrain], int]) -> NDArray[np.uint8]:
        return np.array([value(terrain) for terrain in self.terrains], dtype=np.uint8)


@per_content
def _palette(content: Content) -> Palette:
    return Palette(content)


def is_passable(terrain: Terrain) -> bool:
    return terrain.walkable or terrain.opens is not None


def is_safe(terrain: Terrain) -> bool:
    """Whether anyone can cross it with no key, skill or harm."""
    return is_passable(terrain) and not terrain.effects


def route_cost(terrain: Terrain) -> int:
    if not is_passable(terrain):
        return 0
    return HARM_COST if terrain.effects else terrain.cost
