"""Effects on the ground and on what stands on it."""

from typing import ClassVar

from game.api.events import Refused
from game.core.grid import Pos, neighbours
from game.core.text import counted, listed, with_article
from game.packs.fields import Count, FeatureId, TerrainId, Tiles
from game.systems import ground
from game.systems.awareness import make_noise
from game.systems.effects.base import Activation, Effect
from game.systems.spawning import spawn_feature
from game.world.state import HERO


class ChangeTerrain(Effect):
    """Changes the tiles that were covered."""

    keyword: ClassVar[str] = "terrain"
    into: TerrainId
    over: list[TerrainId] = []
    """The terrain that it changes. If left out, any that can be walked on."""
    turns: Count = 0
    """How long it lasts, if not the terrain's own time."""
    radius: Tiles = 0
    """If above 0, it covers this far around the aim point instead."""

    def _tiles(self, use: Activation) -> list[Pos]:
        world = use.sim.world
        tiles = ground.burst(use.sim, use.at, self.radius) if self.radius else use.tiles
        if self.over:
            return [at for at in tiles if world.terrain(at).id in self.over]
        return [at for at in tiles if world.terrain(at).walkable]

    def _turns(self, use: Activation) -> int:
        return self.turns or ground.lifetime(use.sim.content.terrains[self.into])

    def act(self, use: Activation) -> None:
        terrain = use.sim.content.terrains[self.into]
        for at in self._tiles(use):
            ground.lay(use.sim, at, terrain, self._turns(use))

    def worth(self, use: Activation) -> float:
        sim, terrain = use.sim, use.sim.content.terrains[self.into]
        if use.user is None or not (terrain.effects or terrain.cost > 1):
            return 0.0
        return sum(
            0.12 if sim.world.are_foes(use.user, each) else -0.2
            for each in use.targets
            if ground.touches(sim, each, terrain)
            and sim.world.terrain(sim.world.position[each]) is not terrain
        )

    def phrase(self, use: Activation) -> str:
        terrains, turns = use.sim.content.terrains, self._turns(use)
        old = listed(dict.fromkeys(terrains[each].name for each in self.over), "or") or "the ground"
        return (
            f"turns {old} to {terrains[self.into].name}"
            + f" for {counted(turns, 'turn')}" * bool(turns)
        )


class Place(Effect):
    """Puts a feature at the aim point. A trap that the hero sets catches only foes."""

    keyword: ClassVar[str] = "place"
    feature: FeatureId

    def _has_room(self, use: Activation) -> bool:
        world = use.sim.world
        if not world.can_stand(use.at) or use.at == world.floor.goal:
            return False
        # With open ground on every side, nothing built here can cut the floor in two.
        around = (
            world.can_stand(at) and not world.terrain(at).effects for at in neighbours(use.at)
        )
        blocks = use.sim.content.features[self.feature].blocks
        return not blocks or (use.is_free(use.at) and all(around))

    def check(self, use: Activation) -> None:
        world = use.sim.world
        if not self._has_room(use) or any(
            not world.feature[f].hidden for f in world.features_at(use.at)
        ):
            raise Refused("There is no clear ground there.")

    def act(self, use: Activation) -> None:
        if self._has_room(use):
            feature = use.sim.world.feature[spawn_feature(use.sim, self.feature, use.at, use.level)]
            feature.friendly = use.source == HERO
            feature.hidden &= not feature.friendly
            feature.conjured = use.magical or not feature.friendly

    def phrase(self, use: Activation) -> str:
        return f"sets {with_article(use.sim.content.features[self.feature].name)}"


class Become(Effect):
    """Replaces the feature that a deed was done on, or removes it."""

    keyword: ClassVar[str] = "become"
    feature: FeatureId | None = None

    def act(self, use: Activation) -> None:
        world = use.sim.world
        if use.feature is not None and use.feature in world.feature:
            at, level = world.position[use.feature], world.feature[use.feature].level
            world.destroy(use.feature)
            if self.feature and not (
                use.sim.content.features[self.feature].blocks and at in world.occupant
            ):
                feature = world.feature[spawn_feature(use.sim, self.feature, at, level)]
                feature.hidden, feature.conjured = False, use.barren

    def phrase(self, use: Activation) -> str:
        return ""


class Spring(Effect):
    """Sets off the trap that a deed was done on, against whoever did it."""

    keyword: ClassVar[str] = "spring"

    def act(self, use: Activation) -> None:
        if (
            use.feature in use.sim.world.feature
            and use.feature is not None
            and use.user is not None
        ):
            ground.spring(use.sim, use.feature, use.user)

    def phrase(self, use: Activation) -> str:
        return "sets it off"


class Noise(Effect):
    """Wakes and draws the monsters that hear it."""

    keyword: ClassVar[str] = "noise"
    radius: Count

    def act(self, use: Activation) -> None:
        make_noise(use.sim, use.at, self.radius)

    def phrase(self, use: Activation) -> str:
        return f"is heard {self.radius} tiles off"
