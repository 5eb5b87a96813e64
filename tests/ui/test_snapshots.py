"""A picture of every screen at 80x24. `pytest --snapshot-update` accepts a change."""

import os
import shutil

import pytest

from game.core import paths
from game.modding.library import shipped_content
from game.modding.sandbox import Sandbox
from game.play.heroes import find_build
from game.saves import player_runs
from game.ui.app import Everdelve
from game.ui.modes import flow
from game.ui.modes.sandbox import SandboxMode
from game.ui.modes.watch import Watch
from game.ui.shell import Shell
from tests.stage import Stage
from tests.ui.driving import press, shell_on

ROOM = """
    ###*#########
    #,,....o....#
    #,@..g...~~.+
    #.=....!.~~>#
    #p###########
    ###
"""
LEGEND = {
    ",": "terrain:grass",
    "~": "terrain:water",
    "*": "terrain:torch",
    "+": "terrain:door",
    ">": "terrain:stairs",
    "=": "feature:chest",
    "!": "item:haste_potion",
    "g": "monster:goblin",
    "o": "monster:ogre",
}
AT_THE_TITLE = {
    "title": [],
    "continue": ["c"],
    "ruleset": ["n"],
    "difficulty": ["n", "a", "enter"],
    "name": ["n", "a"],
    "class": ["n", "b", "enter", "b"],
    "points": ["n", "a", "enter", "b", "enter", "enter"],
    "rolls": ["n", "b", "enter", "b", "enter", "enter", "down", "enter"],
    "skills": ["n", "b", "enter", "b", "enter", "enter", "enter", "enter"],
    "replays": ["r"],
    "scores": ["s"],
    "viewer": ["s", "enter", "space", "pagedown"],
    "markers": ["s", "enter", "g"],
    "morgue": ["s", "enter", "M"],
    "mods": ["m"],
    "options": ["o"],
    "keys": ["o", "h"],
    "rebinding": ["o", "h", "enter"],
    "help": ["?"],
}
IN_THE_DUNGEON = {
    "map": ("fighter", []),
    "tactical": ("arcanist", ["l"]),
    "examine": ("fighter", ["x"]),
    "details": ("fighter", ["x", "tab", "enter"]),
    "powers": ("mystic", ["a"]),
    "aiming": ("mystic", ["a", "a", "+"]),
    "question": ("mystic", ["a", "a", "h", "h", "h", "enter"]),
    "stances": ("rogue", ["s"]),
    "amount": ("rogue", ["s", "a"]),
    "deeds": ("rogue", ["e"]),
    "pack": ("rogue", ["i"]),
    "item": ("rogue", ["i", "b"]),
    "sheet": ("vanguard", ["c"]),
    "log": ("fighter", [".", ".", ".", "m"]),
    "surroundings": ("fighter", ["v"]),
    "travel": ("fighter", ["/"]),
    "bestiary": ("fighter", ["M", *"ogre"]),
    "palette": ("fighter", [":"]),
}


@pytest.fixture
def picture(snap_compare, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("COLORTERM", "truecolor")
    return lambda shell, size=(80, 24): snap_compare(Everdelve(shell), terminal_size=size)


@pytest.fixture
def title(home, monkeypatch):
    """With the runs of saves/examples, and nothing that changes from day to day."""
    shutil.copytree(paths.EXAMPLE_SAVES / "format-1", home)
    (home / "settings.toml").write_text("animations = false")
    for age, journal in enumerate(sorted(home.glob("runs/*/journal.jsonl")), 1):
        os.utime(journal, (age, age))
    monkeypatch.setattr(player_runs, "daily_seed", lambda: "daily 2030-01-01")
    monkeypatch.setattr(player_runs, "random_seed", lambda: "1")
    monkeypatch.setattr(player_runs, "NAMES", ("Kit",))
    monkeypatch.setattr(Watch, "seconds_to_tick", lambda self: None)
    shell = Shell()
    flow.to_title(shell)
    return shell


def dungeon(hero_class, **settings):
    stage = Stage(hero_class, ROOM, LEGEND)
    shell = shell_on(stage)
    shell.settings.values = shell.settings.values.model_copy(
        update={"animations": False, **settings}
    )
    return stage, shell


@pytest.mark.parametrize("name", AT_THE_TITLE)
def test_title(picture, title, name):
    assert picture(press(title, *AT_THE_TITLE[name]))


@pytest.mark.parametrize("name", IN_THE_DUNGEON)
def test_dungeon(picture, name):
    hero_class, keys = IN_THE_DUNGEON[name]
    assert picture(press(dungeon(hero_class)[1], *keys))


@pytest.mark.parametrize(
    "look",
    [{"theme": "light"}, {"theme": "high-contrast"}, {"theme": "colour-blind"}, {"ascii": True}],
    ids=["light", "contrast", "colour-blind", "ascii"],
)
def test_look(picture, look):
    assert picture(dungeon("arcanist", **look)[1])


def test_advancement(picture):
    stage, shell = dungeon("fighter")
    stage.sim.rules.growth.gain(100)
    stage.settle()
    shell.mode.follow_view()
    assert picture(shell)


def test_shop(picture):
    stage = Stage("fighter")
    stage.spawn("pedlar")
    assert picture(press(shell_on(stage), "l", "a"))


@pytest.mark.parametrize("keys", [[], ["space", "down", "down"]], ids=["notice", "menu"])
def test_ending(picture, title, keys):
    assert picture(press(title, "c", "a", ":", *"aband", "enter", "space", *keys))


def test_sandbox(picture):
    content, shell = shipped_content(), Shell()
    shell.push(SandboxMode(shell, Sandbox([], content, find_build(content, None, "rogue", {}), 1)))
    assert picture(press(shell, "+", *"gob"))


def test_too_small(picture):
    assert picture(dungeon("fighter")[1], size=(60, 12))
