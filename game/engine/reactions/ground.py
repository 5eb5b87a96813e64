"""What terrain and traps do to whoever is on them."""

from functools import partial

from game.core.ecs import Entity
from game.core.grid import Pos, squared_distance
from game.engine.effects.activation import Activation, Strength
from game.engine.effects.lists import live
from game.engine.facts import Collapsed, Moved, TrapSprung, TurnBegan
from game.engine.mechanics.minds import make_noise
from game.engine.mechanics.rolls import attempt
from game.engine.mechanics.spawning import spring
from game.engine.mechanics.terrain import cover_at, lay
from game.engine.queries.checks import task_check
from game.engine.queries.ground import harms
from game.engine.queries.shapes import burst
from game.engine.reactions.limits import LONGEST_TRIGGER_CHAIN, may_run
from game.engine.sim import Sim
from game.packs.schemas.deeds import TaskRoll
from game.world.causes import Cause
from game.world.components import Author
from game.world.run import HERO


def _tread(sim: Sim, entity: Entity, pusher: Author | None) -> None:
    """The ground acts on a creature at most once a turn."""
    creature, at = sim.world.creature[entity], sim.world.position[entity]
    if not harms(sim, entity, at) or creature.trod_on == sim.run.turn:
        return
    creature.trod_on = sim.run.turn
    terrain, cover = sim.world.terrain(at), cover_at(sim, at)
    cause = Cause("terrain", terrain.id, terrain.name, pusher or (cover.author if cover else None))
    use = Activation(sim, cause, Strength(sim.world.floor.danger), at, None, [entity], [at])
    live(sim, terrain.effects).run(use)


def underfoot(sim: Sim, turn: TurnBegan) -> None:
    if sim.is_alive(turn.entity):
        _tread(sim, turn.entity, None)


def on_arrival(sim: Sim, moved: Moved) -> None:
    world, entity, at = sim.world, moved.entity, moved.to
    terrain = world.terrain(at)
    if terrain.effects and world.position.get(entity) == at:
        _tread(sim, entity, moved.author)
    if world.position.get(entity) != at or not sim.is_alive(entity):
        return
    if terrain.noise and entity == HERO and sim.profile(entity).touches(terrain):
        make_noise(sim, at, terrain.noise)
    if terrain.trampled and sim.profile(entity).touches(terrain) and world.terrain(at) is terrain:
        lay(sim, at, sim.content.terrains[terrain.trampled])
    if at in world.things:
        for trap in world.features_at(at):
            if _sets_off(sim, moved, trap):
                spring(sim, trap, entity, moved.author)


def _by_origin(sim: Sim, tiles: list[Pos], source: str | None) -> dict[Pos, list[Pos]]:
    """Each tile under the nearest source, or with none all under the middle one."""
    world, groups = sim.world, dict[Pos, list[Pos]]()
    sources = [world.position[each] for each, made in world.feature.items() if made.kind == source]
    origins = sources or [tiles[len(tiles) // 2]]
    for tile in tiles:
        groups.setdefault(min(origins, key=partial(squared_distance, tile)), []).append(tile)
    return groups


def collapse(sim: Sim, fall: Collapsed) -> None:
    world, terrain = sim.world, sim.content.terrains[fall.terrain]
    cause = Cause("terrain", terrain.id, terrain.name, fall.author)
    sim.flash(fall.tiles, terrain.color)
    uses = []
    for origin, tiles in _by_origin(sim, fall.tiles, terrain.falls_from).items():
        caught = [world.occupant[tile] for tile in tiles if tile in world.occupant]
        uses.append(
            Activation(sim, cause, Strength(world.floor.danger), origin, None, caught, tiles)
        )
    # Who is caught is settled first, so that nobody is blown from one source into another's tiles.
    for use in uses:
        live(sim, terrain.falls).run(use)


def _sets_off(sim: Sim, moved: Moved, trap: Entity) -> bool:
    world, entity, maker = sim.world, moved.entity, sim.tables.maker.get(trap)
    if not world.feature_kind(trap).trigger or sim.has(entity, "flying"):
        return False
    if maker and maker.entity == HERO:
        return world.is_hostile(entity)
    # Monsters know their own floor, and forget only in the heat of a chase.
    return moved.is_forced or entity == HERO or world.mind[entity].mood in ("hunting", "fleeing")


def _dodges(sim: Sim, entity: Entity, roll: TaskRoll, level: int) -> bool:
    if sim.is_helpless(entity):
        return False
    return attempt(sim, entity, task_check(sim, entity, roll, level), "dodge")


def trap(sim: Sim, sprung: TrapSprung) -> None:
    world, kind, victim = sim.world, sim.content.features[sprung.kind], sprung.victim.entity
    if not may_run(sim, kind, ("trigger",), LONGEST_TRIGGER_CHAIN):
        return
    tiles = burst(sim, sprung.at, kind.radius)
    caught = [world.occupant[tile] for tile in tiles if tile in world.occupant]
    if victim not in caught and sim.is_alive(victim):
        caught.append(victim)
    if kind.dodge:
        caught = [each for each in caught if not _dodges(sim, each, kind.dodge, sprung.level)]
    sim.flash(tiles, kind.color)
    cause = Cause("trap", kind.id, kind.name, sprung.author)
    use = Activation(sim, cause, Strength(sprung.level), sprung.at, None, caught, tiles)
    live(sim, kind.trigger).run(use)
