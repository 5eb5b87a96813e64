"""Terrain that is laid, spreads, burns and clears."""

from game.core.grid import DIRECTIONS, Pos, neighbours
from game.engine.facts import Collapsed
from game.engine.queries.shapes import burst
from game.engine.sim import Sim
from game.packs.schemas.places import Terrain
from game.world.components import Author
from game.world.floor import Cover, inside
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


def cover_at(sim: Sim, at: Pos) -> Cover | None:
    return next((each for each in sim.world.floor.covers if each.at == at), None)


def lay(sim: Sim, at: Pos, terrain: Terrain, turns: int = 0, author: Author | None = None) -> None:
    """Change a tile. Whatever clears again remembers the lasting ground beneath it."""
    world = sim.world
    is_occupied = at in world.occupant or at in world.things
    if not inside(at) or world.is_way_out(at) or (is_occupied and not terrain.walkable):
        return
    cover = cover_at(sim, at)
    under = cover.under if cover else world.floor.tiles.item(at[1], at[0])
    if cover:
        world.floor.covers.remove(cover)
    if turns := turns or lifetime(terrain):
        world.floor.covers.append(Cover(at, under, sim.run.turn + turns, author))
    world.set_tile(at, world.palette.index[terrain.id])


def expose(sim: Sim, at: Pos, damage_type: str, author: Author | None) -> None:
    """Let damage of a type change the ground, as fire does grass."""
    reactions = sim.world.terrain(at).reacts.items()
    into = next((result for kind, result in reactions if kind == damage_type), None)
    if into is None:
        return
    terrain, was_covered = sim.content.terrains[into], cover_at(sim, at) is not None
    lay(sim, at, terrain, author=author)
    # Gas that burns over a pool uses up the gas, and leaves the pool.
    if terrain.leaves and not was_covered and (cover := cover_at(sim, at)):
        cover.under = sim.world.palette.index[terrain.leaves]
    for tile in burst(sim, at, terrain.spreads) if terrain.spreads else ():
        ground = sim.world.terrain(tile)
        fits = ground.id in terrain.spreads_over if terrain.spreads_over else ground.walkable
        if fits and ground is not terrain:
            lay(sim, tile, terrain, author=author)


def tick(sim: Sim) -> None:
    """Once a round: fires spread, gas drifts, and what has run its time clears."""
    clear_expired(sim)
    for cover in list(sim.world.floor.covers):
        terrain = sim.world.terrain(cover.at)
        if terrain.emits:
            _spread(sim, cover, terrain.emits)
        if terrain.drifts:
            _drift(sim, cover, terrain)


def _spread(sim: Sim, cover: Cover, damage_type: str) -> None:
    for tile in neighbours(cover.at):
        if sim.world.terrain(tile).reacts and sim.run.ai_rng.percent(SPREAD_CHANCE):
            expose(sim, tile, damage_type, cover.author)


def _drift(sim: Sim, cover: Cover, terrain: Terrain) -> None:
    left = cover.clears_on - sim.run.turn - THINNING
    if left <= 0:
        return
    for dx, dy in DIRECTIONS[:4]:
        tile = (cover.at[0] + dx, cover.at[1] + dy)
        ground = sim.world.terrain(tile)
        if ground.walkable and not ground.lasts and sim.run.ai_rng.percent(DRIFT_CHANCE):
            lay(sim, tile, terrain, left, cover.author)


def clear_expired(sim: Sim) -> None:
    world = sim.world
    fallen: dict[tuple[str, Author | None], list[Pos]] = {}
    for cover in [each for each in world.floor.covers if each.clears_on <= sim.run.turn]:
        is_occupied = cover.at in world.occupant or cover.at in world.things
        if is_occupied and not world.palette.terrains[cover.under].walkable:
            continue
        world.floor.covers.remove(cover)
        if (terrain := world.terrain(cover.at)).falls:
            fallen.setdefault((terrain.id, cover.author), []).append(cover.at)
        # The hero knows that such things pass, and does not go on avoiding the place.
        x, y = cover.at
        if world.floor.known[y, x] == world.floor.tiles[y, x] + 1:
            world.floor.known[y, x] = cover.under + 1
        world.set_tile(cover.at, cover.under)
    for (key, author), tiles in fallen.items():
        sim.emit(Collapsed(key, tiles, author, any(map(sim.sees_tile, tiles))))
