"""How monsters and allies behave."""

import pytest

from game.api.commands import Cast, Descend, Step
from game.assist.trips import Rest, Stop
from game.core.grid import distance
from game.engine.facts import PowerUsed
from game.engine.mechanics.minds import PATIENCE, make_noise
from game.world.run import HERO
from tests.engine.kit import (
    HALL,
    HOPELESS,
    SURE,
    afflict,
    both,
    facts_of_waiting,
    grant,
    life,
    only,
    staged,
    wait,
    wound,
)
from tests.stage import rolls, said

CORNERED = """
    ##############
    #m.....@.#...#
    ########.#...#
    ########.#.h.#
    ##############
"""


def gap(stage, one, other=HERO):
    return distance(stage.world.position[one], stage.world.position[other])


def ally(stage, at):
    entity = stage.spawn("biter", at, "following")
    stage.befriend(entity)
    stage.settle()
    return entity


@both
def test_a_sleeper_lies_still_until_it_notices_and_then_gives_the_hero_a_turn(rules):
    stage = staged(rules, HALL)
    foe, before = stage.spawn("biter", stage.beside(), "asleep"), life(stage)
    stage.load(*[SURE] * 9)
    wait(stage, 4)
    assert stage.scene.creatures[0].mood == "asleep"
    stage.load(HOPELESS, *[19] * 9)
    wait(stage)
    assert (stage.world.mind[foe].mood, life(stage)) == ("hunting", before)
    wait(stage, 2)
    assert life(stage) < before


@both
def test_a_noise_wakes_a_sleeper_and_draws_it(rules):
    stage = staged(rules, CORNERED)
    foe = stage.spawn("biter", stage.marks["h"], "asleep")
    del stage.world.tables.keeps_post[foe]
    make_noise(stage.sim, stage.beside(5, 0), 20)
    wait(stage, 3)
    assert stage.world.mind[foe].mood == "unaware"
    assert stage.world.position[foe] == stage.beside(5, 0)


@both
def test_an_unaware_monster_wanders_between_waypoints(rules):
    stage = staged(rules, HALL)
    foe = stage.spawn("biter", stage.beside(12), "unaware")
    del stage.world.tables.keeps_post[foe]
    stage.world.floor.waypoints = [stage.beside(14, 3), stage.beside(14, -3)]
    visited = set()
    for _ in range(40):
        wait(stage)
        visited.add(stage.world.position[foe])
    assert visited >= set(stage.world.floor.waypoints)


@both
def test_a_hunter_goes_to_where_it_last_saw_the_hero_and_then_gives_up(rules):
    stage = staged(rules, CORNERED)
    foe = stage.spawn("biter", stage.marks["m"])
    stage.world.floor.waypoints = []
    stage.world.tables.keeps_post[foe] = True
    stage.world.place(HERO, stage.marks["h"])
    wait(stage, PATIENCE + 2)
    assert stage.world.position[foe] == stage.marks["@"]
    assert stage.world.mind[foe].mood == "unaware"
    assert not stage.scene.hero.in_combat


@both
def test_an_archer_shoots_from_where_it_stands(rules):
    stage = staged(rules, HALL)
    foe = stage.spawn("archer", stage.beside(5))
    assert rolls(wait(stage, 2), "attack")
    assert gap(stage, foe) == 5


@both
def test_a_coward_fights_until_it_is_badly_hurt_and_then_runs(rules):
    stage = staged(rules, HALL)
    foe = stage.spawn("coward")
    wait(stage, 2)
    assert gap(stage, foe) == 1
    stage.sim.rules.vitals.hurt(foe, life(stage, foe) * 3 // 4, "blunt")
    stage.load(*[1] * 9)
    assert "flee" in said(wait(stage, 3))
    assert gap(stage, foe) > 2


@both
def test_a_healer_waits_for_a_wound_and_heals_its_friend_and_not_the_hero(rules):
    stage = staged(rules, HALL)
    stage.spawn("medic", stage.beside(3))
    friend = stage.spawn("post", stage.beside(3, 2))
    wound(stage, HERO, 0.5)
    assert "patch up" not in said(wait(stage, 5))
    wound(stage, friend, 0.9)
    before = life(stage, friend), life(stage)
    wait(stage, 5)
    assert life(stage, friend) > before[0]
    assert life(stage) == before[1]


@both
def test_a_bomber_holds_its_fire_while_its_friends_are_in_the_blast(rules):
    stage = staged(rules, HALL)
    stage.spawn("bomber", stage.beside(4))
    friends = [stage.spawn("biter", stage.beside(0, side)) for side in (-1, 1)]
    for friend in friends:
        afflict(stage, "only_stunned", friend)
    assert "lob" not in said(wait(stage, 5))
    for friend in friends:
        stage.world.destroy(friend)
    assert any("lob" in said(wait(stage)) for _ in range(5))


@both
def test_a_monster_that_cannot_reach_the_hero_uses_even_a_slight_power(rules):
    stage = staged(rules, HALL, level=6)
    stage.spawn("needler", stage.beside(3))
    assert "jab" in said(wait(stage, 5))


def wound_up(rules):
    stage = staged(rules, HALL)
    foe = stage.spawn("smasher", stage.beside(3))
    for _ in range(9):
        if not stage.scene.map.threatened:
            wait(stage)
    assert stage.scene.map.threatened == {stage.beside(0)}
    return stage, foe, life(stage)


@both
def test_a_wind_up_marks_the_ground_and_lands_there_a_turn_later(rules):
    stage, _, before = wound_up(rules)
    assert before == stage.sim.rules.vitals.capacity(HERO)
    wait(stage)
    assert life(stage) < before


@both
def test_a_wind_up_is_escaped_by_stepping_off_or_moving_or_stunning_its_maker(rules):
    for answer in ("step", "push", "stun"):
        stage, foe, before = wound_up(rules)
        if answer == "stun":
            afflict(stage, "stunned", foe, turns=1)
        else:
            stage.do(
                Step(0, 1) if answer == "step" else Cast(grant(stage, "heave"), stage.beside(3))
            )
        wait(stage, 2)
        assert life(stage) == before, answer
        assert not stage.scene.map.threatened


@both
def test_an_ally_follows_swaps_and_comes_down_the_stairs(rules):
    stage = staged(rules, HALL)
    friend = ally(stage, stage.beside())
    here = stage.beside(0)
    stage.do(Step(1, 0))
    assert stage.world.position[friend] == here
    for _ in range(9):
        stage.do(Step(1, 0))
    assert gap(stage, friend) <= 3
    stage.add_stairs(stage.beside(0))
    stage.do(Descend())
    assert (stage.world.floor.depth, gap(stage, friend) <= 3) == (2, True)


@both
def test_an_ally_fights_hunters_and_lets_sleepers_lie(rules):
    stage = staged(rules, HALL)
    ally(stage, stage.beside())
    foe = stage.spawn("post", stage.beside(4), "asleep")
    before = life(stage, foe)
    stage.load(*[SURE] * 9)
    wait(stage, 4)
    assert life(stage, foe) == before
    stage.world.mind[foe].mood = "hunting"
    stage.load(*[19] * 20)
    wait(stage, 5)
    assert life(stage, foe) < before


@both
def test_a_wind_up_by_a_foe_out_of_sight_is_still_marked_and_told_of(rules):
    stage = staged(rules, HALL)
    foe = stage.spawn("smasher", stage.beside(3))
    afflict(stage, "blind", turns=30)
    log = ""
    for _ in range(9):
        if foe not in stage.world.tables.windup:
            log += said(wait(stage))
    assert not stage.scene.threats
    assert stage.beside(0) in stage.scene.map.threatened
    assert "Something prepares" in log
    with pytest.raises(Stop, match="marked ground"):
        Rest().next_command(stage.engine)


@both
def test_a_wind_up_waits_until_a_slow_hero_has_seen_the_marks(rules):
    for seed in "123456":
        stage = staged(rules, HALL, seed=seed)
        afflict(stage, "slowed", turns=99)
        stage.spawn("smasher", stage.beside(3))
        for _ in range(12):
            before, warned = life(stage), stage.beside(0) in stage.scene.map.threatened
            wait(stage)
            assert (life(stage) < before) == warned


@both
@pytest.mark.parametrize(("monster", "first"), [("ditherer", "test:hex"), ("waverer", "test:jinx")])
def test_of_two_abilities_of_equal_worth_a_monster_picks_the_first_listed(rules, monster, first):
    stage = staged(rules, HALL)
    stage.spawn(monster, stage.beside(3))
    assert only(PowerUsed, facts_of_waiting(stage, 6))[0].power == first
