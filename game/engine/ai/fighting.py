"""One action against a foe in sight."""

from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.engine.ai import steering
from game.engine.ai.actor import Actor
from game.engine.facts import MindChanged
from game.engine.mechanics import items, minds
from game.engine.queries.shapes import shot_path
from game.rules.arms import arms
from game.world.run import HERO

ERRATIC_CHANCE = 35
BACKSTEP_CHANCE = 35
SKIRMISH_GAP = 3
ROBBERS_REST = 700


def fight(actor: Actor, foe: Entity) -> bool:
    sim, entity, monster, rng = actor.sim, actor.entity, actor.monster, actor.sim.run.ai_rng
    here, there = actor.at, sim.world.position[foe]
    gap = distance(here, there)
    if foe == HERO and monster.thinks and sim.is_out(HERO) and not sim.world.is_boss(entity):
        return _rob_and_leave(actor) if gap == 1 else _close_in(actor, there)
    if "erratic" in monster.tactics and rng.percent(ERRATIC_CHANCE):
        tiles = actor.inviting_tiles()
        if tiles and actor.walk(rng.pick(tiles)):
            return True
    keeps_away = "skirmisher" in monster.tactics and not sim.is_rooted(entity)
    if keeps_away and gap == 1 and rng.percent(BACKSTEP_CHANCE) and actor.back_away(there):
        return True
    if actor.use_power(foe) or actor.strike(foe):
        return True
    held = arms(sim.world, entity)
    reach = held[0].range if held else SKIRMISH_GAP if keeps_away else 1
    if gap > reach or shot_path(sim, here, there)[-1:] != [there]:
        return _close_in(actor, there)
    return keeps_away and 1 < gap < SKIRMISH_GAP and actor.back_away(there)


def _close_in(actor: Actor, there: Pos) -> bool:
    sim = actor.sim
    step = steering.step_toward(sim, actor.entity, there, in_sight=True)
    is_wary = "pack" in actor.monster.tactics and sim.rules.vitals.life(actor.entity) == 1
    if step and is_wary and distance(step, there) <= 1:
        waits_outside = steering.is_corridor(sim, there) and not steering.is_corridor(sim, actor.at)
        if waits_outside:
            return False
    return actor.walk(step)


def _rob_and_leave(actor: Actor) -> bool:
    sim, world, entity = actor.sim, actor.sim.world, actor.entity
    items.rob(sim, entity, HERO)
    sim.emit(MindChanged(sim.who(entity), "sated"))
    minds.ignore_hero(sim, entity, ROBBERS_REST)
    if haunts := [at for at in world.floor.waypoints if world.is_free(at)]:
        world.place(entity, max(haunts, key=lambda at: distance(at, world.position[HERO])))
    return False
