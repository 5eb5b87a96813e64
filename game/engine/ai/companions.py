"""One action of a creature that fights for the hero."""

from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.engine.ai import steering
from game.engine.ai.actor import Actor
from game.engine.ai.fighting import fight
from game.engine.mechanics import minds
from game.engine.queries.party import is_perilous, standing_orders
from game.engine.queries.senses import perceives
from game.world.components import Orders
from game.world.run import HERO

HEEL = 2


def serve(actor: Actor) -> bool:
    sim, entity, hero = actor.sim, actor.entity, actor.sim.world.position[HERO]
    if is_perilous(sim, entity, actor.at) and _get_clear(actor, hero):
        return True
    orders = standing_orders(sim, entity)
    if orders and orders.post:
        return _hold(actor, orders.post)
    if orders and orders.quarry is not None:
        return _pursue(actor, orders.quarry)
    if entity in sim.tables.orders:
        minds.give_orders(sim, entity, Orders())
    if (foe := actor.nearest_foe()) is not None:
        minds.keep_in_view(sim, entity, foe)
        return fight(actor, foe)
    return distance(actor.at, hero) > HEEL and actor.walk(steering.step_after(sim, entity, hero))


def _get_clear(actor: Actor, hero: Pos) -> bool:
    """By one step if that will do, or else by a step toward the nearest safe ground."""
    tiles = sorted(actor.inviting_tiles(), key=lambda at: distance(at, hero))
    return actor.walk(tiles[0] if tiles else steering.way_out(actor.sim, actor.entity))


def _hold(actor: Actor, post: Pos) -> bool:
    foe = actor.nearest_foe()
    if foe is not None and (actor.use_power(foe) or actor.strike(foe)):
        return True
    return actor.at != post and actor.walk_toward(post)


def _pursue(actor: Actor, quarry: Entity) -> bool:
    if perceives(actor.sim, actor.entity, quarry):
        return fight(actor, quarry)
    return actor.walk_toward(actor.sim.world.position[quarry])
