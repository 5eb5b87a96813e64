import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import arguments
from game.cli.simulate import wilson_interval
from game.core import paths
from game.modding.library import load_packs
from tests.running import cli, let_bot_play, lines_of, new_run


def data(capsys, words):
    status, output, errors = cli(capsys, *words.split(), "--json")
    assert (status, errors) == (0, "")
    return json.loads(output)


def test_an_endurance_sheet(capsys):
    sheet = data(capsys, "sheet --rules endurance --class fighter --attr str=2,cor=1 --level 3")
    assert sheet["derived"] == {
        "dr": 11,
        "pep": 25,
        "mep": 15,
        "fortitude": 8,
        "reflex": 7,
        "will": 3,
        "target_xp": 300,
    }
    assert sheet["skills"] == {"physical": 6, "subterfuge": 3, "knowledge": 3, "communication": 3}


def test_a_mugen_sheet(capsys):
    scores = "vig=1,cog=8,fort=10,cha=1,int=15,dex=10,frtn=15"
    sheet = data(
        capsys,
        f"sheet --rules Mugen --class Arcanist --attr {scores} --level 5 --skill evocation=21,mugen_guns=9",
    )
    assert sheet["derived"] == {
        "health": 500,
        "magic": 250,
        "magic_regen": 16,
        "ap": 85,
        "armor": 5,
        "dodge": 5,
        "carry": 22,
        "speed_ft": 40,
        "skill_points": 205,
        "skill_ct": 18,
    }


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("new --class fighter --attr str=2,cor=2", "add up to 4, not 3. E1"),
        ("new --class fighter --attr str=-1,cor=3,awr=1", "E1"),
        ("new --class vanguard --attr vig=11", "Vigor cannot be 11. M1"),
        ("new --class vanguard --attr vig=1,cog=1,fort=1,cha=1,int=1,dex=1,frtn=1", "not 40. M1"),
        ("new --class fighter --attr strr=3", "Did you mean 'str'?"),
        ("new --rules mugen --class fighter", "Use --rules endurance"),
        ("new --class figther", "Did you mean 'fighter'?"),
        ("new --rules endurence", "Did you mean 'endurance'?"),
        ("new --seed 18446744073709551616", "0 to 18446744073709551615"),
        ("new --seed 1 --daily", "not allowed with"),
        ("new --attr str=3", "--attr needs --class"),
        ("new --name \x1b[2J", "control characters"),
        ("sheet --class fighter --attr str=6", "never passes 5"),
        ("sheet --class fighter --attr str=5,cor=5,awr=3", "never passes 12"),
        ("sheet --class stalker --attr dex=16", "M3"),
        ("sheet --class stalker --skill bows=21", "M9"),
        ("sheet --class stalker --level 0", "from 1 to 30"),
        ("duel --class rogue --monster gobiln", "Did you mean 'goblin'?"),
        ("simulate --class rogue --seeds 9-1", "lower seed must come first"),
        ("simulate --class rogue --seeds 1-999999999", "at most 100,000"),
        ("catalog --seed 1 --depth 13", "floors 1 to 12"),
        ("catalog --seed 1 --mod nowhere", "neither a folder nor an installed mod"),
    ],
)
def test_wrong_usage_names_the_rule_and_starts_nothing(capsys, home, words, told):
    status, output, errors = cli(capsys, *words.split())
    assert (status, output) == (2, "") and told in errors
    assert not home.exists()


def test_without_a_terminal_the_game_says_so_and_starts_nothing(capsys, home):
    status, _, errors = cli(capsys, "new", "--class", "fighter")
    assert status == 1 and "needs a terminal" in errors
    assert not home.exists()


def test_runs_lists_an_active_run_with_a_recording_that_verifies(capsys):
    assert data(capsys, "runs") == []
    run = new_run("stalker", seed="7")
    let_bot_play(run, 25)
    (row,) = data(capsys, "runs")
    expected = {
        "name": "Tess",
        "rules": "mugen",
        "class": "stalker",
        "seed": "7",
        "state": "active",
        "depth": 1,
        "commands": 31,
    }
    assert expected.items() <= row.items()
    assert cli(capsys, "replay", "verify", row["recording"])[0] == 0


def test_a_seed_is_the_same_however_it_is_typed(capsys):
    def floors(seed):
        return json.loads(cli(capsys, "catalog", "--seed", seed, "--depth", "1", "--json")[1])[
            "floors"
        ]

    assert floors("Café  Noir ") == floors("cafe\u0301 noir") != floors("cafe noir")
    assert floors("007") == floors("7")


def test_both_rulesets_get_the_same_floors_and_monsters(capsys):
    endurance, mugen = (
        data(capsys, f"catalog --seed 9 --rules {rules}")["floors"]
        for rules in ("endurance", "mugen")
    )
    assert len(endurance) == 12
    for one, other in zip(endurance, mugen, strict=True):
        posts = [each for each in one["features"] if each["id"] == "endurance:drill_post"]
        assert len(posts) == (one["depth"] in (1, 2, 4, 6, 8, 10))
        for post in posts:
            x, y = post["at"]
            one["features"].remove(post)
            one["map"][y] = one["map"][y][:x] + other["map"][y][x] + one["map"][y][x + 1 :]
        assert {**one, "items": 0, "goods": 0} == {**other, "items": 0, "goods": 0}
        assert all(item in other["items"] for item in one["items"])


@pytest.mark.parametrize("hero_class", ["mystic", "minstrel"])
def test_one_seed_gives_one_run_in_separate_processes(tmp_path, hero_class):
    def lines(hash_seed):
        words = (
            f"simulate --class {hero_class} --seeds 5 --max-commands 700 --json --record".split()
        )
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        output = subprocess.check_output(
            [sys.executable, "-m", "game", *words, tmp_path], env=environment
        )
        return lines_of(Path(json.loads(output)["runs"][0]["recording"]))[1:]

    first = lines("1")
    assert len(first) > 100 and first == lines("2")


def test_simulate_gives_the_same_runs_on_one_core_or_two(capsys):
    one, two = (
        data(
            capsys, f"simulate --class rogue --seeds 1-3 --bot random --max-commands 40 --jobs {n}"
        )
        for n in (1, 2)
    )
    assert one["runs"] == two["runs"]
    assert [run["seed"] for run in one["runs"]] == ["1", "2", "3"]
    assert all(run["commands"] == 40 for run in one["runs"] if run["outcome"] == "stopped")


def test_a_duel_tells_an_easy_fight_from_a_hopeless_one(capsys):
    easy, hopeless = (
        data(capsys, f"duel --class fighter --monster {foe} --fights 20")
        for foe in ("rat", "first_delver")
    )
    assert (easy["fights"], easy["wins"]) == (20, 20) and easy["mean_turns"] >= 1
    assert hopeless["wins"] == 0


def test_the_hero_does_not_sleep_in_a_duel_when_the_foe_has_lost_it(capsys):
    result = data(capsys, "duel --class stalker --level 12 --monster first_delver --fights 16")
    assert result["mean_turns"] < 20


def test_a_duel_gives_the_same_result_with_any_number_of_jobs(capsys):
    one, three = (
        data(capsys, f"duel --class rogue --monster goblin --fights 120 --jobs {n}") for n in (1, 3)
    )
    assert one == three and 0 < one["mean_life_lost"] < 1


def test_the_interval_matches_a_published_value():
    # Newcombe (1998), table I: 81 of 263.
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_no_monster_item_or_spell_id_appears_in_the_code():
    code = "".join(
        file.read_text(encoding="utf-8") for file in (paths.CONTENT.parent / "game").rglob("*.py")
    )
    strings = set(re.findall(r'"([\w:]+)"', code))
    ids = {
        key for kind, key in load_packs().sources if kind in ("monster", "spell", "vault", "region")
    }
    assert not strings & (ids | {key.partition(":")[2] for key in ids if "_" in key})


@pytest.mark.parametrize(
    "text", ["1-3", "1 – 3", "1—3", "1−3", "1..3", "1 to 3", "１－３", "1，2，3"]
)
def test_a_range_of_seeds_is_not_taken_for_one_seed_of_words(text):
    assert arguments.seeds(text) == ["1", "2", "3"]
