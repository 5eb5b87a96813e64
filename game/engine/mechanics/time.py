"""The clock: a turn at a time, or in jumps."""

from collections.abc import Iterable

from game.core.clock import HOUR
from game.core.ecs import Entity
from game.engine.facts import HourStruck
from game.engine.mechanics import minds, statuses, terrain
from game.engine.mechanics.hunger import eat_if_hungry
from game.engine.mechanics.spawning import dismiss
from game.engine.sim import Sim


def tick(sim: Sim) -> None:
    sim.run.turn += 1
    if sim.world.floor.covers:
        terrain.tick(sim)
    _keep_time(sim)


def skip(sim: Sim, turns: int) -> None:
    """Jump ahead, no further than the next hour."""
    sim.run.turn += turns
    catch_up(sim, list(sim.world.creature), turns)
    _keep_time(sim)


def _keep_time(sim: Sim) -> None:
    eat_if_hungry(sim)
    if sim.run.turn % HOUR == 0:
        sim.emit(HourStruck())


def has_expired(sim: Sim, entity: Entity) -> bool:
    expires_on = sim.tables.expires_on.get(entity)
    return expires_on is not None and expires_on <= sim.run.turn


def catch_up(sim: Sim, creatures: Iterable[Entity], turns: int) -> None:
    """Bring the ground and these creatures up to the clock, which has gone on without them."""
    terrain.clear_expired(sim)
    for entity in creatures:
        if has_expired(sim, entity):
            dismiss(sim, entity)
        if not sim.is_alive(entity):
            continue
        statuses.let_time_pass(sim, entity, turns)
        sim.rules.vitals.catch_up(entity)
        mind = sim.world.mind.get(entity)
        if mind and mind.mood in ("hunting", "fleeing", "feuding") and turns > minds.PATIENCE:
            minds.lose_interest(sim, entity)
