"""Making a check."""

from game.core.ecs import Entity
from game.engine.facts import Purpose, Tested
from game.engine.sim import Sim
from game.rules.terms import Check


def attempt(
    sim: Sim,
    roller: Entity,
    check: Check,
    purpose: Purpose,
    status: str | None = None,
    against: str = "",
) -> bool:
    roll = check.roll(sim.run.dice)
    sim.emit(Tested(sim.who(roller), purpose, sim.run.turn, roll, status, against))
    return roll.success
