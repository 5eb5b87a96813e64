"""The entity store, with the indexes that are kept beside it."""

from typing import Any, cast

from game.api.view import Side
from game.core.ecs import Entity, Tables
from game.core.grid import Pos
from game.packs.content import Content
from game.packs.schemas.base import Grants
from game.packs.schemas.creatures import Monster
from game.packs.schemas.items import ItemKind
from game.packs.schemas.places import Region, Terrain
from game.world.components import Components, Item
from game.world.floor import HEIGHT, WIDTH, Floor
from game.world.profile import Profile, Source
from game.world.state import HERO, RunState
from game.world.terrain import Palette

# Blows until gear loses a point of quality, and the most it can lose.
STRAIN_PER_WEAR = 120
MOST_WEAR = 2


def wear(item: Item) -> int:
    return min(MOST_WEAR, item.strain // STRAIN_PER_WEAR)


def quality(item: Item) -> int:
    return item.plus - wear(item)


class World:
    def __init__(
        self, content: Content, run: RunState, floor: Floor, tables: Components, own: Tables
    ) -> None:
        self.content = content
        self.palette = Palette.of(content)
        self.run = run
        self.floor = floor
        self.tables = tables
        # The ruleset's own components.
        self.ruleset_tables = own
        self.position = tables.position
        self.creature = tables.creature
        self.mind = tables.mind
        self.conditions = tables.conditions
        self.inventory = tables.inventory
        self.item = tables.item
        self.feature = tables.feature
        # All below is worked out from the above, and is never saved.
        self.occupant: dict[Pos, Entity] = {}
        self.things: dict[Pos, list[Entity]] = {}
        self._profiles: dict[Entity, Profile] = {}
        # Whatever is worked out from the tiles and features; cleared when they change.
        self.ground_memo: dict[object, Any] = {}
        for entity, at in self.position.items():
            self._index(entity, at)

    @property
    def has_hero(self) -> bool:
        return HERO in self.creature

    @property
    def in_combat(self) -> bool:
        return self.run.turn <= self.run.threatened_on + 1

    @property
    def region(self) -> Region:
        return self.content.regions[self.content.floors[self.floor.kind].region]

    def spawn(self) -> Entity:
        self.run.next_entity += 1
        return self.run.next_entity - 1

    def destroy(self, entity: Entity) -> None:
        self.lift(entity)
        if carried := self.inventory.get(entity):
            for item in carried.items:
                self.destroy(item)
        self.tables.remove(entity)
        self.ruleset_tables.remove(entity)
        self._profiles.pop(entity, None)

    def place(self, entity: Entity, at: Pos) -> None:
        self.lift(entity)
        self.position[entity] = at
        self._index(entity, at)

    def lift(self, entity: Entity) -> None:
        at = self.position.pop(entity, None)
        if at is None:
            return
        if entity in self.creature:
            del self.occupant[at]
            return
        self.things[at].remove(entity)
        if not self.things[at]:
            del self.things[at]
        if entity in self.feature:
            self.ground_memo.clear()

    def _index(self, entity: Entity, at: Pos) -> None:
        if entity in self.creature:
            self.occupant[at] = entity
            return
        self.things.setdefault(at, []).append(entity)
        if entity in self.feature:
            self.ground_memo.clear()

    def terrain(self, at: Pos) -> Terrain:
        """Beyond the map lies more of its outer wall."""
        x, y = at if 0 <= at[0] < WIDTH and 0 <= at[1] < HEIGHT else (0, 0)
        return self.palette.terrains[self.floor.tiles.item(y, x)]

    def set_tile(self, at: Pos, index: int) -> None:
        self.floor.tiles[at[1], at[0]] = index
        self.ground_memo.clear()

    def lets_shots_through(self, at: Pos) -> bool:
        return not self.terrain(at).solid

    def can_stand(self, at: Pos) -> bool:
        """Whether the ground and what is built on it leave room, whoever is there now."""
        if not self.terrain(at).walkable:
            return False
        return at not in self.things or not any(
            self.content.features[self.feature[each].kind].blocks for each in self.features_at(at)
        )

    def is_free(self, at: Pos) -> bool:
        return at not in self.occupant and self.can_stand(at)

    def features_at(self, at: Pos) -> list[Entity]:
        return [entity for entity in self.things.get(at, ()) if entity in self.feature]

    def items_at(self, at: Pos) -> list[Entity]:
        return [entity for entity in self.things.get(at, ()) if entity in self.item]

    def kind_of(self, item: Entity) -> ItemKind:
        return self.content.items[self.item[item].kind]

    def monster(self, entity: Entity) -> Monster | None:
        kind = self.creature[entity].kind
        return self.content.monsters[kind] if kind else None

    def is_boss(self, entity: Entity) -> bool:
        monster = self.monster(entity)
        return monster is not None and self.content.roles[monster.role].boss

    def side(self, entity: Entity) -> Side:
        """A charmed monster fights for the hero while the charm lasts."""
        side = self.creature[entity].side
        return "ally" if side == "hostile" and "charmed" in self.profile(entity).flags else side

    def are_foes(self, one: Entity, other: Entity) -> bool:
        first, second = self.side(one), self.side(other)
        return first != second and first != "neutral" and second != "neutral"

    def profile(self, entity: Entity) -> Profile:
        profile = self._profiles.get(entity)
        if profile is None:
            profile = self._profiles[entity] = self._build_profile(entity)
        return profile

    def touch(self, entity: Entity) -> None:
        """Call after changing a creature's gear, statuses, perks or scores."""
        self._profiles.pop(entity, None)

    def _build_profile(self, entity: Entity) -> Profile:
        content, creature = self.content, self.creature[entity]
        profile = Profile(powers=list(creature.spells))
        if monster := self.monster(entity):
            profile.add(Source(monster))
            for trait in monster.traits:
                profile.add(Source(content.traits[trait]))
        for kind, boon in creature.boons:
            profile.add(Source(cast(Grants, content.all(content.format.kinds[kind])[boon])))
        for slot, worn in self.inventory[entity].worn.items():
            item = self.item[worn]
            profile.add(Source(content.items[item.kind], slot=slot))
            if item.property:
                profile.add(
                    Source(
                        content.properties[item.property], None, slot, content.items[item.kind].name
                    )
                )
            if slot == "body":
                profile.add_bonus("armor", "quality", quality(item))
        for condition in self.conditions[entity]:
            profile.add(Source(content.statuses[condition.status], condition))
        return profile
