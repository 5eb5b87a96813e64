"""E10 and E13, and the limit that E16 puts on healing spells."""

import pytest

from game.api.commands import Attack, Cast, Feat, Wait
from tests.rules.helpers import bonus, endurance, play, pools, set_pools


@pytest.fixture
def mystic():
    """15 PEP and 30 MEP, beside a post whose Magical Defense is d20 + 2."""
    stage = endurance("mystic", awr=3)
    stage.post = stage.spawn("t_post")
    return stage


def cast(stage, spell, die=1, **enhancement):
    return play(stage, Cast(stage.teach(spell), stage.beside(), **enhancement), die, others=3)


@pytest.mark.parametrize(("spell", "cost"), [("t_lull", 1), ("t_bolt", 2), ("t_blast", 3)])
def test_e10_a_spell_costs_its_level_plus_1(mystic, spell, cost):
    cast(mystic, spell)
    assert pools(mystic) == (15, 30 - cost)


def test_e10_each_mep_of_enhancement_adds_1_to_damage_or_to_difficulty(mystic):
    (check,) = cast(mystic, "t_bolt", potency=4, difficulty=2)
    assert check.target == 15  # 1 − 1 + 3 + 10 + 2
    assert pools(mystic, mystic.post) == (488, 500)  # 2d6 at 3, half of AWR 3 rounded up, and 4
    assert pools(mystic) == (15, 22)


def test_e10_a_mystic_turns_pep_into_mep_one_for_one_and_takes_a_turn(mystic):
    set_pools(mystic, mep=10)
    turn = mystic.world.run.turn
    mystic.do(Feat("convert", 15))
    assert (pools(mystic), mystic.world.run.turn) == ((0, 25), turn + 1)


def test_e10_a_mystic_spends_pep_on_nothing_else(mystic):
    for stance in ("boost", "extra_attack", "reroll_from"):
        assert "no such stance" in mystic.refusal(Feat(stance, 1))
    mystic.spawn("t_ogre", mystic.beside(-1))  # d20 + 6 − 13
    assert len(play(mystic, Attack(mystic.beside()), 2, 19)) == 2
    assert pools(mystic) == (3, 30)


def test_e10_the_mystics_conversion_does_not_claim_to_heal(mystic):
    (offer,) = mystic.engine.feats()
    assert offer.label == "Turn PEP into MEP"
    assert "sleep heals" not in offer.detail


@pytest.mark.parametrize(("spell", "difficulty"), [("t_lull", 14), ("t_bolt", 13), ("t_blast", 12)])
def test_e13_higher_spells_are_easier_to_resist(mystic, spell, difficulty):
    (check,) = cast(mystic, spell)
    assert (bonus(check), check.target) == (2, difficulty)


def test_e13_the_casters_level_adds_to_the_difficulty():
    stage = endurance("mystic", level=4, cor=1, awr=2)
    stage.spawn("t_post")
    assert cast(stage, "t_bolt")[0].target == 15


@pytest.mark.parametrize(("die", "damage"), [(11, 9), (12, 4)])
def test_e13_a_tie_fails_and_success_halves_damage_rounding_down(mystic, die, damage):
    cast(mystic, "t_bolt", die, potency=1)
    assert pools(mystic, mystic.post) == (500 - damage, 500)


@pytest.mark.parametrize(("die", "statuses"), [(12, ["t_sleep"]), (13, [])])
def test_e13_success_negates_anything_but_damage(mystic, die, statuses):
    cast(mystic, "t_lull", die)
    assert mystic.statuses(mystic.post) == statuses


@pytest.mark.parametrize("spell", ["t_cure", "t_knit", "t_leech"])
@pytest.mark.parametrize("potency", [0, 5])
def test_e16_no_spell_returns_more_pep_than_the_mep_paid(mystic, spell, potency):
    set_pools(mystic, pep=1)
    cast(mystic, spell, potency=potency)
    for _ in range(10):
        mystic.do(Wait())
    assert pools(mystic) == (3 + potency, 28 - potency)
