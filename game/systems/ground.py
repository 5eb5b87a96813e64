"""Terrain that changes and acts, and the traps in it."""

from game.api.events import Tone
from game.core.ecs import Entity
from game.core.fields import within
from game.core.grid import DIRECTIONS, Pos, line, neighbours, square
from game.core.text import with_article
from game.packs.schemas.places import Terrain
from game.rules.terms import Challenge
from game.systems.effects.base import Activation, run_effects
from game.systems.rolls import attempt
from game.systems.sim import Sim
from game.world.floor import Cover, inside
from game.world.state import HERO
from game.world.terrain import is_safe

SPREAD_CHANCE = 45
DRIFT_CHANCE = 25
# Drifting terrain thins out: each tile it spreads to clears this many turns sooner.
THINNING = 1
# Walls and hazards that appear during play always clear, so that nothing can seal the way down.
LONGEST_OBSTACLE = 30


def lifetime(terrain: Terrain) -> int:
    """How long it lasts when laid during play; 0 is for ever."""
    return terrain.lasts or (0 if is_safe(terrain) else LONGEST_OBSTACLE)


def lay(sim: Sim, at: Pos, terrain: Terrain, turns: int | None = None) -> None:
    """Change a tile. Whatever clears again remembers the lasting ground beneath it."""
    world = sim.world
    occupied = at in world.occupant or at in world.things
    if not inside(at) or at == world.floor.goal or (occupied and not terrain.walkable):
        return
    cover = next((each for each in world.floor.covers if each.at == at), None)
    under = cover.under if cover else world.floor.tiles.item(at[1], at[0])
    if cover:
        world.floor.covers.remove(cover)
    if turns := turns or lifetime(terrain):
        world.floor.covers.append(Cover(at, under, sim.run.turn + turns))
    world.set_tile(at, world.palette.index[terrain.id])


def react(sim: Sim, at: Pos, damage_type: str) -> None:
    reactions = sim.world.terrain(at).reacts.items()
    if into := next((result for kind, result in reactions if kind == damage_type), None):
        terrain = sim.content.terrains[into]
        # Gas that burns over a pool uses up the gas, and leaves the pool.
        was_covered = any(cover.at == at for cover in sim.world.floor.covers)
        lay(sim, at, terrain)
        if terrain.leaves and not was_covered:
            _consume(sim, at, terrain.leaves)


def _consume(sim: Sim, at: Pos, residue: str) -> None:
    for cover in sim.world.floor.covers:
        if cover.at == at:
            cover.under = sim.world.palette.index[residue]


def tick(sim: Sim) -> None:
    """Once a round: fires spread, gas drifts, and what has run its time clears."""
    world, whims = sim.world, sim.run.whims
    clear_expired(sim)
    for cover in list(world.floor.covers):
        terrain = world.terrain(cover.at)
        for tile in neighbours(cover.at) if terrain.emits else ():
            if world.terrain(tile).reacts and whims.percent(SPREAD_CHANCE):
                react(sim, tile, str(terrain.emits))
        left = cover.clears_on - sim.run.turn - THINNING
        for dx, dy in DIRECTIONS[:4] if terrain.drifts and left > 0 else ():
            tile = (cover.at[0] + dx, cover.at[1] + dy)
            ground = world.terrain(tile)
            if ground.walkable and not ground.lasts and whims.percent(DRIFT_CHANCE):
                lay(sim, tile, terrain, left)


def clear_expired(sim: Sim) -> None:
    world = sim.world
    for cover in [each for each in world.floor.covers if each.clears_on <= sim.run.turn]:
        blocked = not world.palette.terrains[cover.under].walkable
        if not (blocked and (cover.at in world.occupant or cover.at in world.things)):
            world.floor.covers.remove(cover)
            # The hero knows that such things pass, and does not go on avoiding the place.
            x, y = cover.at
            if world.floor.known[y, x] == world.floor.tiles[y, x] + 1:
                world.floor.known[y, x] = cover.under + 1
            world.set_tile(cover.at, cover.under)


def touches(sim: Sim, entity: Entity, terrain: Terrain) -> bool:
    profile = sim.world.profile(entity)
    return terrain.id not in profile.at_home and (terrain.airborne or "flying" not in profile.flags)


def step_weight(sim: Sim, entity: Entity, at: Pos) -> int:
    terrain = sim.world.terrain(at)
    return terrain.cost if terrain.cost > 1 and touches(sim, entity, terrain) else 1


def harms(sim: Sim, entity: Entity, at: Pos) -> bool:
    terrain = sim.world.terrain(at)
    return bool(terrain.effects) and touches(sim, entity, terrain)


def tread(sim: Sim, entity: Entity) -> None:
    """Let the ground act on whoever is on it, at most once a turn."""
    creature, at = sim.world.creature[entity], sim.world.position[entity]
    if harms(sim, entity, at) and creature.trod_on != sim.run.turn:
        creature.trod_on = sim.run.turn
        terrain = sim.world.terrain(at)
        run_effects(
            terrain.effects, Activation(sim, terrain.name, sim.run.depth, at, None, [entity], [at])
        )


def arrive(sim: Sim, entity: Entity, forced: bool = False) -> None:
    world, at = sim.world, sim.world.position[entity]
    terrain = world.terrain(at)
    tread(sim, entity)
    if not sim.is_alive(entity) or world.position[entity] != at:
        return
    if terrain.trampled and touches(sim, entity, terrain) and world.terrain(at) is terrain:
        lay(sim, at, sim.content.terrains[terrain.trampled])
    for trap in world.features_at(at) if at in world.things else ():
        if trap in world.feature and sim.is_alive(entity) and _sets_off(sim, entity, trap, forced):
            spring(sim, trap, entity)


def _sets_off(sim: Sim, entity: Entity, trap: Entity, forced: bool) -> bool:
    world, feature = sim.world, sim.world.feature[trap]
    if not sim.content.features[feature.kind].trigger or sim.has(entity, "flying"):
        return False
    if feature.friendly:
        return world.side(entity) == "hostile"
    # Monsters know their own floor, and forget only in the heat of a chase.
    return forced or entity == HERO or world.mind[entity].mood in ("hunting", "fleeing")


def spring(sim: Sim, trap: Entity, victim: Entity) -> None:
    world = sim.world
    feature, at = world.feature[trap], world.position[trap]
    kind = sim.content.features[feature.kind]
    world.destroy(trap)
    if sim.sees_tile(at):
        tone: Tone = "danger" if victim == HERO else "plain"
        sim.say(
            f"{sim.noun(victim).does('set off')} {with_article(kind.name)}. {kind.says}".strip(),
            tone,
        )
    tiles = burst(sim, at, kind.radius)
    caught = [world.occupant[tile] for tile in tiles if tile in world.occupant]
    caught += [victim] * (victim not in caught)
    if kind.dodge:
        task, challenge = (
            sim.content.tasks[kind.dodge.task],
            Challenge(kind.dodge.difficulty, feature.level),
        )
        checks = [(each, sim.rules.checks.task(each, task, challenge)) for each in caught]
        caught = [
            each
            for each, check in checks
            if not attempt(sim, each, check, "dodge", "fail to dodge")
        ]
    sim.flash(tiles, kind.color)
    run_effects(
        kind.trigger,
        Activation(sim, with_article(kind.name), feature.level, at, None, caught, tiles),
    )


def burst(sim: Sim, centre: Pos, radius: int) -> list[Pos]:
    """The tiles that something spreading from here can reach, the walls it meets included."""
    is_open, kept = sim.world.lets_shots_through, sim.world.ground_memo.setdefault("bursts", {})
    if (centre, radius) not in kept:
        kept[centre, radius] = [
            at
            for at in square(centre, radius)
            if inside(at)
            and within(centre, at, radius)
            and all(map(is_open, line(centre, at, is_open)[:-1]))
        ]
    return list(kept[centre, radius])
