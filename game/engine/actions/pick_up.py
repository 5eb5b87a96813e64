"""Picking an item up, which for the prize wins the run."""

from collections.abc import Iterator
from functools import partial

from game.api.commands import PickUp
from game.api.details import Offer
from game.api.events import Refused
from game.core.ecs import Entity
from game.engine.actions.plan import Plan, Request, Verb, chore, priced
from game.engine.actions.take_exit import check_unguarded
from game.engine.facts import ItemHandled
from game.engine.mechanics import items
from game.engine.mechanics.endings import end_run, is_winning_prize
from game.engine.queries.naming import is_known, item_name, what
from game.engine.queries.packs import has_room
from game.engine.sim import Sim
from game.rules.terms import FREE
from game.world.run import HERO, Fate


def plan(sim: Sim, command: PickUp) -> Plan:
    world, item = sim.world, command.item
    if item not in world.item or world.position.get(item) != world.position[HERO]:
        raise Refused("That is not here.")
    kind = world.kind_of(item)
    if kind.id == sim.content.dungeon.prize:
        check_unguarded(sim)
    if is_winning_prize(sim, kind.id):
        return Plan(FREE, partial(end_run, sim, Fate("won")))
    if not has_room(sim, kind):
        raise Refused("Your pack is full.")
    is_trap = item in sim.tables.cursed and kind.slot is None and is_known(sim, kind)
    question = "It is cursed, and cannot be put down again. Go on?" if is_trap else None
    return Plan(chore(sim, "item"), partial(_pick_up, sim, item), question)


def _pick_up(sim: Sim, item: Entity) -> None:
    kind = sim.world.kind_of(item)
    sim.emit(ItemHandled(what(sim, item), "picked_up"))
    stack = items.stow(sim, HERO, item)
    is_missile = kind.slot == "ranged" and kind.stacks and not sim.rules.sheets.gear_refusal(kind)
    if stack is not None and is_missile and "ranged" not in sim.world.inventory[HERO].worn:
        items.change_into(sim, stack)


def offers_here(sim: Sim, request: Request) -> Iterator[Offer]:
    for item in sim.world.items_at(sim.world.position[HERO]):
        offer = Offer(PickUp(item), f"Pick up {item_name(sim, item)}", intent="gain")
        yield from priced(sim, offer, plan, request)


VERB = Verb(PickUp, plan, offers_here=offers_here)
