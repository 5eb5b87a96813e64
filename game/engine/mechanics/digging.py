"""Lasting changes to a floor that is already dug: tunnels that open and close, and sunken vaults."""

from functools import partial

import numpy as np

from game.core.clock import HOUR
from game.core.fields import Mask, tiles_of
from game.core.grid import Pos
from game.core.rng import Stream
from game.engine.mechanics.furnishing import bring_to_life
from game.engine.queries.formulas import holds_for_floor
from game.engine.sim import Sim
from game.mapgen import tunnels
from game.mapgen.plan import FloorPlan
from game.mapgen.population import Populator
from game.mapgen.stamps import Stamped
from game.packs.schemas.vaults import Vault


def _unmarked(sim: Sim, mask: Mask) -> Mask:
    """A machine may yet change a marked tile, so nothing here counts on one or touches it."""
    for tiles in sim.world.floor.marks.values():
        for x, y in tiles:
            mask[y, x] = False
    return mask


def _made_of(sim: Sim, terrain: str) -> Mask:
    world = sim.world
    mask: Mask = world.floor.tiles == world.palette.index[terrain]
    for cover in world.floor.covers:
        mask[cover.at[::-1]] = False
    return _unmarked(sim, mask)


def _lasting_tiles(sim: Sim) -> np.ndarray:
    tiles = sim.world.floor.tiles.copy()
    for cover in sim.world.floor.covers:
        tiles[cover.at[::-1]] = cover.under
    return tiles


def _passable(sim: Sim) -> Mask:
    """All but plain walls: a lock, a chasm or a hidden door is a way too."""
    is_wall = [
        not (each.walkable or each.opens or each.deeds or each.hidden) and each.solid
        for each in sim.world.palette.terrains
    ]
    return ~_unmarked(sim, np.array(is_wall)[_lasting_tiles(sim)])


def _safe(sim: Sim) -> Mask:
    world = sim.world
    safe = world.layers.paths.unblocked(world.palette.safe[_lasting_tiles(sim)])
    for entity in world.feature:
        if world.feature_kind(entity).trigger:
            safe[world.position[entity][::-1]] = False
    return safe


def _sound_ground(sim: Sim) -> Mask:
    """What can be reached from the floor's start with no key, skill or harm, and will stay so."""
    return _unmarked(sim, tunnels.joined_to(_safe(sim), sim.world.floor.start))


def _is_clear(sim: Sim, at: Pos) -> bool:
    world = sim.world
    return not (at in world.occupant or at in world.things or at == world.floor.start)


def _change(sim: Sim, at: Pos, terrain: str) -> None:
    """It is heard as well as seen, so the hero's map keeps up wherever there was one."""
    world, (x, y) = sim.world, at
    world.set_tile(at, index := world.palette.index[terrain])
    if world.floor.known[y, x]:
        world.floor.known[y, x] = index + 1
        sim.memory_version += 1


def crack(sim: Sim, rock: str, roof: str, count: int) -> None:
    """Mark tunnels to be opened and passages to be closed, unless some still wait."""
    world, region = sim.world, sim.world.region
    stream = Stream.named(sim.run.setup.seed, "cracks", world.floor.key, sim.run.turn // HOUR)
    ground, passable = _sound_ground(sim), _passable(sim)
    for _ in range(0 if _made_of(sim, rock).any() else count):
        for tile in tunnels.shortcut(_made_of(sim, region.wall), ground, stream):
            _change(sim, tile, rock)
    for _ in range(0 if _made_of(sim, roof).any() else count):
        at = tunnels.spare_passage(_made_of(sim, region.floor), ground, passable, stream)
        if at and not world.is_way_out(at):
            _change(sim, at, roof)
            ground[at[::-1]] = False


def shift(sim: Sim, rock: str, roof: str, fill: str) -> tuple[list[Pos], list[Pos]]:
    """Returns what opened and what closed. A roof holds over anyone, anything, or the only way."""
    floor, closed = sim.world.region.floor, list[Pos]()
    opened = tiles_of(_made_of(sim, rock))
    for at in opened:
        _change(sim, at, floor)
    for at in tiles_of(_made_of(sim, roof)):
        falls = _is_clear(sim, at) and tunnels.can_close(_sound_ground(sim), _passable(sim), at)
        _change(sim, at, fill if falls else floor)
        if falls:
            closed.append(at)
    return opened, closed


def sink_vault(sim: Sim, vault: Vault) -> Pos | None:
    """Put it in the rock, moving nothing else. Returns its tunnel's mouth, if there was room."""
    world, floor, content = sim.world, sim.world.floor, sim.content
    holds = partial(holds_for_floor, sim)
    # Its streams are its own, so that two vaults on one floor are not filled alike.
    key = f"{floor.key} {vault.id}"
    plan = FloorPlan(content, sim.run.setup.seed, content.floors[floor.id], key, holds)
    plan.tiles[:], ground = floor.tiles, _sound_ground(sim)
    rock = _made_of(sim, world.region.wall)
    if not (found := tunnels.site_in_rock(vault, rock, ground, plan.stream("site"))):
        return None
    site, tunnel = found
    stamped, populator = Stamped(plan, [site]), Populator(plan, ground)
    stamped.paint()
    for tile in (*stamped.fixed, *stamped.conditional):
        plan.put(tile.terrain, tile.at)
        populator.stamp(tile.filling, tile.at)
        populator.stamp_own_item(tile.filling, tile.at, sim.rules.id)
    for x, y in tiles_of(plan.tiles != floor.tiles):
        _change(sim, (x, y), world.palette.terrains[plan.tiles.item(y, x)].id)
    for at in tunnel:
        _change(sim, at, world.region.floor)
    for mark, tiles in plan.marks.items():
        floor.marks.setdefault(mark, []).extend(tiles)
    bring_to_life(sim, plan)
    return tunnel[-1]
