"""One attack with a weapon, a claw or a fist."""

from game.api.events import Terms
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.engine.facts import Attacked, Hit
from game.engine.mechanics import items, minds, statuses
from game.engine.mechanics.damage import hurt
from game.engine.queries.scaling import blow_cause
from game.engine.queries.strikes import strike_of
from game.engine.sim import Sim
from game.rules.terms import Arm
from game.world.profile import after_resistances

FIGHT_NOISE = 4


def attack(
    sim: Sim,
    attacker: Entity,
    defender: Entity,
    arm: Arm,
    situation: Terms = (),
    is_free: bool = False,
    price: str | None = None,
) -> int | None:
    """Returns the life that it took, or None for a miss."""
    world, at = sim.world, sim.world.position[defender]
    strike = strike_of(sim, attacker, defender, arm, situation)
    minds.unmask(sim, attacker)
    statuses.end_on(sim, attacker, "attack")
    *undone, roll = sim.rules.attacks.roll(strike)
    damage, resistances = roll.damage or 0, strike.resistances
    dealt = after_resistances(damage, resistances)
    sides = sim.who(attacker), sim.who(defender)
    prices = price, sim.rules.attacks.reroll_price
    sim.emit(
        Attacked(*sides, arm, sim.run.turn, roll, undone, dealt, resistances, is_free, *prices)
    )
    lost = None
    if roll.success:
        cause = blow_cause(sim, attacker, arm)
        lost = hurt(sim, defender, damage, arm.damage_type, cause, resistances=resistances)
        items.strain(sim, arm.item)
        if sim.is_alive(defender):
            items.strain(sim, world.inventory[defender].worn.get("body"))
        is_adjacent = sim.is_alive(attacker) and distance(world.position[attacker], at) == 1
        sim.emit(Hit(attacker, defender, arm, is_adjacent, lost))
    else:
        minds.provoke(sim, defender, attacker)
    # A foe that dies before it knows of the fight dies quietly.
    if sim.is_alive(defender) or not (strike.surprised or strike.helpless):
        minds.make_noise(sim, at, FIGHT_NOISE)
    return lost


def land_if_thrown(sim: Sim, attacker: Entity, arm: Arm, at: Pos) -> None:
    is_thrown = arm.weapon is not None and arm.weapon.family == "thrown"
    if is_thrown and arm.item is not None and arm.item in sim.world.inventory[attacker].items:
        items.put_down(sim, items.take_out(sim, attacker, arm.item, 1), at)
