"""What the hero sees, before any of it is named or weighed up."""

import numpy as np

from game.api.outline import SceneOutline
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.engine.queries.ground import falling
from game.engine.queries.packs import food_hours
from game.engine.queries.shapes import marked
from game.engine.sim import Sim
from game.view.hazards import blasts
from game.world.floor import WIDTH
from game.world.profile import per_gear
from game.world.run import HERO

SENSE_RANGE = 16


class OutlineMaker:
    def __init__(self, sim: Sim) -> None:
        self.sim = sim
        self._things_for = -1
        self._things: dict[Entity, tuple[Pos, bool]] = {}
        self._lighting_for: tuple[object, object] = (None, None)
        self._brightness = np.zeros(0, np.uint8)
        self._lighting = b""

    def outline(self) -> SceneOutline:
        sim, world, life = self.sim, self.sim.world, self.sim.rules.vitals.life
        creatures = {}
        for entity, in_sight in noticed_creatures(sim).items():
            attitude = world.attitude_to_hero(entity)
            creatures[entity] = (world.position[entity], life(entity), attitude, in_sight)
        return SceneOutline(
            world.position[HERO],
            world.creature[HERO].level,
            life(HERO),
            sim.rules.sheets.meters(HERO),
            sim.rules.sheets.budget(),
            world.inventory[HERO].gold,
            food_hours(sim),
            WIDTH,
            world.floor.known.tobytes(),
            self.lighting(),
            marks(sim),
            creatures,
            self._remembered(),
            _carried(sim, HERO),
        )

    def lighting(self) -> bytes:
        """One byte a tile: 0 out of sight, 1 in sight, 2 if it is lit as well."""
        sight, lit = self.sim.sight(), self.sim.world.layers.light.lit()
        if self._lighting_for[0] is not sight or self._lighting_for[1] is not lit:
            if self._lighting_for[1] is not lit:
                self._brightness = lit.view(np.uint8).ravel() + 1
            self._lighting_for = (sight, lit)
            self._lighting = (np.frombuffer(sight, np.uint8) * self._brightness).tobytes()
        return self._lighting

    def _remembered(self) -> dict[Entity, tuple[Pos, bool]]:
        if self._things_for != self.sim.memory_version:
            self._things_for = self.sim.memory_version
            remembered = self.sim.world.floor.remembered.items()
            self._things = {entity: (seen.at, seen.item is not None) for entity, seen in remembered}
        return self._things


def noticed_creatures(sim: Sim) -> dict[Entity, bool]:
    """True for each that is in sight, and False for one that is only sensed."""
    noticed = dict.fromkeys(sim.creatures_in_sight(), True)
    if sim.has(HERO, "senses"):
        position = sim.world.position
        for entity in sim.world.mind:
            if distance(position[HERO], position[entity]) <= SENSE_RANGE:
                noticed.setdefault(entity, False)
    return noticed


def marks(sim: Sim) -> frozenset[Pos]:
    struck = blasts(sim)
    if not (struck or sim.tables.windup or sim.world.floor.covers):
        return frozenset()
    struck += falling(sim) + [at for each in sim.tables.windup.values() for at in marked(sim, each)]
    return frozenset(at for at in struck if sim.sees_tile(at) and sim.world.lets_shots_through(at))


def following_marks(sim: Sim) -> frozenset[Pos]:
    blows = sim.tables.windup.values()
    following = frozenset(at for each in blows if each.quarry == HERO for at in marked(sim, each))
    if not following:
        return following
    fixed = (at for each in blows if each.quarry != HERO for at in marked(sim, each))
    return (following & marks(sim)).difference(fixed, falling(sim), blasts(sim))


@per_gear
def _carried(sim: Sim, owner: Entity) -> dict[Entity, tuple[bool, int]]:
    inventory, item = sim.world.inventory[owner], sim.world.item
    worn = inventory.worn.values()
    return {entity: (entity in worn, item[entity].count) for entity in inventory.items}
