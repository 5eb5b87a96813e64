"""Long spans, in which the clock jumps from hour to hour."""

from game.core.clock import HOUR
from game.engine.facts import Damaged
from game.engine.mechanics import time
from game.engine.mechanics.wanderers import wanderer_comes
from game.engine.queries.threats import festering, is_hunted
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.world.run import HERO


def _is_being_hurt(sim: Sim, since: int) -> bool:
    wounds = (fact for fact in sim.facts[since:] if isinstance(fact, Damaged) and fact.lost)
    return any(each.who.entity == HERO for each in wounds) or festering(sim, HERO) is not None


def is_disturbed(sim: Sim, since: int) -> bool:
    """The hero is being hurt, hunted or sent away; or triggers run long.

    `since` is the number of facts that there were when the time began to pass.
    """
    if sim.bound_for is not None or _is_being_hurt(sim, since):
        return True
    has_triggers = sim.scripts.is_watchful or sim.scripts.heard
    return bool(has_triggers) and (sim.limits.is_long or is_hunted(sim))


def pass_time(sim: Sim, turns: int, with_wanderers: bool) -> None:
    """It stops early if the run ends, if the hero is disturbed, or if a wanderer comes on the hour."""
    run, until = sim.run, sim.run.turn + turns
    while run.turn < until and not run.ending:
        since = len(sim.facts)
        time.skip(sim, min(until, (run.turn // HOUR + 1) * HOUR) - run.turn)
        react(sim, has_time_passed=True)
        if is_disturbed(sim, since):
            return
        if with_wanderers and not run.ending and run.turn % HOUR == 0 and wanderer_comes(sim):
            return
