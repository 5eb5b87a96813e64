"""Skill rolls and saves (E5-E7), with the boosts of E8 and E9."""

from game.api.events import Terms
from game.core.ecs import Entity
from game.packs.fields import SaveKind
from game.packs.schemas.deeds import Task
from game.rules.endurance.schema import SkillRoll
from game.rules.endurance.scores import CLASS_SKILL, Part, Scores
from game.rules.interface import Checks
from game.rules.terms import Challenge, Check


def save_terms(scores: Scores, entity: Entity, kind: SaveKind) -> Terms:
    """E7."""
    wards = scores.world.profile(entity).terms("save")
    if kind == "will":
        return (("awr", scores.attribute(entity, "awr")), ("level", scores.level(entity)), *wards)
    sturdy = ("str", scores.attribute(entity, "str"))
    attribute = sturdy if kind == "fortitude" else scores.nimbler(entity)
    return (*scores.rank(entity, "physical"), attribute, *wards)


class EnduranceChecks(Part, Checks):
    def task(
        self,
        entity: Entity,
        task: Task,
        challenge: Challenge,
        situation: Terms = (),
        passive: bool = False,
    ) -> Check:
        scores = self.scores
        own = self.world.content.all(SkillRoll).get(task.id)
        roll = own or self.numbers.fallback[task.category]
        if roll.attribute == "cor_or_awr":
            attribute = scores.nimbler(entity)
        else:
            attribute = (roll.attribute, scores.attribute(entity, roll.attribute))
        helps = self.world.profile(entity).terms(task.id)
        modifiers = (*scores.rank(entity, roll.skill), attribute, *helps, *situation)
        check = Check("check", roll.skill.title(), modifiers, self._target(challenge), True)
        return check if passive else self._boosted(entity, roll.skill, check)

    def save(self, entity: Entity, kind: SaveKind, challenge: Challenge) -> Check:
        modifiers = save_terms(self.scores, entity, kind)
        check = Check("save", kind.title(), modifiers, self._target(challenge), True)
        return check if kind == "will" else self._boosted(entity, "physical", check)

    def _target(self, challenge: Challenge) -> int:
        return challenge.difficulty + self.numbers.task_difficulty(challenge.level)

    def _boosted(self, entity: Entity, skill: str, check: Check) -> Check:
        path, pools = self.scores.path(entity), self.pools[entity]
        if entity not in self.tables.stance or not path or not pools.mep:
            return check
        pep = self.scores.boost(entity) if skill == CLASS_SKILL[path] else 0
        mental = path == "rogue" and skill in ("knowledge", "communication")
        mep = min(self.tables.stance[entity].focus, pools.mep - 1) if mental else 0
        if not pep + mep:
            return check

        def pay() -> None:
            pools.pep -= pep
            pools.mep -= mep

        return check._replace(modifiers=(*check.modifiers, ("boost", pep + mep)), pay=pay)
