"""The moves of weapons, the manoeuvres and their lessons, and the price of a bow."""

import pytest

from game.api.commands import Answer, Attack, Cast, Equip, Feat
from game.engine.mechanics import perks, statuses
from game.world.components import Condition, Windup
from game.world.run import HERO
from tests.language.kit import do_deed, left, staged, wait
from tests.stage import Stage, rolls

FOES = """
[monster.guard]
extends = "post"
tags = ["folk"]
flags = []
bonus = { speed = -75 }

[monster.lout]
glyph = "l"
level = 1
role = "soldier"
frequency = 0
tags = ["folk"]
"""


def facing(gap=1, foe="guard", weapon=None, perk=None):
    stage = staged("endurance", FOES)
    if weapon:
        stage.do(Equip(stage.give(weapon)))
    if perk:
        perks.gain_perk(stage.sim, f"endurance:{perk}")
    return stage, stage.spawn(foe, stage.beside(gap))


def afflict(stage, foe, status):
    statuses.start(stage.sim, foe, Condition(f"core:{status}", 5, 1))
    stage.settle()


def wind_up(stage, foe):
    at = stage.world.position[foe]
    stage.sim.tables.windup[foe] = Windup("core:overhead", at, [], at, 10**6)


def use(stage, move, foe, *d20s):
    stage.load(*d20s)
    return stage.do(Cast(f"endurance:{move}", stage.world.position[foe]))


@pytest.mark.parametrize("passes", [True, False])
@pytest.mark.parametrize(
    ("perk", "move", "skill", "gap", "status", "ends_at"),
    [
        ("shoulder", "shoulder", "Physical", 1, "off_balance", 3),
        ("trip", "trip_up", "Physical", 1, "prone", 1),
        ("vault", "vault_over", "Physical", 1, "off_balance", -1),
        ("rush", "rush_in", "Physical", 4, "off_balance", 1),
        ("feint", "false_thrust", "Subterfuge", 1, "off_balance", 1),
        ("disarm", "twist_away", "Subterfuge", 1, "weaponless", 1),
        ("throw_grit", "throw_grit", "Subterfuge", 2, "blind", 2),
        ("spot_weakness", "spot_weakness", "Knowledge", 4, "exposed", 4),
        ("use_its_weight", "use_its_weight", "Knowledge", 1, "prone", 1),
        ("taunt", "jeer", "Communication", 4, "off_balance", 1),
        ("war_shout", "war_shout", "Communication", 1, "afraid", 1),
    ],
)
def test_a_manoeuvre_hangs_on_a_skill_roll(perk, move, skill, gap, status, ends_at, passes):
    stage, foe = facing(gap, perk=perk)
    if perk == "use_its_weight":
        wind_up(stage, foe)
    events = use(stage, move, foe, 19 if passes else 1)
    assert rolls(events, "check")[0].label == skill
    assert (status in stage.statuses(foe)) == passes
    if passes:
        assert stage.world.position[foe] == stage.beside(ends_at)


def test_a_boost_adds_to_a_manoeuvre_and_a_shove_eases_a_trip():
    stage, foe = facing(perk="trip")
    stage.do(Feat("boost", 3))
    before = stage.meter("PEP").value
    (plain,) = rolls(use(stage, "trip_up", foe, 1), "check")
    assert ("boost", 3) in plain.modifiers and stage.meter("PEP").value == before - 3
    stage, foe = facing(perk="trip")
    afflict(stage, foe, "off_balance")
    assert rolls(use(stage, "trip_up", foe, 1), "check")[0].target == plain.target - 5


def test_a_foe_that_is_down_can_be_knocked_out():
    stage, foe = facing(foe="lout", perk="knock_out")
    assert "only if" in stage.refusal(Cast("endurance:knock_out", stage.beside()))
    afflict(stage, foe, "prone")
    stage.load(19, others=3)
    stage.do(Cast("endurance:knock_out", stage.beside()))
    # 2d6 shows 6, and a soldier of floor 1 has 6 MEP.
    assert stage.sim.is_out(foe) and stage.meter("PEP", foe).value == 13


@pytest.mark.parametrize(
    ("weapon", "move", "gap", "status"),
    [
        ("dagger", "find_the_gap", 1, "bleeding"),
        ("mace", "ringing_blow", 1, "off_balance"),
        ("staff", "low_sweep", 1, "prone"),
        ("flail", "cut_the_straps", 1, "exposed"),
        ("short_bow", "pin_down", 3, "webbed"),
    ],
)
def test_a_weapons_move_is_one_blow_with_a_rider(weapon, move, gap, status):
    stage, foe = facing(gap, weapon=weapon)
    afflict(stage, foe, "blind")
    assert len(rolls(use(stage, move, foe, 19), "attack")) == 1
    assert status in stage.statuses(foe)


def test_a_great_weapon_clears_a_ring():
    stage, first = facing(weapon="greatsword")
    assert "only if" in stage.refusal(Cast("endurance:clear_a_ring"))
    second = stage.spawn("guard", stage.beside(-1))
    use(stage, "clear_a_ring", first, 19, 19)
    assert [stage.world.position[e] for e in (first, second)] == [stage.beside(2), stage.beside(-2)]


def test_a_blade_answers_each_miss():
    stage, first = facing(foe="lout")
    second = stage.spawn("lout", stage.beside(-1))
    whole = left(stage, first)
    stage.load(*[1] * 20)
    wait(stage, 2)
    events = use(stage, "riposte_stance", first, 1, 10, 1, 10)
    assert len(rolls(events, "attack")) == 4
    assert left(stage, first) == left(stage, second) < whole


def test_a_throw_spoils_a_wind_up_and_leaves_the_knife():
    stage, foe = facing(3)
    wind_up(stage, foe)
    use(stage, "spoiling_throw", foe, 19)
    assert "stunned" in stage.statuses(foe)
    (knife,) = stage.world.items_at(stage.beside(3))
    assert stage.world.item[knife].count == 1


@pytest.mark.parametrize(("gap", "penalty"), [(2, 0), (3, 0), (4, -1)])
def test_a_bow_pays_for_range_and_leaves_its_user_open(gap, penalty):
    stage, _ = facing(gap, "post", "longbow")
    shot = rolls(stage.do(Attack(stage.beside(gap))), "attack")[0]
    assert dict(shot.modifiers).get("range", 0) == penalty
    wait(stage)
    assert stage.statuses() == ["hands_full"]
    wait(stage)
    assert stage.statuses() == []


def test_a_mugen_bow_leaves_its_user_open_too():
    stage = staged("mugen", FOES)
    stage.do(Equip(stage.give("longbow")))
    stage.spawn("post", stage.beside(4))
    stage.sim.rules.pacing.begin_turn(HERO)
    stage.do(Attack(stage.beside(4)))
    assert stage.statuses() == ["hands_full"]


def test_a_plain_attack_is_worth_both_its_blows():
    stage, _ = facing()
    both = stage.engine.aim(Attack(stage.beside())).worth
    stage.do(Feat("extra_attack", 0))
    assert both == pytest.approx(2 * stage.engine.aim(Attack(stage.beside())).worth)


def test_a_drill_post_teaches_one_of_three_once():
    stage = Stage("fighter", "#####\n#@&.#\n#####", {"&": "feature:drill_post"})
    do_deed(stage, "drill")
    options = stage.engine.view().choice.options
    assert len(options) == 3
    stage.do(Answer(options[0].key))
    assert perks.has_perk(stage.sim, options[0].key) and not stage.world.feature
