"""Taking damage, being healed, and dying."""

from game.core.ecs import Entity
from game.engine import facts
from game.engine.mechanics import items, minds, statuses
from game.engine.mechanics.growth import overcome
from game.engine.mechanics.spawning import remove, spawn_feature
from game.engine.sim import Sim
from game.world.causes import Cause
from game.world.profile import after_resistances
from game.world.run import HERO, Fate

NEAR_DEATH = 0.2


def hurt(
    sim: Sim,
    victim: Entity,
    damage: int,
    damage_type: str,
    cause: Cause,
    roll: facts.DamageRoll | None = None,
) -> int:
    """Deal damage, less resistances, and return how much was really lost."""
    vitals, who = sim.rules.vitals, sim.who(victim)
    resistances = sim.profile(victim).resistances(damage_type)
    dealt = after_resistances(damage, resistances)
    sim.emit(facts.Damaged(who, cause, damage_type, damage, dealt, resistances, roll))
    before, life, was_out = vitals.remaining(victim), vitals.life(victim), sim.is_out(victim)
    note = vitals.hurt(victim, dealt, damage_type)
    lost = before - vitals.remaining(victim)
    if vitals.is_dead(victim):
        die(sim, victim, cause)
        return lost
    if note:
        sim.emit(facts.Weakened(who, note))
    if dealt:
        statuses.end_on(sim, victim, "damage", damage_type)
    if victim == HERO and lost:
        sim.run.fresh_wounds = True
        if vitals.life(HERO) < NEAR_DEATH <= life:
            sim.emit(facts.NearlyKilled(cause))
    if sim.is_out(victim) and not was_out:
        sim.emit(facts.KnockedOut(who, cause))
        overcome(sim, victim)
    minds.provoke(sim, victim, cause.author.entity if cause.author and cause.is_direct else None)
    return lost


def heal(
    sim: Sim, target: Entity, roll: facts.HealingRoll, magical: bool, limit: int | None = None
) -> int:
    amount = roll.amount if limit is None else min(roll.amount, limit)
    healed = sim.rules.vitals.heal(target, max(0, amount), magical)
    if healed:
        meter = sim.rules.sheets.meters(target)[0].name
        sim.emit(facts.Healed(sim.who(target), healed, meter, roll, amount < roll.amount))
    return healed


def die(sim: Sim, victim: Entity, cause: Cause) -> None:
    if victim == HERO:
        end_run(sim, Fate("dead", cause))
        return
    world, tables = sim.world, sim.tables
    level, monster, at = world.creature[victim].level, world.monster(victim), world.position[victim]
    last_acts = [each.grants for each in sim.profile(victim).sources if each.grants.on_death]
    sim.emit(facts.Died(sim.who(victim), cause, at, level, last_acts, victim in tables.bounty))
    overcome(sim, victim)
    items.drop_everything(sim, victim)
    if monster and monster.corpse and victim not in tables.conjured and not world.features_at(at):
        tables.remains[spawn_feature(sim, sim.content.dungeon.corpse, at, level)] = monster.id
    remove(sim, victim)


def end_run(sim: Sim, fate: Fate) -> None:
    sim.run.ending = fate
    sim.emit(facts.RunEnded(fate, sim.world.floor.depth))
