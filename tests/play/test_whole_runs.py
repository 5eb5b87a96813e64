import json

import pytest

from game.api.commands import Cast, Feat, decode
from game.replay.recorded_game import RecordedGame
from tests import refresh
from tests.running import let_bot_play, new_engine

CLASSES = ["fighter", "rogue", "mystic", "vanguard", "stalker", "minstrel", "arcanist", "gunsage"]


@pytest.mark.parametrize("hero_class", ["fighter", "vanguard"])
def test_the_careful_bot_wins_under_each_ruleset(hero_class):
    for seed in range(1, 25):
        engine = new_engine(hero_class, str(seed))
        engine.in_words = False
        outcome = let_bot_play(engine, 100_000)
        assert outcome in ("won", "dead")
        if outcome == "won":
            return
    pytest.fail("no win in 24 seeds")


@pytest.mark.parametrize("hero_class", CLASSES)
def test_the_careful_bot_uses_its_class_s_abilities(hero_class):
    game = RecordedGame(new_engine(hero_class, "3"))
    game.engine.in_words = False
    assert let_bot_play(game, 1500) != "stuck"
    assert any(isinstance(decode(json.loads(line)["c"]), Cast | Feat) for line in game.lines)


def test_seeds_still_make_the_floors_in_the_catalogue():
    assert refresh.catalogue_text() == refresh.CATALOGUE.read_text(encoding="utf-8")
