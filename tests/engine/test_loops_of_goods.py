"""No round of actions makes gold, goods or food without limit."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.api.commands import Cast, Do, Sleep, Wait
from game.core.rng import Stream
from game.engine.effects.trade import value_of
from game.engine.mechanics import items
from game.world.components import Item
from game.world.components.things import STRAIN_PER_WEAR
from game.world.run import HERO
from tests.engine.kit import (
    CONTENT,
    HOPELESS,
    SURE,
    afflict,
    attempt,
    both,
    deed_offers,
    grant,
    harm,
    life,
    staged,
    wait,
    xp,
)

seeds = st.integers(0, 10**6).map(lambda n: Stream.named(str(n)))


@both
@given(stream=seeds)
def test_trading_mending_making_and_performing_make_no_gold(rules, stream):
    stage = staged(rules)
    stage.engine.in_words = False
    trader, purses = stage.spawn("trader"), stage.world.inventory
    purses[HERO].gold = 200
    for material in ("scrap", "hide", "bitterleaf", "spring_water", "pipes"):
        stage.give(material, 3)
    stage.world.item[stage.give("sword")].strain = 2 * STRAIN_PER_WEAR
    total, food = 200 + purses[trader].gold, stage.scene.hero.food_hours
    for _ in range(8):
        offers = [o for o in stage.engine.deeds() if isinstance(o.command, Do) and not o.refusal]
        stage.load(SURE)
        stage.do(stream.pick(offers).command if offers else Wait())
        if stage.world.run.ending or trader not in purses:
            break
        assert purses[HERO].gold + purses[trader].gold <= total
        assert stage.scene.hero.food_hours <= food


@both
def test_nothing_sells_for_what_it_costs_even_at_the_best_prices(rules):
    stage = staged(rules, bare=True)
    trader, purses = stage.spawn("trader"), stage.world.inventory
    afflict(stage, "swindled", trader)
    for kind in CONTENT.items.values():
        is_no_ware = kind.category == "gold" or kind.id == CONTENT.dungeon.prize
        if is_no_ware or not kind.exists_under(rules):
            continue
        item = items.stow(stage.sim, trader, items.create(stage.sim, Item(kind.id)))
        purses[HERO].gold = purses[trader].gold = start = 10 * value_of(stage.sim, item)
        stage.do(Do(stage.id("deed", "buy"), stage.beside(), item))
        stage.engine.submit(Do(stage.id("deed", "sell"), stage.beside(), item))
        assert purses[HERO].gold < start, kind.id
        for owner in (HERO, trader):
            for left in list(purses[owner].items):
                stage.world.destroy(items.take_out(stage.sim, owner, left))


def test_no_recipes_make_their_own_ingredients():
    recipes = [deed for deed in CONTENT.deeds.values() if deed.offered == "self" and deed.retry]
    makes = [(set(deed.needs), e.item) for deed in recipes for e in deed.success if e.do == "give"]
    assert makes and all(needs for needs, _ in makes)
    while leaves := [m for m in makes if not any(m[1] in needs for needs, _ in makes)]:
        makes = [each for each in makes if each not in leaves]
    assert not makes


@both
def test_stealing_back_returns_what_was_taken_and_no_more(rules):
    stage = staged(rules)
    stage.world.inventory[HERO].gold = 100
    goods = sorted((each.name, each.count) for each in stage.scene.pack)
    thief = stage.spawn("filch")
    afflict(stage, "only_immobile", thief, turns=99)
    stage.load(*[19] * 9)
    wait(stage, 2)
    assert stage.scene.hero.gold < 100
    afflict(stage, "asleep", thief)
    attempt(stage, "pick_pocket", SURE)
    assert stage.scene.hero.gold == 110
    assert sorted((each.name, each.count) for each in stage.scene.pack) == goods
    assert not deed_offers(stage, "pick_pocket")


@both
def test_setting_and_lifting_a_trap_gains_nothing(rules):
    stage = staged(rules, bare=True)
    stage.give("trap_kit")
    before = xp(stage)
    for _ in range(3):
        attempt(stage, "set_trap", SURE)
        attempt(stage, "lift_trap")
    assert ([each.count for each in stage.scene.pack], xp(stage)) == ([1], before)


@both
@pytest.mark.parametrize("deed", ["disarm", "recover_trap"])
def test_a_conjured_trap_gives_neither_experience_nor_parts(rules, deed):
    stage = staged(rules, bare=True)
    before = xp(stage)
    stage.do(Cast(grant(stage, "lay_snare"), stage.beside()))
    attempt(stage, deed, SURE)
    assert (stage.scene.pack, stage.scene.things, xp(stage)) == ((), (), before)


@both
def test_a_failed_grab_at_an_unwary_foe_alerts_it(rules):
    stage = staged(rules)
    foe = stage.spawn("post", mood="unaware")
    attempt(stage, "grapple", HOPELESS, *[SURE] * 5)
    assert stage.world.mind[foe].mood == "hunting"


@both
def test_sleep_is_paid_for_in_food(rules):
    stage = staged(rules, bare=True)
    stage.dice.below = lambda bound: bound - 1
    slept = 0
    while stage.engine.submit(Sleep(1)).refusal is None:
        slept += 1
        assert slept <= 24
    assert slept >= 7


GAINS = {"gold", "give", "drop", "loot", "feed", "heal", "experience", "recharge", "improve"}


def gains_in(effects):
    for effect in effects:
        is_a_cost = getattr(effect, "by", getattr(effect, "hours", 0)) in range(-100_000, 0)
        if (effect.do in GAINS and not is_a_cost) or getattr(effect, "real", False):
            yield effect.do
        yield from gains_in(effect.inner_effects())


def is_certain(effect):
    return effect.chance == 100 and not effect.condition


def uses_itself_up(effects):
    return any(e.do == "consume" and not (e.item or e.all) and is_certain(e) for e in effects)


@both
def test_gear_that_uses_itself_up_does_so(rules):
    stage = staged(rules, level=5)
    heart = stage.give("geode_heart", wear=True)
    others = [each for each in stage.world.inventory[HERO].items if each != heart]
    stage.sim.rules.vitals.hurt(HERO, life(stage) * 7 // 10, "blunt")
    before = life(stage)
    harm(stage, HERO, 1, "fire")
    stage.settle()
    assert life(stage) > before
    assert stage.world.inventory[HERO].items == others


def test_what_gear_can_do_without_end_gains_nothing():
    for entry in (*CONTENT.items.values(), *CONTENT.properties.values()):
        lists = [e.effects for e in entry.triggers if not (e.times or uses_itself_up(e.effects))]
        if getattr(entry, "releases", None):
            assert entry.charges, entry.id
            lists.append(CONTENT.abilities[entry.releases].effects)
        assert not [gain for effects in lists for gain in gains_in(effects)], entry.id


def test_no_deed_refills_or_improves_for_ever_for_nothing():
    for deed in CONTENT.deeds.values():
        if {"recharge", "improve"} & set(gains_in(deed.success)):
            pays = any(e.do == "pay" and e.gold and is_certain(e) for e in deed.success)
            assert deed.needs or deed.gold or pays or not deed.retry, deed.id
