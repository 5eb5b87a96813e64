"""Skill rolls and plain attribute checks (M4, M8, M16)."""

from game.api.events import Terms
from game.core.ecs import Entity
from game.packs.fields import SaveKind
from game.packs.schemas.deeds import Task
from game.rules.interface import Checks
from game.rules.mugen.names import ATTRIBUTES, SKILLS
from game.rules.mugen.schema import SkillRoll
from game.rules.mugen.scores import Part, Scores
from game.rules.terms import Challenge, Check


def save_check(scores: Scores, entity: Entity, key: str, difficulty: int) -> Check:
    modifiers = (scores.modifier(entity, key), *scores.world.profile(entity).terms("save"))
    threshold = scores.threshold(entity, key)
    return Check("save", ATTRIBUTES[key].name, modifiers, difficulty, False, threshold)


class MugenChecks(Part, Checks):
    def task(
        self,
        entity: Entity,
        task: Task,
        challenge: Challenge,
        situation: Terms = (),
        passive: bool = False,
    ) -> Check:
        own = self.world.content.all(SkillRoll).get(task.id)
        extras = self.world.profile(entity).terms(task.id) + situation
        checks = [
            self._check(entity, key, challenge, extras)
            for key in (own.roll if own else self.numbers.fallback[task.category])
        ]
        return checks[0] if len(checks) == 1 else max(checks, key=lambda check: check.chance)

    def _check(self, entity: Entity, key: str, challenge: Challenge, extras: Terms) -> Check:
        scores = self.scores
        target = challenge.difficulty + self.numbers.task_difficulty(challenge.level)
        if key in SKILLS:  # M4: every skill uses Fortune's CT.
            name, terms, lucky = SKILLS[key].name, scores.skill_terms(entity, key), "frtn"
        else:
            name, terms, lucky = ATTRIBUTES[key].name, (scores.modifier(entity, key),), key
        return Check("check", name, terms + extras, target, False, scores.threshold(entity, lucky))

    def save(self, entity: Entity, kind: SaveKind, challenge: Challenge) -> Check:
        difficulty = challenge.difficulty + self.numbers.save_difficulty(challenge.level)
        return save_check(self.scores, entity, "dex" if kind == "reflex" else "fort", difficulty)
