"""How a bot gets through a dialogue: it tries each line that does it no harm."""

from collections import Counter
from collections.abc import Iterator

from game.api.commands import Command, Insist
from game.api.details import Offer
from game.api.game import Game

# Each time that a line is said again, one more of the replies below it can be tried.
MOST_REPEATS = 4


def chosen(offer: Offer) -> Command:
    """The game asks before a deed ends the run, and to a win the answer is yes."""
    return Insist(offer.command) if offer.wins else offer.command


class Talker:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.said = Counter[Command]()

    def is_worth_saying(self, offer: Offer) -> bool:
        most = MOST_REPEATS if offer.leads_on else 1
        return self.said[offer.command] < most and (offer.leads_on or not offer.repeats)

    def say(self, offer: Offer) -> Command:
        self.said[offer.command] += 1
        return chosen(offer)

    def replies(self) -> Iterator[Command]:
        offers = (offer for offer in self.game.deeds(("gain", "help", "heal")) if offer.is_reply)
        good = [each for each in offers if not each.risky or (each.chance or 0) >= 0.7]
        for offer in sorted(filter(self.is_worth_saying, good), key=lambda o: self.said[o.command]):
            yield self.say(offer)
