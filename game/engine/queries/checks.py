"""Asking the ruleset for a check."""

from game.api.events import Terms
from game.core.ecs import Entity
from game.engine.sim import Sim
from game.packs.fields import SaveKind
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


def save_check(sim: Sim, entity: Entity, kind: SaveKind, challenge: Challenge) -> Check | None:
    """None if it gets no save: the sleeping and the senseless do not dodge."""
    if kind == "reflex" and sim.is_helpless(entity):
        return None
    return sim.rules.checks.save(entity, kind, challenge)
