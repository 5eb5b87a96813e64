"""Effects on the ground and on what stands on it."""

from collections.abc import Iterable
from math import fsum
from typing import Annotated, ClassVar

from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos, neighbours
from game.core.text import listed, with_article
from game.engine.effects.activation import Activation
from game.engine.effects.base import Effect
from game.engine.effects.describing import explained, feature_text
from game.engine.mechanics import items
from game.engine.mechanics.minds import make_noise
from game.engine.mechanics.spawning import spawn_feature, spring
from game.engine.mechanics.terrain import lay, lifetime
from game.engine.queries.ground import free_tiles_near
from game.engine.queries.scope import figure_of
from game.engine.queries.shapes import burst
from game.packs.fields import FeatureId, ItemId, TerrainId
from game.packs.language import Amount, formula
from game.world.components import Item
from game.world.run import HERO

# Effects place no more on a floor that has this many.
MOST_FEATURES = 500


class ChangeTerrain(Effect):
    """Changes the tiles that were covered."""

    keyword: ClassVar[str] = "terrain"
    into: TerrainId
    over: list[TerrainId] = []
    """The terrain that it changes. If left out, any that can be walked on."""
    turns: Annotated[Amount, formula(0, 100)] = 0
    """How long it lasts, if not the terrain's own time."""
    radius: Annotated[Amount, formula(0, 12)] = 0
    """If above 0, it covers this far around the aim point instead."""

    def _tiles(self, use: Activation) -> list[Pos]:
        world = use.sim.world
        tiles = burst(use.sim, use.at, use.number(self.radius)) if self.radius else use.tiles
        if self.over:
            return [at for at in tiles if world.terrain(at).id in self.over]
        return [at for at in tiles if world.terrain(at).walkable]

    def _turns(self, use: Activation) -> int:
        return use.number(self.turns) or lifetime(use.sim.content.terrains[self.into])

    def act(self, use: Activation) -> None:
        terrain = use.sim.content.terrains[self.into]
        for at in self._tiles(use):
            lay(use.sim, at, terrain, self._turns(use), use.cause.author)

    def endangers(self, use: Activation) -> Iterable[Entity]:
        terrain = use.sim.content.terrains[self.into]
        if not terrain.effects:
            return ()
        caught = (use.occupant(at) for at in self._tiles(use))
        return [e for e in caught if e is not None and use.sim.profile(e).touches(terrain)]

    def worth(self, use: Activation) -> float:
        sim, terrain = use.sim, use.sim.content.terrains[self.into]
        if use.user is None or not (terrain.effects or terrain.cost > 1):
            return 0.0
        return fsum(
            0.12 if sim.world.are_foes(use.user, each) else -0.2
            for each in use.targets
            if sim.profile(each).touches(terrain)
            and sim.world.terrain(sim.world.position[each]) is not terrain
        )

    def phrase(self, use: Activation) -> str:
        terrains, turns = use.sim.content.terrains, self._turns(use)
        old = listed(dict.fromkeys(terrains[each].name for each in self.over), "or") or "the ground"
        text = f"turns {old} to {terrains[self.into].name}"
        time = turns if isinstance(self.turns, int) else self.turns
        return f"{text} for {use.voice.amount(time, 'turn')}" if time else text


class Place(Effect):
    """Puts a feature at the aim point. A trap that the hero sets catches only foes."""

    keyword: ClassVar[str] = "place"
    is_for_a_spot: ClassVar[bool] = True
    feature: FeatureId
    real: bool = False
    """It yields goods and experience as one that was dug with the floor does."""

    def _has_room(self, use: Activation) -> bool:
        world = use.sim.world
        if not world.can_stand(use.at) or world.is_way_out(use.at):
            return False
        if len(world.feature) >= MOST_FEATURES:
            return False
        # With open ground on every side, nothing built here can cut the floor in two.
        around = (
            world.can_stand(at) and not world.terrain(at).effects for at in neighbours(use.at)
        )
        blocks = use.sim.content.features[self.feature].blocks
        return not blocks or (use.is_free(use.at) and all(around))

    def check(self, use: Activation) -> None:
        world = use.sim.world
        seen = (f for f in world.features_at(use.at) if f not in world.tables.hidden)
        is_taken = any(world.feature[f].kind != world.content.dungeon.corpse for f in seen)
        if is_taken or not self._has_room(use):
            raise Refused("There is no clear ground there.")

    def act(self, use: Activation) -> None:
        if not self._has_room(use):
            return
        sim, is_heros = use.sim, use.source == HERO
        feature = spawn_feature(sim, self.feature, use.at, use.strength.level, in_the_open=is_heros)
        if use.user is not None and use.cause.author:
            sim.tables.maker[feature] = use.cause.author
        if (use.strength.magical or not is_heros) and not self.real:
            sim.tables.conjured[feature] = True

    def phrase(self, use: Activation) -> str:
        kind = use.sim.content.features[self.feature]
        meaning = "" if use.brief else feature_text(use.sim, kind, use.strength.level)
        return explained(f"sets {with_article(kind.name)}", meaning)


class Drop(Effect):
    """Lays an item at the aim point. A conjured creature leaves nothing."""

    keyword: ClassVar[str] = "drop"
    is_for_a_spot: ClassVar[bool] = True

    item: ItemId
    count: Annotated[Amount, formula(1, 100)] = 1

    def act(self, use: Activation) -> None:
        sim, kind, count = use.sim, use.sim.content.items[self.item], use.number(self.count)
        spots = [use.at] if sim.world.can_stand(use.at) else free_tiles_near(sim, use.at)
        figure = figure_of(sim, use.source)
        is_conjured = use.subject.is_conjured or (figure is not None and figure.is_conjured)
        if is_conjured or not (spots and count and kind.exists_under(sim.rules.id)):
            return
        if items.is_floor_full(sim):
            return
        for size in [count] if kind.stacks else [1] * count:
            items.put_down(sim, items.create(sim, Item(kind.id, size)), spots[0])

    def phrase(self, use: Activation) -> str:
        return f"leaves {use.voice.things(self.count, use.sim.content.items[self.item].name)}"


class Become(Effect):
    """Replaces the feature that a deed was done on or that has the trigger, or removes it."""

    keyword: ClassVar[str] = "become"
    feature: FeatureId | None = None

    def act(self, use: Activation) -> None:
        sim, world, old = use.sim, use.sim.world, use.subject.feature
        if old is None or old not in world.feature:
            return
        at, level = world.position[old], world.feature[old].level
        sim.former_places[old] = at
        world.destroy(old)
        if not self.feature or (sim.content.features[self.feature].blocks and at in world.occupant):
            return
        new = spawn_feature(sim, self.feature, at, level, in_the_open=True)
        if use.subject.is_conjured:
            sim.tables.conjured[new] = True

    def phrase(self, use: Activation) -> str:
        return ""


class Spring(Effect):
    """Sets off the trap that a deed was done on, against whoever did it."""

    keyword: ClassVar[str] = "spring"
    is_risk: ClassVar[bool] = True

    def act(self, use: Activation) -> None:
        trap, user = use.subject.feature, use.user
        if trap is not None and trap in use.sim.world.feature and user is not None:
            spring(use.sim, trap, user)

    def phrase(self, use: Activation) -> str:
        return "sets it off"


class Noise(Effect):
    """Wakes and draws the monsters that hear it."""

    keyword: ClassVar[str] = "noise"
    is_for_a_spot: ClassVar[bool] = True
    radius: Annotated[Amount, formula(0, 100)]

    def act(self, use: Activation) -> None:
        make_noise(use.sim, use.at, use.number(self.radius))

    def phrase(self, use: Activation) -> str:
        return f"is heard {use.voice.amount(self.radius)} tiles off"

    def describe(self, use: Activation) -> str:
        """That a noise is made where its maker stands goes without saying."""
        plain = self.model_copy(update={"at": None}) if self.at == "self" else self
        return Effect.describe(plain, use)
