"""An attack before it is made: with what, and with what advantage."""

from collections.abc import Iterable

from game.api.events import Refused, Terms
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.engine.queries.parley import is_listening
from game.engine.queries.scaling import blow_cause, resistances, weapon_sources
from game.engine.sim import Sim
from game.rules.arms import arms
from game.rules.terms import Arm, Strike
from game.world.profile import Source, after_resistances, per_profile
from game.world.run import HERO


def strike_of(
    sim: Sim, attacker: Entity, defender: Entity, arm: Arm, situation: Terms = ()
) -> Strike:
    world = sim.world
    if defender == HERO:
        surprised = attacker in sim.tables.hidden and not sim.sees(attacker)
    elif world.mind[defender].mood == "feuding":
        surprised = world.is_ally(attacker)
    else:
        is_at_ease = world.mind[defender].mood in ("unaware", "waiting")
        surprised = is_at_ease and not is_listening(sim, defender)
    if sim.scripts.scales_damage:
        terms = resistances(sim, defender, arm.damage_type, blow_cause(sim, attacker, arm), arm)
    else:
        terms = sim.profile(defender).resistances(arm.damage_type)
    is_helpless = sim.is_helpless(defender)
    return Strike(attacker, defender, arm, is_helpless, surprised, situation, (), terms)


def charmers_of(sim: Sim, entity: Entity) -> list[Entity]:
    if not sim.has(entity, "charmed"):
        return []
    charms = (
        each.condition for each in sim.profile(entity).sources if "charmed" in each.grants.flags
    )
    return [charm.author.entity for charm in charms if charm and charm.author]


def check_spares_charmer(sim: Sim, victims: Iterable[Entity]) -> None:
    charmers = [each for each in charmers_of(sim, HERO) if each != HERO]
    if charmers and any(victim in charmers for victim in victims):
        raise Refused("You cannot bring yourself to attack it.")


def is_powered(sim: Sim, entity: Entity, arm: Arm) -> bool:
    """Whether a weapon has what it needs to fire, given the time."""
    obstacle = sim.rules.pacing.attack_cost(entity, arm).obstacle
    return obstacle is None or obstacle.kind == "time"


def lacking_status(sim: Sim) -> str | None:
    """The status without which the hero's ranged weapon will not fire."""
    return _lacking_status(sim, HERO)


@per_profile
def _lacking_status(sim: Sim, entity: Entity) -> str | None:
    held = arms(sim.world, entity)
    obstacle = sim.rules.pacing.attack_cost(entity, held[-1]).obstacle if len(held) > 1 else None
    return obstacle.status if obstacle else None


def _rate_against(sim: Sim, attacker: Entity, arm: Arm, at: Pos) -> float:
    rate, target = sim.rules.attacks.rate(attacker, arm), sim.world.occupant.get(at)
    if target is None or not sim.sees(target):
        return rate
    terms = resistances(sim, target, arm.damage_type, blow_cause(sim, attacker, arm), arm)
    return rate * after_resistances(100, terms) / 100


def arm_for(sim: Sim, attacker: Entity, at: Pos) -> Arm:
    """The close weapon if it reaches, else the ranged one. A gun is used point-blank if better."""
    gap, held = distance(sim.world.position[attacker], at), arms(sim.world, attacker)
    close, last = held[0], held[-1]
    is_gun = last.weapon is not None and last.weapon.family == "gun"
    if is_gun and gap <= last.range and is_powered(sim, attacker, last):
        by_hand, by_gun = (_rate_against(sim, attacker, arm, at) for arm in (close, last))
        if gap > close.range or by_gun > by_hand:
            return last
    for arm in held:
        if gap <= arm.range:
            return arm
    if last.range == 1:
        raise Refused("You have no ranged weapon ready.")
    raise _out_of_range(gap, last.range)


def check_range(origin: Pos, at: Pos, reach: int) -> None:
    if (gap := distance(origin, at)) > reach:
        raise _out_of_range(gap, reach)


def _out_of_range(gap: int, reach: int) -> Refused:
    return Refused(f"That is {gap} tiles off, and the range is {reach}.")


def hit_triggers(sim: Sim, attacker: Entity, arm: Arm) -> list[Source]:
    """Whatever acts on a hit with this arm: the weapon itself, and all that is not a weapon."""
    kept = _hit_triggers(sim, attacker)
    key = (arm.kind and arm.kind.id, arm.item, arm.imbued)
    if key not in kept:
        sources = [each for each in sim.profile(attacker).sources if not each.is_weapon]
        kept[key] = [each for each in sources + weapon_sources(sim, arm) if each.grants.on_hit]
    return kept[key]


@per_profile
def _hit_triggers(sim: Sim, attacker: Entity) -> dict[object, list[Source]]:
    return {}


def can_punish(sim: Sim, foe: Entity, leaver: Entity) -> bool:
    """Whether it gets a free attack on a neighbour who steps away."""
    world = sim.world
    if not world.in_combat or not sim.rules.vitals.capabilities(foe).punishes_leaving:
        return False
    if not world.are_foes(foe, leaver) or world.creature[foe].reacted_on == sim.run.turn:
        return False
    if sim.is_incapacitated(foe) or sim.has(foe, "encased") or not arms(world, foe):
        return False
    if foe == HERO:
        if leaver in charmers_of(sim, HERO):
            return False
        return sim.sees(leaver) and world.mind[leaver].mood in ("hunting", "fleeing")
    return world.mind[foe].mood in ("hunting", "following") and foe not in sim.tables.windup
