"""Packs that were written for 0.1.0 play unedited."""

import pytest

from game.engine.mechanics.spawning import spawn_feature
from game.engine.queries.ground import free_tiles_near
from game.play.heroes import first_build
from game.saves.settings import Settings
from game.ui.modes import flow
from game.world.run import HERO
from tests.campaigns.helpers import FIXTURES, as_json, at_title, content_of
from tests.running import cli, let_bot_play, new_engine, new_run
from tests.ui.driving import press, screen

OLDER = ["hard_times", "lantern_moth", "saltworks", "lighthouse"]
ONE_RULESET = FIXTURES / "one-ruleset"


@pytest.mark.parametrize("name", OLDER)
def test_it_checks_with_no_warning(name, capsys):
    status, output, errors = cli(capsys, "mod", "check", FIXTURES / name)
    assert (status, errors) == (0, "") and output.endswith("no errors.\n")


@pytest.mark.parametrize("rules", ["endurance", "mugen"])
@pytest.mark.parametrize("name", OLDER)
def test_a_bot_plays_it(name, rules, capsys):
    hero = first_build(content_of(None, FIXTURES / name), rules).class_id
    words = ["--class", hero, "--rules", rules, "--seeds", "1", "--max-commands", 300]
    (run,) = as_json(capsys, "simulate", *words, "--mod", FIXTURES / name)["runs"]
    assert run["commands"] > 100 and run["outcome"] != "stuck"


def test_the_help_gives_a_pack_s_own_goal_and_nothing_of_core_s():
    shell = at_title()
    flow.play(shell, new_run("lamplighter", content=content_of(None, FIXTURES / "lighthouse")))
    shell.modes[1:] = []
    text = screen(press(shell, "?"))
    text += "".join(screen(press(shell, "tab")) for _ in shell.mode.tabs)
    assert "relight it" in text and "take the Great Wick from floor 3" in text
    assert "Delving" not in text and "twelve floors" not in text.casefold()


def test_being_given_the_prize_wins():
    engine = new_engine("fighter", content=content_of(None, FIXTURES / "prize-given"))
    here = engine.world.position[HERO]
    beside = next(at for at in free_tiles_near(engine.sim, here, 1) if at != here)
    spawn_feature(engine.sim, "p:lamp", beside, in_the_open=True)
    engine.settle()
    (light,) = [each for each in engine.deeds(only_here=True) if "light" in each.label.casefold()]
    engine.submit(light.command)
    assert engine.view().ending.state == "won"


def test_content_with_classes_for_one_ruleset_plays_under_it(capsys):
    assert cli(capsys, "mod", "check", ONE_RULESET)[::2] == (0, "")
    engine = new_engine("lamplighter", content=content_of(None, ONE_RULESET))
    assert let_bot_play(engine, 100) == "stopped"
    status, output, _ = cli(capsys, "mod", "show", "gull", "--mod", ONE_RULESET)
    assert status == 0 and "Under Endurance" in output and "no class for Mugen" in output


@pytest.mark.parametrize(
    "words",
    [
        "new --mod",
        "new --class lamplighter --mod",
        "sheet --class lamplighter --mod",
        "duel --class lamplighter --monster gull --mod",
        "simulate --class vanguard --seeds 1 --mod",
        "catalog --seed 1 --mod",
        "mod try",
    ],
)
def test_the_other_ruleset_is_refused_plainly(words, capsys):
    status, _, errors = cli(capsys, *words.split(), ONE_RULESET, "--rules", "mugen")
    assert status == 2 and "no class for Mugen, only for Endurance" in errors


def test_the_title_does_not_ask_when_there_is_one_ruleset(home, capsys):
    cli(capsys, "mod", "install", ONE_RULESET)
    Settings.load(home).change(mods=["lighthouse"])
    assert "Choose a ruleset" in screen(press(at_title(), "d"))
    shell = press(at_title(), "n")
    assert "Seed" in screen(shell)
    assert "no class for Mugen" in screen(press(shell, "enter", "enter"))


def test_what_a_mod_could_remove_it_still_can(capsys):
    """With all of it gone there is no game left, but nothing may still need any of it."""
    status, _, errors = cli(capsys, "mod", "check", FIXTURES / "removes-the-unnamed")
    assert status == 1
    assert [
        line for line in errors.splitlines() if "removed" in line or "there is no" in line
    ] == []
