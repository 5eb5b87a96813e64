"""The bots, by the names that the command line uses."""

from game.bots.base import Bot
from game.bots.careful import CarefulBot
from game.bots.random_bot import RandomBot
from game.bots.reckless import RecklessBot
from game.bots.styles import BloodlessBot, BoldBot, NoFootworkBot, NoItemsBot, NoMovesBot, WaryBot
from game.bots.tab import TabBot

BOTS: dict[str, type[Bot]] = {
    "careful": CarefulBot,
    "tab": TabBot,
    "reckless": RecklessBot,
    "random": RandomBot,
    "wary": WaryBot,
    "bold": BoldBot,
    "bloodless": BloodlessBot,
    "no-items": NoItemsBot,
    "no-footwork": NoFootworkBot,
    "no-moves": NoMovesBot,
}
