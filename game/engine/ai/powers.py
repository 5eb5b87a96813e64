"""Choosing a spell or an ability by what its effects say they are worth."""

from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.engine.actions.cast import Casting, activate, known_powers, plan_cast, turns_until_ready
from game.engine.actions.plan import Plan
from game.engine.effects.lists import WORTH_PLACES, live
from game.engine.queries.senses import perceives
from game.engine.queries.strikes import strike_of
from game.engine.sim import Sim
from game.packs.schemas.powers import Power
from game.rules.arms import arms

# A power must be worth this share of a life, or the monster just attacks.
WORTH_A_TURN = 0.045
# Against a foe that it cannot reach, almost anything is better than nothing.
BETTER_THAN_NOTHING = 0.005
# It holds back this often, so that its timing cannot be learned by rote.
HESITATION = 25


def best_power(sim: Sim, entity: Entity, foe: Entity) -> Plan | None:
    """Of two that are worth the same, the one that it lists first."""
    best, chosen = 0.0, None
    for power in known_powers(sim, entity).values():
        if turns_until_ready(sim, entity, power):
            continue
        for at in _aim_points(sim, entity, foe, power):
            casting = Casting(entity, power, at)
            try:
                plan = plan_cast(sim, casting)
            except Refused:
                continue
            # The ruleset asks only about ruinous prices, and no monster pays those.
            if plan.cost.question:
                continue
            value = live(sim, power.effects).worth(activate(sim, casting, plan.cost)[1])
            if value > best and (value > WORTH_A_TURN or value > _bar(sim, entity, foe, power)):
                best, chosen = value, plan
    return None if chosen is None or sim.run.ai_rng.percent(HESITATION) else chosen


def _bar(sim: Sim, entity: Entity, foe: Entity, power: Power) -> float:
    """What a slight power has to beat. For one that attacks, that is a plain blow."""
    world, held = sim.world, arms(sim.world, entity)
    if live(sim, power.effects).intent not in ("harm", "hinder"):
        return WORTH_A_TURN
    if not held or distance(world.position[entity], world.position[foe]) > held[0].range:
        return BETTER_THAN_NOTHING
    blow = sim.rules.attacks.mean_damage(strike_of(sim, entity, foe, held[0]))
    return max(BETTER_THAN_NOTHING, round(blow / sim.rules.vitals.capacity(foe), WORTH_PLACES))


def _aim_points(sim: Sim, entity: Entity, foe: Entity, power: Power) -> list[Pos]:
    world, origin = sim.world, sim.world.position[entity]
    if not power.reach:
        return [origin]
    intent = live(sim, power.effects).intent
    if intent in ("heal", "help"):
        return [
            at
            for at, other in sorted(world.occupant.items())
            if distance(origin, at) <= power.reach
            and world.are_friends(entity, other)
            and (other == entity or perceives(sim, entity, other))
        ]
    if distance(origin, world.position[foe]) <= power.reach:
        return [world.position[foe]]
    return [origin] if intent == "summon" else []
