"""Play without sight."""

import random
import re
import subprocess
import sys

import pytest

from game.engine.mechanics import terrain
from game.ui.modes import flow
from game.ui.plain import session
from game.ui.plain.reading import with_whole_units
from game.ui.shell import Shell
from tests.running import new_run, reopen
from tests.stage import Stage, content_plus
from tests.ui.driving import mode_name, shell_on
from tests.ui.listener import Listener


def listen_to(stage):
    shell = shell_on(stage)
    session.prepare(shell)
    return Listener(shell)


def at_the_title():
    shell = Shell()
    session.prepare(shell)
    flow.to_title(shell)
    return Listener(shell)


def test_through_pipes_it_plays_saves_and_neither_imports_textual_nor_moves_the_cursor():
    program = "import sys; from game.cli.main import main; main(); print('textual' in sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program, "new", "--plain", "--class", "fighter", "--seed", "1"],
        input=b"\xef\xbb\xbfSTANCE 1\r\n\xff\x1b[2J\nsheet\nhelp\nplaying\n",
        capture_output=True,
        check=True,
    )
    assert b"Stance: Boost +1" in done.stdout and b"is saved" in done.stdout
    assert done.stdout.endswith(b"False\n") and b"\x1b" not in done.stdout and not done.stderr
    assert reopen().view().scene.hero.stances[0] == "Boost +1 (1 PEP)"


@pytest.mark.parametrize("rules", ["endurance", "mugen"])
def test_from_the_title_to_the_second_floor_and_an_ending_by_the_text_alone(rules):
    player = at_the_title()
    player.type("new run", rules, "Zoë", "5", "gentle", "1", "*")
    assert player.delve(2)
    assert "Type yes or no." in player.type("abandon")
    assert "Zoë, level" in player.type("yes", "", "morgue")
    player.session.shell.finish()


def test_points_are_set_by_name_and_what_they_change_is_said():
    player = at_the_title()
    player.type("new", "endurance", "", "", "", "fighter", "", "", "c")
    # PEP is 15 + 5 × STR.
    assert "PEP 30/30" in player.type("strength 3")
    assert "No points are left" in player.type("2 1")
    player.session.shell.finish()


def test_foes_are_placed_exactly_and_targets_are_a_list():
    stage = Stage("mystic")
    near = stage.spawn("ogre", stage.beside(2, -1), mood="asleep")
    far = stage.spawn("ogre", stage.beside(4), mood="asleep")
    player = listen_to(stage)
    assert "ogre, 2 east 1 north: hostile, asleep." in player.text
    assert "2. Cellar ogre, 4 east" in player.type("powers spark")
    stage.load(1, 8, 8)
    player.type("2")
    life = {each.entity: each.life for each in stage.scene.creatures}
    assert life[near] == 1 > life[far]


def test_the_open_ways_and_harm_are_told_and_only_yes_steps_into_it():
    stage = Stage("fighter", "######\n#..@^#\n###.##\n######", {"^": "terrain:coals"})
    player = listen_to(stage)
    assert "Open: south 1, west 2.\nBeware: " in player.text and "coals east." in player.text
    for answer in ("", "e", "1", "space", "no"):
        player.type(*(["e"] if mode_name(player.session.shell) == "Play" else []), answer)
        assert stage.scene.hero.at == stage.marks["@"]
    player.type("e", "yes")
    assert stage.scene.hero.at == stage.marks["^"]


def test_travel_goes_by_name_and_nothing_old_is_said_again():
    stage = Stage("fighter", "#######\n#@...!#\n#######", {"!": "feature:chest"})
    player = listen_to(stage)
    assert "chest, 4 east" in player.text
    assert "You see" not in player.type("travel CHEST")
    assert stage.scene.hero.at == (stage.marks["!"][0] - 1, stage.marks["!"][1])
    assert "Did you mean 'explore'?" in player.type("expolre")


def test_the_way_off_marked_ground_goes_round_harm_and_can_be_typed_as_told():
    stage = Stage("fighter", "#####\n#^@^#\n#.#.#\n#.###\n#####", {"^": "terrain:coals"})
    (x, y), slab = stage.marks["@"], stage.content.terrains["core:loose_slab"]
    for at in ((x, y), (x - 1, y + 1), (x + 1, y + 1)):
        terrain.lay(stage.sim, at, slab)
    stage.settle()
    player = listen_to(stage)
    assert "where you stand. Step south-west then south." in player.text
    player.type("south-west then south")
    assert stage.scene.hero.at == (x - 1, y + 2)


@pytest.mark.parametrize("line", ["2 east 1 south", "e 2 s", "e e s", "east 2 then south 1"])
def test_a_place_can_be_walked_to_as_it_was_said(line):
    stage = Stage("fighter", "@...\n....")
    x, y = stage.marks["@"]
    listen_to(stage).type(line)
    assert stage.scene.hero.at == (x + 2, y + 1)


def test_of_a_foe_only_what_has_changed_is_said_and_every_line_gets_a_reply():
    stage = Stage("fighter", "@......")
    stage.spawn("rat", stage.beside(6))
    player = listen_to(stage)
    assert "rat, 6 east: hostile, hunting." in player.text
    assert re.fullmatch(r"Cellar rat, \d east\.", player.type("wait", "wait"))
    assert player.type("pack", "back") == "Closed."
    assert player.type("1") == "No list is open."


def test_names_in_a_row_answer_one_list_after_another():
    stage = Stage("fighter")
    listen_to(stage).type("pack mail shirt drop")
    assert [each.name for each in stage.scene.things] == ["mail shirt"]


def test_spans_of_time_are_said_in_words_and_dice_are_left_alone():
    assert with_whole_units("1d6 in 1d 5h, or 20m.") == "1d6 in 1 day 5 hours, or 20 minutes."


def test_any_lines_at_all_break_nothing():
    chance, player = random.Random(1), at_the_title()
    lines = [
        *(
            "",
            "",
            "1",
            "2",
            "3 2",
            "0",
            "99",
            "?",
            "? 1",
            "*",
            "+",
            "back",
            "back",
            "yes",
            "no",
            "more",
        ),
        *(
            "earlier",
            "/",
            "/a",
            "repeat",
            "status",
            "n",
            "se 3",
            "run",
            "run w",
            "é",
            "²",
            "get",
            "use 1",
        ),
        *(
            "pack 1",
            "examine",
            "powers 1",
            "fire",
            "act",
            "act 1 1",
            "sleep",
            "log",
            "travel",
            "journal",
        ),
        *(
            "fight",
            "explore",
            "throw 1",
            "stances",
            "rolls",
            "commands",
            "bestiary",
            "bookmark",
            "a b",
        ),
    ]
    player.type("new", "mugen", "", "1", "", "arcanist", "*")
    seen = set()
    for _ in range(600):
        player.type(chance.choice(lines))
        if player.session.shell.run is None or not player.session.shell.modes:
            break
        seen.add(mode_name(player.session.shell))
    assert {"Play", "Menu", "Examine", "LogMenu"} <= seen
    player.session.shell.finish()


def test_enter_leads_on_from_the_news_of_a_win():
    ending = """
        [rule.easy_win]
        when = "moved"
        effects = [{ do = "end", ending = "shift_ended" }]
    """
    player = at_the_title()
    flow.play(player.session.shell, new_run(content=content_plus(ending)))
    assert "Press Enter to go on." in player.type("n")
    assert "Orla comes last." in player.type("")
    player.session.shell.finish()
