"""Kinds of sentence that once read badly."""

import pytest

from game.api.commands import Attack, Cast, Feat, Wait
from game.core.adapters import adapter
from game.core.grammar import third_person
from game.engine import facts
from game.engine.mechanics.damage import hurt
from game.engine.queries.scope import Scope
from game.engine.queries.wording import filled
from game.packs.language import TemplateText
from game.view.narration.narrator import narrate
from game.world.causes import Cause
from game.world.run import HERO
from tests.stage import Stage, said


@pytest.mark.parametrize(
    ("ability", "coming"),
    [("charge", "prepares a charge:"), ("overhead", "prepares to bring the club down:")],
)
def test_a_wind_up_with_no_article_in_its_name_is_told_by_its_verb(ability, coming):
    stage = Stage("fighter")
    fact = facts.PowerUsed(stage.sim.who(stage.spawn("goblin")), f"core:{ability}", True, True)
    assert said(narrate(stage.content, (), [fact])).startswith(f"The goblin {coming}")


def test_every_shipped_ability_has_a_verb():
    """Without one, a name such as "ready a blow" would follow "You use"."""
    assert [key for key, each in Stage("fighter").content.abilities.items() if not each.verb] == []


def test_a_move_that_only_gives_a_status_is_told_once():
    stage = Stage("vanguard")
    goblin = stage.spawn("goblin", stage.beside(4))
    stage.do(Wait())  # A newcomer does not act in the round that it is put into.
    stage.world.place(goblin, stage.beside(3))
    stage.settle()
    text = said(stage.do(Cast("mugen:ready_blow")))
    assert text.startswith("You ready a blow. The goblin comes within reach.")


def test_a_name_in_a_blank_gets_an_article_unless_it_has_one():
    stage = Stage("fighter")
    scope = Scope(stage.sim, HERO, stage.spawn("goblin"))
    text = "{self} pities {target}. {target} is a {target}."
    expected = f"{stage.scene.hero.name} pities the goblin. The goblin is a goblin."
    assert filled(scope, adapter(TemplateText).validate_python(text)) == expected


def test_a_wound_of_nothing_is_no_damage():
    stage = Stage("fighter")
    hurt(stage.sim, HERO, 0, "decay", Cause("item", "", "flask", None))
    assert said(stage.narrate()) == "You take no decay damage."


def test_no_item_lists_more_than_four_things_that_need_it():
    stage = Stage("fighter", bare=True)
    for kind in ("ration", "scrap", "hide"):
        lines = stage.engine.describe_item(stage.give(kind))[0].lines
        assert next(each for each in lines if each.label == "Needed for").note.count(",") <= 2


def told(stage, *happened):
    return said(narrate(stage.content, (), happened))


@pytest.mark.parametrize(
    ("phrase", "agreed"),
    [
        ("barely catch the edge", "barely catches the edge"),
        ("only splash it", "only splashes it"),
        ("rally its friends", "rallies its friends"),
    ],
)
def test_an_adverb_before_the_verb_is_left_alone(phrase, agreed):
    assert third_person(phrase) == agreed


def test_a_newcomer_and_an_immunity_are_told_in_plain_english():
    stage = Stage("fighter")
    goblin = stage.sim.who(stage.spawn("goblin"))
    assert told(stage, facts.Appeared(goblin)) == "A goblin appears."
    immune = facts.StatusChanged(goblin, "core:bleeding", "prevented")
    assert told(stage, immune) == "The goblin is not bleeding (immune)."


@pytest.mark.parametrize(
    ("damage_type", "ground", "line"),
    [
        ("blunt", "sagging roof", "You take 1 blunt damage from the sagging roof."),
        ("fire", "fire", "You take 1 fire damage."),
    ],
)
def test_harmful_ground_has_its_article(damage_type, ground, line):
    stage = Stage("fighter")
    hurt(stage.sim, HERO, 1, damage_type, Cause("terrain", "", ground, None))
    assert said(stage.narrate()) == line


def test_the_fall_of_a_boss_is_told_even_if_it_was_not_seen():
    stage = Stage("fighter")
    key = next(k for k, each in stage.content.monsters.items() if each.name == "Mag Tollmother")
    assert told(stage, facts.Overcame(99, key, True)) == "You have overcome Mag Tollmother."


def test_a_blow_has_one_pair_of_brackets():
    stage = Stage("fighter")
    stage.spawn("shieldbearer", stage.beside())
    stage.do(Feat("extra_attack", 1))
    stage.load(others=12)
    assert "great shield; extra attack, 2 PEP)" in said(stage.do(Attack(stage.beside())))
