"""The careful bot's rounds of a floor: each feature and each peaceful soul, and then its shopping."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import get_args

from game.api.commands import Brew, Command, Design, Do
from game.api.details import Intent, Offer
from game.api.game import Game
from game.api.view import Scene
from game.bots.making import worth_making
from game.bots.shopping import FULL_PACK, Shopper
from game.bots.talking import SAFE_CHANCE, Talker, can_spare, chosen, wants_company, would_go_hungry
from game.core.grid import Pos, distance

ERRANDS: tuple[Intent, ...] = ("gain", "summon", "help")
# It neither sells nor steals, and a trader has an offer of each for every item.
OF_A_VISIT = frozenset(get_args(Intent)) - {"sell", "steal"}
# Commands between two looks at what could be done anywhere.
BETWEEN_CHORES = 150
# How often it does again what costs nothing but time.
MOST_TRIES = 6
# A trader's displeasure costs less than most failures do.
HAGGLES_FROM = 0.5
# With less of its life than this, it leaves what would bring trouble even by succeeding.
FIT_FOR_A_CATCH = 0.7
# No visit needs more commands than this, whatever a pack's deeds do.
LONGEST_VISIT = 200

Walk = Callable[[Scene, Pos], Iterator[Command]]


def _is_likely(offer: Offer, least: float) -> bool:
    return not offer.risky or offer.chance is None or offer.chance >= least


class Rounds:
    """One is kept for each floor, also while the hero is away."""

    def __init__(self, game: Game, shopper: Shopper) -> None:
        self.game = game
        self.shopper = shopper
        self.talker = Talker(game)
        self.visited: set[int] = set()
        # Those that wanted something that the hero had not got. Each is visited once more.
        self.unfinished: set[int] = set()
        self.has_gone_round_again = False
        self.has_put_off_a_win = False
        self.tries = Counter[Command]()
        self.precautions: set[str] = set()
        self.commands = 0
        self.chores_due = 0
        # It keeps to one visit until that is made, even when the host is out of sight.
        self.host: tuple[int, Pos] | None = None
        self.spent_on_host = 0
        self.least_chance = SAFE_CHANCE

    def go_round_again(self, is_cornered: bool) -> bool:
        """Says whether there is anyone to see. With no way on, it tries everything at any odds."""
        if is_cornered and self.least_chance:
            self.visited, self.least_chance = set(), 0.0
            return True
        if self.has_gone_round_again:
            return False
        self.has_gone_round_again = True
        self.visited -= self.unfinished
        if self.has_put_off_a_win:
            self.visited, self.talker = set(), Talker(self.game)
        return bool(self.unfinished) or self.has_put_off_a_win

    def _next_host(self, scene: Scene, is_leaving: bool) -> tuple[int, Pos] | None:
        visited = self.visited
        fresh = [
            (thing.entity, thing.at)
            for thing in scene.things
            if not (thing.is_item or thing.harmful or thing.entity in visited)
        ]
        for each in scene.creatures:
            if each.is_neutral and each.entity not in visited:
                fresh.append((each.entity, each.at))
        if fresh:
            return min(fresh, key=lambda place: distance(place[1], scene.hero.at))
        return self.shopper.best_stall(scene, is_leaving)

    def wishes(self, scene: Scene, walk: Walk, is_leaving: bool) -> Iterator[Command]:
        """`is_leaving` says that the floor is explored."""
        self.commands += 1
        while host := self.host or self._next_host(scene, is_leaving):
            entity, at = host
            at = next((each.at for each in scene.creatures if each.entity == entity), at)
            self.host, self.spent_on_host = (entity, at), self.spent_on_host + 1
            is_reached = distance(at, scene.hero.at) <= 1
            if self.spent_on_host <= LONGEST_VISIT:
                yield from self._visit(scene, entity, at) if is_reached else walk(scene, at)
            if not is_reached or self.spent_on_host > LONGEST_VISIT:
                self.shopper.forget(entity)
            self.visited.add(entity)
            self.host, self.spent_on_host = None, 0

    def _visit(self, scene: Scene, host: int, at: Pos) -> Iterator[Command]:
        own = self.game.deeds_at(at, OF_A_VISIT)
        if host not in self.visited:
            yield from self._favours(scene, own)
            yield from self._chores(scene)
            if any(each.refusal and each.intent in ERRANDS and not each.gold for each in own):
                self.unfinished.add(host)
        yield from self.shopper.trade(scene, host, at, own, may_buy=host in self.visited)

    def _favours(self, scene: Scene, offers: Sequence[Offer]) -> Iterator[Command]:
        """What costs no gold, and cheap company."""
        has_wares = any(offer.intent == "buy" for offer in offers)
        for offer in sorted(offers, key=lambda offer: not offer.enlists):
            if offer.enlists:
                is_wanted = self.shopper.style.kills and wants_company(scene, offer)
            elif offer.is_oath_to_spare:
                is_wanted = not self.shopper.style.kills
            else:
                is_wanted = offer.wins or offer.intent in ERRANDS
            # A captive can be dealt with only once, so its hire cannot wait for the shopping.
            is_free = not offer.gold or (offer.enlists and can_spare(scene, offer))
            if offer.refusal or not (is_free and is_wanted):
                continue
            is_rash = offer.has_a_catch and not offer.wins and scene.hero.life < FIT_FOR_A_CATCH
            is_costly = is_rash or offer.makes_enemies or would_go_hungry(scene, offer)
            if is_costly and self.least_chance:
                continue
            if offer.leads_on:
                least = min(HAGGLES_FROM, self.least_chance) if has_wares else self.least_chance
                if _is_likely(offer, least) and self.talker.is_worth_saying(offer):
                    yield self.talker.say(offer)
            elif self._is_worth_doing(offer):
                self.tries[offer.command] += 1
                yield chosen(offer)

    def _is_worth_doing(self, offer: Offer) -> bool:
        if offer.ware not in (None, "gear") or not _is_likely(offer, self.least_chance):
            return False
        if offer.wins or not offer.repeats:
            return True
        if offer.spends or (offer.chance is None and offer.has_a_catch and self.least_chance):
            return False
        return self.tries[offer.command] < MOST_TRIES

    def _is_a_precaution(self, offer: Offer) -> bool:
        """It uses up goods to do the hero some good, which is worth it once on a floor."""
        is_bought_with_goods = offer.spends and not (offer.gold or offer.food)
        is_wanted = offer.intent == "help" and self.shopper.style.uses_items
        return is_wanted and is_bought_with_goods and _is_likely(offer, self.least_chance)

    def _chores(self, scene: Scene) -> Iterator[Command]:
        """What can be done anywhere, now and then; and what is made at a bench."""
        if self.commands < self.chores_due:
            return
        for offer in self.game.deeds(ERRANDS):
            command = offer.command
            if isinstance(command, Brew | Design):
                if len(scene.pack) < FULL_PACK:
                    yield from worth_making(self.game, scene, offer)
            elif isinstance(command, Do) and command.at == scene.hero.at:
                is_free_once = not (offer.repeats or offer.gold)
                if is_free_once and self._is_worth_doing(offer):
                    yield chosen(offer)
                elif self._is_a_precaution(offer) and command.deed not in self.precautions:
                    self.precautions.add(command.deed)
                    yield command
        self.chores_due = self.commands + BETWEEN_CHORES
