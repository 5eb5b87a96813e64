"""How a bot gets through a dialogue, and when it ends a fight without a blow."""

from collections import Counter
from collections.abc import Iterator

from game.api.commands import Command, Insist
from game.api.details import Intent, Offer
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
# At other times it parts with this share of its gold, or with food above so many hours.
SMALL_CHANGE = 0.2
FOOD_TO_SPARE = 120
# Out of a fight, the least chance at which it risks a failure's price.
SAFE_CHANCE = 0.7


def chosen(offer: Offer) -> Command:
    """The game asks before a deed ends the run, and to a win the answer is yes."""
    return Insist(offer.command) if offer.wins else offer.command


def wants_company(scene: Scene, offer: Offer) -> bool:
    """Whether an offer that enlists is worth its price and its odds."""
    is_alone = not any(each.is_companion for each in scene.creatures)
    is_likely = offer.chance is None or offer.chance >= (
        SAFE_CHANCE if offer.risky else FAIR_CHANCE
    )
    return (
        is_alone and is_likely and (offer.gold > 0 or not offer.spends or can_spare(scene, offer))
    )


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

    def replies(self, scene: Scene, hires: bool) -> Iterator[Command]:
        """A win first, then company if it `hires`, and then what it has said least."""
        good = []
        for offer in self.game.replies():
            if offer.refusal or offer.intent not in ("gain", "help", "heal", "hinder", "other"):
                continue
            if offer.enlists:
                is_wanted = hires and wants_company(scene, offer)
            else:
                is_wanted = offer.wins or offer.intent in ("gain", "help", "heal")
            is_likely = not offer.risky or (offer.chance or 0) >= SAFE_CHANCE
            is_safe = is_likely and not (offer.makes_enemies or would_go_hungry(scene, offer))
            if is_wanted and is_safe and self.is_worth_saying(offer):
                good.append(offer)
        for offer in sorted(good, key=lambda o: (not o.wins, not o.enlists, self.said[o.command])):
            yield self.say(offer)


class Peacemaker:
    """Takedowns, parleys and bloodless answers, each weighed against the best blow."""

    def __init__(self, game: Game, kills: bool = True) -> None:
        self.game = game
        self.kills = kills
        # How things stood each time that it found nothing to try. Looking is too slow to repeat.
        self.fruitless: set[tuple[object, ...]] = set()
        self.said = Counter[Command]()

    def wishes(self, scene: Scene, foe: CreatureView, best_blow: float) -> Iterator[Command]:
        """`best_blow` is the worth of a whole turn of its best attack."""
        hero, gap = scene.hero, distance(scene.hero.at, foe.at)
        is_hunting, is_in_need = foe.mood == "hunting", hero.life < SPENDS_BELOW or not self.kills
        reach = TALKING_RANGE if is_hunting or foe.is_boss or not self.kills else 1
        if not foe.is_parleying and (gap > reach or (self.kills and best_blow >= foe.life)):
            return
        # With too few points left in the turn, nothing would be on offer.
        if hero.budget and (points := hero.meter("action")).value < points.maximum // 3:
            return
        opening = (
            is_hunting,
            min(gap, 3),
            int(foe.life * 4),
            foe.is_winding_up,
            bool(foe.statuses),
        )
        state = (foe.entity, opening, is_in_need, not best_blow, scene.talk)
        if state in self.fruitless:
            return
        intents: tuple[Intent, ...] = (
            ("hinder", "gain") if self.kills else ("hinder", "gain", "other")
        )
        offers = self.game.deeds(intents, only_here=True)
        good = [each for each in offers if self._is_sensible(scene, each, is_in_need)]
        # A line that only draws a foe out costs nothing, and may make the next one easier.
        lines = [each for each in good if each.chance is None and each.leads_on]
        for offer in (*lines, *self._attempts(good, foe, best_blow, hero.life)):
            self.said[offer.command] += 1
            yield chosen(offer)
        self.fruitless.add(state)

    def _attempts(
        self, offers: list[Offer], foe: CreatureView, best_blow: float, life: float
    ) -> Iterator[Offer]:
        ranked = sorted(offers, key=lambda each: -(each.worth or 0.0))
        for offer in ranked:
            if (worth := offer.worth or 0.0) < WORTH_TRYING:
                break
            if foe.is_parleying or worth > best_blow * self.game.aim(offer.command).time:
                yield offer
        # One that will not kill takes any odds and any price, once it has no safe blow left.
        if not self.kills and (not best_blow or life < SPENDS_BELOW):
            yield from (offer for offer in ranked if offer.overcomes or offer.leads_on)

    def _is_sensible(self, scene: Scene, offer: Offer, is_in_need: bool) -> bool:
        if offer.worth is None or offer.chance == 0 or offer.makes_enemies:
            return False
        if not self.kills:
            return not offer.may_kill and self.said[offer.command] < MOST_REPEATS
        if offer.repeats or (offer.spends and not (is_in_need or can_spare(scene, offer))):
            return False
        return not offer.risky or offer.chance is None or offer.chance >= FAIR_CHANCE


def can_spare(scene: Scene, offer: Offer) -> bool:
    return offer.gold <= SMALL_CHANGE * scene.hero.gold and not would_go_hungry(scene, offer)


def would_go_hungry(scene: Scene, offer: Offer) -> bool:
    return offer.food > 0 and scene.hero.food_hours < FOOD_TO_SPARE
