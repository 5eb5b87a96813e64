"""What every verb is made of."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from game.api.commands import Plain, Step, Wait
from game.api.details import Aim, Bench, Intent, Offer
from game.api.events import Refused
from game.core.ecs import Entity
from game.engine.sim import Sim
from game.rules.terms import Cost, Effort
from game.world.run import HERO


class Plan(NamedTuple):
    """An action that has been checked and priced, and has not yet changed anything."""

    cost: Cost
    run: Callable[[], object]
    question: str | None = None
    # Set where checking it has already worked out what a preview needs. Takes `in_words`.
    preview: Callable[[bool], Aim] | None = None

    def asking(self, question: str | None) -> "Plan":
        """With this question before any that it had."""
        if question is None:
            return self
        return self._replace(question=" ".join(filter(None, (question, self.question))))


@dataclass(slots=True)
class Request:
    """Which offers are wanted, and whether anyone will read them."""

    intents: Collection[Intent] | None = None
    in_words: bool = True
    wants_refused: bool = True

    def wants(self, intent: Intent) -> bool:
        return self.intents is None or intent in self.intents


class Verb(NamedTuple):
    command: type
    # Raises Refused, or says what the hero's command would cost and do.
    plan: Callable[[Sim, Any], Plan]
    # Takes the command, and whether to word the odds.
    preview: Callable[[Sim, Any, bool], Aim] | None = None
    # Offers that concern what is here; those that can be had anywhere; and those for one item.
    offers_here: Callable[[Sim, Request], Iterable[Offer]] | None = None
    offers_anywhere: Callable[[Sim, Request], Iterable[Offer]] | None = None
    item_offers: Callable[[Sim, Entity, Request], Iterable[Offer]] | None = None
    # For a command that is put together from parts. Raises Refused if they are no such parts.
    bench: Callable[[Sim, Any], Bench] | None = None


class OutOfTime(Refused):
    """Too little of a tactical turn is left."""


def affordable(cost: Cost) -> Cost:
    if cost.obstacle:
        raise (OutOfTime if cost.obstacle.kind == "time" else Refused)(cost.obstacle.text)
    return cost


def effort(sim: Sim, kind: Effort, entity: Entity = HERO) -> Cost:
    return affordable(sim.rules.pacing.effort_cost(entity, kind))


def is_lull(sim: Sim) -> bool:
    """A fight lingers for some turns after its last hunter has stopped, and must hold nothing up."""
    return sim.world.in_combat and not sim.run.is_hunted


def unhurried(sim: Sim, cost: Cost) -> Cost:
    """In a lull, what the hero has too little of the turn left for takes the rest of it."""
    if cost.obstacle and cost.obstacle.kind == "time" and is_lull(sim):
        return effort(sim, "wait")
    return affordable(cost)


def chore(sim: Sim, kind: Effort) -> Cost:
    """The price of something that is done to no foe."""
    return unhurried(sim, sim.rules.pacing.effort_cost(HERO, kind))


def check_able(sim: Sim, command: Plain) -> None:
    if isinstance(command, Wait):
        return
    if sim.is_incapacitated(HERO):
        raise Refused("You can only wait.")
    if sim.has(HERO, "encased") and not isinstance(command, Step):
        raise Refused("You can only struggle: try to move.")


def priced(
    sim: Sim, offer: Offer, plan: Callable[[Sim, Any], Plan], request: Request
) -> Iterable[Offer]:
    """The offer if it is wanted, with the cost or the refusal that planning its command gives."""
    if not request.wants(offer.intent):
        return ()
    try:
        check_able(sim, offer.command)
        cost = plan(sim, offer.command).cost
    except Refused as error:
        return (offer._replace(refusal=str(error), lacks_time=isinstance(error, OutOfTime)),)
    return (offer._replace(cost=cost.label) if cost.label and not offer.cost else offer,)
