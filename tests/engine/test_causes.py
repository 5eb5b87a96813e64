"""Harm keeps its author and its cause, however roundabout its way."""

import pytest

from game.api.commands import Cast, Step
from game.core.rng import Stream
from game.engine.facts import Damaged, Died, TrapSprung
from game.world.components import Author, Talents
from game.world.run import HERO
from tests.engine.kit import (
    HALL,
    HOPELESS,
    SURE,
    attempt,
    both,
    facts_of_waiting,
    grant,
    life,
    only,
    staged,
    wait,
)

THE_HERO = Author(HERO, "Hero")
MOSS = """
    #############
    #....,,,,,,,#
    #.@..,,,m,,,#
    #....,,,,,,,#
    #############
"""
# The push ends on the hazard, with nothing to collide with.
BRINK = "#########\n#@m...^##\n#########"


class Gale(Stream):
    """Whatever may drift does."""

    def percent(self, chance):
        return True


def causes(facts, victim):
    wounds = [fact for fact in only(Damaged, facts) if fact.who.entity == victim]
    return {(fact.cause.kind, fact.cause.id, fact.cause.author) for fact in wounds}


def leave_one_point(stage, entity):
    stage.sim.rules.vitals.hurt(entity, life(stage, entity) - 1, "blunt")


@both
def test_poison_names_its_author_after_the_author_is_gone(rules):
    stage = staged(rules)
    adder = stage.spawn("adder")
    stage.load(19, *[HOPELESS] * 200)
    while not stage.statuses() and stage.world.run.turn < 20:
        wait(stage)
    stage.world.destroy(adder)
    facts = facts_of_waiting(stage, 2)
    assert causes(facts, HERO) == {("status", "core:poisoned", Author(adder, "adder"))}
    leave_one_point(stage, HERO)
    wait(stage)
    ending = stage.engine.view().ending
    assert (ending.text, ending.killer) == ("Killed by an adder's poison on floor 1", "adder")


@both
def test_fire_that_spreads_is_the_work_of_whoever_lit_it(rules):
    stage = staged(rules, MOSS, {",": "terrain:grass", "m": "terrain:grass"})
    foe = stage.spawn("post", stage.marks["m"])
    stage.load(*[HOPELESS] * 99)
    stage.do(Cast(grant(stage, "ignite"), stage.beside(3)))
    assert causes(facts_of_waiting(stage, 15), foe) == {("status", "core:burning", THE_HERO)}


@both
def test_gas_that_drifts_is_the_work_of_whoever_loosed_it(rules):
    stage = staged(rules, HALL)
    foe = stage.spawn("post", stage.beside(7))
    stage.world.run.ai_rng = Gale(0)
    stage.load(*[HOPELESS] * 99)
    stage.do(Cast(grant(stage, "fume"), stage.beside(5)))
    assert causes(facts_of_waiting(stage, 5), foe) == {("status", "core:poisoned", THE_HERO)}


@both
@pytest.mark.parametrize(
    ("hazard", "kind", "key"),
    [("terrain:coals", "terrain", "core:coals"), ("feature:snare", "trap", "core:snare")],
)
def test_a_push_into_harm_is_the_work_of_the_pusher(rules, hazard, kind, key):
    stage = staged(rules, BRINK, {"^": hazard})
    foe = stage.spawn("post")
    leave_one_point(stage, foe)
    facts = stage.facts(Cast(grant(stage, "heave"), stage.beside()))
    assert causes(facts, foe) == {(kind, key, THE_HERO)}
    assert [death.cause.author for death in only(Died, facts)] == [THE_HERO]


@both
def test_a_hero_pushed_onto_coals_is_killed_by_the_pusher(rules):
    stage = staged(rules, "#########\n#m@...^##\n#########", {"^": "terrain:coals"})
    foe = stage.spawn("post", stage.marks["m"])
    stage.world.tables.talents[foe] = Talents(spells=[stage.id("ability", "heave")])
    leave_one_point(stage, HERO)
    stage.settle()
    while not stage.world.run.ending and stage.world.run.turn < 20:
        wait(stage)
    assert stage.engine.view().ending.text == "Killed by a post's live coals on floor 1"


@both
def test_harm_that_nobody_caused_has_no_author(rules):
    stage = staged(rules, "####\n#@^#\n####", {"^": "terrain:coals"})
    assert causes(stage.facts(Step(1, 0)), HERO) == {("terrain", "core:coals", None)}


@both
def test_a_set_trap_is_the_work_of_whoever_set_it(rules):
    stage = staged(rules, "########\n#.@...m#\n########")
    stage.give("trap_kit")
    attempt(stage, "set_trap", SURE)
    stage.do(Step(-1, 0))
    foe = stage.spawn("dummy", stage.marks["m"])
    stage.load(*[HOPELESS] * 20)
    facts = facts_of_waiting(stage, 6)
    assert [sprung.author for sprung in only(TrapSprung, facts)] == [THE_HERO]
    assert ("trap", "core:jaw_trap", THE_HERO) in causes(facts, foe)
    assert {author for _, _, author in causes(facts, foe)} == {THE_HERO}
