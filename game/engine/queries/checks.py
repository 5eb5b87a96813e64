"""Asking the ruleset for a check."""

from game.api.events import Terms
from game.core.ecs import Entity
from game.engine.sim import Sim
from game.packs.schemas.deeds import TaskRoll
from game.rules.terms import Challenge, Check

FAIR = 12


def challenge_of(sim: Sim, opponent: Entity, difficulty: int = FAIR) -> Challenge:
    monster = sim.world.monster(opponent)
    harder = sim.content.roles[monster.role].difficulty if monster else 0
    return Challenge(difficulty + harder, sim.world.creature[opponent].level)


def task_check(
    sim: Sim,
    roller: Entity,
    roll: TaskRoll,
    level: int,
    situation: Terms = (),
    passive: bool = False,
) -> Check:
    task, challenge = sim.content.tasks[roll.task], Challenge(roll.difficulty, level)
    return sim.rules.checks.task(roller, task, challenge, situation, passive)
