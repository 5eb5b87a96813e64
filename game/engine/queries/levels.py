"""The level at which a creature fights, and the experience that overcoming it gives."""

from game.core.ecs import Entity
from game.engine.sim import Sim


def fighting_level(sim: Sim, entity: Entity) -> int:
    level = sim.rules.vitals.capabilities(entity).fighting_level
    return sim.world.creature[entity].level if level is None else level


def experience_in(sim: Sim, entity: Entity) -> int:
    monster = sim.world.monster(entity)
    if monster is None or entity not in sim.tables.bounty:
        return 0
    whole = sim.rules.growth.experience_for(monster, sim.world.creature[entity].level)
    floor = sim.content.floors.get(sim.world.floor.id)
    return whole * floor.experience // 100 if floor else whole


def experience_for_slipping(sim: Sim, entity: Entity) -> int:
    return experience_in(sim, entity) * sim.content.dungeon.slip_past // 100
