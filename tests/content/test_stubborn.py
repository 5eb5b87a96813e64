"""A stubborn foe braces against plain blows, and any opening undoes that."""

import pytest

from game.api.commands import Attack
from game.engine.mechanics import statuses
from game.world.components import Condition
from tests.language.kit import both, staged, wait

MULE = """
[monster.mule]
extends = "post"
traits = ["stubborn"]
"""
OPENINGS = ["off_balance", "prone", "exposed", "stunned", "blind", "confused"]


def stacks(stage, foe):
    found = statuses.find(stage.sim, foe, "core:braced")
    return found.stacks if found else 0


def trade_blows(stage, foe, turns):
    for _ in range(turns):
        turn = stage.world.run.turn
        stage.load(others=15)
        stage.do(Attack(stage.world.position[foe]))
        if stage.world.run.turn == turn:
            wait(stage, 1)


@both
def test_it_braces_once_a_turn_up_to_three_times_and_relaxes_when_left(rules):
    stage = staged(rules, MULE)
    foe = stage.spawn("mule")
    for expected in (1, 2, 3, 3):
        trade_blows(stage, foe, 1)
        assert stacks(stage, foe) == expected
    wait(stage, 3)
    assert stacks(stage, foe) == 0


@pytest.mark.parametrize("opening", OPENINGS)
def test_an_opening_undoes_it_and_keeps_it_undone(opening):
    stage = staged("endurance", MULE)
    foe = stage.spawn("mule")
    trade_blows(stage, foe, 2)
    statuses.start(stage.sim, foe, Condition(f"core:{opening}", 5, 1))
    trade_blows(stage, foe, 2)
    assert stacks(stage, foe) == 0
