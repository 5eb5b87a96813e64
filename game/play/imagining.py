"""A game as its hero might imagine it: what the hero does not know is left out, or dealt afresh."""

from collections.abc import Mapping
from dataclasses import replace

from game.core.grid import Pos
from game.core.rng import Stream
from game.engine.queries.ground import free_tiles_near
from game.engine.queries.naming import is_known, name_of
from game.engine.sim import Sim
from game.play.live_game import LiveGame
from game.view.outline import noticed_creatures
from game.world.run import HERO

# How far from where it was last seen a monster is put, if that tile is taken.
NEAR = 2


def as_known(game: LiveGame, last_seen: Mapping[int, Pos]) -> LiveGame:
    """A copy without the monsters, traps and finds that the hero has not seen.

    A monster that has gone out of sight is where it was `last_seen`.
    """
    twin = game.copy()
    sim, world = twin.sim, twin.world
    noticed = noticed_creatures(sim)
    unseen = [each for each in world.mind if each not in noticed and not world.is_ally(each)]
    for monster in unseen:
        world.lift(monster)
    for monster in unseen:
        at = last_seen.get(monster)
        spots = ([at] if world.is_free(at) else free_tiles_near(sim, at, NEAR)) if at else []
        if spots:
            world.place(monster, spots[0])
        else:
            world.destroy(monster)
    for thing in [*world.feature, *world.item]:
        if thing in world.position and thing not in world.floor.remembered:
            world.destroy(thing)
    # Once more, so that nothing worked out from the true state is left.
    return twin.copy()


def carried_names(game: LiveGame) -> dict[int, str]:
    """What the hero calls one of each thing in the pack."""
    world = game.world
    return {each: name_of(game.sim, world.item[each], 1) for each in world.inventory[HERO].items}


def imagined(known: LiveGame, number: int) -> LiveGame:
    """One of the games that it might be, with its own dice, unknown items and floors to come."""
    twin = known.copy()
    run = twin.sim.run
    run.setup = twin.setup = replace(run.setup, seed=f"imagined {number}")
    twin.reseed("imagined")
    twin.in_words = False
    _deal_unknown_items(twin.sim, Stream.named(run.setup.seed, "unknown items"))
    twin.world.drop_profile(HERO)
    return twin


def _deal_unknown_items(sim: Sim, stream: Stream) -> None:
    """Each look stands for any kind of its category that is still unknown, the common more often."""
    world, dealt = sim.world, dict[str, str]()
    unknown = [kind for kind in sim.content.items.values() if not is_known(sim, kind)]
    worn = {item for pack in world.inventory.values() for item in pack.worn.values()}
    for entity in sorted(world.item.keys() - worn):
        item, true = world.item[entity], world.kind_of(entity)
        if is_known(sim, true):
            continue
        if item.kind not in dealt:
            alike = [
                kind
                for kind in unknown
                if (kind.category, kind.slot) == (true.category, true.slot)
                and kind.id not in dealt.values()
            ]
            depth = world.floor.depth
            found = [(kind.id, kind.frequency) for kind in alike if kind.found_at(depth)]
            dealt[item.kind] = stream.weighted(found or [(kind.id, 1) for kind in alike])
        kind = sim.content.items[dealt[item.kind]]
        item.kind = kind.id
        sim.tables.charges.pop(entity, None)
        sim.tables.cursed.pop(entity, None)
        if kind.charges:
            sim.tables.charges[entity] = kind.charges
