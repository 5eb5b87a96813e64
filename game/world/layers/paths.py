"""What it costs monsters to walk from each tile to a goal."""

import numpy as np

from game.core.ecs import Entity
from game.core.fields import UNREACHABLE, Costs, Distances, Mask, distances, downhill
from game.core.grid import Pos
from game.packs.schemas.places import FeatureKind, Terrain
from game.world.floor import Floor
from game.world.layers.base import Layer
from game.world.terrain import Palette, route_cost

MOST_FIELDS_KEPT = 96


class Paths(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        self._obstacles: dict[Entity, Pos] = {}
        # Both are kept by whether the walker opens doors. A field has the distance up to which it holds.
        self._costs: dict[bool, Costs] = {}
        self._fields: dict[bool, dict[Pos, tuple[Distances, int]]] = {False: {}, True: {}}

    def _go_stale(self, opens_doors: bool) -> None:
        self._costs.pop(opens_doors, None)
        self._fields[opens_doors].clear()

    def tile_changed(self, old: Terrain, new: Terrain) -> None:
        if route_cost(old) != route_cost(new):
            self._go_stale(True)
            self._go_stale(False)
        elif old.walkable != new.walkable:
            self._go_stale(False)

    def feature_added(self, entity: Entity, at: Pos, kind: FeatureKind, is_hidden: bool) -> None:
        if kind.blocks:
            self._obstacles[entity] = at
            self._go_stale(True)
            self._go_stale(False)

    def feature_removed(self, entity: Entity) -> None:
        if self._obstacles.pop(entity, None):
            self._go_stale(True)
            self._go_stale(False)

    def unblocked(self, ground: Mask) -> Mask:
        """This ground, less the tiles on which a feature stands in the way."""
        ground = ground.copy()
        for x, y in self._obstacles.values():
            ground[y, x] = False
        return ground

    def costs(self, opens_doors: bool) -> Costs:
        if opens_doors not in self._costs:
            tiles = self.floor.tiles
            allowed = (
                np.ones(tiles.shape, np.bool_) if opens_doors else self.palette.walkable[tiles]
            )
            self._costs[opens_doors] = self.palette.cost[tiles] * self.unblocked(allowed)
        return self._costs[opens_doors]

    def steps_toward(self, goal: Pos, start: Pos, opens_doors: bool) -> list[Pos]:
        """The neighbours of `start` that are nearer the goal, best first."""
        return downhill(self.field_to(goal, opens_doors, start), start)

    def field_to(self, goal: Pos, opens_doors: bool, until: Pos | None = None) -> Distances:
        """With `until`, it holds only for tiles that are no farther off than that one."""
        fields = self._fields[opens_doors]
        if goal in fields:
            field, trusted = fields[goal]
            needed = UNREACHABLE if until is None else field.item(until[1], until[0])
            if needed <= trusted:
                return field
        elif len(fields) >= MOST_FIELDS_KEPT:
            del fields[next(iter(fields))]
        field = distances(self.costs(opens_doors), [goal], until=until)
        fields[goal] = (field, UNREACHABLE if until is None else field.item(until[1], until[0]))
        return field
