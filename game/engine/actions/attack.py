"""Attacking with a weapon, a claw or a fist."""

from functools import partial

from game.api.commands import Attack
from game.api.details import Aim, Struck
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grammar import SOMETHING
from game.core.grid import Pos, distance, neighbours
from game.core.text import percent
from game.engine.actions.carrying import check_unbound
from game.engine.actions.plain_attacks import attack_worth
from game.engine.actions.plan import Plan, Verb, affordable
from game.engine.effects.forecast import foreseen_strike
from game.engine.mechanics import windups
from game.engine.mechanics.combat import attack, land_if_thrown
from game.engine.queries.shapes import shot_path
from game.engine.queries.strikes import arm_for, charmers_of, check_range, check_spares_charmer
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.rules.terms import Arm
from game.world.run import HERO

SHOT_COLOR = "#e8e6e0"


def plan_attack(sim: Sim, attacker: Entity, at: Pos, arm: Arm) -> Plan:
    world, origin = sim.world, sim.world.position[attacker]
    check_range(origin, at, arm.range)
    if arm.weapon and arm.weapon.family == "bow" and distance(origin, at) == 1:
        raise Refused("That is too close for a bow.")
    if (path := shot_path(sim, origin, at, seen_only=attacker == HERO))[-1:] != [at]:
        blocker = world.occupant.get(path[-1]) if path else None
        noun = SOMETHING if blocker is None else sim.noun(blocker)
        raise Refused(f"{noun.does('are')} in the way.")
    if attacker == HERO:
        if arm.item is not None and arm.weapon and arm.weapon.family == "thrown":
            check_unbound(sim, arm.item)
        check_spares_charmer(sim, [world.occupant[at]])
    cost = affordable(sim.rules.pacing.attack_cost(attacker, arm))
    return Plan(cost, partial(_strike, sim, attacker, at, arm))


def _can_go_on(sim: Sim, attacker: Entity) -> bool:
    """What its last blow set off may have stopped it."""
    return sim.is_alive(attacker) and not sim.is_incapacitated(attacker)


def _strike(sim: Sim, attacker: Entity, at: Pos, arm: Arm) -> None:
    world = sim.world
    origin = world.position[attacker]
    path = shot_path(sim, origin, at)
    defender = world.occupant[path[-1]]
    _loose(sim, attacker, defender, arm, path)
    if arm.weapon and arm.weapon.sweep and _can_go_on(sim, attacker):
        _sweep(sim, attacker, defender, arm)
    if not (_can_go_on(sim, attacker) and sim.is_alive(defender)) or sim.is_out(defender):
        return
    is_in_hand = arm.item is None or arm.item in world.inventory[attacker].items
    is_lined_up = is_in_hand and world.position[defender] == path[-1]
    has_stayed = world.position[attacker] == origin
    if is_lined_up and has_stayed and (price := sim.rules.attacks.follow_up(attacker)):
        _loose(sim, attacker, defender, arm, path, price)


def _loose(
    sim: Sim,
    attacker: Entity,
    defender: Entity,
    arm: Arm,
    path: list[Pos],
    price: str | None = None,
) -> None:
    if len(path) > 1:
        sim.flash(path, SHOT_COLOR)
    attack(sim, attacker, defender, arm, price=price)
    react(sim)
    land_if_thrown(sim, attacker, arm, path[-1])


def _sweep(sim: Sim, attacker: Entity, first: Entity, arm: Arm) -> None:
    world = sim.world
    for tile in neighbours(world.position[attacker]):
        other = world.occupant.get(tile)
        if other is None or other == first or other in charmers_of(sim, attacker):
            continue
        if world.are_foes(attacker, other):
            attack(sim, attacker, other, arm)
            react(sim)
            return


def plan_with(sim: Sim, at: Pos, arm: Arm) -> Plan:
    """The hero's attack on a creature in sight, asking first if it is no foe."""
    target = sim.world.occupant.get(at)
    if target is None or target == HERO or not sim.sees(target):
        raise Refused("You see nothing there to attack.")
    planned = plan_attack(sim, HERO, at, arm)
    question = None if sim.world.is_hostile(target) else f"Really attack {sim.noun(target)}?"
    return Plan(planned.cost, planned.run, question, partial(preview_with, sim, at, arm))


def plan(sim: Sim, command: Attack) -> Plan:
    return plan_with(sim, command.at, arm_for(sim, HERO, command.at))


def preview_with(sim: Sim, at: Pos, arm: Arm, in_words: bool) -> Aim:
    world = sim.world
    path = shot_path(sim, world.position[HERO], at, seen_only=True)
    target = world.occupant.get(path[-1]) if path else None
    if target is None or not sim.sees(target):
        return Aim(tuple(path))
    strike = foreseen_strike(sim, HERO, target, arm)
    damage, text = sim.rules.attacks.mean_damage(strike), ""
    if in_words:
        text = f"{percent(sim.rules.attacks.odds(strike).hit)} to hit, {damage:.1f} mean damage"
    share = attack_worth(sim, target, damage)
    if broken := windups.flinch(sim, target):
        share += broken * sim.rules.attacks.hit_chance(strike)
    struck = Struck(world.creature[target].name, path[-1], text)
    worth = share if world.is_hostile(target) else -share
    return Aim(tuple(path), (path[-1],), (struck,), worth=worth)


def preview(sim: Sim, command: Attack, in_words: bool) -> Aim:
    if not sim.sees_tile(command.at):
        return Aim()
    return preview_with(sim, command.at, arm_for(sim, HERO, command.at), in_words)


VERB = Verb(Attack, plan, preview)
