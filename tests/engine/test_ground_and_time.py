"""Fire, gas and traps, and the spans in which the clock jumps."""

import pytest

from game.api.commands import Cast, Do, Sleep, Step, Use
from game.core.clock import HOUR
from game.engine.actions.passing_time import pass_time
from game.engine.mechanics import wanderers
from game.world.run import HERO
from tests.engine.kit import (
    HALL,
    HOPELESS,
    SURE,
    afflict,
    attempt,
    both,
    grant,
    harm,
    life,
    staged,
    wait,
    xp,
)

MEADOW = """
    ###############
    #......,,,,,,,#
    #.@....,,,,,,,#
    #......,,,,,,,#
    ###############
"""
PASSAGE = """
    ##########
    #@.^....m#
    ##########
"""


def count(stage, terrain):
    return int(
        (stage.world.floor.tiles == stage.world.palette.index[stage.id("terrain", terrain)]).sum()
    )


def history(stage, terrain, turns):
    counts = []
    for _ in range(turns):
        wait(stage)
        counts.append(count(stage, terrain))
    return counts


@both
def test_fire_spreads_through_moss_and_leaves_ash(rules):
    stage = staged(rules, MEADOW, {",": "terrain:grass"})
    stage.do(Cast(grant(stage, "ignite"), stage.beside(5)))
    flames = history(stage, "fire", 30)
    assert max(flames) > 5
    assert flames[-1] == 0
    assert count(stage, "ash") == 21 - count(stage, "grass") > 10


@both
def test_gas_drifts_poisons_and_clears_leaving_the_ground_as_it_was(rules):
    stage = staged(rules, MEADOW, {",": "terrain:water"})
    foe, before = stage.spawn("post", stage.beside(5)), stage.world.floor.tiles.copy()
    whole = life(stage, foe)
    stage.load(*[HOPELESS] * 9)
    stage.do(Cast(grant(stage, "fume"), stage.beside(5)))
    clouds = history(stage, "poison_gas", 12)
    assert max(clouds) > 1
    assert life(stage, foe) < whole
    assert (stage.world.floor.tiles == before).all()


@both
def test_gas_that_burns_over_water_leaves_the_water(rules):
    stage = staged(rules, MEADOW, {",": "terrain:water"})
    stage.do(Cast(grant(stage, "fume"), stage.beside(5)))
    stage.do(Cast(grant(stage, "ignite"), stage.beside(5)))
    assert count(stage, "fire")
    wait(stage, 20)
    assert count(stage, "water") == 21


@both
@pytest.mark.parametrize("mood", ["hunting", "unaware"])
def test_a_trap_catches_a_monster_only_in_the_heat_of_a_chase(rules, mood):
    stage = staged(rules, PASSAGE, {"^": "feature:snare"})
    foe = stage.spawn("dummy", stage.marks["m"], mood)
    stage.world.tables.keeps_post.pop(foe, None)
    whole = life(stage, foe)
    stage.load(*[SURE] * 30)
    wait(stage, 12)
    assert (life(stage, foe) < whole) == (mood == "hunting") == (not stage.world.feature)


@both
def test_the_heros_own_trap_spares_the_hero_and_catches_a_foe(rules):
    stage = staged(rules, PASSAGE)
    stage.give("trap_kit")
    before = life(stage)
    stage.do(Step(1, 0))
    attempt(stage, "set_trap", SURE)
    for dx in (1, -1, -1):
        stage.do(Step(dx, 0))
    assert life(stage) == before
    foe = stage.spawn("dummy", stage.beside(3))
    whole = life(stage, foe)
    wait(stage, 4)
    assert life(stage, foe) < whole


@both
def test_sleep_jumps_the_clock_and_ends_statuses(rules):
    stage = staged(rules)
    afflict(stage, "mighty", turns=HOUR)
    stage.dice.below = lambda bound: bound - 1
    began = stage.world.run.turn
    stage.do(Sleep(5))
    assert (stage.world.run.turn - began) // HOUR == 5
    assert not stage.statuses()


@both
def test_a_wanderer_cuts_sleep_short_and_leaves_neither_experience_nor_loot(rules, monkeypatch):
    monkeypatch.setattr(wanderers, "wanderer_chance", lambda sim: 10_000)
    stage = staged(rules, HALL, level=5)
    before = xp(stage)
    stage.load(*[HOPELESS] * 20)
    stage.do(Sleep(12))
    assert stage.world.run.turn < 12 * HOUR
    (wanderer,) = stage.world.mind
    harm(stage, wanderer, 10**5, "blunt", by=HERO)
    assert (xp(stage), stage.world.things) == (before, {})


def knocked_out(foe):
    stage = staged("endurance", HALL)
    stage.world.floor.waypoints = [stage.beside(14)]
    stage.world.inventory[HERO].gold = 100
    stage.dice.below = lambda bound: bound - 1
    stage.spawn(foe)
    stage.load(*[12] * 200)
    harm(stage, HERO, 1000, "mind")
    stage.settle()
    return stage


def test_a_thinking_foe_robs_a_senseless_hero_and_leaves():
    stage = knocked_out("thug")
    assert stage.world.run.ending is None
    assert stage.world.run.turn >= HOUR
    assert (stage.scene.hero.gold, stage.meter("MEP").value) == (50, 1)


def test_a_beast_mauls_a_senseless_hero():
    assert knocked_out("biter").engine.view().ending.killer == "biter"


@both
def test_starvation_harms_by_the_hour_stops_with_a_meal_and_kills_without_one(rules):
    stage = staged(rules, bare=True)
    stage.dice.below = lambda bound: bound - 1
    stage.world.run.fed_until, before = 0, life(stage)
    wait(stage)
    assert "starving" in stage.statuses()
    assert "hungry" in stage.refusal(Sleep(1))
    pass_time(stage.sim, 2 * HOUR, with_wanderers=True)
    assert life(stage) < before
    stage.give("mushroom")
    wait(stage)
    assert not stage.statuses()
    for _ in range(500):
        pass_time(stage.sim, HOUR, with_wanderers=True)
    assert stage.engine.view().ending.killer == "hunger"


@both
def test_a_tinkers_roll_is_not_used_up_on_empty_hands(rules):
    stage = staged(rules, bare=True)
    assert "nothing" in stage.refusal(Use(stage.give("tinkers_roll")))


VIGIL = """
[deed.vigil]
offered = "self"
peace = true
minutes = 480
success = [{ do = "status", status = "watching", turns = 9999 }]

[status.watching]
"""


@both
@pytest.mark.parametrize(
    ("food", "each_hour", "hours"),
    [
        (99, "", 8),
        (8, "", 8),
        (99, '{ do = "damage", dice = "2" }', 1),
        (99, '{ do = "status", status = "poisoned" }', 1),
    ],
)
def test_a_long_deed_stops_when_the_hero_is_being_hurt(rules, food, each_hour, hours, monkeypatch):
    monkeypatch.setattr(wanderers, "wanderer_chance", lambda sim: 0)
    trigger = f'triggers = [{{ when = "hour", effects = [{each_hour}] }}]' if each_hour else ""
    stage = staged(rules, toml=VIGIL + trigger, bare=True)
    stage.world.run.fed_until = food * HOUR
    attempt(stage, "vigil")
    assert stage.world.run.turn // HOUR == hours


@both
@pytest.mark.parametrize("food", [0, 7])
def test_a_long_deed_is_refused_to_a_hero_whose_food_would_not_last(rules, food):
    stage = staged(rules, toml=VIGIL, bare=True)
    stage.world.run.fed_until = food * HOUR
    assert (
        stage.refusal(Do(stage.id("deed", "vigil"), stage.scene.hero.at))
        == "You need food for 8 h."
    )
