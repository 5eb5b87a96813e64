"""Arriving on a floor."""

from game.core.fields import tiles_of
from game.core.grid import distance
from game.core.rng import Stream
from game.mapgen.canvas import reachable
from game.mapgen.generate import generate
from game.mapgen.loot import random_item
from game.mapgen.plan import FloorPlan
from game.systems.belongings import create, stow
from game.systems.sim import Sim
from game.systems.spawning import free_tiles_near, spawn_feature, spawn_monster
from game.world.floor import Floor
from game.world.state import HERO

# Allies this near the hero come down the stairs too.
FOLLOWING_RANGE = 8


def enter_floor(sim: Sim, depth: int) -> None:
    move_in(sim, generate(sim.content, sim.run.setup.seed, depth, sim.rules.id))


def move_in(sim: Sim, plan: FloorPlan) -> None:
    """Leave this floor for good, and bring the planned one to life."""
    world, run, depth = sim.world, sim.run, plan.depth
    old_region = world.region.id if run.depth else None
    here = world.position.get(HERO, (0, 0))
    followers = [
        entity
        for entity in world.mind
        if world.creature[entity].side == "ally"
        and distance(here, world.position[entity]) <= FOLLOWING_RANGE
        and not sim.is_out(entity)
    ]
    for entity in list(world.position):
        if entity == HERO or entity in followers:
            world.lift(entity)
            world.creature[entity].uses = {}
        else:
            world.destroy(entity)

    _bring_luck(sim, plan)
    run.depth, run.threatened_on = depth, -10
    world.floor = Floor(plan.kind, plan.goal, plan.waypoints, plan.tiles)
    world.ground_memo.clear()
    world.place(HERO, plan.start)
    _furnish(sim, plan)
    for follower in followers:
        if spots := free_tiles_near(sim, plan.start, 3):
            world.place(follower, spots[0])
            world.mind[follower].goal = world.mind[follower].windup = None
        else:
            world.destroy(follower)
    world.touch(HERO)
    sim.mark("floor", f"Reached floor {depth}")
    sim.say(f"Floor {depth}: {world.region.name}.", "good")
    if world.region.id != old_region:
        sim.say(world.region.description)


def _furnish(sim: Sim, plan: FloorPlan) -> None:
    world = sim.world
    for placed in plan.monsters:
        entity = spawn_monster(sim, sim.content.monsters[placed.monster], placed.at)
        mind = world.mind[entity]
        mind.keeps_post |= placed.keeps_post
        if placed.asleep and mind.mood == "unaware" and not mind.hidden:
            mind.mood = "asleep"
        for item in placed.wares:
            stow(sim, entity, create(sim, item))
    for item, at in plan.items:
        world.place(create(sim, item), at)
    for kind, at in plan.features:
        spawn_feature(sim, kind, at)


def _bring_luck(sim: Sim, plan: FloorPlan) -> None:
    """Luck betters what the seed placed and adds to it, from streams of its own."""
    luck = sim.rules.growth.luck()
    if luck is None:
        return
    upgrades = Stream.named(plan.seed, "luck", plan.depth)
    for item, _ in plan.items:
        if upgrades.percent(luck.upgrade) and sim.content.items[item.kind].has_quality:
            item.plus += 1
    finds = Stream.named(plan.seed, "lucky finds", plan.depth)
    walkable = sim.world.palette.walkable[plan.tiles]
    spots = tiles_of(reachable(plan.safe(), plan.start) & walkable)
    for _ in range((luck.finds + finds.below(100)) // 100):
        find = random_item(
            sim.content,
            finds,
            plan.depth,
            lambda kind: not kind.artefact and kind.exists_under(sim.rules.id) and luck.suits(kind),
            sim.rules.id,
        )
        if find:
            plan.items.append((find, finds.pick(spots)))
