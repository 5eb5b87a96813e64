"""The companions who count for the story."""

from game.core.ecs import Entity
from game.engine.queries.party import companions
from game.engine.sim import Sim


def lasting_companions(sim: Sim) -> list[Entity]:
    """Less servants, and those who are there only for a time."""
    tables = sim.tables
    return [e for e in companions(sim) if e not in tables.summoner and e not in tables.expires_on]
