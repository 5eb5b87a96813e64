"""What the careful bot does once it holds the prize, where that does not end the run."""

from collections.abc import Iterator

from game.api.commands import Command, Do, Insist, Wait
from game.api.details import Offer
from game.api.game import Game
from game.api.view import Scene
from game.bots.errands import Walk
from game.bots.footwork import narrowest_near
from game.bots.talking import chosen
from game.core.rng import Stream

# Commands, with the steps and the waits between its tries.
MOST_TRIES = 120
# With less of its life than this, it risks no failure at the deed that would end the run.
FIT_TO_FINISH = 0.35
# One seed in this many takes a win that is to be had without the prize.
SETTLES_ONE_IN = 4


def is_winning_deed(command: Command) -> bool:
    return isinstance(command, Insist) and isinstance(command.command, Do)


def wants_the_prize(seed: str) -> bool:
    return Stream.named(seed, "prize").die(SETTLES_ONE_IN) > 1


def way_to_finish(seed: str, ways: int) -> int:
    """With the prize in hand: 0 is flight, and the rest are the deeds that it opens, in order."""
    return Stream.named(seed, "ending").die(ways) - 1


def _own_deeds(game: Game) -> dict[str, Offer]:
    """Those that need no place and no item."""
    here = {offer.command for offer in game.deeds(only_here=True)}
    return {
        offer.command.deed: offer
        for offer in game.deeds()
        if isinstance(offer.command, Do)
        and offer.command not in here
        and offer.command.item is None
        and (offer.intent == "gain" or offer.wins)
    }


class Finale:
    """It is made just before the prize is taken, so that it can tell what the prize has opened."""

    def __init__(self, game: Game, seed: str) -> None:
        self.game = game
        self.seed = seed
        self._known_before = set(_own_deeds(game))
        self._has_chosen = False
        # The deed that it means to end the run with. With none, it runs for the way out.
        self._deed: str | None = None
        self._tries = 0

    def _opened(self) -> dict[str, Offer]:
        deeds = _own_deeds(self.game).items()
        return {key: offer for key, offer in deeds if key not in self._known_before}

    @property
    def is_flight(self) -> bool:
        if not self._has_chosen:
            ways = [None, *self._opened()]
            self._deed = ways[way_to_finish(self.seed, len(ways))]
            self._has_chosen = True
        return self._deed is None

    def wishes(self, scene: Scene, walk: Walk) -> Iterator[Command]:
        """With no foe in sight, and after it has rested."""
        offer = _own_deeds(self.game).get(self._deed or "")
        self._tries += 1
        if offer is None or self._tries > MOST_TRIES:
            self._deed = None
        elif offer.risky and scene.hero.life < FIT_TO_FINISH:
            safe = (key for key, each in self._opened().items() if not each.risky)
            self._deed = next(safe, None)
        elif not offer.refusal:
            # Whatever the deed brings on is best met where few can come at once.
            if offer.has_a_catch and (post := narrowest_near(scene)) != scene.hero.at:
                yield from walk(scene, post)
            yield chosen(offer)
        yield Wait()
