"""Monsters that come upon a hero who sleeps or works."""

from functools import partial

from game.core.fields import distances, tiles_of
from game.core.grid import distance
from game.engine.mechanics import minds
from game.engine.mechanics.rolls import attempt
from game.engine.mechanics.spawning import spawn_monster
from game.engine.queries.checks import task_check
from game.engine.queries.formulas import allows_here
from game.engine.sim import Sim
from game.mapgen.population import random_monster
from game.packs.schemas.creatures import Monster
from game.rules.terms import Check
from game.world.factions import is_born_hostile
from game.world.run import HERO

SHELTER_RANGE = 3
# A wanderer is this many steps off when the hero hears it.
NEAREST, FARTHEST = 5, 8
CERTAIN = 100 * 100


def wanderer_chance(sim: Sim) -> int:
    """In each hour, out of CERTAIN."""
    world, here, shelter = sim.world, sim.world.position[HERO], 0
    for entity in world.feature:
        if (
            entity not in sim.tables.hidden
            and distance(world.position[entity], here) <= SHELTER_RANGE
        ):
            shelter = max(shelter, world.feature_kind(entity).shelter)
    floor = sim.content.floors.get(world.floor.id)
    crowding = min(100, floor.monster_percent) if floor else 100
    return sim.content.dungeon.wanderers * (100 - shelter) * crowding // 100


def camp_check(sim: Sim) -> Check:
    return task_check(sim, HERO, sim.content.dungeon.camp, sim.world.floor.danger, passive=True)


def _roams(sim: Sim, monster: Monster) -> bool:
    parts = (monster, *(sim.content.traits[key] for key in monster.traits))
    is_rooted = any("immobile" in part.flags for part in parts)
    return is_born_hostile(sim.content, monster) and not monster.habitat and not is_rooted


def wanderer_comes(sim: Sim) -> bool:
    """Roll for one hour, and return whether one has found the hero."""
    world, dice = sim.world, sim.run.dice
    if dice.below(CERTAIN) >= wanderer_chance(sim):
        return False
    roles = [(role.id, role.groups) for role in sim.content.roles.values() if role.groups]
    if not roles:
        return False
    role = dice.weighted(roles)
    allows = partial(allows_here, sim)
    monster = random_monster(sim.content, dice, role, world.floor.danger, world.region.id, allows)
    walk = distances(world.palette.cost[world.floor.tiles], [world.position[HERO]])
    spots = [at for at in tiles_of((walk >= NEAREST) & (walk <= FARTHEST)) if world.is_free(at)]
    if not (monster and spots and _roams(sim, monster)):
        return False
    if attempt(sim, HERO, camp_check(sim), "camp"):
        return False
    wanderer = spawn_monster(sim, monster, dice.pick(spots), conjured=True)
    sim.tables.keeps_post.pop(wanderer, None)
    minds.set_on_hero(sim, wanderer)
    return True
