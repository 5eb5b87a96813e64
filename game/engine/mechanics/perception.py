"""The hero's rolls to notice what is hidden."""

from game.core.ecs import Entity
from game.core.grid import Pos, bounds, distance
from game.engine.facts import Noticed, Searched
from game.engine.mechanics import memory, minds, terrain
from game.engine.queries.checks import task_check
from game.engine.sim import Sim
from game.packs.schemas.deeds import TaskRoll
from game.packs.schemas.places import FeatureKind, Terrain
from game.rules.shared import nonzero
from game.world.run import HERO

# Each hidden thing gets one roll, on first coming this near in sight.
SEARCH_RANGE = 2
LURKER_RANGE = 5


def observe(sim: Sim) -> None:
    _search(sim)
    memory.take_in(sim)


def _kind_of(sim: Sim, at: Pos, feature: Entity | None) -> Terrain | FeatureKind:
    return sim.world.terrain(at) if feature is None else sim.world.feature_kind(feature)


def _search(sim: Sim) -> None:
    world, (left, top, right, bottom) = sim.world, bounds(sim.world.position[HERO], SEARCH_RANGE)
    for at, feature in world.layers.secrets.all():
        if not (left <= at[0] <= right and top <= at[1] <= bottom):
            continue
        key, kind = f"search@{at if feature is None else feature}", _kind_of(sim, at, feature)
        if key not in world.floor.tried and kind.hidden and sim.sees_tile(at):
            world.floor.tried[key] = _notices(sim, kind.hidden, world.floor.danger, kind.name)
            if world.floor.tried[key]:
                _uncover(sim, at, feature)


def search_in_sight(sim: Sim, hardest: int | None) -> None:
    """Find every secret in sight whose difficulty is no more than this."""
    found = []
    for at, feature in sim.world.layers.secrets.all():
        kind = _kind_of(sim, at, feature)
        if (
            kind.hidden
            and sim.sees_tile(at)
            and (hardest is None or kind.hidden.difficulty <= hardest)
        ):
            found.append(kind.name)
            _uncover(sim, at, feature)
    sim.emit(Searched(found))


def _notices(sim: Sim, task: TaskRoll, level: int, name: str, nearness: int = 0) -> bool:
    """A failed roll is no fact, since telling of it would give the secret away."""
    situation = nonzero((("nearness", nearness),))
    roll = task_check(sim, HERO, task, level, situation, passive=True).roll(sim.run.dice)
    if roll.success:
        sim.emit(Noticed(sim.who(HERO), name, sim.run.turn, roll))
    return roll.success


def _uncover(sim: Sim, at: Pos, feature: Entity | None) -> None:
    world = sim.world
    if feature is None:
        terrain.lay(sim, at, sim.content.terrains[str(world.terrain(at).reveals)])
        world.floor.known[at[1], at[0]] = world.floor.tiles[at[1], at[0]] + 1
    else:
        world.unhide_feature(feature)
        memory.remember(sim, feature)


def reveal_secrets(sim: Sim) -> None:
    for at, feature in sim.world.layers.secrets.all():
        _uncover(sim, at, feature)


def watch_for_lurkers(sim: Sim) -> None:
    """Once a turn, a roll against each hidden monster that is near and in the line of sight."""
    world, here = sim.world, sim.world.position[HERO]
    for entity in world.mind:
        if entity not in sim.tables.hidden:
            continue
        at, creature = world.position[entity], world.creature[entity]
        gap = distance(here, at)
        if gap > LURKER_RANGE or not sim.sees_tile(at) or sim.sees(entity):
            continue
        if _notices(sim, sim.content.dungeon.notice, creature.level, creature.name, 2 - gap):
            minds.unmask(sim, entity)
