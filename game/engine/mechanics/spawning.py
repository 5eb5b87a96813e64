"""Bringing monsters and features into the world, and taking them out of it."""

from game.core.ecs import Entity
from game.core.grid import Pos, neighbours
from game.engine.facts import TrapSprung, Vanished
from game.engine.mechanics import items, minds, statuses
from game.engine.queries.scope import figure_of
from game.engine.sim import Sim
from game.packs.schemas.creatures import Monster
from game.world.components import Author, Creature, Feature, Inventory, Item
from game.world.factions import home_faction


def spawn_monster(
    sim: Sim,
    monster: Monster,
    at: Pos,
    faction: str | None = None,
    level: int | None = None,
    conjured: bool = False,
) -> Entity:
    world, tables, entity = sim.world, sim.tables, sim.world.spawn()
    level = (level or world.floor.danger) if monster.scales else monster.level
    world.creature[entity] = Creature(monster.name, level, monster.id)
    tables.faction[entity] = faction or home_faction(monster)
    world.conditions[entity] = []
    world.inventory[entity] = Inventory(gold=0 if conjured else monster.gold)
    minds.give_mind(sim, entity, lurks="ambusher" in monster.tactics)
    sim.rules.creation.make_monster(entity, monster)
    world.place(entity, at)
    if conjured:
        tables.conjured[entity] = True
        return entity
    if world.is_hostile(entity):
        tables.bounty[entity] = True
    for kind in monster.carries:
        if sim.content.items[kind].exists_under(sim.rules.id):
            items.stow(sim, entity, items.create(sim, Item(kind)))
    return entity


def spawn_feature(
    sim: Sim, kind: str, at: Pos, level: int | None = None, in_the_open: bool = False
) -> Entity:
    world, entity = sim.world, sim.world.spawn()
    world.feature[entity] = Feature(kind, level or world.floor.danger)
    if sim.content.features[kind].hidden and not in_the_open:
        sim.tables.hidden[entity] = True
    world.place(entity, at)
    return entity


def servants_of(sim: Sim, master: Entity | None) -> list[Entity]:
    return [servant for servant, summoner in sim.tables.summoner.items() if summoner == master]


def remove(sim: Sim, entity: Entity) -> None:
    """Take a monster out of the world, with whatever it summoned or was holding."""
    world = sim.world
    around = neighbours(world.position[entity])
    if figure := figure_of(sim, entity):
        sim.departed[entity] = figure
    world.destroy(entity)
    for tile in around:
        if tile in world.occupant:
            statuses.release_tethers(sim, world.occupant[tile])
    for servant in servants_of(sim, entity):
        dismiss(sim, servant)


def dismiss(sim: Sim, entity: Entity, leaves_goods: bool = True, is_beaten: bool = False) -> None:
    if sim.is_alive(entity):
        sim.emit(Vanished(sim.who(entity), is_beaten))
        if leaves_goods:
            items.drop_everything(sim, entity)
        remove(sim, entity)


def spring(sim: Sim, trap: Entity, victim: Entity, author: Author | None = None) -> None:
    """Use up a trap. What it does is a reaction."""
    feature, at = sim.world.feature[trap], sim.world.position[trap]
    author = sim.tables.maker.get(trap, author)
    sim.world.destroy(trap)
    sim.emit(
        TrapSprung(sim.who(victim), feature.kind, feature.level, at, sim.sees_tile(at), author)
    )
