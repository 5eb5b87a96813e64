"""The actions that belong to the ruleset, such as stances."""

from collections.abc import Iterator

from game.api.commands import Feat
from game.api.details import Offer
from game.core.clock import MINUTE
from game.engine.actions.passing_time import pass_time
from game.engine.actions.plan import Plan, Request, Verb, affordable, priced
from game.engine.facts import FeatUsed
from game.engine.queries.threats import check_calm
from game.engine.sim import Sim
from game.world.run import HERO


def plan(sim: Sim, command: Feat) -> Plan:
    feat = sim.rules.feats.plan(command)
    if feat.minutes:
        check_calm(sim)

    def run() -> None:
        sim.emit(FeatUsed(command.key, feat.run()))
        if feat.minutes:
            pass_time(sim, feat.minutes * MINUTE, with_wanderers=True)
            sim.rules.pacing.end_turn(HERO)

    return Plan(affordable(feat.cost), run)


def offers(sim: Sim, request: Request) -> Iterator[Offer]:
    for offer in sim.rules.feats.offers():
        yield from priced(sim, offer, plan, request)


VERB = Verb(Feat, plan)
