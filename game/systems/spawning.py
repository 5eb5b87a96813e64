"""Bringing monsters and features into the world."""

from game.api.view import Side
from game.core.ecs import Entity
from game.core.grid import Pos, line, square, squared_distance
from game.packs.schemas.creatures import Monster
from game.systems.belongings import create, stow
from game.systems.sim import Sim
from game.world.components import Creature, Feature, Inventory, Item, Mind, Mood

_FIRST_MOOD: dict[Side, Mood] = {"hostile": "unaware", "neutral": "waiting", "ally": "following"}


def spawn_monster(
    sim: Sim,
    monster: Monster,
    at: Pos,
    side: Side | None = None,
    level: int | None = None,
    conjured: bool = False,
) -> Entity:
    world, entity = sim.world, sim.world.spawn()
    side = side or monster.side
    world.creature[entity] = Creature(
        monster.name,
        (level or sim.run.depth) if monster.scales else monster.level,
        side,
        monster.id,
        bounty=side == "hostile" and not conjured,
        conjured=conjured,
    )
    world.conditions[entity] = []
    world.inventory[entity] = Inventory(gold=0 if conjured else monster.gold)
    lurks = "ambusher" in monster.tactics
    hidden = side == "hostile" and (lurks or sim.has(entity, "sneaks"))
    world.mind[entity] = Mind(_FIRST_MOOD[side], hidden=hidden, keeps_post=lurks)
    sim.rules.creation.make_monster(entity, monster)
    world.place(entity, at)
    for kind in () if conjured else monster.carries:
        if sim.content.items[kind].exists_under(sim.rules.id):
            stow(sim, entity, create(sim, Item(kind)))
    return entity


def spawn_feature(sim: Sim, kind: str, at: Pos, level: int | None = None) -> Entity:
    entity = sim.world.spawn()
    hidden = sim.content.features[kind].hidden is not None
    sim.world.feature[entity] = Feature(kind, level or sim.run.depth, hidden)
    sim.world.place(entity, at)
    return entity


def free_tiles_near(sim: Sim, centre: Pos, radius: int = 2) -> list[Pos]:
    """Nearest first, harmless, and not through a wall."""
    world = sim.world
    tiles = (
        at
        for at in square(centre, radius)
        if world.is_free(at)
        and not world.terrain(at).effects
        and all(world.terrain(step).walkable for step in line(centre, at, world.can_stand))
    )
    return sorted(tiles, key=lambda at: squared_distance(at, centre))
