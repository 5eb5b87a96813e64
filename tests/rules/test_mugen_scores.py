"""M3-M5 and M8: actual scores, criticals, Vigor and Fortitude."""

import pytest

from game.api.commands import Cast, Equip, PickUp, Step, Unequip, Use, Wait
from game.world.run import HERO
from tests.rules.helpers import (
    attempt,
    bonus,
    line,
    mugen,
    play,
    save,
    set_pools,
    strike,
    train,
    value,
)

NAMES = ("Vigor", "Cognition", "Fortitude", "Intellect", "Dexterity", "Fortune")
DERIVED = (
    "Action Points",
    "Armor",
    "Dodge",
    "Speed",
    "Carrying",
    "Regeneration",
    "Skill critical from",
)


@pytest.mark.parametrize(
    ("gear", "score", "health", "magic", "derived"),
    [
        (["t_yoke"], 1, 137, 18, ["67", "-4", "-4", "30 ft", "0/22", "6", "20"]),
        (["t_crown"], 10, 380, 153, ["85", "5", "5", "40 ft", "0/40", "15", "19"]),
        (["t_crown", "t_halo"], 15, 515, 228, ["95", "10", "10", "45 ft", "0/50", "20", "18"]),
    ],
)
def test_m3_everything_uses_the_actual_score(gear, score, health, magic, derived):
    stage = mugen()
    for item in gear:
        stage.do(Equip(stage.give(item)))
    assert [line(stage, name) for name in NAMES] == [str(score)] * 6
    assert line(stage, "Charisma") == ("1" if score == 1 else "15")  # From a base of 10.
    assert (stage.meter("Health").maximum, stage.meter("Magic").maximum) == (health, magic)
    assert [line(stage, name) for name in DERIVED] == derived
    assert bonus(attempt(stage, "lore", 5)) == score - 5


def test_m3_a_base_score_stops_at_15():
    stage = mugen(vig=10)
    for _ in range(7):
        stage.do(Use(stage.give("t_vigor")))
    stage.give("t_yoke", wear=True)
    assert line(stage, "Vigor") == "6"


def test_m3_pools_are_clamped_to_a_fallen_maximum_and_swapping_gear_never_heals():
    stage = mugen()
    yoke = stage.give("t_yoke")
    for command in (Equip(yoke), Unequip(yoke), Equip(stage.give("t_crown"))):
        stage.do(command)
        assert (value(stage, "Health"), value(stage, "Magic")) == (137, 18)


@pytest.mark.parametrize(
    ("fortune", "gear", "ct"),
    [
        (1, [], 20),
        (9, [], 20),
        (10, [], 19),
        (9, ["t_crown"], 19),
        (10, ["t_crown"], 18),
        (10, ["t_crown", "t_charm"], 16),
    ],
)
def test_m4_every_skill_succeeds_critically_from_fortunes_ct(fortune, gear, ct):
    stage = mugen(frtn=fortune)
    for item in gear:
        stage.give(item, wear=True)
    assert not attempt(stage, "hopeless", ct - 1).success
    assert attempt(stage, "hopeless", ct).success
    stage.do(Wait())
    assert [strike(stage, ct - 1).critical, strike(stage, ct).critical] == [False, True]


@pytest.mark.parametrize(
    ("scores", "skill", "plain"), [("frtn", True, False), ("int", False, True)]
)
def test_m4_a_plain_attribute_check_uses_its_own_ct(scores, skill, plain):
    stage = mugen(cha=10, **{scores: 10})
    assert attempt(stage, "hopeless", 19).success == skill
    assert attempt(stage, "hopeless_lore", 19).success == plain


def test_m5_speed_is_halved_only_over_the_limit():
    stage = mugen()  # It carries 20 + 2 × 5.
    stage.give("t_anvil")
    stage.spawn("t_post")
    stage.do(Wait())
    assert stage.scene.hero.budget.steps == 7
    stage.give("t_pebble")
    stage.do(Wait())
    assert (line(stage, "Speed"), stage.scene.hero.budget.steps) == ("17 ft", 3)


def test_m5_a_load_picked_up_in_a_fight_slows_at_once():
    stage = mugen()
    stage.give("t_pebble")
    anvil = stage.give("t_anvil")
    stage.world.inventory[HERO].items.remove(anvil)
    stage.world.place(anvil, stage.world.position[HERO])
    stage.spawn("t_post")
    stage.do(Wait())
    stage.do(PickUp(anvil))
    assert stage.scene.hero.budget.steps == 3


@pytest.mark.parametrize("weapon", [None, "t_sword", "t_staff", "t_axe"])
def test_m5_vigor_bears_on_unarmed_and_melee_attacks(weapon):
    stage = mugen(vig=9)
    if weapon:
        stage.give(weapon, wear=True)
    stage.spawn("t_post")
    assert bonus(strike(stage, 10)) == 4


@pytest.mark.parametrize(("unarmed", "label", "plus"), [(0, "Vigor", 3), (15, "Unarmed", 6)])
def test_m5_unarmed_may_stand_in_for_vigor_to_start_a_grapple(unarmed, label, plus):
    stage = mugen(vig=8)
    train(stage, unarmed=unarmed)
    post = stage.spawn("t_post")
    assert attempt(stage, "grapple", 11 - plus).label == label
    assert stage.statuses(post) == []
    attempt(stage, "grapple", 12 - plus)
    assert stage.statuses(post) == ["grappled"]


@pytest.mark.parametrize(("item", "status"), [("t_glue", "t_held"), ("t_frost", "t_ice")])
def test_m5_breaking_out_of_a_grapple_or_ice_takes_vigor_alone(item, status):
    stage = mugen(vig=8)
    train(stage, unarmed=20)
    stage.do(Use(stage.give(item)), insist=True)
    play(stage, Step(1, 0), 8)  # + 3, against 12
    assert stage.statuses() == [status]
    play(stage, Step(1, 0), 9)
    assert stage.statuses() == []


@pytest.mark.parametrize(("fort", "coat", "damage"), [(1, 0, 14), (5, 0, 10), (8, 0, 7), (8, 1, 3)])
def test_m8_base_armor_is_the_fortitude_modifier_and_may_be_negative(fort, coat, damage):
    stage = mugen(fort=fort)
    if coat:
        stage.give("t_coat", wear=True)
    stage.spawn("t_ogre")
    play(stage, Wait(), 15, others=3)  # 2d6 + 4
    assert stage.meter("Health").maximum - value(stage, "Health") == damage


@pytest.mark.parametrize(("health", "dead"), [(11, False), (10, True)])
def test_m8_death_comes_at_0(health, dead):
    stage = mugen()
    stage.spawn("t_ogre")
    set_pools(stage, health=health)
    play(stage, Wait(), 15, others=3)
    assert (stage.engine.view().ending is not None) == dead


def test_m8_fortitude_resists_physical_and_magical_effects():
    stage = mugen(fort=8, dex=4)
    assert [bonus(save(stage, kind, 5)) for kind in ("fortitude", "will", "reflex")] == [3, 3, -1]
    stage.spawn("t_post")
    _, check = play(stage, Cast(stage.teach("t_bolt"), stage.beside()), 1, 10)
    assert (check.label, check.target, check.success) == ("Fortitude", 10, True)
