"""The few words that stand beside a creature: its statuses, orders, variables and timers."""

from game.api.view import Badge
from game.core.ecs import Entity
from game.engine.queries import triggers
from game.engine.queries.naming import shown_variables
from game.engine.queries.party import standing_orders
from game.engine.sim import Sim, per_roster
from game.packs.schemas.triggers import Trigger
from game.packs.walk import variables_named_by
from game.world.components import Windup
from game.world.profile import per_gear, per_profile
from game.world.run import HERO

# A status with longer to run than this is shown without a count.
COUNTED_TURNS = 99
_STAYING = Badge("staying", id="staying")
_ATTACKING = Badge("attacking", id="attacking")


def _winding_up(sim: Sim, windup: Windup) -> Badge:
    turns = windup.turns_left if windup.turns_left > 1 else None
    if windup.quarry == HERO:
        return Badge("aiming at you", harmful=True, id="aiming", turns=turns)
    return Badge("winding up", harmful=True, id="winding_up", turns=turns)


def badges(sim: Sim, entity: Entity) -> tuple[Badge, ...]:
    shown = [_winding_up(sim, sim.tables.windup[entity])] if entity in sim.tables.windup else []
    if entity in sim.tables.orders and (orders := standing_orders(sim, entity)):
        shown.append(_STAYING if orders.post else _ATTACKING)
    for condition in sim.world.conditions[entity]:
        status = sim.content.statuses[condition.status]
        turns = condition.turns if entity == HERO and condition.turns <= COUNTED_TURNS else None
        shown.append(Badge(status.name, status.harmful, status.id, condition.stacks, turns))
    for name, value in variables_beside(sim, entity):
        shown.append(Badge(f"{name} {value}"))
    if (entity == HERO or entity in sim.tables.notes) and shown_timers(sim):
        for name, turns in countdowns(sim, entity):
            shown.append(Badge(name, id="countdown", turns=turns))
    return (*shown, *sim.rules.sheets.badges(entity))


@per_gear
def _named_by_gear(sim: Sim, entity: Entity) -> frozenset[str]:
    lasting = (each.grants.id for each in sim.profile(entity).sources if not each.condition)
    return variables_named_by(sim.content, tuple(lasting))


@per_profile
def _variables_named(sim: Sim, entity: Entity) -> frozenset[str]:
    statuses = tuple([each.status for each in sim.world.conditions[entity]])
    return _named_by_gear(sim, entity) | variables_named_by(sim.content, statuses)


def variables_beside(sim: Sim, entity: Entity) -> list[tuple[str, int]]:
    """The run's and the floor's stand beside the hero."""
    named, notes = _variables_named(sim, entity), sim.tables.notes.get(entity)
    shown = shown_variables(sim, "creature", notes, named) if named or notes else []
    if entity == HERO:
        shown += shown_variables(sim, "floor", sim.world.floor.notes)
        shown += shown_variables(sim, "run", sim.run.story.notes)
    return shown


def countdowns(sim: Sim, entity: Entity) -> list[tuple[str, int]]:
    """A monster's stand beside it, and all others beside the hero."""
    timers = running_timers(sim)
    return [(name, turns) for name, a, turns in timers if (a.bearer.creature or HERO) == entity]


def running_timers(sim: Sim) -> list[tuple[str, triggers.Armed, int]]:
    """Those that are shown, each with its name and the turns that it has left."""
    found = []
    for name, armed in shown_timers(sim):
        state = triggers.state_of(sim, armed)
        if state and state.due_on is not None:
            found.append((name, armed, max(0, state.due_on - sim.run.turn)))
    return found


@per_roster
def shown_timers(sim: Sim) -> list[tuple[str, triggers.Armed]]:
    timers = (each.armed for each in triggers.by_the_clock(sim))
    return [
        (armed.watch.countdown, armed)
        for armed in timers
        if isinstance(armed.watch, Trigger) and armed.watch.countdown
    ]
