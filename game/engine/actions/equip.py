"""Putting gear on."""

from collections.abc import Iterable
from functools import partial

from game.api.commands import Equip
from game.api.details import Offer
from game.api.events import Refused
from game.core.ecs import Entity
from game.engine.actions.carrying import carried, check_changeable, check_unbound, is_worn
from game.engine.actions.plan import Plan, Request, Verb, chore, priced
from game.engine.mechanics import items
from game.engine.queries.naming import is_known
from game.engine.queries.packs import displaced_by
from game.engine.sim import Sim
from game.world.run import HERO


def plan(sim: Sim, command: Equip) -> Plan:
    item, kind = command.item, carried(sim, command.item)
    if kind.slot is None:
        raise Refused("You cannot put that on.")
    if is_worn(sim, item):
        raise Refused("It is already in use.")
    if reason := sim.rules.sheets.gear_refusal(kind):
        raise Refused(reason)
    check_changeable(sim, kind)
    for slot in displaced_by(sim, kind):
        check_unbound(sim, sim.world.inventory[HERO].worn[slot])
    is_trap = item in sim.tables.cursed and is_known(sim, kind)
    question = (
        "It is cursed, and will not come off until it is cleansed. Go on?" if is_trap else None
    )
    return Plan(chore(sim, "item"), partial(items.change_into, sim, item), question)


def item_offers(sim: Sim, item: Entity, request: Request) -> Iterable[Offer]:
    kind = sim.world.kind_of(item)
    if not kind.slot or is_worn(sim, item):
        return ()
    return priced(sim, Offer(Equip(item), "Ready" if kind.weapon else "Put on"), plan, request)


VERB = Verb(Equip, plan, item_offers=item_offers)
