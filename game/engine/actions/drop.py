"""Putting an item down."""

from collections.abc import Iterable

from game.api.commands import Drop
from game.api.details import Offer
from game.core.ecs import Entity
from game.engine.actions.carrying import carried, check_changeable, check_unbound, is_worn
from game.engine.actions.plan import Plan, Request, Verb, chore, priced
from game.engine.facts import ItemHandled
from game.engine.mechanics import items
from game.engine.queries.naming import what
from game.engine.sim import Sim
from game.world.run import HERO


def plan(sim: Sim, command: Drop) -> Plan:
    item, kind = command.item, carried(sim, command.item)
    check_unbound(sim, item)
    if is_worn(sim, item):
        check_changeable(sim, kind)

    def run() -> None:
        if is_worn(sim, item):
            items.take_off(sim, item)
        sim.emit(ItemHandled(what(sim, item), "dropped"))
        items.take_out(sim, HERO, item)
        sim.tables.discarded[item] = True
        sim.world.place(item, sim.world.position[HERO])

    return Plan(chore(sim, "item"), run)


def item_offers(sim: Sim, item: Entity, request: Request) -> Iterable[Offer]:
    return priced(sim, Offer(Drop(item), "Drop"), plan, request)


VERB = Verb(Drop, plan, item_offers=item_offers)
