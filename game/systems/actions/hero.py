"""From a command to a Plan, once the hero is in the dungeon."""

from game.api import commands
from game.api.events import Refused
from game.core.grid import DIRECTIONS, Pos, distance
from game.core.text import with_article
from game.rules.terms import FREE
from game.systems import belongings, casting, clock, conditions, deeds, ground
from game.systems.actions import items
from game.systems.combat import arm_for, plan_attack
from game.systems.floors import enter_floor
from game.systems.movement import is_rooted, plan_step, stumbles
from game.systems.naming import an_item
from game.systems.sim import Plan, Sim
from game.world.state import HERO


def plan_command(sim: Sim, command: commands.Plain) -> Plan:
    if isinstance(command, commands.Wait):
        return Plan(sim.rules.pacing.effort_cost(HERO, "wait"), lambda: None)
    check_able(sim, struggling=isinstance(command, commands.Step))
    plan = _plan(sim, command)
    if sim.has(HERO, "confused") and isinstance(command, commands.Step | commands.Attack):
        return plan._replace(run=lambda: stumbles(sim, HERO) or plan.run())
    return plan


def check_able(sim: Sim, struggling: bool = False) -> None:
    if sim.is_incapacitated(HERO):
        raise Refused("You can only wait.")
    if sim.has(HERO, "encased") and not struggling:
        raise Refused("You can only struggle: try to move.")


def _plan(sim: Sim, command: commands.Plain) -> Plan:
    match command:
        case commands.Step(dx, dy):
            return _plan_step(sim, dx, dy)
        case commands.Attack(at):
            return items.plan_attack_on(sim, at, arm_for(sim, HERO, at))
        case commands.Cast(key, at, potency, difficulty):
            if key not in known_powers(sim):
                raise Refused("You have no such power.")
            return casting.plan_cast(sim, HERO, sim.content.powers[key], at, potency, difficulty)
        case commands.Use(item, at):
            return items.plan_use(sim, item, at)
        case commands.Throw(item, at):
            return items.plan_throw(sim, item, at)
        case commands.PickUp(item):
            return items.plan_pick_up(sim, item)
        case commands.Drop(item):
            return items.plan_drop(sim, item)
        case commands.Equip(item):
            return items.plan_equip(sim, item)
        case commands.Unequip(item):
            return items.plan_unequip(sim, item)
        case commands.Descend():
            return _plan_descend(sim)
        case commands.Sleep(hours):
            return clock.plan_sleep(sim, hours)
        case commands.Do(deed, at, item):
            for occasion in deeds.occasions(sim):
                if (occasion.deed.id, occasion.at, occasion.item) == (deed, at, item):
                    return deeds.plan_deed(sim, occasion)
            raise Refused("That cannot be done here.")
        case commands.Feat():
            return _plan_feat(sim, command)
    raise Refused("There is nothing to choose now.")


def known_powers(sim: Sim) -> list[str]:
    powers = sim.world.profile(HERO).powers
    return [key for key in powers if sim.content.powers[key].exists_under(sim.rules.id)]


def _plan_feat(sim: Sim, command: commands.Feat) -> Plan:
    feat = sim.rules.feats.plan(command)
    return Plan(feat.cost, lambda: sim.say(feat.run()))


def _plan_step(sim: Sim, dx: int, dy: int) -> Plan:
    world, (x, y) = sim.world, sim.world.position[HERO]
    if (dx, dy) not in DIRECTIONS:
        raise Refused("A step is one tile.")
    to = (x + dx, y + dy)
    if sim.has(HERO, "encased"):
        return conditions.plan_struggle(sim, HERO)
    other = world.occupant.get(to)
    if other is not None and world.side(other) == "hostile" and sim.sees(other):
        return plan_attack(sim, HERO, to, arm_for(sim, HERO, to))
    if is_rooted(sim, HERO):
        return plan_step(sim, HERO, to)
    _check_courage(sim, to)
    step = plan_step(sim, HERO, to)

    def run() -> None:
        step.run()
        if sim.is_alive(HERO) and world.position[HERO] == to:
            _look_underfoot(sim, to)

    return Plan(step.cost, run, _hazard(sim, to))


def _check_courage(sim: Sim, to: Pos) -> None:
    world = sim.world
    for source in world.profile(HERO).sources if sim.has(HERO, "afraid") else ():
        feared = (
            source.condition.source
            if source.condition and "afraid" in source.grants.flags
            else None
        )
        if feared is not None and sim.is_alive(feared) and sim.sees(feared):
            lair = world.position[feared]
            if distance(to, lair) < distance(world.position[HERO], lair):
                raise Refused(f"You dare not go nearer {sim.noun(feared)}.")


def _hazard(sim: Sim, to: Pos) -> str | None:
    world = sim.world
    terrain = world.terrain(to)
    if ground.harms(sim, HERO, to) and world.terrain(world.position[HERO]) is not terrain:
        return f"Really step into the {terrain.name}?"
    for entity in () if sim.has(HERO, "flying") else world.features_at(to):
        seen = world.floor.remembered.get(entity)
        if seen and seen.harmful:
            return f"Really step on {with_article(seen.name)}?"
    return None


def _look_underfoot(sim: Sim, at: Pos) -> None:
    for item in sim.world.items_at(at):
        if sim.world.kind_of(item).category == "gold":
            sim.say(f"You pocket {an_item(sim, item)}.")
            belongings.stow(sim, HERO, item)


def _plan_descend(sim: Sim) -> Plan:
    world = sim.world
    if world.position[HERO] != world.floor.goal or sim.run.depth >= sim.content.last_depth:
        raise Refused("There are no stairs here.")
    if is_rooted(sim, HERO):
        raise Refused("You cannot move.")
    items.check_unguarded(sim)

    def run() -> None:
        enter_floor(sim, sim.run.depth + 1)
        sim.run.queue = [HERO]
        sim.rules.pacing.end_turn(HERO)

    return Plan(FREE, run)
