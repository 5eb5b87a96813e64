import pytest

from game.api.commands import Cast, Descend
from game.core.grid import distance
from game.engine.mechanics import minds
from game.world.run import HERO
from tests.engine.kit import CONTENT, HOPELESS, afflict, both, grant, harm, staged, wait

TWO_ROOMS = """
    ####################
    #.....#######......#
    #.@...............b#
    #.....#######......#
    ####################
"""
SEALED = TWO_ROOMS.replace("#.@.......", "#.@...#...")
BOSSES = [key for key, each in CONTENT.monsters.items() if CONTENT.roles[each.role].boss]


def on_the_stairs(rules, boss="mag", drawing=TWO_ROOMS):
    stage = staged(rules, drawing, depth=3)
    entity = stage.spawn(boss, stage.marks["b"], mood="unaware")
    stage.add_stairs(stage.world.position[HERO])
    return stage, entity


@both
@pytest.mark.parametrize("boss", BOSSES)
def test_an_unbeaten_boss_bars_the_way_unseen_and_unaware(rules, boss):
    stage, entity = on_the_stairs(rules, boss)
    assert not stage.sim.sees(entity)
    assert "to the east, and bars the way" in stage.refusal(Descend())


@both
@pytest.mark.parametrize("flag", ["helpless", "stunned", "encased", "afraid", "charmed", "blind"])
def test_no_status_opens_the_way(rules, flag):
    stage, boss = on_the_stairs(rules)
    afflict(stage, f"only_{flag}", boss)
    assert "bars the way" in stage.refusal(Descend())


@both
def test_nor_does_a_wall_that_will_pass(rules):
    stage, _ = on_the_stairs(rules)
    stage.do(Cast(grant(stage, "wall_up"), stage.beside(5)))
    assert not stage.world.terrain(stage.beside(5)).walkable
    assert "bars the way" in stage.refusal(Descend())


@both
@pytest.mark.parametrize("way", ["slain", "won over"])
def test_the_way_opens_once_it_is_overcome(rules, way):
    stage, boss = on_the_stairs(rules)
    if way == "slain":
        harm(stage, boss, 10**5, "decay", by=HERO)
    else:
        stage.world.place(boss, stage.beside(2))
        stage.load(HOPELESS)
        stage.do(Cast(grant(stage, "pacify"), stage.beside(2)))
    stage.settle()
    while choice := stage.engine.view().choice:
        stage.do(choice.recommended)
    stage.do(Descend(), insist=True)
    assert stage.engine.view().depth == 4


@both
def test_one_that_could_never_be_met_does_not_end_the_run(rules):
    stage, _ = on_the_stairs(rules, drawing=SEALED)
    stage.do(Descend(), insist=True)
    assert stage.engine.view().depth == 4


@both
def test_one_that_loses_the_hero_goes_back_to_the_stairs(rules):
    stage, boss = on_the_stairs(rules)
    minds.ignore_hero(stage.sim, boss, 100)
    wait(stage, 20)
    assert distance(stage.world.position[boss], stage.world.floor.goal) == 1
