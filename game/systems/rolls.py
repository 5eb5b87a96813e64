"""Asking the ruleset for a check, and telling of the roll."""

from game.api.events import Terms
from game.core.ecs import Entity
from game.packs.schemas.deeds import TaskRoll
from game.rules.terms import Challenge, Check
from game.systems.sim import Sim

FAIR = 12


def challenge_of(sim: Sim, opponent: Entity, difficulty: int = FAIR) -> Challenge:
    monster = sim.world.monster(opponent)
    harder = sim.content.roles[monster.role].difficulty if monster else 0
    return Challenge(difficulty + harder, sim.world.creature[opponent].level)


def passive_check(
    sim: Sim, roller: Entity, test: TaskRoll, level: int, situation: Terms = ()
) -> Check:
    task, challenge = sim.content.tasks[test.task], Challenge(test.difficulty, level)
    return sim.rules.checks.task(roller, task, challenge, situation, passive=True)


def attempt(sim: Sim, roller: Entity, check: Check, success: str, failure: str) -> bool:
    """Roll, and tell of it with one of two phrases whose subject is the roller."""
    roll = check.roll(sim.run.dice)
    if sim.sees(roller):
        text = sim.noun(roller).does(success if roll.success else failure)
        sim.report(f"{text} ({check.label}).", sim.tone_for(roller, roll.success), roller, roll)
    return roll.success
