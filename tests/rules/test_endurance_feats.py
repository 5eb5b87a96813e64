"""E8, E9 and the stances."""

import pytest

from game.api.commands import Attack, Cast, Feat, Use, Wait
from tests.rules.helpers import attempt, bonus, endurance, play, pools, save, set_pools, strike


def test_e8_each_pep_of_boost_buys_1_on_an_attack():
    stage = endurance()
    stage.spawn("t_post")
    stage.do(Feat("boost", 3))
    assert strike(stage, 10).damage == 3  # 10 + COR 2 + level 1 + fists 2 + 3 − 15
    assert pools(stage) == (17, 15)


@pytest.mark.parametrize(
    ("path", "boosted"), [("fighter", {"climb"}), ("rogue", {"disarm_trap"})], ids=["e8", "e9"]
)
def test_e8_e9_a_boost_goes_only_on_the_paths_own_skill(path, boosted):
    stage = endurance(path)
    deeds = ("climb", "disarm_trap", "lore", "talk")
    plain = {deed: bonus(attempt(stage, deed, 10)) for deed in deeds}
    stage.do(Feat("boost", 2))
    for deed in deeds:
        assert bonus(attempt(stage, deed, 10)) == plain[deed] + 2 * (deed in boosted)
    assert pools(stage) == (18, 15)


def test_e8_a_fighter_boosts_the_physical_saves_and_not_will():
    stage = endurance()
    stage.do(Feat("boost", 1))
    assert [bonus(save(stage, kind, 19)) for kind in ("fortitude", "reflex", "will")] == [6, 7, 1]


@pytest.mark.parametrize("path", ["fighter", "rogue"])
def test_e8_2_pep_buy_one_extra_attack_a_turn(path):
    stage = endurance(path, stances=True)
    stage.spawn("t_post")
    assert [roll.damage for roll in play(stage, Attack(stage.beside()), 11, 12, 13)] == [1, 2]
    assert pools(stage) == (18, 15)


def test_e8_no_extra_attack_is_paid_for_once_the_foe_is_dead():
    stage = endurance(stances=True)
    stage.spawn("t_straw")
    assert len(play(stage, Attack(stage.beside()), 19)) == 1
    assert pools(stage) == (20, 15)


@pytest.mark.parametrize(("second", "pep"), [(1, 18), (19, 5)])
def test_e8_2_pep_force_one_reroll_and_it_stands(second, pep):
    stage = endurance(stances=True)
    stage.spawn("t_ogre")  # d20 + 6 − 12
    assert [roll.dice for roll in play(stage, Wait(), 12, second, 2)] == [(12,), (second,)]
    assert pools(stage) == (pep, 15)


def test_e8_stances_a_blow_under_the_chosen_damage_is_not_rerolled():
    stage = endurance(stances=True)
    stage.spawn("t_ogre")
    assert len(play(stage, Wait(), 11)) == 1
    assert pools(stage) == (15, 15)


@pytest.mark.parametrize(("pep", "attacks", "left"), [(7, 2, 5), (6, 1, 6)])
def test_e8_stances_an_extra_attack_never_dips_into_the_reserve(pep, attacks, left):
    stage = endurance(stances=True)
    stage.spawn("t_post")
    set_pools(stage, pep=pep)
    assert len(play(stage, Attack(stage.beside()), 2, 2)) == attacks
    assert pools(stage) == (left, 15)


@pytest.mark.parametrize(("pep", "count"), [(7, 2), (6, 1)])
def test_e8_stances_a_reroll_never_dips_into_the_reserve(pep, count):
    stage = endurance(stances=True)
    stage.spawn("t_ogre")
    set_pools(stage, pep=pep)
    assert len(play(stage, Wait(), 12, 1)) == count


def test_e8_stances_a_boost_shrinks_to_what_the_reserve_leaves():
    stage = endurance()
    stage.spawn("t_post")
    stage.do(Feat("boost", 5))
    set_pools(stage, pep=7)
    assert [bonus(strike(stage, 2)), bonus(strike(stage, 2))] == [7, 5]
    assert pools(stage) == (5, 15)


def test_e8_stances_take_no_time_and_the_reserve_is_at_least_1():
    stage = endurance()
    turn = stage.world.run.turn
    stage.do(Feat("reserve", 1))
    assert stage.world.run.turn == turn
    assert "from 1" in stage.refusal(Feat("reserve", 0))


@pytest.mark.parametrize("path", ["fighter", "rogue"])
def test_e8_mep_turns_into_pep_one_for_one_and_takes_a_turn(path):
    stage = endurance(path)
    set_pools(stage, pep=10)
    turn = stage.world.run.turn
    stage.do(Feat("convert", 4))
    assert (pools(stage), stage.world.run.turn) == ((14, 11), turn + 1)
    assert "1 to 6" in stage.refusal(Feat("convert", 7))


def test_e9_1_mep_buys_1_on_knowledge_and_communication():
    stage = endurance("rogue")
    stage.do(Feat("focus", 2))
    assert [bonus(attempt(stage, deed, 10)) for deed in ("lore", "talk", "climb")] == [3, 3, 2]
    assert pools(stage) == (20, 11)


def test_e9_focus_never_spends_the_last_mep():
    stage = endurance("rogue")
    stage.do(Feat("focus", 5))
    set_pools(stage, mep=3)
    assert bonus(attempt(stage, "lore", 10)) == 3
    assert pools(stage) == (20, 1)


def test_e9_a_rogue_pays_a_scrolls_spell_in_mep():
    stage = endurance("rogue")
    post = stage.spawn("t_post")
    play(stage, Use(stage.give("t_scroll"), stage.beside()), 1, others=3)
    assert pools(stage) == (20, 13)
    assert pools(stage, post) == (493, 500)  # 2d6 + level 1 + AWR 0


def test_e9_a_rogue_casts_only_from_scrolls():
    stage = endurance("rogue")
    assert "only from scrolls" in stage.refusal(Cast(stage.teach("t_bolt"), stage.beside()))


def test_e9_a_fighter_has_neither_scrolls_nor_focus():
    stage = endurance()
    assert "cannot cast" in stage.refusal(Use(stage.give("t_scroll"), stage.beside()))
    assert "no such stance" in stage.refusal(Feat("focus", 1))
