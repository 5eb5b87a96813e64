"""Taking gear off."""

from collections.abc import Iterable
from functools import partial

from game.api.commands import Unequip
from game.api.details import Offer
from game.api.events import Refused
from game.core.ecs import Entity
from game.engine.actions.carrying import carried, check_changeable, check_unbound, is_worn
from game.engine.actions.plan import Plan, Request, Verb, chore, priced
from game.engine.mechanics import items
from game.engine.sim import Sim


def plan(sim: Sim, command: Unequip) -> Plan:
    kind = carried(sim, command.item)
    if not is_worn(sim, command.item):
        raise Refused("That is not in use.")
    check_unbound(sim, command.item)
    check_changeable(sim, kind)
    return Plan(chore(sim, "item"), partial(items.take_off, sim, command.item))


def item_offers(sim: Sim, item: Entity, request: Request) -> Iterable[Offer]:
    if not is_worn(sim, item):
        return ()
    return priced(sim, Offer(Unequip(item), "Put away"), plan, request)


VERB = Verb(Unequip, plan, item_offers=item_offers)
