"""Whether a foe can do nothing to the hero, as far as the hero can tell."""

import numpy as np

from game.core.ecs import Entity
from game.core.fields import UNREACHABLE, Costs, distances
from game.core.grid import Pos, distance, line, square
from game.engine.queries.shapes import open_line
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.rules.arms import arms
from game.world.floor import inside
from game.world.profile import per_profile
from game.world.run import HERO
from game.world.terrain import is_passable


def is_harmless(sim: Sim, foe: Entity) -> bool:
    """No known way joins the two, and nothing that it has would reach from where it can go."""
    world = sim.world
    here, there = world.position[HERO], world.position[foe]
    if distance(here, there) == 1:
        return False
    is_on_known_ground = world.floor.known.item(there[1], there[0])
    if not is_on_known_ground or foe in sim.tables.windup or _has_straight_way(sim, there, here):
        return False
    walk = distances(_known_ground(sim), [there], until=here)
    if walk.item(here[1], here[0]) != UNREACHABLE:
        return False
    reach = max(_reaches(sim, foe))
    stands = (at for at in square(here, reach) if inside(at) and walk[at[::-1]] != UNREACHABLE)
    return not any(_strikes_from(sim, foe, at) for at in stands)


def _has_straight_way(sim: Sim, start: Pos, goal: Pos) -> bool:
    """This settles nearly every case, and saves the search."""
    world = sim.world
    for at in line(start, goal, world.can_stand)[:-1]:
        other = world.occupant.get(at)
        if not world.can_stand(at) or (other is not None and world.is_neutral(other)):
            return False
    return True


@per_content
def _passable(content: Content) -> Costs:
    """By the numbers of the hero's map, where 0 is unknown."""
    return np.array([0, *map(is_passable, content.terrains.values())], dtype=np.uint8)


def _known_ground(sim: Sim) -> Costs:
    floor, passable = sim.world.floor, _passable(sim.content)
    ground: Costs = passable[floor.known]
    # A wall that will clear is no cage.
    for cover in floor.covers:
        x, y = cover.at
        if floor.known[y, x] and passable[cover.under + 1]:
            ground[y, x] = 1
    for seen in floor.remembered.values():
        if seen.item is None and sim.content.features[seen.kind].blocks:
            ground[seen.at[::-1]] = 0
    # Peaceful folk stand where they are, and no monster pushes past them.
    for seen in floor.people.values():
        ground[seen.at[::-1]] = 0
    ground[sim.world.position[HERO][::-1]] = 1
    return ground


@per_profile
def _reaches(sim: Sim, foe: Entity) -> tuple[int, int]:
    """How far its weapon reaches, and how far its powers do."""
    powers = [sim.content.powers[key] for key in sim.profile(foe).powers]
    spans = [each.span for each in powers if each.exists_under(sim.rules.id)]
    return max((arm.range for arm in arms(sim.world, foe)), default=0), max(spans, default=0)


def _strikes_from(sim: Sim, foe: Entity, stand: Pos) -> bool:
    floor, here = sim.world.floor, sim.world.position[HERO]
    path = open_line(sim, stand, here)
    if path[-1:] != [here]:
        return False
    # A power may go over the head of a bystander, but a shot does not.
    is_screened = any(seen.at in path[:-1] for seen in floor.people.values())
    (by_weapon, by_power), gap = _reaches(sim, foe), distance(stand, here)
    return gap <= by_power or (gap <= by_weapon and not is_screened)
