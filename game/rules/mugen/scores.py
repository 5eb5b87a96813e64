"""The numbers that follow from a creature's actual attributes (M3-M12)."""

from functools import lru_cache
from typing import cast

from game.api.events import Terms
from game.core.ecs import Entity
from game.packs.schemas.creatures import Monster
from game.packs.schemas.heroes import Ancient, Perk
from game.packs.schemas.powers import Spell
from game.rules.builds import hero_table
from game.rules.mugen.components import MugenTables
from game.rules.mugen.names import ATTRIBUTES, SCHOOL_SKILLS, SKILLS
from game.rules.mugen.schema import (
    HIGHEST_RANK,
    Calling,
    CallingAdvice,
    MonsterNumbers,
    Numbers,
    RoleNumbers,
)
from game.rules.shared import life_share, monster_numbers, nonzero, total
from game.rules.terms import Cost, Obstacle
from game.world.profile import per_gear, per_profile
from game.world.run import HERO
from game.world.world import World

LOWEST_SCORE, HIGHEST_SCORE = 1, 15
LOWEST_CT = 16
HIGHEST_AP = 150
FEET_PER_TILE = 5
POINTS_PER_FORTUNE = 5
# Past this many points, a skill grows half as fast.
QUICK_POINTS = 40


def clamped(score: int) -> int:
    return max(LOWEST_SCORE, min(HIGHEST_SCORE, score))  # M3


def least_cost(ap: int) -> int:
    """M11: no reduction takes a cost below half, rounded up."""
    return -(-ap // 2)


def rank_at(level: int) -> int:
    return min(HIGHEST_RANK, (level - 1) // 2)  # M7


def skill_cap(level: int) -> int:
    return 15 + 5 * level  # M9


def training_bonus(points: int) -> int:
    """M16."""
    return min(points, QUICK_POINTS) // 5 + max(0, points - QUICK_POINTS) // 10


def points_per_level(intellect: int) -> int:
    return 11 + intellect  # M9


@lru_cache(maxsize=512)
def _short_of_magic(cost: Cost, magic: int) -> Cost:
    text = f"That takes {cost.power} magic and you have {magic}."
    return cost._replace(obstacle=Obstacle("power", text))


@lru_cache(maxsize=512)
def _short_of_time(cost: Cost, ap: int) -> Cost:
    text = f"That takes {cost.time} AP and you have {ap} until your next turn."
    return cost._replace(obstacle=Obstacle("time", text))


class Scores:
    def __init__(self, world: World) -> None:
        self.world = world
        self.profile = world.profile
        self.tables = cast(MugenTables, world.ruleset_tables)
        self.pools = self.tables.pools
        self.numbers = world.content.only(Numbers)

    @property
    def calling(self) -> Calling:
        return hero_table(self.world, Calling, CallingAdvice)

    def monster_numbers(self, monster: Monster) -> RoleNumbers:
        return monster_numbers(self.world.content, monster, RoleNumbers, MonsterNumbers)

    @per_profile
    def actual(self, entity: Entity) -> dict[str, int]:
        profile, base = self.profile(entity), self.tables.attributes[entity].base
        return {key: clamped(base[key] + profile.total(key)) for key in ATTRIBUTES}

    def modifier(self, entity: Entity, key: str) -> tuple[str, int]:
        return key, self.actual(entity)[key] - 5  # M3

    def change(self, entity: Entity, key: str) -> tuple[str, int]:
        """How far statuses have moved a score. A monster's table already counts its base."""
        return key, self.actual(entity)[key] - self.tables.attributes[entity].base[key]

    def threshold(self, entity: Entity, key: str) -> int:
        """M4."""
        score = self.actual(entity)[key]
        natural = 18 if score >= 15 else 19 if score >= 10 else 20
        return max(LOWEST_CT, min(20, natural + self.world.profile(entity).total("ct")))

    def points(self, entity: Entity, skill: str) -> int:
        career = self.tables.career.get(entity)
        # A monster is as practised at everything as half its level.
        own = career.skills[skill] if career else 5 * (self.world.creature[entity].level // 2)
        return max(0, own + self.world.profile(entity).total(skill))

    def skill_terms(self, entity: Entity, skill: str) -> Terms:
        """M16."""
        training = (SKILLS[skill].name, training_bonus(self.points(entity, skill)))
        return self.modifier(entity, SKILLS[skill].attribute), training

    @per_profile
    def _personal_spells(self, entity: Entity) -> set[str]:
        givers = (each.grants for each in self.profile(entity).sources)
        return {key for each in givers if isinstance(each, Perk | Ancient) for key in each.spells}

    def spell_skill(self, entity: Entity, spell: Spell) -> str:
        """M15: what a class's perk or an Ancient grants is Personal Magic, whatever its school."""
        is_personal = spell.id in self._personal_spells(entity)
        return SCHOOL_SKILLS["personal" if is_personal else spell.school]

    @per_profile
    def max_health(self, entity: Entity) -> int:
        level = self.world.creature[entity].level
        if monster := self.world.monster(entity):
            health = self.monster_numbers(monster).health(level)
            return max(1, life_share(self.world.content, monster, MonsterNumbers, "health", health))
        fortitude = self.actual(entity)["fort"]
        return 100 + 25 * fortitude + level * (10 + 2 * fortitude)  # M8

    def magic_points(self, entity: Entity) -> int:
        return sum(self.points(entity, skill) for skill in SCHOOL_SKILLS.values())

    @per_profile
    def max_magic(self, entity: Entity) -> int:
        level = self.world.creature[entity].level
        if monster := self.world.monster(entity):
            return max(0, self.monster_numbers(monster).magic(level))
        return 15 * self.actual(entity)["int"] + 3 * level + self.magic_points(entity) // 2  # M10

    @per_profile
    def regeneration(self, entity: Entity) -> Terms:
        """M6 and M7."""
        focused = entity == HERO and self.calling.magic_focused
        rank = rank_at(self.world.creature[entity].level) if focused else 0
        bonuses = self.world.profile(entity).terms("magic_regen")
        cognition = ("cog", self.actual(entity)["cog"])
        return nonzero((("", 5), cognition, ("Magic Focused", rank * (rank + 1) // 2), *bonuses))

    @per_profile
    def armor(self, entity: Entity) -> Terms:
        scale = self.numbers.armor_scale
        worn = tuple((name, scale * n) for name, n in self.world.profile(entity).terms("armor"))
        if monster := self.world.monster(entity):
            hide = ("hide", self.monster_numbers(monster).armor(self.world.creature[entity].level))
            return (hide, *nonzero((self.change(entity, "fort"), *worn)))
        return (self.modifier(entity, "fort"), *worn)  # M8

    @per_profile
    def dodge(self, entity: Entity) -> Terms:
        bonuses = self.world.profile(entity).terms("defense")
        if monster := self.world.monster(entity):
            own = (
                "agility",
                self.monster_numbers(monster).dodge(self.world.creature[entity].level),
            )
            return (own, *nonzero((self.change(entity, "dex"), *bonuses)))
        return (self.modifier(entity, "dex"), *bonuses)  # M12

    @per_profile
    def max_ap(self, entity: Entity) -> int:
        bonus = self.world.profile(entity).total("ap")
        return max(0, min(HIGHEST_AP, 65 + 2 * self.actual(entity)["dex"] + bonus))  # M11

    def reduced(self, entity: Entity, ap: int) -> int:
        share = 100 + self.world.profile(entity).total("ap_cost")
        return max(least_cost(ap), ap * share // 100)

    @per_profile
    def carry(self, entity: Entity) -> int:
        return 20 + 2 * self.actual(entity)["vig"] + self.world.profile(entity).total("carry")  # M5

    @per_gear
    def load(self, entity: Entity) -> float:
        world = self.world
        carried = world.inventory[entity].items if entity == HERO else ()
        weights = (world.kind_of(item).weight * world.item[item].count for item in carried)
        return sum(round(weight * 100) for weight in weights) / 100

    def is_overloaded(self, entity: Entity) -> bool:
        return self.load(entity) > self.carry(entity)

    def speed_feet(self, entity: Entity) -> int:
        feet = 30 + 5 * (self.actual(entity)["dex"] // 5)  # M12
        feet = feet * max(0, 100 + self.world.profile(entity).total("speed")) // 100
        return feet // 2 if self.is_overloaded(entity) else feet

    @per_profile
    def stride(self, entity: Entity) -> int:
        return max(1, self.speed_feet(entity) // FEET_PER_TILE)

    @per_profile
    def healing_limit(self, entity: Entity) -> int:
        """M17."""
        share = self.numbers.magic_healing + self.points(entity, "healing_magic")
        return self.max_health(entity) * share // 100

    def against_pools(self, entity: Entity, cost: Cost) -> Cost:
        """The cost, with its obstacle if the creature has too little magic or too few AP."""
        if cost.power > (magic := self.pools[entity].magic):
            return _short_of_magic(cost, magic)
        if cost.time > (ap := self.tables.turn[entity].ap):
            return _short_of_time(cost, ap)
        return cost

    def magic_after(self, entity: Entity, times: int) -> int:
        """Its magic once it has regenerated this often."""
        magic, most = self.pools[entity].magic, self.max_magic(entity)
        if magic >= most:
            return magic
        return min(most, magic + times * max(0, total(self.regeneration(entity))))

    def regenerate(self, entity: Entity, times: int) -> None:
        self.pools[entity].magic = self.magic_after(entity, times)


class Part:
    def __init__(self, scores: Scores) -> None:
        self.scores = scores
        self.world = scores.world
        self.tables = scores.tables
        self.pools = scores.pools
        self.numbers = scores.numbers
