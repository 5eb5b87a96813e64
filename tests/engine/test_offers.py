"""Asking for offers by intent only leaves offers out."""

from functools import partial
from typing import get_args

import pytest

from game.api.commands import Cast, with_fields
from game.api.details import Intent
from game.core.rng import Stream
from game.play.heroes import find_build
from tests.engine.kit import CASTERS, CONTENT, both
from tests.engine.test_fuzz import Meddler, boosted, restock_and_move

INTENTS = get_args(Intent)


def _falls_short(engine, offer):
    """An attack may be left out if, aimed at anyone but an ally, it would strike none of them."""
    if not (isinstance(offer.command, Cast) and offer.intent in ("harm", "hinder")):
        return False
    others = {each.at for each in engine.view().scene.creatures if not each.is_ally}
    aims = [engine.aim(with_fields(offer.command, {"at": at})) for at in others]
    return bool(aims) and others.isdisjoint(each.at for aim in aims for each in aim.struck)


@both
@pytest.mark.parametrize("depth", [2, 7])
def test_offers_by_intent_are_the_unrefused_offers_of_those_intents(rules, depth):
    stream = Stream.named("offers", rules, depth)
    engine = boosted(find_build(CONTENT, None, CASTERS[rules], {}), "offers", depth)
    bot, met, refused = Meddler(engine, "offers"), set(), 0
    for scene in range(6):
        restock_and_move(engine, stream)
        engine.in_words = scene == 0
        pack = engine.view().scene.pack
        asks = [engine.powers, engine.deeds, *(partial(engine.item_offers, i.entity) for i in pack)]
        for ask in asks:
            everything = ask()
            met |= {offer.intent for offer in everything if not offer.refusal}
            refused += sum(offer.refusal is not None for offer in everything)
            for intents in [(), stream.shuffled(INTENTS)[:3], *((each,) for each in INTENTS)]:
                wanted = [o for o in everything if o.intent in intents and not o.refusal]
                given = list(ask(intents))
                assert given == [o for o in wanted if o in given or not _falls_short(engine, o)]
        bot.play_one()
    assert refused and len(met) >= 7
