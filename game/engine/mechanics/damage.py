"""Taking damage, being healed, and dying."""

from game.api.events import Terms
from game.core.ecs import Entity
from game.engine import facts
from game.engine.mechanics import items, minds, statuses, windups
from game.engine.mechanics.endings import end_run
from game.engine.mechanics.growth import overcome
from game.engine.mechanics.spawning import remove, spawn_feature
from game.engine.queries import scaling
from game.engine.queries.scope import Happening
from game.engine.queries.triggers import would_fire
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
    resistances: Terms | None = None,
) -> int:
    """Deal damage, less resistances, and return how much was really lost."""
    vitals, who = sim.rules.vitals, sim.who(victim)
    if resistances is None:
        resistances = scaling.resistances(sim, victim, damage_type, cause)
    dealt = after_resistances(damage, resistances)
    before, life, was_out = vitals.remaining(victim), vitals.life(victim), sim.is_out(victim)
    saviour = _saviour(sim, victim, dealt, damage_type, cause)
    note = vitals.hurt(victim, before - 1 if saviour else dealt, damage_type)
    lost = before - vitals.remaining(victim)
    sim.emit(facts.Damaged(who, cause, damage_type, damage, dealt, resistances, roll, lost))
    if saviour:
        sim.emit(facts.Spared(who, cause, damage_type, saviour))
    if vitals.is_dead(victim):
        die(sim, victim, cause, damage_type)
        return lost
    if note:
        sim.emit(facts.Weakened(who, note))
    if dealt:
        statuses.end_on(sim, victim, "damage", damage_type)
        if windups.is_fragile(sim, victim):
            windups.lose(sim, victim)
    if victim == HERO and lost:
        sim.run.fresh_wounds = True
        if vitals.life(HERO) < NEAR_DEATH <= life:
            sim.emit(facts.NearlyKilled(cause))
    if sim.is_out(victim) and not was_out:
        sim.emit(facts.KnockedOut(who, cause))
        _fell(sim, victim, cause)
    minds.resent(sim, victim, cause)
    return lost


def _saviour(sim: Sim, victim: Entity, dealt: int, damage_type: str, cause: Cause) -> str | None:
    """The key of a trigger that waits for it to be dying, if this would kill it."""
    if "dying" not in sim.scripts.heard or not sim.rules.vitals.is_fatal(
        victim, dealt, damage_type
    ):
        return None
    happening = Happening(victim, cause.author and cause.author.entity, 0, damage_type, cause)
    return next((armed.key for armed, _ in would_fire(sim, "dying", happening)), None)


def _fell(sim: Sim, victim: Entity, cause: Cause) -> None:
    """The hero gains by what the party brings down, and by whatever befalls a foe in the chase."""
    author, mind = cause.author, sim.world.mind.get(victim)
    is_partys = (
        author is not None and sim.is_alive(author.entity) and sim.world.is_ally(author.entity)
    )
    is_in_the_chase = mind is not None and mind.mood in ("hunting", "fleeing")
    if (is_partys or is_in_the_chase) and overcome(sim, victim) and author:
        sim.emit(facts.Felled(author))


def heal(
    sim: Sim, target: Entity, roll: facts.HealingRoll, magical: bool, limit: int | None = None
) -> int:
    amount = roll.amount if limit is None else min(roll.amount, limit)
    healed = sim.rules.vitals.heal(target, max(0, amount), magical)
    if healed:
        meter = sim.rules.sheets.meters(target)[0].name
        sim.emit(facts.Healed(sim.who(target), healed, meter, roll, amount < roll.amount))
    return healed


def die(
    sim: Sim, victim: Entity, cause: Cause, damage_type: str = "", leaves_corpse: bool = True
) -> None:
    if victim == HERO:
        end_run(sim, Fate("dead", cause))
        return
    world, tables = sim.world, sim.tables
    level, monster, at = world.creature[victim].level, world.monster(victim), world.position[victim]
    last_acts = [each.grants for each in sim.profile(victim).sources if each.grants.on_death]
    sim.emit(facts.Died(sim.who(victim), cause, at, level, last_acts, damage_type))
    _fell(sim, victim, cause)
    items.drop_everything(sim, victim)
    leaves_corpse = leaves_corpse and victim not in tables.conjured
    if monster and monster.corpse and leaves_corpse and not world.features_at(at):
        tables.remains[spawn_feature(sim, sim.content.dungeon.corpse, at, level)] = monster.id
    remove(sim, victim)


def slay(sim: Sim, victim: Entity, cause: Cause, leaves_corpse: bool = True) -> None:
    """Nothing resists it, and nothing is spared from it."""
    sim.rules.vitals.hurt(victim, sim.rules.vitals.remaining(victim), "blunt")
    die(sim, victim, cause, leaves_corpse=leaves_corpse)
