"""Putting monsters, features and items on a finished map."""

from collections import Counter
from functools import cached_property

import numpy as np

from game.core.fields import Mask, distances, field_of_view, tiles_of
from game.core.grid import Pos, distance, square
from game.core.rng import Stream
from game.mapgen.canvas import any_tile, neighbour_count, reachable
from game.mapgen.loot import Allows, artefacts_of, common_item, made_item, random_item
from game.mapgen.plan import FloorPlan, Placed
from game.packs.content import Content, per_content
from game.packs.schemas.creatures import Monster, Role
from game.packs.schemas.items import ItemKind
from game.packs.schemas.places import FeatureKind
from game.packs.schemas.vaults import Filling
from game.world.factions import is_born_hostile
from game.world.floor import WIDTH
from game.world.terrain import Palette

# No monster starts nearer the hero than this.
BREATHING_ROOM = 10
# Vault loot and wares are as good as this many floors deeper.
BETTER_LOOT = 2
OWN_FIND_CHANCE = 60
LAIR_RADIUS = 3
# Finds lie around a few places, so that gathering them takes few steps.
HAUNTS = 4
NEAREST_SPOTS = 14


@per_content
def _monsters_at(content: Content, role: str, depth: int) -> list[Monster]:
    return [
        each for each in content.monsters.values() if each.role == role and each.found_at(depth)
    ]


@per_content
def _features_at(content: Content, sort: str, depth: int, ruleset: str | None) -> list[FeatureKind]:
    kinds = (
        each for each in content.features.values() if each.sort == sort and each.found_at(depth)
    )
    return [each for each in kinds if (ruleset in each.rules if ruleset else not each.rules)]


def random_monster(
    content: Content, stream: Stream, role: str, depth: int, region: str, allows: Allows
) -> Monster | None:
    kinds = [each for each in _monsters_at(content, role, depth) if allows(each.condition)]
    kinds = [each for each in kinds if region in each.regions] or [
        each for each in kinds if not each.regions
    ]
    return stream.weighted([(each, each.frequency) for each in kinds]) if kinds else None


class Populator:
    def __init__(self, plan: FloorPlan, mainland: Mask, *name: object) -> None:
        """With a name, it has streams of its own."""
        self.plan = plan
        self.content = plan.content
        self.region = plan.region
        # Ground outside vaults that can be reached safely from the start.
        self.mainland = mainland
        self.monsters = plan.stream("monsters", *name)
        self.features = plan.stream("features", *name)
        self.loot = plan.stream("loot", *name)

    @cached_property
    def _haunts(self) -> list[Pos]:
        """The goal, which has to be walked to anyway, and other places where there is room."""
        stream, spots = self.plan.stream("haunts"), tiles_of(self._roomy()) or [self.plan.start]
        return [self.plan.goal, *(stream.pick(spots) for _ in range(HAUNTS - 1))]

    def _roomy(self) -> Mask:
        return self.mainland & (neighbour_count(self.mainland) >= 5)

    def _near_a_haunt(self, spots: Mask, stream: Stream) -> Pos:
        (x, y), (rows, columns) = (
            stream.pick(self._haunts),
            np.divmod(spots.ravel().nonzero()[0], WIDTH),
        )
        nearest = ((columns - x) ** 2 + (rows - y) ** 2).argsort(kind="stable")[:NEAREST_SPOTS]
        chosen = stream.pick(nearest.tolist())
        return int(columns[chosen]), int(rows[chosen])

    def _random_monster(self, role: str) -> Monster | None:
        plan = self.plan
        return random_monster(
            plan.content, self.monsters, role, plan.danger, self.region.id, plan.allows
        )

    def stamp(self, filling: Filling, at: Pos) -> None:
        """All of it but an item that is limited to a ruleset."""
        plan, content = self.plan, self.content
        monster = content.monsters[filling.monster] if filling.monster else None
        if filling.role:
            monster = self._random_monster(filling.role)
        if monster:
            self._add_monster(monster, at, keeps_post=not filling.roams)
            if filling.asleep is not None:
                plan.monsters[-1].asleep = filling.asleep
        if filling.mark:
            plan.marks.setdefault(filling.mark, []).append(at)
        if filling.feature:
            plan.features.append((filling.feature, at))
        if filling.item and not content.items[filling.item].rules:
            self._add_item(content.items[filling.item], filling.count, at, self.loot)
        if filling.loot:
            for _ in range(filling.count or 1):
                self._add_loot(filling.loot, plan.danger + BETTER_LOOT, at)

    def stamp_own_item(self, filling: Filling, at: Pos, ruleset: str | None) -> None:
        if filling.item and ruleset in (kind := self.content.items[filling.item]).rules:
            self._add_item(kind, filling.count, at, self.plan.stream("own item", at))

    def _add_item(self, kind: ItemKind, count: int | None, at: Pos, stream: Stream) -> None:
        for _ in range(1 if kind.stacks else count or 1):
            item = made_item(self.content, stream, kind, self.plan.danger)
            if count:
                item.count = count if kind.stacks else 1
            self.plan.items.append((item, at))

    def add_features(self, ruleset: str | None = None) -> None:
        """Those of every ruleset, or else those of this one alone."""
        plan = self.plan
        stream = plan.stream("features", ruleset) if ruleset else self.features
        wanted = plan.kind.feature_sorts(self.region)
        for sort, (fewest, most) in wanted.items():
            kinds = _features_at(self.content, sort, plan.danger, ruleset)
            options = [(kind, kind.frequency) for kind in kinds if plan.allows(kind.condition)]
            if not options:
                continue
            for _ in range(stream.between(fewest, most)):
                kind = stream.weighted(options)
                if not (room := self._room_for(kind, avoids_items=bool(ruleset))).any():
                    continue
                # What acts by itself is of use only if it may be anywhere.
                is_scattered = kind.trigger or kind.triggers
                at = any_tile(room, stream) if is_scattered else self._near_a_haunt(room, stream)
                plan.features.append((kind.id, at))
        self.mainland &= plan.safe()

    def _room_for(self, kind: FeatureKind, avoids_items: bool) -> Mask:
        plan, safe = self.plan, self.plan.safe()
        taken = [plan.start, plan.goal, *plan.exits, *(at for _, at in plan.features)]
        if avoids_items:
            taken += [at for _, at in plan.items]
        # With safe ground on every side, nothing placed here can cut the floor in two.
        open_ground = self.mainland & safe & (neighbour_count(safe) == 8)
        roomy: Mask = open_ground.copy()
        vacant: Mask = self.mainland & safe
        for x, y in taken:
            roomy[y - 1 : y + 2, x - 1 : x + 2] = vacant[y, x] = False
        if roomy.any():
            return roomy
        if kind.blocks or kind.trigger:
            vacant &= open_ground
        return vacant

    def add_monsters(self, is_goal_drawn: bool) -> None:
        plan = self.plan
        transparent = Palette.of(self.content).transparent[plan.tiles]
        far = distances(plan.safe().view("uint8"), [plan.start]) >= BREATHING_ROOM
        unseen = ~field_of_view(transparent, plan.start, BREATHING_ROOM)
        spots = tiles_of(self.mainland & far & unseen)
        bosses = [role for role in self.content.roles.values() if role.boss]
        if plan.kind.boss:
            picks = (self._random_monster(role.id) for role in bosses)
            if candidates := [boss for boss in picks if boss]:
                boss = self.monsters.pick(candidates)
                has_room = any(0 < distance(at, plan.goal) <= LAIR_RADIUS for at in spots)
                lair = spots if has_room and not is_goal_drawn else self._around_goal()
                self._add_group(boss, self.content.roles[boss.role], plan.goal, lair, True)
        if not spots:
            return
        rounding = plan.stream("groups")
        composed = Counter(
            self.content.monsters[each.monster].role
            for each in plan.monsters
            if each.at in plan.composed
        )
        for role in self.content.roles.values():
            groups = (role.groups * plan.kind.monster_percent + rounding.below(100)) // 100
            free = groups - composed[role.id] // role.group_size
            mods = self.content.mods
            for number in range(groups if mods else free):
                monster = self._random_monster(role.id)
                # No encounter can name a mod's monster, so none may crowd one out.
                if monster and (number < free or monster.id.partition(":")[0] in mods):
                    self._add_group(monster, role, self._lair(monster, spots), spots, False)

    def _around_goal(self) -> list[Pos]:
        """Vaults can put the goal far from the mainland, or in sight of the start."""
        plan = self.plan
        ground = plan.safe() & Palette.of(self.content).walkable[plan.tiles]
        ground[plan.start[::-1]] = ground[plan.goal[::-1]] = False
        return tiles_of(ground & reachable(plan.safe(), plan.goal)) or tiles_of(ground)

    def _lair(self, monster: Monster, spots: list[Pos]) -> Pos:
        plan = self.plan
        if monster.habitat:
            home = Palette.of(self.content).index[monster.habitat]
            spots = [(x, y) for x, y in spots if plan.tiles.item(y, x) == home] or spots
        allowed = set(spots)
        roaming = [
            each.at
            for each in plan.monsters
            if not each.keeps_post
            and each.at in allowed
            and is_born_hostile(self.content, self.content.monsters[each.monster])
        ]
        is_hostile = is_born_hostile(self.content, monster)
        if roaming and is_hostile and self.monsters.percent(self.region.crowding):
            return self.monsters.pick(roaming)
        # The loneliest of a few tries, so that other fights come one at a time.
        tries = [self.monsters.pick(spots) for _ in range(3)]
        others = [placed.at for placed in plan.monsters] or [plan.start]
        return max(tries, key=lambda at: min(distance(at, other) for other in others))

    def _add_group(
        self, leader: Monster, role: Role, lair: Pos, spots: list[Pos], keeps_post: bool
    ) -> None:
        size = self.monsters.between(*leader.group) if leader.group else role.group_size
        members = [leader] * size + [self.content.monsters[each] for each in leader.escort]
        taken = {placed.at for placed in self.plan.monsters} | {self.plan.goal}
        nearby = set(square(lair, LAIR_RADIUS)) - taken
        room = sorted(nearby.intersection(spots), key=lambda at: (distance(at, lair), at[::-1]))
        for monster, at in zip(members, room, strict=False):
            self._add_monster(monster, at, keeps_post)

    def _add_monster(self, monster: Monster, at: Pos, keeps_post: bool) -> None:
        placed = Placed(monster.id, at, self.monsters.percent(monster.asleep), keeps_post)
        for _ in range(monster.wares):
            depth, sold = self.plan.danger + BETTER_LOOT // 2, tuple(monster.wares_of)
            item = common_item(self.content, self.loot, depth, sold, self.plan.allows)
            if item:
                placed.wares.append(item)
        self.plan.monsters.append(placed)

    def add_items(self, ruleset: str | None) -> None:
        plan, content = self.plan, self.content
        if not plan.kind.has_random_loot:
            return
        taken = {plan.start, plan.goal, *plan.exits, *(at for _, at in plan.features)}
        free = self._roomy()
        for x, y in taken:
            free[y, x] = False
        spots = tiles_of(free) or [plan.start]
        for category, (fewest, most) in (plan.kind.loot or self.region.loot).items():
            for _ in range(self.loot.between(fewest, most)):
                x, y = self._near_a_haunt(free, self.loot) if free.any() else spots[0]
                free[y, x] = False
                self._add_loot(category, plan.danger, (x, y))
        own = plan.stream("loot", ruleset)
        # What exists under one ruleset alone comes from its own stream, and moves nothing else.
        is_on_a_road = plan.is_on_main_road or plan.kind.road
        artefacts = artefacts_of(content, plan.seed, plan.depth) if is_on_a_road else []
        for kind in artefacts:
            stream = Stream.named(plan.seed, "artefact place", kind.id)
            if kind.exists_under(ruleset or "") and plan.allows(kind.condition):
                plan.items.append(
                    (made_item(content, stream, kind, plan.danger), stream.pick(spots))
                )
        if ruleset and own.percent(OWN_FIND_CHANCE):
            item = random_item(
                content,
                own,
                plan.danger,
                lambda k: ruleset in k.rules and not k.artefact,
                plan.allows,
                ruleset,
            )
            if item:
                plan.items.append((item, own.pick(spots)))

    def _add_loot(self, category: str, depth: int, at: Pos) -> None:
        depth = min(depth, self.content.highest_danger)
        if item := common_item(self.content, self.loot, depth, (category,), self.plan.allows):
            self.plan.items.append((item, at))
