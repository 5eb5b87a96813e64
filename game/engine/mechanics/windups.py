"""Blows that are marked before they land: beginning one, keeping it on its target, breaking it."""

from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.engine.facts import PowerUsed, WindupLost
from game.engine.queries.senses import perceives
from game.engine.queries.shapes import beam, coverage, open_line
from game.engine.sim import Sim
from game.packs.schemas.powers import Ability
from game.world.components import Windup
from game.world.run import HERO

# What a blow is worth to its maker, as a share of a life, while it has a foe under it or has none.
AIMED_WORTH = 0.35
STRAY_WORTH = 0.08


def _marks(sim: Sim, power: Ability, origin: Pos, at: Pos) -> tuple[Pos, list[Pos]]:
    """A bolt marks its whole line, since anyone may yet step into it or out of it."""
    if power.shape == "bolt":
        return at, beam(sim, origin, at, power.range)
    covered = coverage(sim, power, origin, at)
    return covered.centre, covered.tiles


def begin(sim: Sim, maker: Entity, power: Ability, at: Pos) -> None:
    world, origin = sim.world, sim.world.position[maker]
    centre, tiles = _marks(sim, power, origin, at)
    quarry = world.occupant.get(at) if power.follows else None
    sim.tables.windup[maker] = Windup(
        power.id, centre, tiles, origin, sim.run.hero_chances, power.windup_turns, quarry
    )
    sim.emit(PowerUsed(sim.who(maker), power.id, world.position[HERO] in tiles, is_coming=True))


def lose(sim: Sim, maker: Entity) -> None:
    if sim.tables.windup.pop(maker, None):
        sim.emit(WindupLost(sim.who(maker)))


def is_fragile(sim: Sim, maker: Entity) -> bool:
    windup = sim.tables.windup.get(maker)
    return windup is not None and sim.content.abilities[windup.ability].fragile


def after_move(sim: Sim, mover: Entity) -> None:
    """Its own blow is lost. Marks that follow it stay behind once their maker has no line to it."""
    lose(sim, mover)
    at = sim.world.position[mover]
    for maker, windup in sim.tables.windup.items():
        if windup.quarry != mover:
            continue
        power, origin = sim.content.abilities[windup.ability], windup.origin
        is_open = distance(origin, at) <= power.reach and open_line(sim, origin, at)[-1:] == [at]
        if is_open and perceives(sim, maker, mover):
            windup.at, windup.tiles = _marks(sim, power, origin, at)


def stake(sim: Sim, maker: Entity) -> float:
    """What it would lose if its blow were broken now."""
    windup, world = sim.tables.windup.get(maker), sim.world
    if windup is None:
        return 0.0
    under = filter(None, map(world.occupant.get, windup.tiles))
    # The hero's previews read this, so it takes no account of the unseen.
    is_aimed = any(world.are_foes(maker, each) and sim.sees(each) for each in under)
    return AIMED_WORTH if is_aimed or is_fragile(sim, maker) else STRAY_WORTH


def flinch(sim: Sim, maker: Entity) -> float:
    """What any wound would cost it besides."""
    return AIMED_WORTH if is_fragile(sim, maker) else 0.0
