"""What it costs monsters to walk from each tile to a goal."""

from dataclasses import dataclass

import numpy as np

from game.core.ecs import Entity
from game.core.fields import UNREACHABLE, Costs, Distances, Mask, distances, downhill
from game.core.grid import Pos
from game.packs.schemas.places import FeatureKind, Terrain
from game.world.floor import Floor
from game.world.layers.base import Layer
from game.world.terrain import Palette, route_cost

MOST_FIELDS_KEPT = 96
# After more changes than this, a field is not worth checking.
MOST_CHANGES_CHECKED = 16


@dataclass(slots=True)
class _KeptField:
    distances: Distances
    # It holds for tiles up to this distance, given this many of the floor's changes.
    trusted: int
    changes_checked: int

    def check(self, changes: list[Pos]) -> None:
        """A change cannot alter the way for a tile that is nearer the goal than the change is."""
        unchecked, self.changes_checked = changes[self.changes_checked :], len(changes)
        if len(unchecked) > MOST_CHANGES_CHECKED:
            self.trusted = -1
            return
        for x, y in unchecked:
            around = self.distances[max(0, y - 1) : y + 2, max(0, x - 1) : x + 2]
            self.trusted = min(self.trusted, int(around.min()))


class Paths(Layer):
    def __init__(self, palette: Palette, floor: Floor) -> None:
        super().__init__(palette, floor)
        self._obstacles: dict[Entity, Pos] = {}
        # All are kept by whether the walker opens doors.
        self._costs: dict[bool, Costs] = {}
        self._changes: dict[bool, list[Pos]] = {False: [], True: []}
        self._fields: dict[bool, dict[Pos, _KeptField]] = {False: {}, True: {}}

    def _note_change(self, at: Pos, *walkers: bool) -> None:
        for opens_doors in walkers:
            self._costs.pop(opens_doors, None)
            self._changes[opens_doors].append(at)

    def tile_changed(self, at: Pos, old: Terrain, new: Terrain) -> None:
        if route_cost(old) != route_cost(new):
            self._note_change(at, True, False)
        elif old.walkable != new.walkable:
            self._note_change(at, False)

    def feature_added(self, entity: Entity, at: Pos, kind: FeatureKind, is_hidden: bool) -> None:
        if kind.blocks:
            self._obstacles[entity] = at
            self._note_change(at, True, False)

    def feature_removed(self, entity: Entity) -> None:
        if at := self._obstacles.pop(entity, None):
            self._note_change(at, True, False)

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
                np.ones(tiles.shape, np.bool_) if opens_doors else self.palette.walkable.take(tiles)
            )
            self._costs[opens_doors] = self.palette.cost.take(tiles) * self.unblocked(allowed)
        return self._costs[opens_doors]

    def steps_toward(self, goal: Pos, start: Pos, opens_doors: bool) -> list[Pos]:
        """The neighbours of `start` that are nearer the goal, best first."""
        return downhill(self.field_to(goal, opens_doors, start), start)

    def field_to(self, goal: Pos, opens_doors: bool, until: Pos | None = None) -> Distances:
        """With `until`, it holds only for tiles that are no farther off than that one."""
        fields, changes = self._fields[opens_doors], self._changes[opens_doors]
        # It goes back in last, so the field that has gone longest unused is first.
        kept = fields.pop(goal, None)
        if kept and kept.changes_checked < len(changes):
            kept.check(changes)
        if kept is None or _needed(kept.distances, until) > kept.trusted:
            field = distances(self.costs(opens_doors), [goal], until=until)
            kept = _KeptField(field, _needed(field, until), len(changes))
        if len(fields) >= MOST_FIELDS_KEPT:
            del fields[next(iter(fields))]
        fields[goal] = kept
        return kept.distances


def _needed(field: Distances, until: Pos | None) -> int:
    return UNREACHABLE if until is None else int(field.item(until[1], until[0]))
