"""Taking damage, being overcome, and dying."""

from game.api.events import Tone
from game.api.view import Ending
from game.core.ecs import Entity
from game.core.grid import neighbours
from game.core.text import with_article
from game.systems import conditions
from game.systems.awareness import provoke
from game.systems.belongings import drop_gold, put_down
from game.systems.effects.base import Activation, run_effects, run_for_bearer
from game.systems.sim import Sim
from game.systems.spawning import spawn_feature
from game.world.state import HERO

NEAR_DEATH = 0.2


def hurt(
    sim: Sim, victim: Entity, damage: int, damage_type: str, culprit: Entity | None, cause: str
) -> int:
    """Deal damage, less resistances, and return how much was really lost."""
    vitals, profile = sim.rules.vitals, sim.world.profile(victim)
    for name, share in profile.resistances(damage_type):
        changed = damage * (100 - share) // 100
        if sim.sees(victim):
            verb = "stays at" if changed == damage else "is cut to" if share > 0 else "is raised to"
            tone: Tone = "quiet" if changed == damage else "plain"
            working = f"{damage} {damage_type} × {100 - share}%"
            sim.say(f"That {verb} {changed} ({name}).", tone, working)
        damage = changed
    before, life, was_out = vitals.remaining(victim), vitals.life(victim), sim.is_out(victim)
    note = vitals.hurt(victim, damage, damage_type)
    lost = before - vitals.remaining(victim)
    if vitals.is_dead(victim):
        die(sim, victim, culprit, cause)
        return lost
    if note:
        sim.tell(victim, note, "danger")
    if damage:
        conditions.end_on(sim, victim, "damage", damage_type)
    if victim == HERO and lost:
        sim.run.fresh_wounds = True
        if vitals.life(HERO) < NEAR_DEATH <= life:
            sim.mark("peril", f"Nearly killed by {_blamed(sim, culprit, cause)}")
    if sim.is_out(victim) and not was_out:
        sim.tell(victim, "fall senseless", "danger" if victim == HERO else "good")
        overcome(sim, victim)
    provoke(sim, victim, culprit)
    return lost


def _blamed(sim: Sim, culprit: Entity | None, cause: str) -> str:
    if culprit is None or culprit == HERO or culprit not in sim.world.creature:
        return cause
    return with_article(sim.world.creature[culprit].name)


def overcome(sim: Sim, entity: Entity) -> bool:
    """Give the experience for a foe, however it was beaten, once."""
    creature, monster = sim.world.creature[entity], sim.world.monster(entity)
    if not (creature.bounty and monster) or sim.run.ending:
        return False
    creature.bounty = False
    level = sim.world.creature[HERO].level
    experience = sim.rules.growth.award(monster, creature.level)
    sim.say(f"You gain {experience} XP.", "quiet")
    if sim.world.is_boss(entity):
        sim.mark("boss", f"Overcame {monster.name}")
    note_level(sim, level)
    return True


def note_level(sim: Sim, before: int) -> None:
    """Some rulesets raise the level the moment the experience is there."""
    if (level := sim.world.creature[HERO].level) > before:
        sim.changed(HERO)
        sim.say(f"You reach level {level}.", "good")
        sim.mark("advance", f"Reached level {level}")


def die(sim: Sim, victim: Entity, culprit: Entity | None, cause: str) -> None:
    if victim == HERO:
        _end_run(sim, culprit, cause)
        return
    world = sim.world
    creature, monster, at = world.creature[victim], world.monster(victim), world.position[victim]
    sim.tell(victim, "die", "good" if creature.side == "hostile" else "bad")
    last_acts = [
        source.grants for source in world.profile(victim).sources if source.grants.on_death
    ]
    was_worthy = overcome(sim, victim)
    pack = world.inventory[victim]
    for item in pack.items:
        put_down(sim, item, at)
    pack.items = []
    drop_gold(sim, pack.gold, at)
    if monster and monster.corpse and not creature.conjured and not world.features_at(at):
        corpse = spawn_feature(sim, sim.content.dungeon.corpse, at, creature.level)
        world.feature[corpse].remains = monster.id
    remove(sim, victim)
    for grants in last_acts:
        around = [tile for tile in (at, *neighbours(at)) if world.lets_shots_through(tile)]
        caught = [world.occupant[tile] for tile in around if tile in world.occupant]
        use = Activation(sim, f"a dying {creature.name}", creature.level, at, None, caught, around)
        run_effects(grants.on_death, use)
    if was_worthy and culprit is not None and sim.is_alive(culprit):
        for source in world.profile(culprit).sources:
            grants = source.grants
            run_for_bearer(sim, grants.on_kill, source.name, culprit, [culprit], source.condition)


def remove(sim: Sim, entity: Entity) -> None:
    """Take a monster out of the world, with whatever it summoned or was holding."""
    world = sim.world
    around = [
        world.occupant[at] for at in neighbours(world.position[entity]) if at in world.occupant
    ]
    world.destroy(entity)
    for neighbour in around:
        conditions.release_tethers(sim, neighbour)
    for servant in [each for each, other in world.creature.items() if other.summoner == entity]:
        dismiss(sim, servant)


def dismiss(sim: Sim, entity: Entity) -> None:
    if sim.is_alive(entity):
        sim.tell(entity, "fade away")
        pack = sim.world.inventory[entity]
        # What it stole outlasts it.
        for item in pack.items:
            put_down(sim, item, sim.world.position[entity])
        pack.items = []
        drop_gold(sim, pack.gold, sim.world.position[entity])
        remove(sim, entity)


def _end_run(sim: Sim, culprit: Entity | None, cause: str) -> None:
    by_monster = culprit != HERO and culprit in sim.world.creature
    killer = sim.world.creature[culprit].name if by_monster and culprit else cause
    text = f"Killed by {_blamed(sim, culprit, cause)} on floor {sim.run.depth}"
    sim.say("You die.", "danger")
    sim.mark("end", text)
    sim.run.ending = Ending("dead", text, killer)
