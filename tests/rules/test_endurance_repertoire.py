"""A Mystic's ready spells, and what a higher spell gains."""

import pytest

from game.api.commands import Answer, Cast, Feat
from game.assist import moves
from game.core.clock import HOUR
from game.core.dice import Dice
from game.rules.terms import Potency
from game.world.run import HERO
from tests.stage import Stage, twin_of


def with_a_sixth_spell():
    stage = Stage("mystic")
    stage.teach("frost_lance")
    assert stage.engine.view().choice is None
    stage.teach("blur")
    return stage


def test_a_sixth_spell_is_taken_in_at_once_in_place_of_another():
    stage = with_a_sixth_spell()
    choice = stage.engine.view().choice
    assert len(choice.options) == 6 and choice.recommended == Answer("core:blur")
    stage.do(Answer("core:ward"))
    assert "set aside" in stage.refusal(Cast("core:ward"))
    stage.do(Cast("core:blur"))
    assert "set aside" in twin_of(stage.engine).submit(Cast("core:ward")).refusal


def test_an_hour_of_study_changes_one():
    stage = with_a_sixth_spell()
    stage.do(Answer("core:ward"))
    began = stage.world.run.turn
    stage.do(Feat("study"))
    assert HOUR <= stage.world.run.turn - began <= HOUR + 1
    stage.do(Answer("core:ward"))
    stage.do(Answer("core:blur"))
    assert "set aside" in stage.refusal(Cast("core:blur"))
    stage.do(Cast("core:ward"))


def test_a_fight_allows_no_study_and_lists_only_what_is_ready():
    stage = with_a_sixth_spell()
    stage.do(Answer("core:ward"))
    stage.spawn("goblin", stage.beside(3))
    assert stage.refusal(Feat("study"))
    labels = [move.offer.label for move in moves.ranked(stage.engine, stage.scene)]
    assert "Blur" in labels and "Ward" not in labels


def test_there_is_nothing_to_study_at_first():
    assert "no spell set aside" in Stage("mystic").refusal(Feat("study"))


@pytest.mark.parametrize("spell", ["spark", "wildfire"])
def test_a_spell_gains_half_of_awareness_rounded_up(spell):
    stage = Stage("mystic")
    potency = Potency(1, HERO, stage.content.spells[f"core:{spell}"])
    assert stage.sim.rules.magic.scaled(Dice.parse("1d6"), potency).bonus == 2
