"""The actions that belong to the ruleset, such as stances."""

from collections.abc import Iterator

from game.api.commands import Feat
from game.api.details import Offer
from game.engine.actions.plan import Plan, Request, Verb, affordable, priced
from game.engine.facts import FeatUsed
from game.engine.sim import Sim


def plan(sim: Sim, command: Feat) -> Plan:
    feat = sim.rules.feats.plan(command)
    return Plan(affordable(feat.cost), lambda: sim.emit(FeatUsed(command.key, feat.run())))


def offers(sim: Sim, request: Request) -> Iterator[Offer]:
    for offer in sim.rules.feats.offers():
        yield from priced(sim, offer, plan, request)


VERB = Verb(Feat, plan)
