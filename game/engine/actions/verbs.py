"""Every verb of a hero in the dungeon, and the questions that are put to all of them."""

from game.api.commands import Attack, Plain, Step
from game.api.details import Aim, Bench, Offer
from game.api.events import Refused
from game.core.ecs import Entity
from game.engine.actions import (
    attack,
    brew,
    cast,
    deed,
    design,
    drop,
    equip,
    feat,
    order,
    pick_up,
    sleep,
    step,
    take_exit,
    throw,
    unequip,
    use,
    wait,
)
from game.engine.actions.plan import Plan, Request, check_able
from game.engine.mechanics.movement import stumbles
from game.engine.sim import Sim
from game.rules.terms import FREE
from game.world.run import HERO

# Offers are listed in this order.
VERBS = {
    verb.command: verb
    for verb in (
        pick_up.VERB,
        take_exit.VERB,
        order.VERB,
        sleep.VERB,
        deed.VERB,
        brew.VERB,
        design.VERB,
        step.VERB,
        use.VERB,
        unequip.VERB,
        equip.VERB,
        throw.VERB,
        drop.VERB,
        attack.VERB,
        cast.VERB,
        feat.VERB,
        wait.VERB,
    )
}


def plan_command(sim: Sim, command: Plain) -> Plan:
    verb = VERBS.get(type(command))
    if verb is None:
        raise Refused("There is nothing to choose now.")
    check_able(sim, command)
    plan = verb.plan(sim, command)
    if not (sim.has(HERO, "confused") and isinstance(command, Step | Attack)):
        return plan

    def run_unless_stumbling() -> None:
        if not stumbles(sim, HERO):
            plan.run()

    return plan._replace(run=run_unless_stumbling)


_HERE = [verb.offers_here for verb in VERBS.values() if verb.offers_here]
_ANYWHERE = [verb.offers_anywhere for verb in VERBS.values() if verb.offers_anywhere]
_FOR_ITEMS = [verb.item_offers for verb in VERBS.values() if verb.item_offers]


def _as_requested(offers: list[Offer], request: Request) -> tuple[Offer, ...]:
    return tuple(offers if request.wants_refused else [each for each in offers if not each.refusal])


def offers_here(sim: Sim, request: Request, only_here: bool = False) -> tuple[Offer, ...]:
    offers: list[Offer] = []
    for source in _HERE if only_here else _HERE + _ANYWHERE:
        offers += source(sim, request)
    return _as_requested(offers, request)


def item_offers(sim: Sim, item: Entity, request: Request) -> tuple[Offer, ...]:
    offers: list[Offer] = []
    for source in _FOR_ITEMS if item in sim.world.inventory[HERO].items else ():
        offers += source(sim, item, request)
    return _as_requested(offers, request)


def remedies(sim: Sim, request: Request) -> tuple[Offer, ...]:
    offers = (
        *deed.remedies(sim, request),
        *feat.offers(sim, request),
        *cast.remedies(sim, request),
    )
    return (*sleep.offers_anywhere(sim, request), *(each for each in offers if each.mending))


def bench(sim: Sim, command: Plain) -> Bench | None:
    verb = VERBS.get(type(command))
    try:
        return verb.bench(sim, command) if verb and verb.bench else None
    except Refused:
        return None


def aim(sim: Sim, command: Plain, in_words: bool, even_if_refused: bool = True) -> Aim:
    """Drawing it for a command that would be refused lets the player see why."""
    try:
        plan, refusal = plan_command(sim, command), None
        cost, preview, asks = plan.cost, plan.preview, bool(plan.question or plan.cost.question)
    except Refused as error:
        if not even_if_refused:
            return Aim(refusal=str(error))
        refusal, cost, preview, asks = str(error), FREE, None, False
    if asks and not even_if_refused:
        return Aim(asks=True)
    shape = preview(in_words) if preview else _preview(sim, command, in_words)
    path, area = sim.seen_among(shape.path), sim.seen_among(shape.area)
    time = cost.time / sim.rules.vitals.capabilities(HERO).turn_size
    struck, worth, breaks = shape.struck, shape.worth, shape.breaks
    return Aim(path, area, struck, cost.label, refusal, worth, time, cost.power, asks, breaks)


def _preview(sim: Sim, command: Plain, in_words: bool) -> Aim:
    verb = VERBS.get(type(command))
    try:
        return verb.preview(sim, command, in_words) if verb and verb.preview else Aim()
    except Refused:
        return Aim()
