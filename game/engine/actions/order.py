"""Telling the companions in sight to follow, to stay, or to attack something. It takes no time."""

from collections.abc import Iterator

from game.api.commands import Order
from game.api.details import Aim, Offer, Struck
from game.api.events import Refused
from game.core.ecs import Entity
from game.engine.actions.plan import Plan, Request, Verb, priced
from game.engine.facts import Ordered
from game.engine.mechanics import minds
from game.engine.queries.party import companions
from game.engine.sim import Sim
from game.rules.terms import FREE
from game.world.components import Orders
from game.world.run import HERO

GROUP = "Companions"


def _listeners(sim: Sim) -> list[Entity]:
    return [each for each in companions(sim) if sim.sees(each) and not sim.is_incapacitated(each)]


def _quarry(sim: Sim, command: Order) -> Entity:
    target = sim.world.occupant.get(command.at) if command.at else None
    if target is None or not sim.sees(target) or not sim.world.is_hostile(target):
        raise Refused("Point at a foe that you can see.")
    return target


def plan(sim: Sim, command: Order) -> Plan:
    if command.what not in ("follow", "stay", "attack"):
        raise Refused("You can tell companions to follow, to stay or to attack.")
    listeners = _listeners(sim)
    if not listeners:
        raise Refused("No companion is here to hear you.")
    quarry = _quarry(sim, command) if command.what == "attack" else None

    def run() -> None:
        for entity in listeners:
            post = sim.world.position[entity] if command.what == "stay" else None
            minds.give_orders(sim, entity, Orders(post, quarry))
        target = None if quarry is None else sim.who(quarry)
        sim.emit(Ordered(list(map(sim.who, listeners)), command.what == "stay", target))

    return Plan(FREE, run)


def preview(sim: Sim, command: Order, in_words: bool) -> Aim:
    quarry = _quarry(sim, command)
    at = sim.world.position[quarry]
    return Aim(area=(at,), struck=(Struck(sim.world.creature[quarry].name, at, ""),))


def offers_anywhere(sim: Sim, request: Request) -> Iterator[Offer]:
    if not request.wants("other") or not (listeners := _listeners(sim)):
        return
    orders = [sim.tables.orders.get(each) for each in listeners]
    if any(map(sim.world.is_hostile, sim.creatures_in_sight())):
        detail = "They go for one foe until it falls, even one that sleeps. It takes no time."
        reach = sim.sight_radius(HERO)
        yield Offer(Order("attack"), "Attack that", detail=detail, range=reach, group=GROUP)
    if any(orders):
        detail = "They keep near you, and fight what hunts you. It takes no time."
        offer = Offer(Order("follow"), "Follow me", detail=detail, group=GROUP)
        yield from priced(sim, offer, plan, request)
    if not all(each and each.post for each in orders):
        detail = "They hold their ground, and fight only what they can reach. It takes no time."
        offer = Offer(Order("stay"), "Stay here", detail=detail, group=GROUP)
        yield from priced(sim, offer, plan, request)


VERB = Verb(Order, plan, preview, offers_anywhere=offers_anywhere)
