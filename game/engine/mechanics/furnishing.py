"""Turning what a floor's plan holds into entities."""

from game.core.fields import tiles_of
from game.engine.mechanics import items, minds
from game.engine.mechanics.exits import add_exit
from game.engine.mechanics.spawning import spawn_feature, spawn_monster
from game.engine.sim import Sim
from game.mapgen.canvas import reachable
from game.mapgen.loot import random_item
from game.mapgen.plan import FloorPlan
from game.packs.schemas.items import ItemKind
from game.rules.terms import Luck
from game.world.run import HERO


def furnish(sim: Sim, plan: FloorPlan) -> None:
    if luck := sim.rules.vitals.capabilities(HERO).luck:
        _bring_luck(sim, plan, luck)
    bring_to_life(sim, plan)


def bring_to_life(sim: Sim, plan: FloorPlan) -> None:
    world = sim.world
    for placed in plan.monsters:
        entity = spawn_monster(sim, sim.content.monsters[placed.monster], placed.at)
        minds.station(sim, entity, placed.keeps_post, placed.asleep)
        for item in placed.wares:
            items.stow(sim, entity, items.create(sim, item))
    for item, at in plan.items:
        world.place(items.create(sim, item), at)
    for kind, at in plan.features:
        spawn_feature(sim, kind, at)
    for at, way in plan.exits.items():
        add_exit(sim, way, at)


def _bring_luck(sim: Sim, plan: FloorPlan, luck: Luck) -> None:
    """Luck betters what the seed placed and adds to it, from streams of its own."""

    def suits(kind: ItemKind) -> bool:
        return not kind.artefact and kind.exists_under(sim.rules.id) and luck.suits(kind)

    upgrades, finds = plan.stream("luck"), plan.stream("lucky finds")
    for number, (item, at) in enumerate(plan.items):
        stream = upgrades if number < plan.fixed_items else plan.stream("luck", at)
        if stream.percent(luck.upgrade) and sim.content.items[item.kind].has_quality:
            item.plus += 1
    if not plan.kind.has_random_loot:
        return
    walkable, safe = sim.world.palette.walkable[plan.tiles], plan.safe()
    for x, y in plan.conditional:
        safe[y, x] = False
    spots = tiles_of(reachable(safe, plan.start) & walkable)
    for _ in range((luck.finds + finds.below(100)) // 100):
        if find := random_item(sim.content, finds, plan.danger, suits, plan.allows, sim.rules.id):
            plan.items.append((find, finds.pick(spots)))
