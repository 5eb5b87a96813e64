"""Every loaded deed can be reached, and does what it says when it succeeds and when it fails."""

import pytest

from game.api.commands import Do
from game.engine.actions import occasions
from game.engine.mechanics import minds
from game.engine.mechanics.spawning import spawn_feature
from game.world.components.things import STRAIN_PER_WEAR
from game.world.factions import DENIZENS
from game.world.run import HERO
from game.world.story import Talk
from tests.engine.kit import (
    CONTENT,
    HALL,
    HOPELESS,
    SURE,
    afflict,
    attempt,
    both,
    deed_offers,
    named_by,
    staged,
    under_each_ruleset,
    wound,
)
from tests.engine.witness import Witness

DEEDS = CONTENT.deeds.values()


def _bring_its_subject(stage, deed):
    world, content = stage.world, stage.content
    feature = next((each for each in content.features.values() if deed.id in each.deeds), None)
    terrain = next((each for each in content.terrains.values() if deed.id in each.deeds), None)
    monster = next((each.id for each in CONTENT.monsters.values() if deed.id in each.deeds), None)
    if feature:
        placed = spawn_feature(stage.sim, feature.id, stage.beside(), in_the_open=True)
        if deed.tags:
            world.tables.remains[placed] = stage.id("monster", "everyman")
    elif terrain:
        world.set_tile(stage.beside(), world.palette.index[terrain.id])
    elif deed.offered == "yielded":
        minds.change_sides(stage.sim, stage.spawn("everyman"), joins=False)
    elif deed.offered == "foes" and deed.after:
        _bring_its_subject(stage, content.deeds[deed.after])
    elif monster or deed.offered == "foes":
        entity = stage.spawn(monster or "everyman", mood=(deed.moods or ["unaware"])[0])
        world.tables.hidden.pop(entity, None)
        world.tables.ignores_hero_until[entity] = world.run.turn + 9
    elif deed.offered != "self":
        _open_its_talk(stage, deed)


def _open_its_talk(stage, deed):
    """For a reply: the first line that it answers has just been said."""
    line = next((d for d in DEEDS if deed.id in d.replies + d.replies_on_failure), None)
    assert line, "nothing lists this deed"
    _bring_its_subject(stage, line)
    partner = stage.world.occupant[stage.beside()]
    stage.world.run.story.talk = Talk(line.id, deed.id in line.replies, partner, stage.beside())


def _bring_something_to_pick(stage, deed):
    kinds = [each for each in stage.content.items.values() if each.exists_under(stage.sim.rules.id)]
    if deed.picks == "worn_out":
        stage.world.item[stage.give("sword")].strain = STRAIN_PER_WEAR
    elif deed.picks == "unknown":
        category = (deed.categories or ["potion"])[0]
        fitting = (each.id for each in kinds if each.category == category)
        stage.give(
            next(key for key in fitting if key not in stage.world.run.identified), known=False
        )
    elif deed.picks == "carried":
        stage.world.tables.charges[stage.give("grapnel")] = 0
        stage.give("owners_signet")
    elif deed.picks == "clue":
        stage.give(next(key for each in DEEDS if each.secret for key in each.needs))


def arranged(rules, key, monkeypatch, **options):
    """A stage on which the deed is on offer."""
    stage = staged(rules, HALL, **options)
    deed = stage.content.deeds[key]
    _bring_its_subject(stage, deed)
    _bring_something_to_pick(stage, deed)
    _meet_its_terms(stage, deed)
    if any(each.within for each in deed.success):
        stage.spawn("post", stage.beside(1, 1), "asleep")
    if deed.condition and not deed_offers(stage, key):
        # An `if` that this stage does not meet needs one of its own, which tests/content gives it.
        monkeypatch.setattr(occasions, "holds", lambda scope, condition: True)
    return stage, deed


def _meet_its_terms(stage, deed):
    for earlier, die in ((deed.after, SURE), (deed.after_failing, HOPELESS)):
        if earlier:
            _meet_its_terms(stage, stage.content.deeds[earlier])
            attempt(stage, earlier, die)
    for item, count in (*deed.needs.items(), *((tool, 1) for tool in deed.tools)):
        stage.give(item, count)
    stage.world.inventory[HERO].gold = deed.gold + 2000
    if deed.secret:
        stage.world.run.recipes.append(deed.id)
    if deed.near:
        spawn_feature(stage.sim, deed.near, stage.beside(-1))
    if deed.statuses:
        afflict(stage, deed.statuses[0], turns=5000)
    if deed.when_hurt:
        wound(stage, HERO, 0.5)
        stage.world.run.fresh_wounds = True
    stage.settle()


@under_each_ruleset(DEEDS)
def test_a_deed_that_succeeds_has_each_of_its_effects(rules, key, monkeypatch):
    stage, deed = arranged(rules, key, monkeypatch)
    critical = deed.critical if rules == "mugen" else []
    witness = Witness(stage, monkeypatch, [*deed.success, *critical])
    own_roll = [SURE] if deed.task else []
    attempt(stage, key, *own_roll, *[HOPELESS] * 5)
    witness.assert_all_seen()
    assert any(won for tried, won in stage.world.floor.tried.items() if tried.startswith(key))


@under_each_ruleset(each for each in DEEDS if each.task)
def test_a_deed_that_fails_has_a_price_or_no_second_try(rules, key, monkeypatch):
    stage, deed = arranged(rules, key, monkeypatch)
    world, command = stage.world, deed_offers(stage, key)[0].command
    witness = Witness(stage, monkeypatch, deed.failure)

    def means():
        pack = world.inventory[HERO]
        return pack.gold + sum(world.item[each].count for each in pack.items)

    before, began = means(), world.run.turn
    stage.load(*[HOPELESS] * 5, others=1)
    stage.do(command)
    witness.assert_all_seen()
    closed = not any(o.command == command and o.chance for o in stage.engine.deeds())
    assert closed or deed.failure or means() < before or world.run.turn > began + 9


@both
@pytest.mark.parametrize("upset", ["angered", "asleep"])
def test_a_merchant_who_is_angered_or_asleep_does_not_trade(rules, upset):
    stage = staged(rules)
    trader = stage.spawn("trader")
    assert deed_offers(stage, "sell")
    if upset == "angered":
        stage.world.tables.faction[trader] = DENIZENS
    else:
        afflict(stage, "asleep", trader)
    assert not deed_offers(stage, "sell")


@under_each_ruleset(each for each in DEEDS if named_by([each], "has_perk"))
def test_a_deed_that_asks_for_a_perk_is_offered_only_with_it(rules, key):
    stage = staged(rules, HALL)
    deed = stage.content.deeds[key]
    _bring_its_subject(stage, deed)
    _meet_its_terms(stage, deed)
    if foe := stage.world.occupant.get(stage.beside()):
        wound(stage, foe, 0.5)
    elif not deed.peace:
        stage.spawn("biter")
    assert not deed_offers(stage, key)
    perks = named_by([deed], "has_perk")
    stage.world.tables.talents[HERO].boons = [("perk", each) for each in perks]
    stage.world.touch(HERO)
    stage.settle()
    assert deed_offers(stage, key)


@both
def test_a_companion_cannot_be_hired_again(rules):
    stage = staged(rules)
    stage.spawn("sellsword")
    attempt(stage, "recruit", SURE)
    assert not deed_offers(stage, "hire")
    assert stage.refusal(Do(stage.id("deed", "hire"), stage.beside()))
