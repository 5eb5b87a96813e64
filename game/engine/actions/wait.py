"""Letting the rest of the turn pass."""

from game.api.commands import Wait
from game.engine.actions.plan import Plan, Verb, effort
from game.engine.sim import Sim


def plan(sim: Sim, command: Wait) -> Plan:
    return Plan(effort(sim, "wait"), lambda: None)


VERB = Verb(Wait, plan)
