"""Every loaded deed can be reached, and does what it says when it succeeds and when it fails."""

import pytest

from game.api.commands import Do
from game.engine.actions import deed as deed_action
from game.engine.actions import occasions
from game.engine.effects.aiming import AFAR, EVERYWHERE
from game.engine.effects.base import CreatureEffect
from game.engine.mechanics import minds, story
from game.engine.mechanics.spawning import spawn_feature
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Scope
from game.packs.language import CREATURE_SUBJECTS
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
from tests.engine.witness import Witness, written

HOSTS = (*CONTENT.features.values(), *CONTENT.terrains.values(), *CONTENT.monsters.values())
LISTED = {key for host in HOSTS for key in host.deeds} | {
    key for deed in CONTENT.deeds.values() for key in deed.replies + deed.replies_on_failure
}


def _is_a_base(deed):
    """It is only there for listed deeds to extend, and is tried as a part of each."""
    if deed.offered != "listed" or deed.id in LISTED or not deed.success:
        return False
    return any(CONTENT.deeds[key].success[: len(deed.success)] == deed.success for key in LISTED)


DEEDS = [each for each in CONTENT.deeds.values() if not _is_a_base(each)]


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
        if deed.peace and world.is_hostile(entity):
            minds.change_sides(stage.sim, entity, joins=False)
        world.tables.ignores_hero_until[entity] = world.run.turn + 9
    elif deed.offered != "self":
        _open_its_talk(stage, deed)


def _open_its_talk(stage, deed):
    """For a reply: the first line that it answers has just been said."""
    line = next((d for d in DEEDS if deed.id in d.replies + d.replies_on_failure), None)
    assert line, "nothing lists this deed"
    _bring_its_subject(stage, line)
    partner = stage.world.occupant.get(stage.beside()) or stage.world.features_at(stage.beside())[0]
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
    _set_the_story(stage, deed)
    _bring_its_subject(stage, deed)
    _bring_something_to_pick(stage, deed)
    _lay_its_marks(stage, deed)
    if deed.after:
        _waive_if_unmet(stage, stage.content.deeds[deed.after], monkeypatch)
    _meet_its_terms(stage, deed)
    if any(each.within for each in deed.success):
        stage.spawn("post", stage.beside(1, 1), "asleep")
    _waive_if_unmet(stage, deed, monkeypatch)
    return stage, deed


def _waive_if_unmet(stage, deed, monkeypatch):
    """An `if` that this stage does not meet needs one of its own, which tests/content gives it."""
    if deed.condition and all(each.refusal for each in deed_offers(stage, deed.id)):
        for module in (occasions, deed_action):
            monkeypatch.setattr(module, "holds", _waiving(module.holds, deed.condition))


def _waiving(holds, waived):
    return lambda scope, condition: condition is waived or holds(scope, condition)


def _set_the_story(stage, deed):
    """The quest that it asks about is under way, and the faction loves the hero or else hates it."""
    for term in deed.condition.terms if deed.condition else ():
        if term.name == "at_stage":
            stage.world.run.story.quests[term.words[0]] = [term.words[1]]
        elif term.name == "standing":
            faction = stage.content.factions[term.words[0]]
            story.change_standing(stage.sim, faction, 20)
            if not holds(Scope(stage.sim, HERO, HERO), deed.condition):
                story.change_standing(stage.sim, faction, -40)


def _lay_its_marks(stage, deed):
    """Each place that its effects name is in the hall, with a sleeper on it if they need one."""
    marks = stage.world.floor.marks
    for effect in written([*deed.success, *deed.failure]):
        if effect.at not in (None, EVERYWHERE, AFAR, *CREATURE_SUBJECTS, *marks):
            marks[effect.at] = [stage.beside(6 + 2 * len(marks), -2)]
            if isinstance(effect, CreatureEffect):
                stage.spawn("post", marks[effect.at][0], "asleep")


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
    floor = stage.world.floor
    attempt(stage, key, *own_roll, *[HOPELESS] * 5)
    witness.assert_all_seen()
    assert any(won for tried, won in floor.tried.items() if tried.startswith(key))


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
def test_a_deed_that_asks_for_a_perk_is_offered_only_with_it_and_one_that_teaches_it_only_without(
    rules, key
):
    stage = staged(rules, HALL)
    deed = stage.content.deeds[key]
    _bring_its_subject(stage, deed)
    _meet_its_terms(stage, deed)
    if foe := stage.world.occupant.get(stage.beside()):
        wound(stage, foe, 0.5)
    elif not deed.peace:
        stage.spawn("biter")
    perks = named_by([deed], "has_perk")
    teaches_it = any(each.do == "teach" and each.perk in perks for each in deed.success)
    assert bool(deed_offers(stage, key)) == teaches_it
    stage.world.tables.talents[HERO].boons = [("perk", each) for each in perks]
    stage.world.touch(HERO)
    stage.settle()
    assert bool(deed_offers(stage, key)) != teaches_it


@both
def test_a_blessing_that_also_lifts_curses_needs_no_curse(rules):
    stage = staged(rules)
    _bring_its_subject(stage, stage.content.deeds["core:drink_from_font"])
    stage.settle()
    attempt(stage, "drink_from_font")
    assert "blessed" in stage.statuses()


@both
def test_a_companion_cannot_be_hired_again(rules):
    stage = staged(rules)
    stage.spawn("sellsword")
    attempt(stage, "recruit", SURE)
    assert not deed_offers(stage, "hire")
    assert stage.refusal(Do(stage.id("deed", "hire"), stage.beside()))
