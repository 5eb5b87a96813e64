"""E1-E7: attributes, defence, pools, paths, skills and saves."""

import pytest

from game.api.commands import Equip, Wait
from game.play.heroes import Build, bare_sheet
from tests.rules.helpers import (
    PACK,
    attempt,
    bonus,
    creating,
    endurance,
    line,
    play,
    points,
    pools,
    save,
)
from tests.stage import content_plus


@pytest.mark.parametrize(
    "spread", [{"str": 2}, {"str": 2, "cor": 2}, {"str": 4, "cor": -1}, {"str": 2, "vig": 1}]
)
def test_e1_a_new_hero_spreads_exactly_3_points_over_three_attributes(spread):
    engine = creating("endurance", "test:t_fighter", "test:t_plain")
    assert engine.submit(points(**spread)).refusal
    assert engine.view().scene is None


def test_e1_an_attribute_without_points_is_0():
    stage = endurance(cor=3)
    names = ("Strength (STR)", "Coordination (COR)", "Awareness (AWR)")
    assert [line(stage, name) for name in names] == ["0", "3", "0"]


@pytest.mark.parametrize(
    ("scores", "gear", "dr"),
    [
        ({"str": 3}, [], 10),
        ({"cor": 2, "awr": 1}, [], 12),
        ({"cor": 1, "awr": 2}, [], 12),
        ({"awr": 3}, ["t_coat"], 15),
        ({"str": 2, "cor": 1}, ["t_plate", "t_shield"], 17),
    ],
)
def test_e2_dr_is_10_plus_the_higher_of_cor_and_awr_plus_armour_and_shield(scores, gear, dr):
    stage = endurance(**scores)
    for item in gear:
        stage.give(item, wear=True)
    stage.spawn("t_ogre")
    assert play(stage, Wait(), 1)[0].target == dr


@pytest.mark.parametrize(
    ("scores", "expected"),
    [({"cor": 3}, (15, 15)), ({"str": 3}, (30, 15)), ({"str": 1, "awr": 2}, (20, 25))],
)
def test_e3_the_pools_are_15_plus_5_times_str_and_awr(scores, expected):
    stage = endurance(**scores)
    assert pools(stage) == expected
    assert (stage.meter("PEP").maximum, stage.meter("MEP").maximum) == expected


GEAR = ("t_sword", "t_axe", "t_staff", "t_bow", "t_coat", "t_plate", "t_shield")


@pytest.mark.parametrize(
    ("path", "barred"),
    [
        ("fighter", set()),
        ("rogue", {"t_axe", "t_staff", "t_plate"}),
        ("mystic", {"t_axe", "t_bow", "t_plate"}),
    ],
)
def test_e4_each_path_has_its_own_weapons_and_armour(path, barred):
    stage = endurance(path)
    refused = {item for item in GEAR if stage.engine.submit(Equip(stage.give(item))).refusal}
    assert refused == barred


def test_e4_a_staff_takes_both_hands():
    stage = endurance("mystic")
    stage.give("t_shield", wear=True)
    stage.do(Equip(stage.give("t_staff")))
    assert line(stage, "Defense Rating") == "12"


@pytest.mark.parametrize(
    ("path", "ranks"),
    [
        ("fighter", [5, 2, 2, 2]),
        ("rogue", [2, 5, 2, 2]),
        ("mystic", [2, 2, 5, 2]),
        ("dwarf", [7, 2, 2, 2]),
    ],
)
def test_e5_a_rank_is_level_plus_the_class_and_race_bonus(path, ranks):
    stage = endurance(path, level=2, cor=3)
    rolled = [bonus(attempt(stage, deed, 10)) for deed in ("climb", "find_trap", "lore", "talk")]
    assert rolled == ranks


def test_e5_a_tie_with_the_difficulty_fails():
    stage = endurance()  # Level 1 + Fighter 3 + STR 1, against 12.
    assert not attempt(stage, "climb", 7).success
    assert attempt(stage, "climb", 8).success


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({"str": 1, "cor": 2}, [2, 3, 1, 3]),
        ({"cor": 1, "awr": 2}, [1, 3, 3, 2]),
    ],
)
def test_e6_four_tasks_have_a_fixed_attribute(scores, expected):
    stage = endurance("mystic", **scores)  # Rank 1 in both Physical and Subterfuge.
    made = [attempt(stage, d, 10) for d in ("climb", "dodge_rock", "find_trap", "disarm_trap")]
    assert [roll.label for roll in made] == ["Physical", "Physical", "Subterfuge", "Subterfuge"]
    assert [bonus(roll) for roll in made] == expected


@pytest.mark.parametrize(
    ("path", "scores", "expected"),
    [
        ("fighter", {"str": 1, "cor": 2}, [7, 8, 3]),
        ("rogue", {"cor": 1, "awr": 2}, [3, 5, 5]),
    ],
)
def test_e7_the_three_saves(path, scores, expected):
    stage = endurance(path, level=3, **scores)
    assert [bonus(save(stage, kind, 10)) for kind in ("fortitude", "reflex", "will")] == expected


def test_e7_a_save_must_be_higher_than_the_difficulty():
    stage = endurance()  # Will +1, against 12.
    assert not save(stage, "will", 11).success
    assert pools(stage) == (16, 15)
    assert save(stage, "will", 12).success
    assert pools(stage) == (14, 15)


def test_e7_the_sheet_of_a_bare_hero():
    build = Build("endurance", "test:t_dwarf", {"str": 5, "cor": 3, "awr": 4})
    sheet = bare_sheet(content_plus(PACK), build, 6, {})
    assert sheet["skills"] == {"physical": 9, "subterfuge": 6, "knowledge": 6, "communication": 6}
    assert sheet["derived"] == {
        "dr": 14,
        "pep": 40,
        "mep": 35,
        "fortitude": 14,
        "reflex": 13,
        "will": 10,
        "target_xp": 600,
    }
