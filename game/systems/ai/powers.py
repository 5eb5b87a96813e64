"""Choosing a spell or an ability by what its effects say they are worth."""

from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.packs.schemas.powers import Power
from game.rules.arms import arms
from game.systems import casting
from game.systems.awareness import perceives
from game.systems.combat import strike_of
from game.systems.effects.base import intent_of, worth
from game.systems.sim import Plan, Sim

# A power must be worth this share of a life, or the monster just attacks.
WORTH_A_TURN = 0.045
# Against a foe that it cannot reach, almost anything is better than nothing.
BETTER_THAN_NOTHING = 0.005
# It holds back this often, so that its timing cannot be learned by rote.
HESITATION = 25


def best_power(sim: Sim, entity: Entity, foe: Entity) -> Plan | None:
    best, chosen = 0.0, None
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
            value = 0.0 if plan.cost.question else worth(power.effects, use)
            if value > best and (value > WORTH_A_TURN or value > _bar(sim, entity, foe, power)):
                best, chosen = value, plan
    return None if chosen is None or sim.run.whims.percent(HESITATION) else chosen


def _bar(sim: Sim, entity: Entity, foe: Entity, power: Power) -> float:
    """What a slight power has to beat. For one that attacks, that is a plain blow."""
    world, held = sim.world, arms(sim.world, entity)
    if intent_of(sim, power.effects) not in ("harm", "hinder"):
        return WORTH_A_TURN
    if not held or distance(world.position[entity], world.position[foe]) > held[0].range:
        return BETTER_THAN_NOTHING
    blow = sim.rules.attacks.mean_damage(strike_of(sim, entity, foe, held[0]))
    return max(BETTER_THAN_NOTHING, blow / sim.rules.vitals.capacity(foe))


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
