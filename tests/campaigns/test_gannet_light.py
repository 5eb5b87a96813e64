"""The example campaign can be played to each of its endings."""

import pytest

from game.api.commands import Insist
from game.bots.careful import CarefulBot
from game.ui.modes import flow
from tests.campaigns.helpers import at_title, content_of
from tests.running import new_engine, new_run
from tests.stage import twin_of
from tests.ui.driving import press, screen

SEED = "1"
MOST_COMMANDS = 2000
EPILOGUES = {"white": "has buried", "red": "outer rocks"}


def play_until(bot, found):
    for _ in range(MOST_COMMANDS):
        if result := found():
            return result
        bot.play_one()
    pytest.fail(f"The bot got no further than {bot.game.view().floor}.")


def on_top_floor(game, words):
    """The deeds on offer there that have these words in their labels."""
    if game.view().floor != "gannet_light:lamp_room":
        return []
    return [each for each in game.deeds() if words in each.label and not each.refusal]


@pytest.mark.parametrize("hero", ["fighter", "vanguard"])
def test_each_ending_is_reached_under_each_ruleset(hero):
    engine = new_engine(hero, SEED, content_of("gannet_light"))
    bot = CarefulBot(engine, SEED)
    play_until(bot, lambda: on_top_floor(engine, "Show white"))
    for colour, words in EPILOGUES.items():
        twin = twin_of(engine)
        (offer,) = on_top_floor(twin, f"Show {colour}")
        twin.submit(Insist(offer.command))
        ending = twin.view().ending
        assert (ending.state, ending.id) == ("won", f"gannet_light:{colour}")
        assert words in " ".join(ending.epilogue)


def test_the_keeper_gives_way_the_bot_wins_and_nothing_covers_the_epilogue():
    shell, run = at_title(), new_run("fighter", SEED, content=content_of("gannet_light"))
    bot = CarefulBot(run, SEED)
    (question,) = play_until(bot, lambda: on_top_floor(run, "show red?"))
    run.submit(question.command)
    (reply,) = on_top_floor(run, "your slate")
    assert "Only if" not in reply.detail
    run.submit(reply.command)
    play_until(bot, lambda: run.view().ending)
    flow.play(shell, run)
    assert "Victory" in screen(shell) and "ashore" not in screen(shell)
    page = screen(press(shell, "space"))
    assert "She ties up before dawn" in page and "Orrin nurses the sick" in page
    assert "Read the morgue" in screen(press(shell, "escape"))
