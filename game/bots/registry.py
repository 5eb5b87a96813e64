"""The bots, by the names that the command line uses."""

from game.bots.base import Bot
from game.bots.careful import CarefulBot
from game.bots.random_bot import RandomBot
from game.bots.reckless import RecklessBot

BOTS: dict[str, type[Bot]] = {"careful": CarefulBot, "reckless": RecklessBot, "random": RandomBot}
