"""Choosing a spell or an ability by what its effects say they are worth."""

from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.packs.schemas.powers import Power
from game.systems import casting
from game.systems.awareness import perceives
from game.systems.effects.base import intent_of, worth
from game.systems.sim import Plan, Sim

# A power must be worth this share of a life, or the monster just attacks.
WORTH_A_TURN = 0.045
# It holds back this often, so that its timing cannot be learned by rote.
HESITATION = 25


def best_power(sim: Sim, entity: Entity, foe: Entity) -> Plan | None:
    best, chosen = WORTH_A_TURN, None
    origin = sim.world.position[entity]
    for key in sim.world.profile(entity).powers:
        power = sim.content.powers[key]
        if not power.exists_under(sim.rules.id):
            continue
        for at in _aim_points(sim, entity, foe, power):
            try:
                plan = casting.plan_cast(sim, entity, power, at)
            except Refused:
                continue
            use = casting.activation(sim, entity, power, casting.coverage(sim, power, origin, at))
            use.allowance = sim.rules.magic.allowance(plan.cost.power) if use.spell else None
            # The ruleset asks only about ruinous prices, and no monster pays those.
            if not plan.cost.question and (value := worth(power.effects, use)) > best:
                best, chosen = value, plan
    return None if chosen is None or sim.run.whims.percent(HESITATION) else chosen


def _aim_points(sim: Sim, entity: Entity, foe: Entity, power: Power) -> list[Pos]:
    world, origin = sim.world, sim.world.position[entity]
    if not power.reach:
        return [origin]
    intent = intent_of(sim, power.effects)
    if intent in ("heal", "help"):
        return [
            at
            for at, other in sorted(world.occupant.items())
            if distance(origin, at) <= power.reach
            and world.side(other) == world.side(entity)
            and (other == entity or perceives(sim, entity, other))
        ]
    if intent == "summon" and distance(origin, world.position[foe]) > power.reach:
        return [origin]
    return [world.position[foe]]
