"""Attacks with weapons, claws and fists."""

from game.api.events import Refused, Roll, Terms
from game.core.ecs import Entity
from game.core.grid import Pos, distance, line, neighbours
from game.rules.arms import arms
from game.rules.terms import Arm, Strike
from game.systems import conditions
from game.systems.awareness import make_noise, provoke
from game.systems.belongings import put_down, strain, take_out
from game.systems.effects.base import run_for_bearer
from game.systems.harm import hurt
from game.systems.sim import SOMETHING, Plan, Sim
from game.world.profile import Source
from game.world.state import HERO

FIGHT_NOISE = 4
SHOT_COLOR = "#e8e6e0"


def strike_of(
    sim: Sim, attacker: Entity, defender: Entity, arm: Arm, situation: Terms = ()
) -> Strike:
    world = sim.world
    if defender == HERO:
        surprised = world.mind[attacker].hidden and not sim.sees(attacker)
    else:
        surprised = world.mind[defender].mood in ("unaware", "waiting")
    return Strike(attacker, defender, arm, sim.is_helpless(defender), surprised, situation)


def shot_path(sim: Sim, origin: Pos, at: Pos, seen_only: bool = False) -> list[Pos]:
    """The tiles a shot crosses, up to the first creature, or the last tile before a wall."""
    world, path = sim.world, []
    for tile in line(origin, at, world.lets_shots_through):
        if not world.lets_shots_through(tile):
            break
        path.append(tile)
        if tile in world.occupant and (not seen_only or sim.sees(world.occupant[tile])):
            break
    return path


def _rate_against(sim: Sim, attacker: Entity, arm: Arm, at: Pos) -> float:
    rate, target = sim.rules.attacks.rate(attacker, arm), sim.world.occupant.get(at)
    if target is None or not sim.sees(target):
        return rate
    return rate * sim.world.profile(target).resisted(100, arm.damage_type) / 100


def arm_for(sim: Sim, attacker: Entity, at: Pos) -> Arm:
    """The close weapon if it reaches, else the ranged one. A gun is used point-blank if better."""
    gap, held = distance(sim.world.position[attacker], at), arms(sim.world, attacker)
    gun = held[-1].weapon is not None and held[-1].weapon.family == "gun"
    if gun and gap <= held[-1].range and sim.rules.pacing.is_powered(attacker, held[-1]):
        by_hand, by_gun = (_rate_against(sim, attacker, arm, at) for arm in (held[0], held[-1]))
        if gap > held[0].range or by_gun > by_hand:
            return held[-1]
    for arm in held:
        if gap <= arm.range:
            return arm
    raise Refused("That is out of range." if len(held) > 1 else "You have no ranged weapon ready.")


def plan_attack(sim: Sim, attacker: Entity, at: Pos, arm: Arm) -> Plan:
    world, origin = sim.world, sim.world.position[attacker]
    if distance(origin, at) > arm.range:
        raise Refused("That is out of range.")
    if arm.weapon and arm.weapon.family == "bow" and distance(origin, at) == 1:
        raise Refused("That is too close for a bow.")
    if (path := shot_path(sim, origin, at, seen_only=attacker == HERO))[-1:] != [at]:
        blocker = world.occupant.get(path[-1]) if path else None
        noun = SOMETHING if blocker is None else sim.noun(blocker)
        raise Refused(f"{noun.does('are')} in the way.")
    charm = next(
        (s.condition for s in world.profile(attacker).sources if "charmed" in s.grants.flags), None
    )
    if attacker == HERO and charm and charm.source == world.occupant.get(at):
        raise Refused("You cannot bring yourself to attack it.")
    cost = sim.rules.pacing.attack_cost(attacker, arm)

    def run() -> None:
        path = shot_path(sim, origin, at)
        defender = world.occupant[path[-1]]
        _loose(sim, attacker, defender, arm, path)
        if arm.weapon and arm.weapon.sweep:
            _sweep(sim, attacker, defender, arm)
        in_hand = arm.item is None or arm.item in world.inventory[attacker].items
        standing = sim.is_alive(defender) and not sim.is_out(defender)
        if (
            not (sim.is_alive(attacker) and in_hand and standing)
            or world.position[defender] != path[-1]
        ):
            return
        if price := sim.rules.pacing.buy_extra_attack(attacker):
            sim.tell(attacker, f"spend {price} on an extra attack")
            _loose(sim, attacker, defender, arm, path)

    return Plan(cost, run)


def _loose(sim: Sim, attacker: Entity, defender: Entity, arm: Arm, path: list[Pos]) -> None:
    if len(path) > 1:
        sim.flash(path, SHOT_COLOR)
    attack(sim, attacker, defender, arm)
    is_thrown = arm.weapon is not None and arm.weapon.family == "thrown"
    if is_thrown and arm.item is not None and arm.item in sim.world.inventory[attacker].items:
        put_down(sim, take_out(sim, attacker, arm.item, 1), path[-1])


def _sweep(sim: Sim, attacker: Entity, first: Entity, arm: Arm) -> None:
    world = sim.world
    for tile in neighbours(world.position[attacker]) if sim.is_alive(attacker) else ():
        other = world.occupant.get(tile)
        if other is not None and other != first and world.are_foes(attacker, other):
            attack(sim, attacker, other, arm)
            return


def attack(sim: Sim, attacker: Entity, defender: Entity, arm: Arm, situation: Terms = ()) -> None:
    world = sim.world
    strike = strike_of(sim, attacker, defender, arm, situation)
    if attacker != HERO:
        world.mind[attacker].hidden = False
    conditions.end_on(sim, attacker, "attack")
    *undone, roll = sim.rules.attacks.roll(strike)
    if sim.sees(attacker) or sim.sees(defender):
        for first in undone:
            text = f"{sim.noun(defender).does('twist')} away from a blow of {first.damage}."
            sim.report(text, "plain", attacker, first)
        _tell_of(sim, strike, roll)
    at = world.position[defender]
    if roll.success:
        _land(sim, strike, roll.damage or 0)
    else:
        provoke(sim, defender, attacker)
    # A foe that dies before it knows of the fight dies quietly.
    if sim.is_alive(defender) or not (strike.surprised or strike.helpless):
        make_noise(sim, at, FIGHT_NOISE)


def _tell_of(sim: Sim, strike: Strike, roll: Roll) -> None:
    attacker, defender = sim.noun(strike.attacker), sim.noun(strike.defender)
    if roll.success:
        ending = "!" if roll.critical else "."
        text = f"{attacker.does(strike.arm.verb)} {defender} for {roll.damage}{ending}"
    else:
        text = f"{attacker.does('miss')} {defender}."
    hurts_hero = strike.defender == HERO and roll.success
    sim.report(text, "bad" if hurts_hero else "plain", strike.attacker, roll)


def hit_triggers(sim: Sim, attacker: Entity, arm: Arm) -> list[Source]:
    """Whatever acts on a hit with this arm: the weapon itself, and all that is not a weapon."""
    world = sim.world
    sources = [each for each in world.profile(attacker).sources if not each.is_weapon]
    if arm.kind and arm.item is not None:
        made = world.item[arm.item].property
        sources += [Source(arm.kind), *([Source(sim.content.properties[made])] if made else [])]
    return [source for source in sources if source.grants.on_hit]


def _land(sim: Sim, strike: Strike, damage: int) -> None:
    world, attacker, defender, arm = sim.world, strike.attacker, strike.defender, strike.arm
    adjacent = distance(world.position[attacker], world.position[defender]) == 1
    on_hit = hit_triggers(sim, attacker, arm)
    hurt(sim, defender, damage, arm.damage_type, attacker, arm.name)
    strain(sim, arm.item)
    for source in on_hit if sim.is_alive(defender) else ():
        grants = source.grants
        run_for_bearer(sim, grants.on_hit, source.name, attacker, [defender], source.condition)
    if not sim.is_alive(defender):
        return
    strain(sim, world.inventory[defender].worn.get("body"))
    for source in world.profile(defender).sources if adjacent else ():
        grants = source.grants
        run_for_bearer(sim, grants.when_hit, source.name, defender, [attacker], source.condition)
