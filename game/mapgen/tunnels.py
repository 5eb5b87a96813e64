"""Where a floor that is already dug could be dug further, or filled in."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from game.core.fields import UNREACHABLE, Mask, distances, downhill, tiles_of
from game.core.grid import DIRECTIONS, Pos, neighbours
from game.core.rng import Stream
from game.mapgen.canvas import neighbour_count, reachable
from game.mapgen.vaults import Site
from game.packs.schemas.vaults import Vault
from game.packs.shapes import drawing_of
from game.world.floor import inside

LONGEST_SHORTCUT = 6
# A new tunnel saves at least this many steps, and a closed one costs at most this many.
LEAST_SAVING, LONGEST_DETOUR = 10, 60
TRIES = 12
# A vault is sunk in one of this many places that are nearest to open ground.
NEAREST_PLACES = 40


def _diggable(rock: Mask, ground: Mask) -> Mask:
    """Rock that can be dug without laying open anything but this ground."""
    diggable: Mask = rock & (neighbour_count(~rock & ~ground) == 0)
    diggable[[0, -1], :] = diggable[:, [0, -1]] = False
    return diggable


def _straight_cuts(rock: Mask, ground: Mask, start: Pos) -> Iterator[tuple[list[Pos], Pos]]:
    """Each with the ground on which it comes out."""
    for dx, dy in DIRECTIONS[:4]:
        cut: list[Pos] = []
        at = (start[0] + dx, start[1] + dy)
        while rock[at[::-1]] and len(cut) < LONGEST_SHORTCUT:
            cut.append(at)
            at = (at[0] + dx, at[1] + dy)
        if cut and ground[at[::-1]]:
            yield cut, at


def shortcut(rock: Mask, ground: Mask, stream: Stream) -> list[Pos]:
    """The rock of a straight tunnel between two places that are a long walk apart; or none."""
    diggable = _diggable(rock, ground)
    faces = stream.shuffled(tiles_of(ground & (neighbour_count(diggable) >= 3)))
    cuts = ((start, *cut) for start in faces for cut in _straight_cuts(diggable, ground, start))
    for _, (start, cut, end) in zip(range(TRIES), cuts, strict=False):
        walk = distances(ground.view(np.uint8), [start], until=end)
        if walk.item(end[::-1]) >= len(cut) + LEAST_SAVING:
            return cut
    return []


def can_close(ground: Mask, passable: Mask, at: Pos) -> bool:
    """Whether all that can be entered from this tile is joined up by the rest of the ground."""
    rest = ground.copy()
    rest[at[::-1]] = False
    sides = [tile for tile in neighbours(at) if passable[tile[::-1]]]
    if not sides or not all(rest[tile[::-1]] for tile in sides):
        return False
    walk = distances(rest.view(np.uint8), sides[:1])
    return all(walk.item(tile[::-1]) <= LONGEST_DETOUR for tile in sides)


def spare_passage(bare: Mask, ground: Mask, passable: Mask, stream: Stream) -> Pos | None:
    """A bare tile in a passage that has a way round."""
    walled = ~passable
    is_narrow = (np.roll(walled, 1, 0) & np.roll(walled, -1, 0)) | (
        np.roll(walled, 1, 1) & np.roll(walled, -1, 1)
    )
    passages = stream.shuffled(tiles_of(bare & ground & is_narrow))[:TRIES]
    return next((at for at in passages if can_close(ground, passable, at)), None)


def site_in_rock(
    vault: Vault, rock: Mask, ground: Mask, stream: Stream
) -> tuple[Site, list[Pos]] | None:
    """A place for a vault in solid rock, with a tunnel that runs from its door to the ground."""
    shape = drawing_of(vault)
    width, height = (max(at[axis] for at in shape.cells) + 1 for axis in (0, 1))
    # A tile of rock all round keeps the vault's walls its own.
    fits = np.asarray(sliding_window_view(rock, (height + 2, width + 2)).all(axis=(2, 3)))
    gap = distances(np.ones(rock.shape, dtype=np.uint8), ground, diagonal=False)
    sites = [Site(vault, shape, (x + 1, y + 1)) for x, y in tiles_of(fits)]
    sites = [site for site in sites if site.doorsteps() and all(map(inside, site.doorsteps()))]
    sites.sort(key=lambda site: gap.item(site.doorsteps()[0][::-1]))
    for site in stream.shuffled(sites[:NEAREST_PLACES])[:TRIES]:
        way = _diggable(rock, ground) | ground
        for (x, y), _ in site.cells():
            way[y, x] = False
        walk = distances(way.view(np.uint8), ground, diagonal=False)
        tunnel = [site.doorsteps()[0]]
        if not way[tunnel[0][::-1]] or walk.item(tunnel[0][::-1]) == UNREACHABLE:
            continue
        while walk.item(tunnel[-1][::-1]) > 1:
            x, y = tunnel[-1]
            tunnel.append(next(at for at in downhill(walk, (x, y)) if at[0] == x or at[1] == y))
        return site, tunnel
    return None


def joined_to(ground: Mask, start: Pos) -> Mask:
    """The part of this ground that can be walked to, even if the start itself is not of it."""
    walkable = ground.copy()
    walkable[start[::-1]] = True
    return ground & reachable(walkable, start)
