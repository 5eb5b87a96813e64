"""A stubborn foe braces against plain blows, and any opening undoes that."""

import pytest

from game.api.commands import Attack
from game.engine.mechanics import statuses
from game.ui.modes.tips import MOMENTS
from game.view.sheets.creatures import monster_sheet
from game.world.components import Condition
from game.world.run import HERO
from tests.language.kit import both, harm, left, staged, wait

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


@both
def test_it_braces_against_the_heros_spells_and_nobody_elses(rules):
    stage = staged(rules, MULE)
    foe = stage.spawn("mule")
    harm(stage, foe, 1, by=None)
    assert stacks(stage, foe) == 0
    harm(stage, foe, 1)
    assert stacks(stage, foe) == 1


@pytest.mark.parametrize(
    ("rules", "turns", "lost"), [("endurance", 0, 10), ("endurance", 2, 16), ("mugen", 2, 10)]
)
def test_bracing_strengthens_its_powers_under_endurance(rules, turns, lost):
    stage = staged(rules, MULE)
    foe = stage.spawn("mule")
    trade_blows(stage, foe, turns)
    before = left(stage)
    harm(stage, HERO, 10, "cold", by=foe)
    assert before - left(stage) == lost


@pytest.mark.parametrize("hold", ["webbed", "frozen"])
def test_holding_it_fast_undoes_it_too(hold):
    stage = staged("endurance", MULE)
    foe = stage.spawn("mule")
    trade_blows(stage, foe, 2)
    statuses.start(stage.sim, foe, Condition(f"core:{hold}", 5, 1))
    harm(stage, foe, 1, "cold")
    assert stacks(stage, foe) == 0


def test_a_player_is_told_that_it_mounts_and_what_to_do():
    stage = staged("endurance", MULE)
    foe = stage.spawn("mule")
    assert not MOMENTS["mounting"](stage.scene)
    trade_blows(stage, foe, 2)
    assert MOMENTS["mounting"](stage.scene)
    notes = {line.label: line.note for part in monster_sheet(stage.sim, foe) for line in part.lines}
    assert notes["Stubbornness"].startswith("Trading blows with it goes worse each turn. Unsettle")
