"""What the careful bot spends its gold on: it sees every stall, and then buys the best first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.api.commands import Command
from game.api.details import Offer
from game.api.game import Game
from game.api.view import Scene
from game.assist import journeys
from game.bots.style import Style
from game.bots.supplies import Supplies
from game.bots.talking import SAFE_CHANCE, wants_company
from game.core.grid import Pos

FULL_PACK = 24
# Hours of food: below the first it buys nothing else, and above the second it buys none.
HUNGRY, WELL_STOCKED = 60, 170
# One who leaves no corpses has so many hours more to buy.
NO_BUTCHERY = 100
# From one stall it buys so many of one thing, and the later ones only when all else is bought.
FIRST_FEW, MOST_OF_ONE = 2, 5
# What it buys first. Anything that is not here it leaves.
ORDER = ("hunger", "heal", "gear", "food", "gain", "company", "help", "harm", "hinder", "more")
# It goes back to another floor's stalls to spend at least this much.
WORTH_A_JOURNEY = 250


class Want(NamedTuple):
    # Its place in ORDER.
    rank: int
    gold: int


class Stall(NamedTuple):
    floor: str
    at: Pos
    # The best first.
    wants: list[Want]


class Shopper:
    def __init__(self, game: Game, style: Style, supplies: Supplies) -> None:
        self.game = game
        self.style = style
        self.supplies = supplies
        self.stalls: dict[int, Stall] = {}
        self.bought = Counter[Command]()
        # Its gold when it last found nothing to buy. Until the floor is done, more does not tempt it.
        self.content_with: int | None = None
        self.went_back_to: set[tuple[str, str]] = set()

    def _purpose(self, scene: Scene, offer: Offer) -> str | None:
        hero, count = scene.hero, self.bought[offer.command]
        if offer.enlists:
            return "company" if self.style.kills and wants_company(scene, offer) else None
        is_rash = offer.makes_enemies or (offer.risky and (offer.chance or 1) < SAFE_CHANCE)
        if count >= MOST_OF_ONE or is_rash:
            return None
        if offer.ware == "food":
            hours = hero.food_hours - NO_BUTCHERY * hero.is_sparing
            return None if hours >= WELL_STOCKED else "hunger" if hours < HUNGRY else "food"
        if offer.ware in ("gear", "gain"):
            return offer.ware
        if offer.intent != "buy":
            is_of_use = offer.ware is None and offer.intent in ("gain", "help", "summon")
            return None if not is_of_use else "more" if offer.repeats else "gain"
        is_crowded = len(scene.pack) >= FULL_PACK and offer.ware != "heal"
        if is_crowded or not self.style.uses_items or offer.ware not in ORDER:
            return None
        if self.supplies.has_plenty(scene, "healing" if offer.ware == "heal" else "others"):
            return None
        return offer.ware if count < FIRST_FEW else "more"

    def trade(
        self, scene: Scene, host: int, at: Pos, offers: Sequence[Offer], may_buy: bool
    ) -> Iterator[Command]:
        """Notes what this host has, and buys what no other stall has better."""
        gold, wanted = scene.hero.gold, []
        for offer in offers:
            is_open = offer.gold and (not offer.refusal or offer.gold > gold)
            if is_open and (purpose := self._purpose(scene, offer)):
                wanted.append((Want(ORDER.index(purpose), offer.gold), offer.command))
        wanted.sort(key=lambda pair: pair[0])
        self.forget(host)
        if not wanted:
            return
        rival = self._best(gold) if may_buy else None
        kept = []
        for want, command in wanted:
            if may_buy and want.gold <= gold and (rival is None or want.rank <= rival[0]):
                self.bought[command] += 1
                self._note(host, at, [each for each, _ in wanted])
                yield command
            else:
                kept.append(want)
        self._note(host, at, kept)

    def _note(self, host: int, at: Pos, wants: list[Want]) -> None:
        self.stalls[host], self.content_with = Stall(self.game.view().floor, at, wants), None

    def forget(self, host: int) -> None:
        self.stalls.pop(host, None)

    def _best(self, gold: int) -> tuple[int, int] | None:
        """The rank of the best thing on this floor that it can pay for, and who has it."""
        floor = self.game.view().floor
        found = (
            (want.rank, host)
            for host, stall in self.stalls.items()
            if stall.floor == floor
            for want in stall.wants
            if want.gold <= gold
        )
        return min(found, default=None)

    def best_stall(self, scene: Scene, is_leaving: bool) -> tuple[int, Pos] | None:
        gold = scene.hero.gold
        if self.content_with is not None and (not is_leaving or gold == self.content_with):
            return None
        if best := self._best(gold):
            self.content_with = None
            return best[1], self.stalls[best[1]].at
        self.content_with = gold
        return None

    def floor_worth_going_back_to(self, scene: Scene) -> str | None:
        """Once from each floor. It arrives there with nothing decided."""
        here, prices = self.game.view().floor, Counter[str]()
        for stall in self.stalls.values():
            if stall.floor != here and (here, stall.floor) not in self.went_back_to:
                prices[stall.floor] += sum(want.gold for want in stall.wants)
        tempting = [key for key in prices if min(scene.hero.gold, prices[key]) >= WORTH_A_JOURNEY]
        for floor in journeys.ways_to(self.game.roads()) if tempting else ():
            if floor in tempting:
                self.went_back_to.add((here, floor))
                self.content_with = None
                return floor
        return None
