"""Guard, shove, aimed blow, readied action, and what a grapple leads to."""

import pytest

from game.api.commands import Attack, Cast, Do, Step
from game.assist import moves
from game.rules.builds import builds_of
from game.rules.mugen.schema import Calling
from game.world.run import HERO
from tests.rules.helpers import value
from tests.rules.sparring import GOOD, PACK, Spar
from tests.stage import Stage, content_plus, rolls

CONTENT = content_plus("")


def menu(stage):
    found = (move.offer.command.power for move in moves.ranked(stage.engine, stage.scene))
    return {key.partition(":")[2] for key in found if key in stage.content.abilities}


def test_guard_halves_a_blow_and_ends_the_turn():
    bare, guarded = Spar(foe="hitter"), Spar(foe="hitter")
    bare.pass_turn()
    guarded.use("guard")
    assert (bare.lost(HERO), guarded.lost(HERO)) == (1 + 43 - 4, 20)
    assert "ready in 1 turn" in guarded.refusal(Cast("mugen:guard"))


@pytest.mark.parametrize(
    ("its", "die", "gap", "after"),
    [
        ("", 2, 1, []),
        ("", GOOD, 2, ["off_balance"]),
        ("off_balance", GOOD, 2, ["off_balance", "prone"]),
        ("", 20, 2, ["off_balance", "stunned"]),
    ],
)
def test_a_shove_unsteadies_and_floors_the_unsteady(its, die, gap, after):
    spar = Spar(its=its)
    spar.use("barge", die)
    assert (spar.gap, spar.statuses(spar.foe), spar.ap()) == (gap, after, 81 - 20)


@pytest.mark.parametrize(
    ("move", "gear", "gap", "ap"),
    [
        ("aimed_blow", "dagger", 1, 20),
        ("aimed_blow", "greatsword", 1, 35),
        ("aimed_shot", "greatsword short_bow", 3, 30),
    ],
)
def test_aiming_costs_15_ap_more_adds_4_and_exposes(move, gear, gap, ap):
    plain, aimed = Spar(gear=gear, gap=gap), Spar(gear=gear, gap=gap)
    assert rolls(aimed.use(move))[0].total == rolls(plain.hit())[0].total + 4
    assert (aimed.ap(), aimed.statuses(aimed.foe)) == (81 - ap - 15, ["exposed"])


def test_m11_a_readied_blow_is_paid_for_and_meets_one_foe():
    spar = Spar(gear="greatsword", foe="hitter", gap=4)
    second = spar.spawn("hitter", spar.beside(-4))
    assert spar.engine.aim(Cast("mugen:ready_blow")).cost == "40 AP, ends turn"
    spar.use("ready_blow", *[GOOD] * 5)
    assert sorted([spar.lost(), spar.lost(second)]) == [0, 3 + 5]
    assert "readied" not in spar.statuses()


def test_a_readied_blow_that_nobody_meets_is_lost():
    spar = Spar(gap=4, its="prone")
    spar.use("ready_blow")
    assert (spar.lost(), spar.statuses()) == (0, [])


@pytest.mark.parametrize(("own", "lost"), [("kindled", 4 - 2), ("", 0)])
def test_m14_a_readied_shot_needs_a_powered_gun(own, lost):
    spar = Spar("ready_shot", "sparklock", "hitter", gap=5, own=own)
    spar.use("ready_shot")
    assert spar.lost() == lost


def test_m14_a_gun_weakens_with_each_turn_of_fire_until_it_is_fed_again():
    spar = Spar("kindling", "sparklock", gap=3, own="kindled")

    def shot():
        before = spar.lost()
        spar.world.place(spar.foe, spar.beside(3))
        spar.settle()
        spar.load(GOOD, others=8)
        spar.do(Attack(spar.at))
        dealt = spar.lost() - before
        spar.pass_turn()
        return dealt

    # 4d8 shows 32, and Cognition 3 takes off 2. A turn's first shot is fired before it adds its heat.
    assert [shot() for _ in range(5)] == [30, 30, 30 * 90 // 100, 30 * 80 // 100, 30 * 70 // 100]
    spar.use("kindle_chamber", 2)
    assert shot() == 30


def test_a_hold_changes_the_menu_however_it_was_got():
    by_move, by_deed = Spar(), Spar()
    assert menu(by_move) == {"guard", "barge", "aimed_blow", "take_hold"}
    by_move.use("take_hold")
    by_deed.load(GOOD)
    by_deed.do(Do("core:grapple", by_deed.at))
    assert menu(by_move) == menu(by_deed) == {"hurl", "drag", "choke", "flesh_shield"}
    by_move.do(Step(-1, 0))
    assert menu(by_move) == {"ready_blow"}


def test_a_throw_hurts_floors_and_lets_go():
    spar = Spar(its="grappled")
    spar.use("hurl")
    # 1d8 is scaled to 460%.
    assert (spar.gap, spar.lost(), spar.statuses(spar.foe)) == (4, 5, ["prone"])


def test_a_throw_is_easier_after_a_drag_and_costs_its_balance_if_it_fails():
    def needed(its):
        spar = Spar(its=its)
        return rolls(spar.use("hurl", 2))[0].target, spar.statuses()

    (hard, after), (easy, _) = needed("grappled"), needed("grappled off_balance")
    assert (hard - easy, after) == (4, ["off_balance"])


def test_a_drag_moves_both_keeps_the_hold_and_gives_no_free_attack():
    spar = Spar(foe="hitter", its="grappled")
    spar.spawn("hitter", spar.beside(0, 1))
    goal = spar.beside(-3)
    spar.use("drag")
    assert (spar.world.position[HERO], spar.gap, spar.lost(HERO)) == (goal, 1, 0)
    assert spar.statuses(spar.foe) == ["grappled", "off_balance"]


def test_a_drag_needs_room():
    spar = Spar(its="grappled")
    spar.spawn("partner", spar.beside(-1))
    assert "cannot back away" in spar.refusal(Cast("mugen:drag", spar.at))


def test_the_second_choke_puts_a_foe_out():
    spar = Spar(its="grappled")
    spar.use("choke")
    assert "asleep" not in spar.statuses(spar.foe)
    spar.pass_turn()
    spar.use("choke")
    assert "asleep" in spar.statuses(spar.foe)


def test_a_shield_of_flesh_takes_half_of_what_others_deal():
    spar = Spar(its="grappled")
    spar.spawn("hitter", spar.beside(-1))
    spar.use("flesh_shield")
    spar.pass_turn()
    assert (spar.lost(HERO), spar.lost()) == (20, 20)


@pytest.mark.parametrize(
    ("gear", "gap", "status"),
    [
        ("", 1, "off_balance"),
        ("staff", 1, "off_balance"),
        ("sword", 1, "bleeding"),
        ("greatsword", 1, "prone"),
        ("whip", 1, "weakened"),
        ("sparklock", 3, "exposed"),
        ("short_bow", 3, "slowed"),
        ("dart", 3, "slowed"),
    ],
)
def test_a_critical_hit_does_something_by_its_weapon(gear, gap, status):
    spar = Spar(gear=gear, gap=gap, own="kindled")
    spar.hit(20)
    assert spar.statuses(spar.foe) == [status]


@pytest.mark.parametrize(("gun", "is_heard"), [("thunderjaw", True), ("hailspitter", False)])
def test_m14_guns_differ_in_noise(gun, is_heard):
    spar = Spar(gear=gun, gap=2, own="kindled")
    sleeper = spar.spawn("partner", spar.beside(-7), mood="asleep")
    magic = value(spar, "Magic")
    spar.hit()
    assert (spar.world.mind[sleeper].mood != "asleep") == is_heard
    assert value(spar, "Magic") < magic


@pytest.mark.parametrize("calling", CONTENT.all(Calling))
def test_a_hero_of_level_9_has_a_short_menu(calling):
    assert len(builds_of(CONTENT, calling)) == 3
    stage = Stage(calling, level=9, toml=PACK)
    stage.spawn("partner")
    stage.spawn("partner", stage.beside(3))
    assert 3 <= len(menu(stage)) <= 6


@pytest.mark.parametrize(
    ("move", "setting", "reach"),
    [
        ("aimed_shot", {"gear": "thunderjaw", "own": "kindled"}, 2),
        ("ankle_cut", {"perks": "ankle_cut", "gear": "dagger", "its": "exposed"}, 1),
    ],
)
def test_a_move_reaches_no_farther_than_its_weapon(move, setting, reach):
    far, near = Spar(gap=reach + 1, **setting), Spar(gap=reach, **setting)
    assert "does not reach that far" in far.refusal(Cast(f"mugen:{move}", far.at))
    near.use(move)
    assert near.lost()
