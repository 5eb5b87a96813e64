"""The part of the View that is wanted after every command."""

from typing import get_args

import numpy as np

from game.api.view import Badge, CreatureView, HeroView, ItemView, MapView, Scene, TerrainLook
from game.core.ecs import Entity
from game.core.grid import distance
from game.packs.schemas.items import Category
from game.rules.arms import arms
from game.rules.shared import hero_class
from game.systems.appraisal import rating
from game.systems.awareness import lit_tiles
from game.systems.clock import food_hours
from game.systems.deeds import mood_word
from game.systems.ground import touches
from game.systems.naming import is_known, item_name, look
from game.systems.sim import Sim
from game.world.floor import HEIGHT, WIDTH
from game.world.state import HERO
from game.world.terrain import is_passable

SENSE_RANGE = 16
# A status with longer to run than this is shown without a count.
COUNTED_TURNS = 99
_CATEGORY_ORDER = get_args(Category)


def scene(sim: Sim) -> Scene:
    world = sim.world
    return Scene(
        world.region.name,
        _hero(sim),
        _map(sim),
        _creatures(sim),
        tuple(world.floor.remembered.values()),
        _pack(sim),
        tuple(world.floor.people.values()),
    )


def badges(sim: Sim, entity: Entity) -> tuple[Badge, ...]:
    shown = []
    for condition in sim.world.conditions[entity]:
        status = sim.content.statuses[condition.status]
        text = status.name + f" ×{condition.stacks}" * (condition.stacks > 1)
        text += f" {condition.turns}" * (entity == HERO and condition.turns <= COUNTED_TURNS)
        shown.append(Badge(text, status.harmful))
    return (*shown, *sim.rules.sheets.badges(entity))


def _hero(sim: Sim) -> HeroView:
    world, rules = sim.world, sim.rules
    hero, held = world.creature[HERO], arms(world, HERO)
    return HeroView(
        hero.name,
        hero_class(world).name,
        hero.level,
        world.position[HERO],
        rules.vitals.life(HERO),
        rules.sheets.meters(HERO),
        badges(sim, HERO),
        rules.feats.stances(),
        rules.sheets.defence(HERO),
        world.inventory[HERO].gold,
        food_hours(sim),
        max(arm.range for arm in held),
        rules.pacing.budget(),
        world.in_combat,
        bool(world.profile(HERO).powers),
    )


def _creatures(sim: Sim) -> tuple[CreatureView, ...]:
    world, here, sight = sim.world, sim.world.position[HERO], sim.sight()
    senses, shown = sim.has(HERO, "senses"), []
    for entity, mind in world.mind.items():
        at = world.position[entity]
        in_sight = bool(sight[at[1] * WIDTH + at[0]]) and sim.sees(entity)
        if in_sight or (senses and distance(here, at) <= SENSE_RANGE):
            monster = sim.content.monsters[world.creature[entity].kind or ""]
            winding = (Badge("winding up", harmful=True),) * (mind.windup is not None)
            shown.append(
                CreatureView(
                    entity,
                    monster.name,
                    monster.glyph,
                    monster.color,
                    at,
                    world.side(entity),
                    mood_word(sim, entity),
                    sim.rules.vitals.life(entity),
                    winding + badges(sim, entity),
                    in_sight,
                    world.is_boss(entity),
                )
            )
    return tuple(sorted(shown, key=lambda each: (distance(here, each.at), each.entity)))


def _legend(sim: Sim) -> tuple[TerrainLook, ...]:
    memo, world = sim.world.profile(HERO).memo, sim.world
    if "legend" not in memo:
        profile = world.profile(HERO)
        key = ("legend", world.region.stairs, "flying" in profile.flags, *sorted(profile.at_home))
        if key not in sim.content.memo:
            sim.content.memo[key] = tuple(
                TerrainLook(
                    each.name,
                    each.glyph,
                    each.color,
                    each.background,
                    (each.cost if touches(sim, HERO, each) else 1) * is_passable(each),
                    bool(each.effects) and touches(sim, HERO, each),
                    each.solid,
                    each.id == world.region.stairs,
                    bool(each.deeds),
                )
                for each in world.palette.terrains
            )
        memo["legend"] = sim.content.memo[key]
    legend: tuple[TerrainLook, ...] = memo["legend"]
    return legend


def _map(sim: Sim) -> MapView:
    world, sight = sim.world, sim.sight()
    cached = world.ground_memo.get("lighting")
    if cached is None or cached[0] is not sight:
        seen = np.frombuffer(sight, dtype=np.uint8).reshape(HEIGHT, WIDTH)
        cached = world.ground_memo["lighting"] = (sight, (seen << lit_tiles(sim)).tobytes())
    windups = (mind.windup for mind in world.mind.values())
    struck = (at for each in windups if each for at in each.tiles)
    marked = frozenset(at for at in struck if sim.sees_tile(at) and world.lets_shots_through(at))
    return MapView(
        WIDTH,
        HEIGHT,
        world.floor.known.tobytes(),
        cached[1],
        _legend(sim),
        marked,
        world.floor.seen.tobytes(),
    )


def _pack(sim: Sim) -> tuple[ItemView, ...]:
    world, memo = sim.world, sim.world.profile(HERO).memo
    if "pack" not in memo:
        worn, items = world.inventory[HERO].worn.values(), []
        for entity in world.inventory[HERO].items:
            kind = world.kind_of(entity)
            seen = look(sim, kind)
            items.append(
                ItemView(
                    entity,
                    item_name(sim, entity),
                    seen.glyph,
                    seen.color,
                    kind.category,
                    world.item[entity].count,
                    kind.slot,
                    entity in worn,
                    is_known(sim, kind),
                    rating(sim, entity),
                )
            )
        # Within a category the order is that of finding, which gives nothing away.
        memo["pack"] = tuple(sorted(items, key=lambda each: _CATEGORY_ORDER.index(each.category)))
    pack: tuple[ItemView, ...] = memo["pack"]
    return pack
