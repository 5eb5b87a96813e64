"""The floor that the hero is on with its entities, and the indexes that are kept beside them."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, cast

from game.api.view import Attitude
from game.core.ecs import Entity
from game.core.grid import Pos
from game.packs.content import Content, per_content
from game.packs.difficulties import difficulties_in
from game.packs.schemas.creatures import Monster
from game.packs.schemas.grants import Grants
from game.packs.schemas.items import ItemKind
from game.packs.schemas.places import FeatureKind, Region, Terrain
from game.world.components import Author, Exit
from game.world.components.things import quality
from game.world.dungeon import FloorState
from game.world.factions import PARTY, attitudes_by, feuding_factions
from game.world.floor import HEIGHT, WIDTH, Floor
from game.world.layers import Layers
from game.world.profile import Profile, Source
from game.world.run import HERO, RunState
from game.world.terrain import Palette


@per_content
def _moves_with(content: Content, families: frozenset[str]) -> list[str]:
    """What a hero can do with weapons of these families, and with none."""
    abilities = content.abilities.values()
    return [each.id for each in abilities if each.innate or families.intersection(each.families)]


@per_content
def _scripted_when_carried(content: Content) -> frozenset[str]:
    loose = (kind for kind in content.items.values() if kind.slot is None)
    return frozenset(k.id for k in loose if k.triggers or k.keeps or k.deals or k.takes)


class _Terrains(dict[Pos, Terrain]):
    """Filled in as tiles are asked for."""

    def __init__(self, world: "World") -> None:
        self._world = world

    def __missing__(self, at: Pos) -> Terrain:
        x, y = at
        if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
            return self[0, 0]  # Beyond the map lies more of its outer wall.
        terrain = self[at] = self._world.palette.terrains[self._world.floor.tiles.item(y, x)]
        return terrain


class _Profiles(dict[Entity, Profile]):
    def __init__(self, build: Callable[[Entity], Profile]) -> None:
        self._build = build

    def __missing__(self, entity: Entity) -> Profile:
        profile = self[entity] = self._build(entity)
        return profile


class World:
    def __init__(self, content: Content, run: RunState, state: FloorState) -> None:
        self.content = content
        self.palette = Palette.of(content)
        self.run = run
        self.floor = state.floor
        self.tables = tables = state.tables
        self.ruleset_tables = state.ruleset_tables
        # Short names for the tables that nearly every system reads.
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
        # Answers that hold until the hero's level, scores or perks change.
        self.hero_memo: dict[object, Any] = {}
        # Answers that hold until a creature or a feature comes or goes, the triggers or keeps that
        # a creature has change, or a quest moves.
        self.roster_memo: dict[object, Any] = {}
        self.feuding_factions = feuding_factions(content)
        self.review_standing()
        self._terrains = _Terrains(self)
        self._profiles = _Profiles(self._build_profile)
        self._without_statuses = _Profiles(self._build_without_statuses)
        # These two are asked for more than anything else, so each is a plain look-up.
        self.terrain: Callable[[Pos], Terrain] = self._terrains.__getitem__
        self.profile: Callable[[Entity], Profile] = self._profiles.__getitem__
        self.reindex()

    @property
    def state(self) -> FloorState:
        return FloorState(self.floor, self.tables, self.ruleset_tables)

    def reindex(self) -> None:
        """Work everything out afresh, after the floor or its tables were replaced."""
        self._terrains.clear()
        self._profiles.clear()
        self._without_statuses.clear()
        self.roster_memo.clear()
        self.occupant.clear()
        self.things.clear()
        # The things that may no longer be where the hero remembers them.
        self.maybe_moved = set(self.floor.remembered)
        self.layers = Layers(self.palette, self.floor)
        for entity, at in self.position.items():
            self._index(entity, at)

    def change_floor(self, floor: Floor, travellers: set[Entity]) -> FloorState:
        """Returns the floor that is left. The travellers are nowhere until they are placed."""
        staying = set(travellers)
        for traveller in travellers:
            self.lift(traveller)
            staying.update(self.inventory[traveller].items)
        left = FloorState(
            self.floor, self.tables.split_off(staying), self.ruleset_tables.split_off(staying)
        )
        self.floor = floor
        self.reindex()
        return left

    @property
    def has_hero(self) -> bool:
        return HERO in self.creature

    @property
    def in_combat(self) -> bool:
        return self.run.turn <= self.run.threatened_on + 1

    @property
    def region(self) -> Region:
        return self.content.regions[self.content.floors[self.floor.id].region]

    def spawn(self) -> Entity:
        self.run.next_entity += 1
        return self.run.next_entity - 1

    def destroy(self, entity: Entity) -> None:
        self.lift(entity)
        if carried := self.inventory.get(entity):
            for item in carried.items:
                self.destroy(item)
        if entity not in self.item:
            self.drop_profile(entity)
        self.tables.remove(entity)
        self.ruleset_tables.remove(entity)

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
        self.maybe_moved.add(entity)
        self.things[at].remove(entity)
        if not self.things[at]:
            del self.things[at]
        if entity in self.feature:
            self.layers.feature_removed(entity)

    def _index(self, entity: Entity, at: Pos) -> None:
        if entity in self.creature:
            self.occupant[at] = entity
            if entity == HERO:
                self.layers.sight.of_hero = None
            return
        self.things.setdefault(at, []).append(entity)
        if entity in self.feature:
            self.roster_memo.clear()
            is_hidden = entity in self.tables.hidden
            self.layers.feature_added(entity, at, self.feature_kind(entity), is_hidden)

    def set_tile(self, at: Pos, index: int) -> None:
        old, new = self._terrains[at], self.palette.terrains[index]
        self.floor.tiles[at[1], at[0]] = index
        self._terrains[at] = new
        self.layers.tile_changed(at, old, new)

    def lets_shots_through(self, at: Pos) -> bool:
        return not self._terrains[at].solid

    def can_stand(self, at: Pos) -> bool:
        """Whether the ground and what is built on it leave room, whoever is there now."""
        if not self._terrains[at].walkable:
            return False
        if at not in self.things:
            return True
        return not any(self.feature_kind(each).blocks for each in self.features_at(at))

    def is_free(self, at: Pos) -> bool:
        return at not in self.occupant and self.can_stand(at)

    def features_at(self, at: Pos) -> list[Entity]:
        return [entity for entity in self.things.get(at, ()) if entity in self.feature]

    def items_at(self, at: Pos) -> list[Entity]:
        return [entity for entity in self.things.get(at, ()) if entity in self.item]

    def is_open(self, way: Exit) -> bool:
        if way.kind is None:
            return True
        return self.run.story.is_open.get(way.kind, self.content.exits[way.kind].open)

    def exit_at(self, at: Pos) -> Entity | None:
        """One that is closed is not there."""
        ways = self.tables.exit
        return next(
            (e for e in self.things.get(at, ()) if e in ways and self.is_open(ways[e])), None
        )

    def is_way_out(self, at: Pos) -> bool:
        """Nothing may cover or block an exit, or the place of the prize."""
        return at == self.floor.goal or any(e in self.tables.exit for e in self.things.get(at, ()))

    def unhide_feature(self, feature: Entity) -> None:
        del self.tables.hidden[feature]
        self.layers.feature_removed(feature)
        self.layers.feature_added(
            feature, self.position[feature], self.feature_kind(feature), False
        )

    def kind_of(self, item: Entity) -> ItemKind:
        return self.content.items[self.item[item].kind]

    def feature_kind(self, feature: Entity) -> FeatureKind:
        return self.content.features[self.feature[feature].kind]

    def monster(self, entity: Entity) -> Monster | None:
        kind = self.creature[entity].kind
        return self.content.monsters[kind] if kind else None

    def is_boss(self, entity: Entity) -> bool:
        monster = self.monster(entity)
        return monster is not None and self.content.roles[monster.role].boss

    def author(self, entity: Entity) -> Author:
        return Author(entity, self.creature[entity].name)

    def review_standing(self) -> None:
        self._attitudes = attitudes_by(self.content, self.run.story.standing)

    def faction_attitude(self, one: str, other: str) -> Attitude:
        return self._attitudes[one][other]

    def attitudes_of(self, faction: str) -> Mapping[str, Attitude]:
        return self._attitudes[faction]

    def faction_now(self, entity: Entity) -> str:
        """A charmed foe fights for the hero's party while the charm lasts."""
        faction = self.tables.faction[entity]
        if "charmed" in self._profiles[entity].flags and self.is_foe_at_heart(entity):
            return PARTY
        return faction

    def attitude(self, one: Entity, other: Entity) -> Attitude:
        return self._attitudes[self.faction_now(one)][self.faction_now(other)]

    def are_foes(self, one: Entity, other: Entity) -> bool:
        return self.attitude(one, other) == "hostile"

    def are_friends(self, one: Entity, other: Entity) -> bool:
        return self.attitude(one, other) == "ally"

    def attitude_to_hero(self, entity: Entity) -> Attitude:
        return self._attitudes[self.faction_now(entity)][PARTY]

    def is_hostile(self, entity: Entity) -> bool:
        return self.attitude_to_hero(entity) == "hostile"

    def is_neutral(self, entity: Entity) -> bool:
        return self.attitude_to_hero(entity) == "neutral"

    def is_ally(self, entity: Entity) -> bool:
        return self.faction_now(entity) == PARTY

    def true_attitude(self, entity: Entity) -> Attitude:
        """Toward the hero, whatever charm is on it."""
        return self._attitudes[self.tables.faction[entity]][PARTY]

    def is_foe_at_heart(self, entity: Entity) -> bool:
        return self.true_attitude(entity) == "hostile"

    def are_rivals(self, one: Entity, other: Entity) -> bool:
        """Whether they are foes in a quarrel that is not the hero's."""
        return self.are_foes(one, other) and not self.is_ally(one) and not self.is_ally(other)

    def touch(self, entity: Entity) -> None:
        """Its level, scores or perks have changed."""
        self.drop_profile(entity)
        if entity == HERO:
            self.hero_memo.clear()

    def drop_profile(self, entity: Entity) -> None:
        """With all that was worked out from it."""
        self._without_statuses.pop(entity, None)
        self._profiles.pop(entity, None)
        self.roster_memo.clear()
        if entity == HERO:
            self.layers.sight.of_hero = None

    def pack_changed(self, entity: Entity, kind: str) -> None:
        """It has more or fewer of these, and has what it had in use."""
        old = self._without_statuses.get(entity)
        if old is None or kind in _scripted_when_carried(self.content):
            self.gear_changed(entity)
            return
        new = self._without_statuses[entity] = old.copy()
        new.from_gear = {}
        self.statuses_changed(entity)

    def gear_changed(self, entity: Entity) -> None:
        self._without_statuses.pop(entity, None)
        self.statuses_changed(entity)

    def statuses_changed(self, entity: Entity) -> None:
        old = self._profiles.pop(entity, None)
        if old is None or not old.has_scripts_of(self._profiles[entity]):
            self.roster_memo.clear()
        if entity == HERO:
            self.layers.sight.of_hero = None

    @contextmanager
    def supposing(self, entity: Entity, profile: Profile) -> Iterator[None]:
        """For questions about a creature as it might be. Nothing may be changed meanwhile."""
        real, self._profiles[entity] = self.profile(entity), profile
        try:
            yield
        finally:
            self._profiles[entity] = real

    def _build_profile(self, entity: Entity) -> Profile:
        profile = self._without_statuses[entity]
        if conditions := self.conditions[entity]:
            profile = profile.copy()
            for condition in conditions:
                profile.add(Source(self.content.statuses[condition.status], condition))
        return profile

    def _build_without_statuses(self, entity: Entity) -> Profile:
        content, profile = self.content, Profile()
        if talents := self.tables.talents.get(entity):
            profile.powers += talents.spells
            for kind, boon in talents.boons:
                profile.add(Source(cast(Grants, content.all(content.format.kinds[kind])[boon])))
        if entity == HERO:
            for difficulty in difficulties_in(content, self.run.setup.difficulty).values():
                profile.add(Source(difficulty))
        if monster := self.monster(entity):
            profile.add(Source(monster))
            for trait in monster.traits:
                profile.add(Source(content.traits[trait]))
        for slot, worn in self.inventory[entity].worn.items():
            item, item_kind = self.item[worn], self.kind_of(worn)
            profile.add(Source(item_kind, slot=slot, item=worn))
            if item.property:
                imbued = content.properties[item.property]
                profile.add(Source(imbued, None, slot, item_kind.name, worn))
            if slot == "body":
                profile.add_bonus("armor", "quality", quality(item))
        if entity == HERO:
            weapons = (self.kind_of(worn).weapon for worn in self.inventory[entity].worn.values())
            moves = _moves_with(content, frozenset(each.family for each in weapons if each))
            profile.powers += [key for key in moves if key not in profile.powers]
        if entity == HERO and (scripted := _scripted_when_carried(content)):
            for carried in self.inventory[entity].items:
                if self.item[carried].kind in scripted:
                    profile.add_scripts(Source(self.kind_of(carried), item=carried))
        return profile
