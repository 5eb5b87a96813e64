"""What is asked narrowly, or kept from one View to the next, agrees with asking afresh for all."""

from collections import Counter

import pytest

from game.api.commands import Attack, Cast, Do, Sleep
from game.bots.careful import CarefulBot
from game.core.grid import square
from game.engine.mechanics import items, statuses
from game.world.components import Condition, Item
from game.world.run import HERO
from tests.engine.kit import CASTERS, HALL, both, grant, staged
from tests.running import new_engine
from tests.stage import Stage


def moments(hero_class, commands, every):
    engine = new_engine(hero_class, "2")
    bot = CarefulBot(engine, "2")
    for number in range(commands):
        bot.play_one()
        view = engine.view()
        if view.ending:
            return
        if number % every == 0 or view.scene.talk:
            yield engine


@both
def test_the_view_along_a_run_is_that_of_a_game_which_has_kept_nothing(rules):
    views = [(each.view(), each.copy().view()) for each in moments(CASTERS[rules], 400, every=7)]
    assert len(views) > 10
    assert all(kept == fresh for kept, fresh in views)


@both
def test_each_narrow_question_picks_from_the_whole_list_of_offers(rules):
    found = Counter()
    for engine in moments(CASTERS[rules], 400, every=11):
        offers, here = engine.deeds(), engine.view().scene.hero.at
        nearby = [each for each in engine.deeds(only_here=True) if isinstance(each.command, Do)]
        for at in square(here, 2):
            there = [each for each in nearby if each.command.at == at]
            assert list(engine.deeds_at(at)) == there
            assert list(engine.deeds_at(at, ["gain"])) == [o for o in there if o.intent == "gain"]
            found["deeds"] += len(there)
        assert list(engine.replies()) == [each for each in offers if each.is_reply]
        sleep = [each for each in offers if isinstance(each.command, Sleep)]
        mending = [each for each in (*offers, *engine.feats(), *engine.powers()) if each.mending]
        assert list(engine.remedies()) == sleep + mending
        assert engine.roads(only_here=True) == tuple(f for f in engine.roads() if f.is_here)
        found.update(replies=len(engine.replies()), mending=len(mending))
    assert all(found.values()), found


def test_what_is_too_heavy_is_wanted_while_a_status_lends_the_strength():
    stage = staged("mugen", HALL)
    sim, kind = stage.sim, stage.content.items[stage.id("item", "ration")]
    too_many = int(sim.rules.vitals.capabilities(HERO).spare_load // kind.weight) + 1
    items.put_down(sim, items.create(sim, Item(kind.id, too_many)), stage.beside(2))
    stage.settle()

    def verdict():
        (thing,) = stage.engine._scenes.scene().things
        return thing.wanted, thing.left_for

    might = Condition(stage.id("status", "mighty"), 20, 1, None)
    assert verdict() == (False, "strength")
    statuses.start(sim, HERO, might)
    assert verdict() == (True, None)
    statuses.end(sim, HERO, might)
    assert verdict() == (False, "strength")


@both
def test_by_intent_an_attack_is_offered_only_with_someone_but_an_ally_in_its_reach(rules):
    stage = staged(rules, HALL, caster=True)
    jab = grant(stage, "jab")
    reach = stage.content.powers[jab].range
    stage.befriend(stage.spawn("biter", stage.beside(0, 1)))
    foe = stage.spawn("biter", stage.beside(reach + 1))

    def is_offered(intents):
        return Cast(jab) in [offer.command for offer in stage.engine.powers(intents)]

    assert stage.sim.sees(foe)
    assert (is_offered(None), is_offered(["harm"])) == (True, False)
    stage.world.place(foe, stage.beside(reach))
    assert is_offered(["harm"])


@both
def test_a_command_that_asks_first_is_previewed_only_for_one_who_wants_that(rules):
    stage = staged(rules, HALL)
    stage.befriend(stage.spawn("biter", stage.beside()))
    blow = Attack(stage.beside())
    full, brief = stage.engine.aim(blow), stage.engine.aim(blow, even_if_refused=False)
    assert (full.asks, len(full.struck)) == (True, 1)
    assert (brief.asks, brief.struck) == (True, ())


@pytest.mark.parametrize(("hero_class", "can"), [("gunsage", True), ("stalker", False)])
def test_a_gun_needs_readying_only_in_the_hands_of_one_who_can_ready_it(hero_class, can):
    stage = Stage(hero_class, HALL)
    stage.give("sparklock", wear=True)
    assert stage.scene.hero.needs_readying == can
    assert any(offer.readies_weapon for offer in stage.engine.powers()) == can
