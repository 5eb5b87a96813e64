"""What `simulate`, `duel` and `catalog` say of endings, exits and runaways."""

import pytest

from tests.campaigns.helpers import as_json, tower, wreck
from tests.packs.writing import pack
from tests.running import cli

SIMULATE = ["simulate", "--class", "fighter", "--seeds"]
RUNAWAY = """
[rule.echo]
when = "damaged"
effects = [{ do = "heal", share = 100, on = "hero" }, { do = "damage", dice = "1", on = "hero" }]
[rule.spark]
every = 1
effects = [{ do = "damage", dice = "1", on = "hero" }]
"""


@pytest.mark.parametrize(
    ("effect", "outcome", "ending"),
    [
        ('do = "give", item = "delving_stone"', "won", "prize"),
        ('do = "end", ending = "late"', "lost", "mod:late"),
        ('do = "damage", dice = "100d100"', "dead", None),
        ('do = "gold", by = 1', "stopped", None),
    ],
)
def test_simulate_names_the_ending(effect, outcome, ending, tmp_path, capsys):
    toml = (
        f'[ending.late]\nwon = false\n[rule.r]\nevery = 2\neffects = [{{ {effect}, on = "hero" }}]'
    )
    words = [1, "--max-commands", 30, "--mod", pack(tmp_path, toml)]
    (run,) = as_json(capsys, *SIMULATE, *words)["runs"]
    assert (run["outcome"], run["ending"], run["route"]) == (outcome, ending, ["core:one"])


def test_workers_play_the_campaign_too(tmp_path, capsys):
    words = ["--max-commands", 20, "--mod", pack(tmp_path, tower()), "--campaign", "tower"]
    runs = as_json(capsys, *SIMULATE, "1-2", "--jobs", 2, *words)["runs"]
    assert [run["route"] for run in runs] == [["mod:low"]] * 2


@pytest.mark.parametrize(
    "words",
    [
        [*SIMULATE, "1-2", "--max-commands", 12],
        ["duel", "--class", "fighter", "--monster", "rat", "--fights", 2],
    ],
)
def test_a_runaway_is_told_once(words, tmp_path, capsys):
    status, _, errors = cli(capsys, *words, "--jobs", 1, "--mod", pack(tmp_path, RUNAWAY))
    assert status == 0 and errors.count("rule mod:echo") == 1


def test_catalog_gives_exits_and_endings(tmp_path, capsys):
    words = ["--seed", 1, "--mod", wreck(tmp_path), "--campaign", "wreck"]
    sands, hold = as_json(capsys, "catalog", *words)["floors"]
    ways = [(way["to"], way["ending"]) for way in sands["exits"]]
    assert ways == [("wreck:hold", None), (None, "wreck:turned_back")]
    assert hold["exits"][0]["at"] == hold["goal"]
    assert "Exits: the ending wreck:rowed_away" in cli(capsys, "catalog", *words)[1]


def test_catalog_all_adds_other_roads_and_side_floors(tmp_path, capsys):
    more = """
[floor.other]
depth = 2
region = "deep"
[floor.nook]
region = "deep"
way_back = true
[patch.floor.low]
exits = ["nook"]
"""
    words = [
        "catalog",
        "--seed",
        1,
        "--mod",
        pack(tmp_path, tower(more=more)),
        "--campaign",
        "tower",
    ]
    assert [each["depth"] for each in as_json(capsys, *words)["floors"]] == [1, 2]
    found = sorted(each["id"] for each in as_json(capsys, *words, "--all")["floors"])
    assert found == ["mod:high", "mod:low", "mod:nook", "mod:other"]


def test_catalog_answers_conditions_as_for_a_new_run(tmp_path, capsys):
    monsters = "".join(
        f'[monster.{name}]\nglyph = "i"\nlevel = 1\nrole = "soldier"\nif = "hero.level {test}"\n'
        for name, test in (("early", "== 1"), ("late", "> 1"))
    )
    folder = pack(tmp_path, tower('only_own = ["monsters", "vaults"]', monsters))
    floors = as_json(capsys, "catalog", "--seed", 1, "--mod", folder, "--campaign", "tower")[
        "floors"
    ]
    assert {each["id"] for floor in floors for each in floor["monsters"]} == {"mod:early"}
