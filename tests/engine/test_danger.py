"""The warning counts the foes that could reach the hero, and no others."""

import pytest

from game.world.run import HERO
from tests.engine.kit import both, life, staged

CORRIDOR = """
    ########
    #@abc..#
    ########
"""
BEHIND_BARS = """
    #######
    #@=a..#
    #######
"""


def danger_from(rules, drawing, monster, marks):
    stage = staged(rules, drawing, {"=": "terrain:bars"})
    for mark in marks:
        stage.spawn(monster, stage.marks[mark])
    stage.sim.rules.vitals.hurt(HERO, life(stage) - 2, "blunt")
    return stage.engine.danger()


@both
def test_foes_queued_in_a_corridor_add_nothing(rules):
    alone = danger_from(rules, CORRIDOR, "biter", "a")
    assert 0 < alone == danger_from(rules, CORRIDOR, "biter", "abc")


@both
@pytest.mark.parametrize("monster", ["biter", "archer", "needler"])
def test_a_foe_behind_bars_adds_nothing(rules, monster):
    assert danger_from(rules, BEHIND_BARS, monster, "a") == 0


@both
def test_one_that_shoots_counts_from_afar(rules):
    assert danger_from(rules, CORRIDOR, "archer", "c") > 0
