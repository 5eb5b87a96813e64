"""Moving and being moved. What the ground then does is a reaction."""

from game.core.ecs import Entity
from game.core.grid import Pos, neighbours
from game.engine.facts import Displaced, Moved
from game.engine.mechanics import statuses, windups
from game.engine.sim import Sim
from game.world.components import Author
from game.world.run import HERO

STUMBLE_CHANCE = 40


def move(
    sim: Sim, entity: Entity, to: Pos, is_forced: bool = False, author: Author | None = None
) -> None:
    origin = sim.world.position[entity]
    sim.world.place(entity, to)
    _break_holds(sim, entity, origin)
    # Most steps are a wanderer's over bare ground, which nothing could answer.
    ground = sim.world.terrain(to)
    is_bare = not (ground.effects or ground.trampled or to in sim.world.things)
    if entity == HERO or is_forced or not is_bare or "moved" in sim.scripts.heard:
        sim.emit(Moved(entity, to, is_forced, author))


def swap(sim: Sim, entity: Entity, other: Entity) -> None:
    world = sim.world
    here, there = world.position[entity], world.position[other]
    world.lift(other)
    world.place(entity, there)
    world.place(other, here)
    _break_holds(sim, entity, here)
    _break_holds(sim, other, there)
    sim.emit(Moved(entity, there, False, None))
    sim.emit(Moved(other, here, False, world.author(entity)))


def _break_holds(sim: Sim, entity: Entity, origin: Pos) -> None:
    world = sim.world
    if sim.tables.windup:
        windups.after_move(sim, entity)
    if world.conditions[entity]:
        statuses.douse(sim, entity)
        statuses.end_on(sim, entity, "move")
        statuses.release_tethers(sim, entity)
    if entity == HERO or world.in_combat:
        for tile in neighbours(origin):
            if tile in world.occupant and world.conditions[other := world.occupant[tile]]:
                statuses.release_tethers(sim, other)


def stumbles(sim: Sim, entity: Entity) -> bool:
    """Confusion may turn an action into a step in any direction."""
    if not sim.has(entity, "confused") or not sim.run.dice.percent(STUMBLE_CHANCE):
        return False
    sim.emit(Displaced(sim.who(entity), "stumbled"))
    tiles = [at for at in neighbours(sim.world.position[entity]) if sim.world.is_free(at)]
    if tiles and not sim.is_rooted(entity):
        move(sim, entity, sim.run.dice.pick(tiles), is_forced=True)
    return True
