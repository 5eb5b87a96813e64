"""Rolled moves, blows with riders, and the moves that come with a weapon."""

import pytest

from game.api.commands import Cast, Equip, Unequip
from game.assist import moves
from game.world.run import HERO
from tests.language.kit import both, left, staged, variable

MOVES = """
[variable]
won = {}
lost = {}
lucky = {}

[ability.heave]
innate = true
shape = "touch"
cooldown = 0

[[ability.heave.effects]]
do = "roll"
task = "force"
difficulty = 16
effects = [{ do = "push", tiles = 1 }, { do = "set", variable = "won", add = 1 }]
critical = [{ do = "set", variable = "lucky", add = 1 }]
failure = [{ do = "set", variable = "lost", add = 1 }]

[ability.bellow]
innate = true
shape = "burst"
radius = 1
effects = [{ do = "roll", task = "force", effects = [{ do = "status", status = "burning" }] }]

[ability.hack]
families = ["dagger"]
shape = "touch"
cooldown = 0
effects = [{ do = "strike", on_hit = [{ do = "set", variable = "won", to = "dealt" }] }]

[ability.finish]
innate = true
shape = "touch"
if = "target.has(burning)"
worth = "50 * target.level"
effects = [{ do = "damage", dice = "1d4" }]
"""


def facing_a_post(rules):
    stage = staged(rules, MOVES)
    return stage, stage.spawn("post", stage.beside())


def own_moves(stage):
    found = moves.ranked(stage.engine, stage.scene)
    return [move for move in found if move.offer.command.power.startswith("test:")]


@both
def test_the_odds_of_a_roll_are_the_share_of_dice_that_pass(rules):
    passed = 0
    for die in range(1, 21):
        stage, post = facing_a_post(rules)
        odds = stage.engine.aim(Cast("test:heave", stage.beside())).struck[0].odds
        stage.load(die)
        stage.do(Cast("test:heave", stage.beside()))
        was_pushed = stage.world.position[post] == stage.beside(2)
        assert (variable(stage, "won"), variable(stage, "lost")) == (was_pushed, not was_pushed)
        # M4: this is a plain roll of Vigor, and a Vanguard has 10.
        assert variable(stage, "lucky") == (rules == "mugen" and die >= 19)
        passed += was_pushed
    assert 0 < passed < 20
    assert odds.endswith(f" {5 * passed}%")


@both
def test_each_target_is_rolled_against_by_itself(rules):
    stage, first = facing_a_post(rules)
    second = stage.spawn("post", stage.beside(-1))
    stage.load(20, 1)
    stage.do(Cast("test:bellow"))
    burning = ["burning" in str(stage.statuses(each)) for each in (first, second)]
    assert sorted(burning) == [False, True]


@both
@pytest.mark.parametrize("hits", [True, False])
def test_a_rider_follows_only_a_hit_and_knows_its_damage(rules, hits):
    stage, post = facing_a_post(rules)
    stage.do(Equip(stage.give("dagger")))
    stage.sim.profile(post).add_bonus("defense", "test", 0 if hits else 30)
    stage.sim.profile(post).derived.clear()
    before = left(stage, post)
    stage.load(19 if hits else 2)
    stage.sim.rules.pacing.begin_turn(HERO)
    stage.do(Cast("test:hack", stage.beside()))
    assert variable(stage, "won") == before - left(stage, post)
    assert (variable(stage, "won") > 0) == hits


@both
def test_a_weapons_move_comes_and_goes_with_it(rules):
    stage = staged(rules, MOVES)
    dagger = stage.give("dagger")
    assert "test:hack" not in stage.sim.profile(HERO).powers
    stage.do(Equip(dagger))
    assert "test:hack" in stage.sim.profile(HERO).powers
    stage.do(Unequip(dagger))
    assert "test:hack" not in stage.sim.profile(HERO).powers


@both
def test_a_fight_lists_only_what_applies_with_the_best_first(rules):
    stage = staged(rules, MOVES)
    assert {move.offer.label for move in own_moves(stage)} == {"Bellow", "Finish", "Heave"}
    stage.spawn("post", stage.beside())
    assert "Finish" not in [move.offer.label for move in own_moves(stage)]
    stage.load(20)
    stage.do(Cast("test:bellow"))
    stage.sim.rules.pacing.begin_turn(HERO)
    best = own_moves(stage)[0]
    assert (best.offer.label, best.at, best.is_settled) == ("Finish", stage.beside(), True)
