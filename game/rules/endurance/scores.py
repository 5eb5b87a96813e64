"""The numbers that follow from a creature's components (E1-E5, E14, E15)."""

from collections.abc import Mapping
from typing import cast

from game.api.events import Terms
from game.core.ecs import Entity
from game.packs.schemas.creatures import Monster
from game.rules.builds import hero_table
from game.rules.endurance.components import EnduranceTables
from game.rules.endurance.schema import (
    ATTRIBUTES,
    MonsterNumbers,
    Numbers,
    Path,
    PathAdvice,
    RoleNumbers,
)
from game.rules.shared import merged, monster_numbers
from game.rules.terms import Capabilities, Cost, Obstacle
from game.world.profile import per_profile
from game.world.run import HERO
from game.world.world import World

HIGHEST_ATTRIBUTE = 5
HIGHEST_SUM = 12
LOWEST_DRAINED = -3
BASE_POOL = 15
POOL_PER_POINT = 5
CLASS_BONUS = 3
CLASS_SKILL = {"fighter": "physical", "rogue": "subterfuge", "mystic": "knowledge"}
FEAT_PRICE = 2
ACTION = 100
SLOWEST, FASTEST = 25, 300
LAST_MEP = "That spends your last MEP, and you will lie senseless for an hour. Go on?"


def target_xp(level: int) -> int:
    return level * 100  # E17


def within_limits(base: Mapping[str, int], bonuses: Mapping[str, int]) -> dict[str, int]:
    """E17's limits bind gear and spells too."""
    scores = {k: max(LOWEST_DRAINED, base[k] + min(0, bonuses.get(k, 0))) for k in ATTRIBUTES}
    for key in ATTRIBUTES:
        room = min(HIGHEST_ATTRIBUTE - scores[key], HIGHEST_SUM - sum(scores.values()))
        scores[key] += max(0, min(room, bonuses.get(key, 0)))
    return scores


class Scores:
    def __init__(self, world: World) -> None:
        self.world = world
        self.profile = world.profile
        self.tables = cast(EnduranceTables, world.ruleset_tables)
        self.pools = self.tables.endurance
        self.numbers = world.content.only(Numbers)

    @property
    def hero_path(self) -> Path:
        return hero_table(self.world, Path, PathAdvice)

    def path(self, entity: Entity) -> str | None:
        return self.hero_path.path if entity == HERO else None

    def monster_numbers(self, monster: Monster) -> RoleNumbers:
        return monster_numbers(self.world.content, monster, RoleNumbers, MonsterNumbers)

    @per_profile
    def level(self, entity: Entity) -> int:
        monster = self.world.monster(entity)
        level = self.world.creature[entity].level
        return self.monster_numbers(monster).level(level) if monster else level

    def attribute(self, entity: Entity, key: str, pep: int | None = None) -> int:
        """The score as it now stands, or as it would at the given PEP."""
        score = self._with_bonuses(entity)[key]
        spent = (self.pools[entity].pep if pep is None else pep) == 0
        return min(score, 0) if spent and key != "awr" else score  # E14

    @per_profile
    def _with_bonuses(self, entity: Entity) -> dict[str, int]:
        return within_limits(self.tables.attributes[entity].base, self.profile(entity).totals)

    def nimbler(self, entity: Entity, pep: int | None = None) -> tuple[str, int]:
        """E2: "COR or AWR" is whichever is now higher."""
        cor, awr = self.attribute(entity, "cor", pep), self.attribute(entity, "awr")
        return ("cor", cor) if cor >= awr else ("awr", awr)

    @per_profile
    def max_pep(self, entity: Entity) -> int:
        return max(1, self._pool(entity, "str") + self.pools[entity].extra_pep)

    @per_profile
    def max_mep(self, entity: Entity) -> int:
        return max(1, self._pool(entity, "awr") + self.pools[entity].extra_mep)

    @per_profile
    def speed(self, entity: Entity) -> int:
        return max(SLOWEST, min(FASTEST, ACTION + self.profile(entity).total("speed")))

    @per_profile
    def capabilities(self, entity: Entity) -> Capabilities:
        pep, steps = self.max_pep(entity), (self.speed(entity) - 1) // ACTION
        level = self.level(entity)
        return Capabilities(
            pep + self.max_mep(entity),
            pep,
            ACTION,
            steps,
            fighting_level=level,
        )

    def pool_score(self, entity: Entity, key: str) -> int:
        """The score that a pool follows. A monster's pools come from its role, and stay put."""
        if entity == HERO:
            return self._with_bonuses(entity)[key]
        return self.tables.attributes[entity].base[key]

    def _pool(self, entity: Entity, key: str) -> int:
        return BASE_POOL + POOL_PER_POINT * self.pool_score(entity, key)  # E3

    @per_profile
    def _armor(self, entity: Entity) -> Terms:
        """What protects it even as it lies senseless."""
        profile, hide = self.profile(entity), ("armour", self.tables.attributes[entity].armor)
        shields = (each for each in profile.sources if each.slot == "shield")
        borne = ((each.name, each.grants.bonus.get("defense", 0)) for each in shields)
        return merged((hide, *profile.terms("armor"), *borne))

    @per_profile
    def _armor_and_guard(self, entity: Entity) -> Terms:
        profile, hide = self.profile(entity), ("armour", self.tables.attributes[entity].armor)
        return merged((hide, *profile.terms("armor"), *profile.terms("defense")))

    def defense(self, entity: Entity, helpless: bool = False, pep: int | None = None) -> Terms:
        if helpless:
            return self._armor(entity)  # E15
        return (("", 10), self.nimbler(entity, pep), *self._armor_and_guard(entity))  # E2

    def rank(self, entity: Entity, skill: str) -> Terms:
        """E5."""
        path = self.path(entity)
        trained = ((path, CLASS_BONUS),) if path and CLASS_SKILL[path] == skill else ()
        return (("level", self.level(entity)), *trained, *self.world.profile(entity).terms(skill))

    def spare_pep(self, entity: Entity, pep: int | None = None) -> int:
        """What standing orders may spend."""
        stance = self.tables.stance.get(entity)
        held = self.pools[entity].pep if pep is None else pep
        return max(0, held - stance.reserve) if stance else 0

    def boost(self, entity: Entity) -> int:
        stance = self.tables.stance.get(entity)
        return min(stance.boost, self.spare_pep(entity)) if stance else 0

    def spending_mep(self, entity: Entity, cost: Cost, amount: int, pep_gained: int = 0) -> Cost:
        """E15: a price can neither overdraw nor kill, and the last MEP is asked about."""
        pools = self.pools[entity]
        if amount > pools.mep:
            text = f"That takes {amount} MEP and you have {pools.mep}."
        elif amount == pools.mep and not pools.pep + pep_gained:
            text = "With no PEP left, spending your last MEP would kill you."
        else:
            return cost._replace(question=LAST_MEP) if amount == pools.mep else cost
        return cost._replace(obstacle=Obstacle("power", text))

    def lose_mep(self, entity: Entity, amount: int) -> None:
        pools = self.pools[entity]
        pools.mep = max(0, pools.mep - amount)
        if not pools.mep and pools.out_since is None:
            pools.out_since = self.world.run.turn


class Part:
    def __init__(self, scores: Scores) -> None:
        self.scores = scores
        self.world = scores.world
        self.tables = scores.tables
        self.pools = scores.pools
        self.numbers = scores.numbers
