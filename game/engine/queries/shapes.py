"""The tiles that shots and powers cover. Previews and real casts both come through here."""

from itertools import takewhile
from typing import NamedTuple

from game.core.grid import Pos, line
from game.engine.sim import Sim
from game.packs.schemas.powers import Power
from game.world.components import Windup
from game.world.floor import inside


class Coverage(NamedTuple):
    path: list[Pos]
    tiles: list[Pos]
    centre: Pos


def burst(sim: Sim, centre: Pos, radius: int) -> list[Pos]:
    return sim.world.layers.shots.burst(centre, radius)


def open_line(sim: Sim, origin: Pos, at: Pos) -> list[Pos]:
    """The tiles on the way to a place, over any heads, up to the first wall."""
    is_open = sim.world.lets_shots_through
    return list(takewhile(is_open, line(origin, at, is_open)))


def shot_path(sim: Sim, origin: Pos, at: Pos, seen_only: bool = False) -> list[Pos]:
    """The tiles a shot crosses, up to the first creature, or the last tile before a wall."""
    occupant, path = sim.world.occupant, []
    for tile in open_line(sim, origin, at):
        path.append(tile)
        if tile in occupant and (not seen_only or sim.sees(occupant[tile])):
            break
    return path


def coverage(sim: Sim, power: Power, origin: Pos, at: Pos, seen_only: bool = False) -> Coverage:
    if power.shape in ("self", "touch"):
        centre = origin if power.shape == "self" else at
        return Coverage([], [centre], centre)
    if power.shape == "beam":
        return Coverage([], beam(sim, origin, at, power.range), at)
    if power.shape == "cone":
        return Coverage([], _cone(origin, at, burst(sim, origin, power.range)), at)
    if power.shape == "bolt":
        path = shot_path(sim, origin, at, seen_only)
        centre = path[-1] if path else origin
        return Coverage(path, [centre] if path or at == origin else [], centre)
    if not power.range:
        return Coverage([], [t for t in burst(sim, origin, power.radius) if t != origin], origin)
    path = open_line(sim, origin, at)
    centre = path[-1] if path else origin
    return Coverage(path, burst(sim, centre, power.radius), centre)


def beam(sim: Sim, origin: Pos, at: Pos, length: int) -> list[Pos]:
    is_open, tiles = sim.world.lets_shots_through, []
    for tile in line(origin, at, is_open, length):
        if inside(tile):
            tiles.append(tile)
        if not is_open(tile):
            break
    return tiles


def marked(sim: Sim, windup: Windup) -> list[Pos]:
    """The marks that a blow can still reach: a wall may have come into its line since it began."""
    if sim.content.abilities[windup.ability].shape not in ("beam", "bolt"):
        return windup.tiles
    walls = (n for n, tile in enumerate(windup.tiles, 1) if not sim.world.lets_shots_through(tile))
    return windup.tiles[: next(walls, len(windup.tiles))]


def _cone(origin: Pos, at: Pos, tiles: list[Pos]) -> list[Pos]:
    """Those within 45 degrees of the aim, in whole numbers."""
    aim_x, aim_y, within = at[0] - origin[0], at[1] - origin[1], []
    for tile in tiles:
        x, y = tile[0] - origin[0], tile[1] - origin[1]
        along, across = aim_x * x + aim_y * y, aim_x * y - aim_y * x
        if along > 0 and along >= abs(across):
            within.append(tile)
    return within
