"""`everdelve builds`, and `--build` on the commands that make a hero."""

import pytest

from game.modding.library import shipped_content
from game.play.heroes import create, named_build
from game.play.live_game import LiveGame
from game.world.run import Setup
from tests.cli.test_commands import data
from tests.running import cli


@pytest.mark.parametrize("hero_class", ["fighter", "rogue", "mystic"])
def test_each_path_has_three_builds_with_moves_of_their_own(capsys, hero_class):
    rows, content, moves = data(capsys, f"builds --class {hero_class}"), shipped_content(), set()
    for row in rows:
        assert (row["class"], row["rules"]) == (hero_class, "endurance") and row["description"]
        game = LiveGame.begin(content, Setup("Tess", "endurance", "1"))
        create(game, named_build(content, None, None, row["id"], {}))
        moves.add(frozenset(offer.label for offer in game.powers()))
    assert len(rows) == len(moves) == 3


def test_the_table_names_every_build(capsys):
    status, output, _ = cli(capsys, "builds")
    assert status == 0 and all(row["id"] in output for row in data(capsys, "builds"))


@pytest.mark.parametrize(
    "words", ["duel --monster goblin --fights 5", "simulate --seeds 1 --max-commands 150"]
)
def test_without_a_build_the_first_is_played(capsys, words):
    def result(hero):
        return data(capsys, f"{words} --jobs 1 {hero}") | {"seconds": 0}

    assert result("--class fighter") == result("--build shieldhand")
    assert result("--build hewer") == result("--class fighter --build hewer")


def test_a_duel_is_fought_by_the_build(capsys):
    words = "duel --monster goblin --level 1 --fights 20 --jobs 1 --build"
    assert data(capsys, f"{words} poacher") != data(capsys, f"{words} knifer")


@pytest.mark.parametrize("words", ["new", "duel --monster goblin", "simulate --seeds 1"])
def test_a_build_of_another_class_is_wrong_usage(capsys, words):
    status, _, errors = cli(capsys, *words.split(), "--class", "rogue", "--build", "hewer")
    assert status == 2 and "hewer" in errors
