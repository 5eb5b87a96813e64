"""An effect that hangs on its user's roll of a skill."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, ClassVar

from game.core.ecs import Entity
from game.core.text import percent
from game.engine.effects.activation import Activation
from game.engine.effects.aiming import passing
from game.engine.effects.base import Step
from game.engine.effects.groups import Compound
from game.engine.effects.lists import live
from game.engine.facts import Tested
from game.engine.queries.checks import FAIR, challenge_of
from game.packs.fields import TaskId
from game.packs.language import Amount, formula
from game.packs.schemas.base import EffectData, Effects
from game.rules.terms import Challenge, Check


class Contest(Compound):
    """Its user rolls a task against each target, or once if it has none. `effects` follow a success."""

    keyword: ClassVar[str] = "roll"
    task: TaskId
    difficulty: Annotated[Amount, formula(0, 60)] = FAIR
    """12 is fair for a trained hero. The target's level adds to it, and so does being a boss."""
    failure: Effects = []
    critical: Effects = []
    """These follow `effects`, under a ruleset whose skill rolls can be critical."""

    def inner_effects(self) -> list[EffectData]:
        return [*self.effects, *self.critical, *self.failure]

    def uses(self, use: Activation) -> list[Activation]:
        if use.user is None:
            return []
        found = filter(None, (passing(self.condition, each) for each in self._located(use)))
        return [one for each in found for one in each.for_each_target()]

    def _check(self, use: Activation, user: Entity) -> Check:
        sim, difficulty = use.sim, use.number(self.difficulty)
        others = [each for each in use.targets if each != user and sim.is_alive(each)]
        if others:
            challenge = challenge_of(sim, others[0], difficulty)
        else:
            challenge = Challenge(difficulty, sim.world.floor.danger)
        return sim.rules.checks.task(user, sim.content.tasks[self.task], challenge)

    def act(self, use: Activation) -> None:
        sim, user = use.sim, use.user
        if user is None:
            return
        roll = self._check(use, user).roll(sim.run.dice)
        sim.emit(Tested(sim.who(user), "contest", sim.run.turn, roll, None))
        live(sim, self.effects if roll.success else self.failure).run(use)
        if roll.critical:
            live(sim, self.critical).run(use)

    def steps(self, use: Activation) -> Iterator[Step]:
        if (user := use.user) is None:
            return
        for each in self.uses(use):
            check, times = self._check(each, user), each.number(self.times)
            yield Step(self, each, times, self.chance / 100)
            for part, chance in (
                (self.effects, check.chance),
                (self.critical, check.critical_chance),
                (self.failure, 1 - check.chance),
            ):
                for step in live(use.sim, part).steps(each) if chance else ():
                    yield step.within(times, chance * self.chance / 100)

    def odds(self, use: Activation, target: Entity) -> str:
        if use.user is None:
            return ""
        check = self._check(use, use.user)
        return f"{check.label} {percent(check.chance)}"

    def phrase(self, use: Activation) -> str:
        sim = use.sim
        check = self._check(replace(use, targets=[]), use.user) if use.user else None
        skill = check.label if check else sim.content.tasks[self.task].name
        parts = [f"on a roll of {skill}, {live(sim, self.effects).describe(use) or 'nothing'}"]
        can_be_critical = check is None or check.critical_from is not None
        if can_be_critical and (critical := live(sim, self.critical).describe_as_one(use)):
            parts.append(f"on a critical, also {critical}")
        if failure := live(sim, self.failure).describe_as_one(use):
            parts.append(f"on a failure, {failure}")
        return "; ".join(parts)
