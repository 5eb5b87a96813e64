"""How a bot gets through a dialogue, and when it ends a fight without a blow."""

from collections import Counter
from collections.abc import Iterator

from game.api.commands import Command, Insist
from game.api.details import Offer
from game.api.game import Game
from game.api.view import CreatureView, Scene
from game.core.grid import distance

# Each time that a line is said again, one more of the replies below it can be tried.
MOST_REPEATS = 4
TALKING_RANGE = 4
# The least that a deed must be worth, and the least chance at which it risks a failure's price.
WORTH_TRYING = 0.08
FAIR_CHANCE = 0.4
# Below this share of its life, it will part with gold or food to end a fight.
SPENDS_BELOW = 0.5


def chosen(offer: Offer) -> Command:
    """The game asks before a deed ends the run, and to a win the answer is yes."""
    return Insist(offer.command) if offer.wins else offer.command


class Talker:
    """It tries each line that does it no harm."""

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


class Peacemaker:
    """Takedowns, parleys and bloodless answers, each weighed against the best blow."""

    def __init__(self, game: Game) -> None:
        self.game = game
        # How things stood each time that it found nothing to try. Looking is too slow to repeat.
        self.fruitless: set[tuple[object, ...]] = set()

    def wishes(self, scene: Scene, foe: CreatureView, best_blow: float) -> Iterator[Command]:
        """`best_blow` is the worth of a whole turn of its best attack."""
        gap = distance(scene.hero.at, foe.at)
        is_hunting, spends = foe.mood == "hunting", scene.hero.life < SPENDS_BELOW
        reach = TALKING_RANGE if is_hunting or foe.is_boss else 1
        if not foe.is_parleying and (gap > reach or best_blow >= foe.life):
            return
        opening = (is_hunting, gap == 1, foe.life < 0.5, bool(foe.statuses))
        state = (foe.entity, opening, spends, not best_blow, scene.talk)
        if state in self.fruitless:
            return
        offers = self.game.deeds(("hinder", "gain"), only_here=True)
        good = [each for each in offers if _is_sensible(each, spends)]
        # A line that only draws a foe out costs nothing, and may make the next one easier.
        yield from (each.command for each in good if each.chance is None and each.leads_on)
        for offer in sorted(good, key=lambda each: -(each.worth or 0.0)):
            worth = offer.worth or 0.0
            if worth < WORTH_TRYING:
                break
            if foe.is_parleying or worth > best_blow * self.game.aim(offer.command).time:
                yield offer.command
        self.fruitless.add(state)


def _is_sensible(offer: Offer, spends: bool) -> bool:
    if offer.worth is None or offer.repeats or (offer.spends and not spends):
        return False
    return not offer.risky or offer.chance is None or offer.chance >= FAIR_CHANCE
