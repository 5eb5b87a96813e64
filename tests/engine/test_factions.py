"""Who fights whom, and what that means for a hero who stays out of it."""

from itertools import product

import pytest

from game.api.commands import Attack, Cast, Sleep
from game.engine.facts import Attacked
from game.world.factions import BYSTANDERS, DENIZENS, PARTY, attitudes
from game.world.run import HERO
from tests.engine.invariants import check_invariants
from tests.engine.kit import (
    HALL,
    HOPELESS,
    afflict,
    both,
    facts_of_waiting,
    grant,
    only,
    staged,
    wait,
)

NEXT_DOOR = """
    ############
    #.@.#......#
    #...#.a..b.#
    #...#......#
    ############
"""


def pairs(facts):
    return {(blow.attacker.entity, blow.defender.entity) for blow in only(Attacked, facts)}


def feud(rules, one="red", other="blue"):
    stage = staged(rules, NEXT_DOOR)
    sides = [stage.spawn(one, stage.marks["a"], "unaware")]
    sides.append(stage.spawn(other, stage.marks["b"], "unaware"))
    return stage, *sides


def feud_in_sight(rules):
    """The rivals have not noticed the hero."""
    stage = staged(rules, HALL)
    red = stage.spawn("red", stage.beside(3), "unaware")
    blue = stage.spawn("blue", stage.beside(4), "unaware")
    for entity in (red, blue):
        stage.world.tables.ignores_hero_until[entity] = 999
    wait(stage, 2)
    assert [each.mood for each in stage.scene.creatures] == ["feuding", "feuding"]
    return stage, red, blue


def test_attitudes_are_symmetric_and_follow_the_pack():
    table = attitudes(staged("mugen").content)
    reds, blues, monks = "test:reds", "test:blues", "test:monks"
    feuds = [{PARTY, DENIZENS}, {PARTY, reds}, {PARTY, blues}, {reds, blues}, {reds, monks}]
    for one, other in product((PARTY, DENIZENS, BYSTANDERS, reds, blues, monks), repeat=2):
        if one == other:
            assert table[one][other] == "ally"
        elif {one, other} in feuds:
            assert table[one][other] == "hostile", (one, other)
        else:
            assert table[one][other] == "neutral", (one, other)


@both
@pytest.mark.parametrize("other", ["blue", "monk"])
def test_rivals_fight_while_the_hero_is_at_peace(rules, other):
    stage, red, rival = feud(rules, other=other)
    assert pairs(facts_of_waiting(stage, 6)) == {(red, rival), (rival, red)}
    assert not stage.scene.hero.in_combat
    check_invariants(stage.engine)
    stage.do(Sleep(1))


@both
@pytest.mark.parametrize("other", ["red", "biter"])
def test_those_who_are_no_rivals_leave_each_other_alone(rules, other):
    stage, _, _ = feud(rules, other=other)
    assert not pairs(facts_of_waiting(stage, 6))


@both
@pytest.mark.parametrize("parent", ["red_caller", "red_splitter"])
def test_what_a_feuding_monster_brings_in_joins_its_faction_and_its_feud(rules, parent):
    stage, red, blue = feud(rules, parent)
    stage.load(*[19] * 200)
    happened = []
    for _ in range(8):
        happened += facts_of_waiting(stage, 1)
        assert not stage.scene.hero.in_combat
    brood = set(stage.world.mind) - {red, blue}
    assert {stage.world.tables.faction[each] for each in brood} == {"test:reds"}
    assert {stage.world.mind[each].mood for each in brood} == {"feuding"}


@both
def test_a_feud_ends_with_the_rival(rules):
    stage, red, blue = feud(rules)
    wait(stage, 3)
    assert stage.world.mind[red].mood == "feuding"
    stage.world.destroy(blue)
    wait(stage, 2)
    assert stage.world.mind[red].mood == "unaware"


@both
def test_a_feuding_monster_can_notice_the_hero(rules):
    stage, red, _ = feud_in_sight(rules)
    del stage.world.tables.ignores_hero_until[red]
    stage.load(*[HOPELESS] * 20)
    wait(stage, 2)
    assert stage.world.mind[red].mood == "hunting"
    assert stage.scene.hero.in_combat


@both
def test_a_charmed_monster_fights_its_own_kind_until_the_charm_ends(rules):
    stage = staged(rules, HALL)
    red, kin = stage.spawn("red", stage.beside(3)), stage.spawn("red", stage.beside(4))
    afflict(stage, "charmed", red, turns=4, by=HERO)
    world = stage.world
    assert (world.attitude(red, HERO), world.attitude(HERO, red)) == ("ally", "ally")
    assert (red, kin) in pairs(facts_of_waiting(stage, 3))
    wait(stage, 3)
    assert (world.attitude(red, HERO), world.attitude(red, kin)) == ("hostile", "ally")


@both
def test_one_that_yields_is_out_of_every_quarrel(rules):
    stage, red, blue = feud_in_sight(rules)
    stage.do(Cast(grant(stage, "pacify"), stage.world.position[red]))
    assert (stage.world.attitude(red, HERO), stage.world.attitude(red, blue)) == ("neutral",) * 2
    assert not pairs(facts_of_waiting(stage, 4))


@both
def test_a_peaceful_factions_member_turns_on_a_hero_who_strikes_it(rules):
    stage = staged(rules)
    monk = stage.spawn("monk")
    assert "Really attack" in stage.refusal(Attack(stage.beside()))
    stage.do(Attack(stage.beside()), insist=True)
    assert (monk, HERO) in pairs(facts_of_waiting(stage, 2))


@both
def test_the_heros_summons_stand_with_the_hero(rules):
    stage = staged(rules)
    stage.do(Cast(grant(stage, "call_biter")))
    assert [stage.world.tables.faction[each] for each in stage.world.mind] == [PARTY]
