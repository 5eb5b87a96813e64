"""Firing the triggers that content writes: on events, on conditions that turn true, and by timers."""

from game.core.expression import term_text
from game.engine import facts
from game.engine.effects.activation import trigger_activation
from game.engine.effects.lists import live
from game.engine.mechanics import story
from game.engine.queries import formulas, triggers
from game.engine.queries.events import BY_FACT, EventKind
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Happening, Scope
from game.engine.queries.triggers import Armed, Bearer
from game.engine.reactions.limits import LONGEST_TRIGGER_CHAIN, may_run
from game.engine.sim import LOOKS_PER_WORK, Sim
from game.packs.language import Expression
from game.packs.schemas.base import MOST_TIMES
from game.packs.schemas.triggers import Trigger
from game.packs.scripts import keys_of_watch
from game.world.story import TriggerState

# One that has left the world still answers these of its own.
_LAST_EVENTS = ("died", "vanished", "overcome")


def _trace(sim: Sim, armed: Armed, text: str, has_fired: bool = True) -> None:
    if sim.is_traced:
        is_shipped = armed.bearer.entry.id.partition(":")[0] not in sim.content.mods
        sim.emit(facts.Traced(f"{armed.place(sim)} {text}.", has_fired, is_shipped))


def _reasons(scope: Scope, condition: Expression | None) -> str:
    if condition is None:
        return ""
    values = {term_text(term): formulas.read(scope, term) for term in condition.terms}
    told = ", ".join(f"{term} = {value}" for term, value in values.items())
    return f", as `{condition}` is {'true' if holds(scope, condition) else 'false'}: {told}"


def _state(sim: Sim, armed: Armed) -> TriggerState:
    notes = triggers.notes_for(sim, armed.bearer) or story.notes_of(sim, armed.bearer.holder)
    if armed.key not in notes.triggers:
        notes.triggers[armed.key] = TriggerState()
    return notes.triggers[armed.key]


def _is_there(sim: Sim, bearer: Bearer) -> bool:
    """An earlier trigger may have killed its bearer, or ended the status that it came from."""
    if bearer.creature is None:
        return bearer.feature is None or bearer.feature in sim.world.feature
    if not sim.is_alive(bearer.creature):
        return False
    return any(each.grants is bearer.entry for each in sim.profile(bearer.creature).scripted)


def _act(sim: Sim, armed: Armed, trigger: Trigger, scope: Scope) -> None:
    entry, source = armed.bearer.entry, armed.bearer.source
    if not may_run(sim, entry, keys_of_watch(entry, armed.number), LONGEST_TRIGGER_CHAIN):
        return
    use = trigger_activation(scope, armed.bearer)
    live(sim, trigger.effects).run(use)
    if source and source.condition:
        source.condition.allowance = use.strength.allowance


def _fire(sim: Sim, armed: Armed, scope: Scope, occasion: str) -> None:
    trigger = armed.watch
    if sim.is_traced:
        _trace(sim, armed, f"fires{occasion}{_reasons(scope, trigger.condition)}")
    if not isinstance(trigger, Trigger):
        story.break_conduct(sim, armed.bearer.entry.id)
        return
    delay = formulas.number(scope, trigger.after)
    if trigger.times or trigger.cooldown or delay:
        state = _state(sim, armed)
        state.fired += 1
        state.ready_on = sim.run.turn + trigger.cooldown
        if delay:
            state.due_on, state.target = sim.run.turn + delay, scope.target
            state.amount = scope.happening.amount
            _trace(sim, armed, f"starts its timer, until turn {state.due_on}")
            return
    _act(sim, armed, trigger, scope)


def _hear(sim: Sim, armed: Armed, event: EventKind, happening: Happening) -> None:
    bearer = armed.bearer
    is_gone = bearer.creature is not None and not sim.is_alive(bearer.creature)
    if sim.run.ending or (
        is_gone and not (event.name in _LAST_EVENTS and happening.who == bearer.creature)
    ):
        return
    scope, occasion = triggers.scope_of(sim, bearer, event, happening), f" on `{event.name}`"
    if why := triggers.unreadiness(sim, armed):
        _trace(sim, armed, f"does not fire{occasion}, as {why}", has_fired=False)
    elif event.name == "dying" or holds(scope, armed.watch.condition):
        _fire(sim, armed, scope, occasion)
    elif sim.is_traced:
        why = _reasons(scope, armed.watch.condition)
        _trace(sim, armed, f"does not fire{occasion}{why}", has_fired=False)


def answer(sim: Sim, fact: facts.Fact) -> None:
    for event in BY_FACT.get(type(fact), ()):
        if event.name in sim.scripts.heard and (happening := event.read(sim, fact)) is not None:
            listeners = triggers.listeners(sim, event, happening)
            if event.name in sim.scripts.overheard:
                sim.limits.work += (len(sim.world.creature) + len(listeners)) // LOOKS_PER_WORK
            if isinstance(fact, facts.Spared):
                listeners = [armed for armed in listeners if armed.key == fact.trigger][:1]
            for armed in listeners:
                _hear(sim, armed, event, happening)


def _run_timer(sim: Sim, armed: Armed, trigger: Trigger, state: TriggerState) -> None:
    scope = triggers.scope_of(sim, armed.bearer, happening=Happening(amount=state.amount))
    scope.target = state.target
    if trigger.unless and holds(scope, trigger.unless):
        state.due_on = None
        _trace(
            sim, armed, f"stops its timer{_reasons(scope, trigger.unless) if sim.is_traced else ''}"
        )
    elif state.due_on is not None and state.due_on <= sim.run.turn:
        state.due_on = None
        _trace(sim, armed, "acts, as its timer has run out")
        _act(sim, armed, trigger, scope)


def _repeat(sim: Sim, armed: Armed, trigger: Trigger, scope: Scope, span: int) -> None:
    """Time that was skipped is made up for, as far as any effect repeats."""
    state = _state(sim, armed)
    for _ in range(MOST_TIMES):
        is_stopped = trigger.unless is not None and holds(scope, trigger.unless)
        if is_stopped or triggers.unreadiness(sim, armed) or not holds(scope, trigger.condition):
            state.due_on = None
            return
        if state.due_on is None:
            state.due_on = sim.run.turn + span
        if state.due_on > sim.run.turn or sim.run.ending or not _is_there(sim, armed.bearer):
            return
        state.due_on += span
        _fire(sim, armed, scope, "")
    if state.due_on is not None and state.due_on <= sim.run.turn:
        state.due_on = sim.run.turn + span


def _look_at(sim: Sim, armed: Armed, state: TriggerState | None) -> None:
    watch = armed.watch
    if isinstance(watch, Trigger) and watch.every:
        _repeat(sim, armed, watch, triggers.scope_of(sim, armed.bearer), watch.every)
        return
    if state and state.due_on is not None and isinstance(watch, Trigger):
        _run_timer(sim, armed, watch, state)
        if watch.when or not _is_there(sim, armed.bearer):
            return
    if state and isinstance(watch, Trigger) and 0 < watch.times <= state.fired:
        return
    scope = triggers.scope_of(sim, armed.bearer)
    if not holds(scope, watch.condition):
        if state:
            state.is_met = False
    elif not (state and state.is_met) and not triggers.unreadiness(sim, armed):
        _state(sim, armed).is_met = True
        _fire(sim, armed, scope, "")


def look_again(sim: Sim) -> None:
    """At every timer, and at every trigger that waits for its condition."""
    watching = triggers.by_the_clock(sim)
    sim.limits.work += len(watching) // LOOKS_PER_WORK
    for each in watching:
        armed, bearer = each.armed, each.armed.bearer
        notes = each.notes if bearer.holder is None else sim.tables.notes.get(bearer.holder)
        state = notes.triggers.get(armed.key) if notes else None
        if state is None or state.due_on is None:
            if each.awaits_event:
                continue
            # Nearly always it was waiting for its condition, and still is.
            is_waiting = state is None or not state.is_met
            if is_waiting and each.test and not each.test(each.scope):
                continue
        if not sim.run.ending and _is_there(sim, bearer) and not triggers.is_broken(sim, bearer):
            _look_at(sim, armed, state)
