"""Statuses that last for as long as a condition holds."""

from collections.abc import Callable
from dataclasses import dataclass

from game.core.ecs import Entity
from game.engine.mechanics import statuses
from game.engine.queries.formulas import test_of
from game.engine.queries.scope import Scope, item_thing
from game.engine.reactions.limits import LONGEST_TRIGGER_CHAIN, may_run
from game.engine.sim import Sim, per_roster
from game.world.components import Condition
from game.world.profile import Source


@dataclass(slots=True)
class _Keeper:
    source: Source
    # Which of that source's `keeps` it is.
    number: int
    status: str
    test: Callable[[Scope], int]
    scope: Scope


def _keepers(sim: Sim, entity: Entity) -> list[_Keeper]:
    found = []
    for source in sim.profile(entity).scripted:
        for number, keep in enumerate(source.grants.keeps):
            if keep.status != source.grants.id:
                scope = Scope(sim, entity, entity, own_item=item_thing(sim, source.item))
                found.append(_Keeper(source, number, keep.status, test_of(keep.condition), scope))
    return found


def _start(sim: Sim, entity: Entity, keeper: _Keeper) -> None:
    source = keeper.source
    if not may_run(sim, source.grants, ("keeps", keeper.number), LONGEST_TRIGGER_CHAIN):
        return
    level = sim.world.creature[entity].level
    kept = Condition(keeper.status, statuses.LONGEST_STATUS, level, is_kept=True)
    if source.condition and source.condition.allowance is not None:
        # It would otherwise be a way round the limit on what a spell heals.
        kept.allowance = 0
    kept.magical = source.condition.magical if source.condition else True
    statuses.start(sim, entity, kept)


@per_roster
def _with_keeps(sim: Sim) -> list[tuple[Entity, list[_Keeper]]]:
    keeping = [each for each in sim.world.conditions if sim.profile(each).has_keeps]
    return [(entity, _keepers(sim, entity)) for entity in keeping]


def keep_statuses(sim: Sim) -> None:
    for entity, keepers in _with_keeps(sim):
        profile, wanted = sim.profile(entity), []
        for keeper in keepers:
            if keeper.test(keeper.scope):
                status = keeper.status
                wanted.append(status)
                if not statuses.find(sim, entity, status) and not profile.is_immune(status):
                    _start(sim, entity, keeper)
        for condition in tuple(sim.world.conditions[entity]):
            if condition.is_kept and condition.status not in wanted:
                statuses.end(sim, entity, condition)
