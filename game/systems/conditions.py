"""Statuses: starting, ticking and ending."""

from game.api.events import Refused, Tone
from game.core.ecs import Entity
from game.core.grid import distance
from game.packs.schemas.creatures import Status
from game.rules.terms import Challenge
from game.systems.effects.base import run_for_bearer
from game.systems.rolls import FAIR, attempt
from game.systems.sim import Plan, Sim
from game.world.components import Condition
from game.world.state import HERO

LONGEST_STATUS = 100_000


def find(sim: Sim, entity: Entity, status: str) -> Condition | None:
    return next((each for each in sim.world.conditions[entity] if each.status == status), None)


def status_of(sim: Sim, condition: Condition) -> Status:
    return sim.content.statuses[condition.status]


def start(sim: Sim, entity: Entity, new: Condition) -> None:
    status = status_of(sim, new)
    if sim.world.profile(entity).is_immune(status.id):
        sim.tell(entity, f"are proof against being {status.name}", "quiet")
        return
    old = find(sim, entity, status.id)
    if old is None:
        sim.world.conditions[entity].append(new)
        tone = "warning" if entity == HERO and status.harmful else sim.tone_for(entity, True)
        sim.tell(entity, f"are {status.name}", tone)
    else:
        extends = status.stacking == "extend"
        old.turns = (
            min(LONGEST_STATUS, old.turns + new.turns) if extends else max(old.turns, new.turns)
        )
        old.source, old.level = new.source, max(old.level, new.level)
        old.magical, old.allowance = new.magical, new.allowance
        if status.stacking == "intensify":
            old.stacks = min(status.most_stacks, old.stacks + 1)
    sim.changed(entity)


def end(sim: Sim, entity: Entity, condition: Condition) -> None:
    if sim.is_alive(entity) and find(sim, entity, condition.status) is condition:
        sim.world.conditions[entity].remove(condition)
        sim.changed(entity)
        tone: Tone = "plain" if entity == HERO else "quiet"
        sim.tell(entity, f"are no longer {status_of(sim, condition).name}", tone)


def end_on(sim: Sim, entity: Entity, happening: str, damage_type: str = "") -> None:
    for condition in list(sim.world.conditions[entity]):
        status = status_of(sim, condition)
        if happening in status.ends_on or damage_type in status.ended_by:
            end(sim, entity, condition)


def release_tethers(sim: Sim, entity: Entity) -> None:
    world = sim.world
    for condition in list(world.conditions[entity]):
        holder = condition.source
        if status_of(sim, condition).tethered and (
            holder is None
            or not sim.is_alive(holder)
            or sim.is_incapacitated(holder)
            or distance(world.position[holder], world.position[entity]) > 1
        ):
            end(sim, entity, condition)


def begin_turn(sim: Sim, entity: Entity) -> None:
    if sim.world.conditions[entity]:
        release_tethers(sim, entity)
    for source in sim.world.profile(entity).ticking:
        grants = source.grants
        run_for_bearer(sim, grants.each_turn, source.name, entity, [entity], source.condition)


def end_turn(sim: Sim, entity: Entity) -> None:
    for condition in list(sim.world.conditions[entity]):
        status = status_of(sim, condition)
        condition.turns -= 1
        if condition.turns > 0 and status.shake_off:
            check = sim.rules.checks.save(
                entity, status.shake_off, Challenge(FAIR, condition.level)
            )
            if attempt(sim, entity, check, "recover", f"are still {status.name}"):
                condition.turns = 0
        if condition.turns <= 0:
            end(sim, entity, condition)


def let_time_pass(sim: Sim, entity: Entity, turns: int) -> None:
    for condition in list(sim.world.conditions[entity]):
        condition.turns -= turns
        if condition.turns <= 0:
            end(sim, entity, condition)


def festering(sim: Sim, entity: Entity) -> Status | None:
    """A status that is doing harm turn by turn, so that time cannot be skipped."""
    statuses = (status_of(sim, each) for each in sim.world.conditions[entity])
    return next((status for status in statuses if status.harmful and status.each_turn), None)


def hold_on(sim: Sim, entity: Entity) -> Condition | None:
    return next(
        (each for each in sim.world.conditions[entity] if status_of(sim, each).escape), None
    )


def plan_struggle(sim: Sim, entity: Entity) -> Plan:
    hold = hold_on(sim, entity)
    if hold is None:
        raise Refused("You cannot move.")
    status = status_of(sim, hold)

    def run() -> None:
        task, challenge = sim.content.tasks[str(status.escape)], Challenge(FAIR, hold.level)
        check = sim.rules.checks.task(entity, task, challenge)
        if attempt(sim, entity, check, "break free", "struggle in vain"):
            end(sim, entity, hold)

    return Plan(sim.rules.pacing.effort_cost(entity, "skill"), run)
