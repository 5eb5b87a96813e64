"""Statuses that last for as long as a condition holds."""

from game.core.ecs import Entity
from game.engine.mechanics import statuses
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Scope, item_thing
from game.engine.reactions.limits import LONGEST_TRIGGER_CHAIN, may_run
from game.engine.sim import Sim, per_roster
from game.world.components import Condition
from game.world.profile import Source, per_profile


@per_profile
def _keepers(sim: Sim, entity: Entity) -> list[tuple[Source, Scope]]:
    return [
        (source, Scope(sim, entity, entity, own_item=item_thing(sim, source.item)))
        for source in sim.profile(entity).scripted
        if source.grants.keeps
    ]


def _keep(sim: Sim, entity: Entity) -> None:
    profile, wanted = sim.profile(entity), set()
    for source, scope in _keepers(sim, entity):
        for number, keep in enumerate(source.grants.keeps):
            if keep.status == source.grants.id or not holds(scope, keep.condition):
                continue
            wanted.add(keep.status)
            is_due = not statuses.find(sim, entity, keep.status) and not profile.is_immune(
                keep.status
            )
            if is_due and may_run(sim, source.grants, ("keeps", number), LONGEST_TRIGGER_CHAIN):
                level = sim.world.creature[entity].level
                kept = Condition(keep.status, statuses.LONGEST_STATUS, level, is_kept=True)
                if source.condition and source.condition.allowance is not None:
                    # It would otherwise be a way round the limit on what a spell heals.
                    kept.allowance = 0
                kept.magical = source.condition.magical if source.condition else True
                statuses.start(sim, entity, kept)
    for condition in tuple(sim.world.conditions[entity]):
        if condition.is_kept and condition.status not in wanted:
            statuses.end(sim, entity, condition)


@per_roster
def _with_keeps(sim: Sim) -> list[Entity]:
    return [each for each in sim.world.conditions if sim.profile(each).has_keeps]


def keep_statuses(sim: Sim) -> None:
    for entity in _with_keeps(sim):
        _keep(sim, entity)
