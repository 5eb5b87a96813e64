"""E11, E12 and E14."""

import pytest

from game.api.commands import Attack, Wait
from tests.rules.helpers import attempt, bonus, endurance, play, pools, save, set_pools, strike
from tests.stage import rolls, said


@pytest.mark.parametrize(
    ("weapon", "modifiers"),
    [
        (None, {"cor": 2, "level": 3, "weapon": 2}),
        ("t_sword", {"cor": 2, "level": 3, "weapon": 4}),
        ("t_bow", {"cor": 2, "level": 3, "weapon": 3}),
        ("t_axe", {"str": 1, "level": 3, "weapon": 6}),
        ("t_staff", {"str": 1, "level": 3, "weapon": 3}),
    ],
)
def test_e11_the_margin_of_d20_attribute_level_and_average_is_the_damage(weapon, modifiers):
    stage = endurance(level=3)
    if weapon:
        stage.give(weapon, wear=True)
    at = stage.beside(3 if weapon == "t_bow" else 1)
    post = stage.spawn("t_post", at)
    (roll,) = play(stage, Attack(at), 15)  # The post's DR is 15.
    assert dict(roll.modifiers) == modifiers
    assert pools(stage, post) == (500 - sum(modifiers.values()), 500)


@pytest.mark.parametrize(("die", "damage"), [(9, 0), (10, 0), (11, 1)])
def test_e11_an_attack_of_exactly_0_misses(die, damage):
    stage = endurance()
    post = stage.spawn("t_post")
    assert strike(stage, die).success == bool(damage)
    assert pools(stage, post) == (500 - damage, 500)


def test_e11_a_natural_1_is_no_fumble():
    stage = endurance(level=11)
    stage.spawn("t_post")
    assert strike(stage, 1).damage == 1


def test_e11_a_resistance_is_a_named_step_after_the_roll():
    stage = endurance()
    stage.give("t_sword", wear=True)
    padded = stage.spawn("t_padded")
    stage.load(15)
    events = stage.do(Attack(stage.beside()))
    assert rolls(events)[0].damage == 7
    assert "for 3 (4 stopped by thick hide)" in said(events)
    assert pools(stage, padded) == (497, 500)


def test_e11_surprise_adds_to_the_first_attack_only():
    stage = endurance()
    stage.spawn("t_post", mood="unaware")
    assert [strike(stage, 15).damage, strike(stage, 15).damage] == [9, 5]


@pytest.mark.parametrize(
    ("dice", "damage"), [((19,), 9), ((20, 1), 11), ((20, 20, 3), 33), ((20,) * 12 + (5,), 235)]
)
def test_e12_each_natural_20_is_rolled_again_and_added(dice, damage):
    stage = endurance()
    post = stage.spawn("t_post")
    assert strike(stage, *dice, 7).dice == dice
    assert pools(stage, post) == (500 - damage, 500)


def test_e12_a_monsters_20_explodes_too():
    stage = endurance()
    stage.spawn("t_ogre")
    assert play(stage, Wait(), 20, 2)[0].damage == 16


def test_e12_only_attacks_explode():
    stage = endurance()
    assert save(stage, "will", 20).dice == (20,)
    roll = attempt(stage, "hopeless", 20)
    assert (roll.dice, roll.success) == ((20,), False)


@pytest.mark.parametrize(("pep", "after"), [(11, (1, 15)), (10, (0, 15)), (4, (0, 9))])
def test_e14_one_blow_spills_from_pep_into_mep(pep, after):
    stage = endurance()
    stage.spawn("t_ogre")
    set_pools(stage, pep=pep)
    play(stage, Wait(), 16)  # 10 damage
    assert pools(stage) == after
    assert (stage.meter("PEP").maximum, stage.meter("MEP").maximum) == (20, 15)


def test_e14_at_0_pep_str_and_cor_are_lost_and_awr_stays():
    stage = endurance(str=1, cor=1, awr=1)
    set_pools(stage, pep=0)
    assert [bonus(attempt(stage, d, 5)) for d in ("climb", "disarm_trap", "lore")] == [4, 1, 2]
    assert bonus(strike(stage, 5)) == 3


@pytest.mark.parametrize(("pep", "dr"), [(1, 12), (0, 11)])
def test_e14_at_0_pep_dr_falls_back_on_awr(pep, dr):
    stage = endurance(cor=2, awr=1)
    stage.spawn("t_ogre")
    set_pools(stage, pep=pep)
    assert play(stage, Wait(), 1)[0].target == dr


def test_e14_a_monster_at_0_pep_loses_its_bonuses_too():
    stage = endurance()
    set_pools(stage, stage.spawn("t_ogre"), pep=0)
    mine, its = play(stage, Attack(stage.beside()), 1, 1)
    assert (mine.target, bonus(its)) == (11, 4)


@pytest.mark.parametrize(("mep", "dead"), [(7, False), (6, True)])
def test_e14_both_pools_at_0_is_death(mep, dead):
    stage = endurance()
    stage.spawn("t_ogre")
    set_pools(stage, pep=4, mep=mep)
    play(stage, Wait(), 16)
    assert (stage.engine.view().ending is not None) == dead


def test_e14_mental_damage_takes_only_mep():
    stage = endurance()
    stage.spawn("t_wraith")
    play(stage, Wait(), 16)
    assert pools(stage) == (20, 5)
