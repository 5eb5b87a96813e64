"""The order in which a siege's stakes fall, and when."""

from dataclasses import replace

from game.core.clock import HOUR
from game.core.rng import Stream
from game.engine import facts
from game.engine.queries.formulas import number
from game.engine.queries.scope import Scope
from game.engine.sim import Sim
from game.packs.sieges import siege_of
from game.world.run import HERO
from game.world.story import SiegeState


def _span(sim: Sim) -> int:
    siege = siege_of(sim.content)
    return HOUR * number(Scope(sim, HERO, HERO), siege.hours) if siege else 0


def _without(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    return tuple(each for each in keys if each != key)


def _next(state: SiegeState) -> str | None:
    return state.standing[0] if state.standing else None


def begin(sim: Sim) -> None:
    if siege := siege_of(sim.content):
        order = Stream.named(sim.run.setup.seed, "siege").shuffled(siege.stakes)
        sim.run.story.siege = SiegeState(tuple(order), due_on=_span(sim), span=_span(sim))


def keep_time(sim: Sim) -> None:
    story = sim.run.story
    if story.siege.standing and story.siege.due_on <= sim.run.turn:
        span = _span(sim)
        story.siege = replace(story.siege, due_on=sim.run.turn + span, span=span)
        lose(sim, story.siege.standing[0])


def lose(sim: Sim, stake: str) -> None:
    """The clock runs on as it was, for whichever is then next."""
    old = sim.run.story.siege
    new = sim.run.story.siege = replace(
        old, standing=_without(old.standing, stake), lost=(*old.lost, stake)
    )
    sim.emit(facts.StakeLost(stake, _next(new), new.due_on - sim.run.turn))


def shore_up(sim: Sim, stake: str) -> None:
    old = sim.run.story.siege
    new = sim.run.story.siege = replace(old, standing=(*_without(old.standing, stake), stake))
    sim.emit(facts.StakeShored(stake, new.standing[0], new.due_on - sim.run.turn))


def put_off(sim: Sim, hours: int) -> None:
    """Nothing falls before the next hour strikes, however far it is brought forward."""
    old, now = sim.run.story.siege, sim.run.turn
    due_on = max(old.due_on + hours * HOUR, (now // HOUR + 1) * HOUR)
    if old.standing and due_on != old.due_on:
        sim.run.story.siege = replace(old, due_on=due_on)
        sim.emit(facts.FallMoved(old.standing[0], due_on - now, due_on > old.due_on))
