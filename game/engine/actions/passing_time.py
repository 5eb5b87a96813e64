"""Long spans, in which the clock jumps from hour to hour."""

from game.core.clock import HOUR
from game.engine.mechanics import time
from game.engine.mechanics.wanderers import wanderer_comes
from game.engine.queries.threats import is_hunted
from game.engine.reactions.queue import react
from game.engine.sim import Sim


def is_disturbed(sim: Sim) -> bool:
    """A trigger has set a foe on the hero, or is sending the hero away; or triggers run long."""
    has_triggers = sim.scripts.is_watchful or sim.scripts.heard
    return sim.bound_for is not None or (
        bool(has_triggers) and (sim.limits.is_long or is_hunted(sim))
    )


def pass_time(sim: Sim, turns: int, with_wanderers: bool) -> None:
    """It stops early if the run ends, if the hero is disturbed, or if a wanderer comes on the hour."""
    run, until = sim.run, sim.run.turn + turns
    while run.turn < until and not run.ending:
        time.skip(sim, min(until, (run.turn // HOUR + 1) * HOUR) - run.turn)
        react(sim, has_time_passed=True)
        if is_disturbed(sim):
            return
        if with_wanderers and not run.ending and run.turn % HOUR == 0 and wanderer_comes(sim):
            return
