"""M16, and the skills that it rolls."""

import pytest

from game.api.commands import Attack, Wait
from game.rules.mugen.names import SKILLS
from tests.rules.helpers import attempt, bonus, line, mugen, play, strike, train, value

BY_ATTRIBUTE = {
    "vig": "Unarmed, Bladed Melee, Blunt Melee, Two Handed",
    "cog": "Mugen Guns, Traps, Lockpick, Awareness, Survival, Tracking",
    "cha": "Perform: Music, Intimidation, Barter, Persuasion, Deception",
    "int": "Medicine, Crafting, Alchemy, Alteration, Incantation, Evocation, Healing Magic, "
    "Illusion, Necromancy, Personal Magic",
    "dex": "Sneaking, Sleight of Hand, Perform: Routine, Bows, Thrown Weapons, Finesse Weapons",
}


def test_m16_the_31_skills_and_their_attributes():
    scores = {"vig": 1, "cog": 2, "cha": 7, "int": 8, "dex": 9}
    stage = mugen(**scores)
    expected = {
        name: f"{scores[key] - 5:+}"
        for key, names in BY_ATTRIBUTE.items()
        for name in names.split(", ")
    }
    assert len(expected) == len(SKILLS) == 31
    assert {name: line(stage, name) for name in expected} == expected


@pytest.mark.parametrize(("trained", "needed"), [(0, 10), (4, 10), (5, 9), (19, 7)])
def test_m16_a_skill_roll_adds_a_fifth_of_the_points_and_a_tie_succeeds(trained, needed):
    stage = mugen(cha=7)
    train(stage, persuasion=trained)
    assert not attempt(stage, "talk", needed - 1).success
    assert attempt(stage, "talk", needed).success


@pytest.mark.parametrize(("die", "damage"), [(7, 0), (8, 13), (19, 13), (20, 25)])
def test_m16_a_hit_reaches_10_plus_dodge_and_a_critical_doubles_only_the_dice(die, damage):
    stage = mugen(vig=8)
    train(stage, bladed_melee=10)
    stage.give("t_sword", wear=True)
    post = stage.spawn("t_post")
    strike(stage, die, others=3)  # d20 + 5 against 13; 4d8 + 3 − Armor 2
    assert value(stage, "Health", post) == 5000 - damage


def test_m16_a_natural_1_misses_whatever_the_total():
    stage = mugen(dex=1)
    stage.spawn("t_ogre")
    (roll,) = play(stage, Wait(), 1)
    assert (roll.total, roll.target, roll.success) == (6, 6, False)


def test_m16_a_hit_deals_at_least_1():
    stage = mugen(vig=1)
    stage.spawn("t_post")
    assert strike(stage, 19, others=1).damage == 1  # 2 − 4 − 2


@pytest.mark.parametrize(
    ("skills", "plus"), [({"bladed_melee": 20}, 4), ({"finesse_weapons": 5}, 3)]
)
def test_m16_a_dagger_takes_the_better_of_bladed_and_finesse(skills, plus):
    stage = mugen(vig=5, dex=7)
    train(stage, **skills)
    stage.give("t_knife", wear=True)
    stage.spawn("t_post")
    assert bonus(strike(stage, 10)) == plus


def test_m16_a_bow_uses_dexterity_to_hit_and_for_damage():
    stage = mugen(vig=1, dex=9)
    stage.give("t_bow", wear=True)
    stage.spawn("t_post", stage.beside(3))
    (roll,) = play(stage, Attack(stage.beside(3)), 9, others=2)
    assert (bonus(roll), roll.damage) == (4, 6 + 4 - 2)


@pytest.mark.parametrize("mood", ["asleep", "unaware"])
def test_m16_the_first_hit_on_a_foe_off_its_guard_is_easier_and_critical(mood):
    stage = mugen()
    stage.spawn("t_post", mood=mood)
    assert [strike(stage, die, others=3).damage for die in (9, 9, 13)] == [10, 0, 4]
