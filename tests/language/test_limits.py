"""No pack can fill a floor, or keep the player waiting on one command."""

import pytest

from game.api.commands import Attack, Sleep, Step, Wait
from game.core.clock import HOUR
from game.engine import sim
from game.engine.effects.minds import MOST_CREATURES
from game.engine.effects.places import MOST_FEATURES
from game.engine.mechanics.items import MOST_ITEMS
from game.engine.reactions import queue
from game.world.run import HERO
from tests.language.kit import both, staged, variable, wait
from tests.stage import said, told, twin_of

HALL = "\n".join(["#" * 32, *["#" + "." * 30 + "#"] * 9, "#@" + "." * 29 + "#", "#" * 32])
BUSY = """
[variable.count]
[rule.busy]
every = 1
effects = [{ do = "set", variable = "count", add = 1, times = 20 }]
"""


@pytest.fixture
def short_commands(monkeypatch):
    monkeypatch.setattr(sim, "LONG_COMMAND", 1000)


@pytest.mark.parametrize(
    ("effect", "table", "most"),
    [
        ('"place", feature = "pebble"', "feature", MOST_FEATURES),
        ('"give", item = "sword", count = 5', "item", MOST_ITEMS),
        ('"drop", item = "sword", count = 5', "item", MOST_ITEMS),
        ('"loot", category = "weapon", count = 5', "item", MOST_ITEMS),
    ],
)
def test_effects_add_nothing_to_a_full_floor(effect, table, most):
    toml = f"""
        [feature.pebble]
        glyph = "."
        [rule.more]
        every = 1
        effects = [{{ do = {effect}, times = 20 }}]
        """
    stage = staged("endurance", toml)
    wait(stage, 30)
    assert most <= len(getattr(stage.world, table)) < most + 5


def test_breeders_stop_at_the_limit():
    toml = """
        [monster.worm]
        extends = "post"
        triggers = [{ every = 1, effects = [{ do = "summon", monster = "worm", side = "own", count = 8 }] },
          { when = "summoned", effects = [{ do = "blink", tiles = 30 }] }]
        """
    stage = staged("endurance", toml, HALL)
    stage.spawn("worm")
    wait(stage, 5)
    assert len(stage.world.creature) == MOST_CREATURES


@both
def test_a_long_stun_comes_in_parts_and_loses_no_trigger(rules, short_commands):
    stun = """
        [rule.stun]
        when = "moved"
        effects = [{ do = "status", status = "numb", turns = 200 }]
        [status.numb]
        flags = ["stunned"]
        """
    stage = staged(rules, BUSY + stun)
    stage.spawn("post", stage.beside(2))
    start, counted = stage.world.run.turn, variable(stage, "count")
    stage.do(Step(1, 0))
    assert stage.statuses() == ["numb"]
    assert stage.refusal(Attack(stage.beside())) and stage.refusal(Step(-1, 0))
    while stage.statuses():
        twin = twin_of(stage.engine)
        assert told(stage.engine.submit(Wait())) == told(twin.submit(Wait()))
    assert variable(stage, "count") - counted == 20 * (stage.world.run.turn - start)


@both
def test_a_busy_sleep_ends_early(rules, short_commands):
    stage = staged(rules, BUSY + "[patch.dungeon.everdelve]\nwanderers = 0\n")
    stage.do(Sleep(8))
    assert HOUR <= stage.world.run.turn < 4 * HOUR


def test_triggers_stop_for_the_rest_of_a_command_that_passes_its_limit(monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_COMMAND", 100)
    toml = """
        [variable.count]
        [monster.clerk]
        extends = "post"
        each_turn = [{ do = "set", variable = "count", add = 1, times = 20 }]
        """
    stage = staged("endurance", toml)
    for dx in range(-3, 4):
        stage.spawn("clerk", stage.beside(dx, 2))
    assert "were stopped at" in said(wait(stage, 2))
    counted = variable(stage, "count")
    wait(stage)
    assert counted < variable(stage, "count") < counted + 7 * 20


def test_e16_an_hour_that_was_slept_out_counts_though_a_trigger_ends_the_sleep():
    toml = """
        [rule.ambush]
        when = "hour"
        effects = [{ do = "summon", monster = "skeleton", side = "hostile" }]
        """
    stage = staged("endurance", toml)
    stage.world.run.turn = 0
    stage.sim.rules.vitals.pools[HERO].mep = 1
    assert "after 1 hour" in said(stage.do(Sleep(3)))
