"""Statuses: starting, running down and ending."""

from game.core.ecs import Entity
from game.core.grid import distance
from game.engine.facts import StatusChanged
from game.engine.mechanics import windups
from game.engine.mechanics.rolls import attempt
from game.engine.mechanics.story import forget_triggers
from game.engine.queries.checks import FAIR, save_check
from game.engine.queries.triggers import state_prefix
from game.engine.sim import Sim
from game.packs.schemas.creatures import Status
from game.rules.terms import Challenge
from game.world.components import Condition

LONGEST_STATUS = 100_000


def find(sim: Sim, entity: Entity, status: str) -> Condition | None:
    for condition in sim.world.conditions[entity]:
        if condition.status == status:
            return condition
    return None


def status_of(sim: Sim, condition: Condition) -> Status:
    return sim.content.statuses[condition.status]


def _ended_by_ground(sim: Sim, entity: Entity) -> list[str]:
    at = sim.world.position.get(entity)
    if at is None or not (ends := sim.world.terrain(at).ends):
        return []
    return [] if sim.has(entity, "flying") else ends


def douse(sim: Sim, entity: Entity) -> None:
    """End what the ground under it ends."""
    for status in _ended_by_ground(sim, entity):
        if condition := find(sim, entity, status):
            end(sim, entity, condition)


def _is_routine(sim: Sim, condition: Condition) -> bool:
    return condition.is_kept and not sim.world.in_combat


def start(sim: Sim, entity: Entity, new: Condition) -> None:
    status = status_of(sim, new)
    if sim.profile(entity).is_immune(status.id) or status.id in _ended_by_ground(sim, entity):
        sim.emit(StatusChanged(sim.who(entity), status.id, "prevented"))
        return
    old = find(sim, entity, status.id)
    if old is None:
        sim.emit(StatusChanged(sim.who(entity), status.id, "started", _is_routine(sim, new)))
        sim.world.conditions[entity].append(new)
    else:
        if status.stacking == "extend":
            old.turns = min(LONGEST_STATUS, old.turns + new.turns)
        else:
            old.turns = max(old.turns, new.turns)
        old.author, old.level = new.author, max(old.level, new.level)
        old.magical, old.allowance = new.magical, new.allowance
        if status.stacking == "intensify":
            old.stacks = min(status.most_stacks, old.stacks + 1)
    sim.statuses_changed(entity)
    if sim.tables.windup and status.breaks_windups:
        windups.lose(sim, entity)


def end(sim: Sim, entity: Entity, condition: Condition) -> None:
    if sim.is_alive(entity) and find(sim, entity, condition.status) is condition:
        sim.world.conditions[entity].remove(condition)
        sim.statuses_changed(entity)
        is_routine = _is_routine(sim, condition)
        sim.emit(StatusChanged(sim.who(entity), condition.status, "ended", is_routine))
        if (status := status_of(sim, condition)).triggers:
            forget_triggers(sim, entity, state_prefix(sim.content, status))


def end_on(sim: Sim, entity: Entity, happening: str, damage_type: str = "") -> None:
    for condition in list(sim.world.conditions[entity]):
        status = status_of(sim, condition)
        if happening in status.ends_on or damage_type in status.ended_by:
            end(sim, entity, condition)


def _is_held_by(sim: Sim, entity: Entity, holder: Entity) -> bool:
    if not sim.is_alive(holder) or sim.is_incapacitated(holder):
        return False
    return distance(sim.world.position[holder], sim.world.position[entity]) <= 1


def release_tethers(sim: Sim, entity: Entity) -> None:
    for condition in list(sim.world.conditions[entity]):
        if status_of(sim, condition).tethered:
            holder = condition.author
            if holder is None or not _is_held_by(sim, entity, holder.entity):
                end(sim, entity, condition)


def stanch(sim: Sim, entity: Entity) -> None:
    """End whatever goes on harming it each turn."""
    for condition in list(sim.world.conditions[entity]):
        status = status_of(sim, condition)
        if status.harmful and status.each_turn:
            end(sim, entity, condition)


def end_turn(sim: Sim, entity: Entity) -> None:
    for condition in list(sim.world.conditions[entity]):
        status = status_of(sim, condition)
        condition.turns -= 1
        if condition.turns > 0 and status.shake_off:
            challenge = Challenge(FAIR, condition.level)
            check = save_check(sim, entity, status.shake_off, challenge)
            if check and attempt(sim, entity, check, "shake_off", status.id):
                condition.turns = 0
        if condition.turns <= 0:
            end(sim, entity, condition)


def let_time_pass(sim: Sim, entity: Entity, turns: int) -> None:
    for condition in list(sim.world.conditions[entity]):
        condition.turns -= turns
        if condition.turns <= 0:
            end(sim, entity, condition)


def hold_on(sim: Sim, entity: Entity) -> Condition | None:
    """The status that it could struggle out of."""
    held = sim.world.conditions[entity]
    return next((each for each in held if status_of(sim, each).escape), None)


def struggle(sim: Sim, entity: Entity, hold: Condition) -> None:
    task = sim.content.tasks[str(status_of(sim, hold).escape)]
    check = sim.rules.checks.task(entity, task, Challenge(FAIR, hold.level))
    if attempt(sim, entity, check, "struggle"):
        end(sim, entity, hold)
