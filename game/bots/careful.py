"""Plays as a competent player would: it rests, equips, trades, and picks its actions."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.api.commands import Command, Do, Drop, Equip, Feat, Sleep, Use, Wait
from game.api.details import Intent, Offer
from game.api.game import Game
from game.api.view import CreatureView, ItemView, Scene
from game.bots.footwork import Footwork, sidestep
from game.bots.reckless import RecklessBot
from game.bots.tactics import DRINKS_BELOW, Tactician, aimed, power_is_life
from game.bots.talking import Talker, chosen
from game.core.grid import Pos, distance

SLEEPS_BELOW = 0.85
# Hours of food that are never slept away.
FOOD_RESERVE = 4
WELL_STOCKED = 170
FULL_PACK = 24
LONGEST_WAIT = 150
LONGEST_AMBUSH = 20
# Commands between two looks at what could be done anywhere.
BETWEEN_CHORES = 150
ERRANDS: tuple[Intent, ...] = ("gain", "summon", "help", "buy")


def _is_worth_doing(scene: Scene, offer: Offer) -> bool:
    if not isinstance(offer.command, Do):
        return False
    if offer.leads_on:
        return not offer.risky
    if offer.ware is not None:
        hungry = offer.ware == "food" and scene.hero.food_hours < WELL_STOCKED
        return hungry or offer.ware in ("heal", "gear")
    good_odds = offer.chance is None or offer.chance >= (0.7 if offer.risky else 0.0)
    return good_odds and (offer.wins or not offer.repeats)


class CarefulBot(RecklessBot):
    def __init__(self, game: Game, seed: str, rests: bool = True) -> None:
        """Unless it `rests`, it neither sleeps nor waits for its power to come back."""
        self.rests = rests
        self.tactician = Tactician(game)
        super().__init__(game, seed)
        self.tidied: tuple[ItemView, ...] = ()
        self.tidied_at_level = 0
        self.life = 1.0

    def on_new_floor(self) -> None:
        super().on_new_floor()
        self.tactician.footwork = Footwork()
        self.visited: set[int] = set()
        self.talker = Talker(self.game)
        self.chores_due = 0
        # It keeps to one visit until that is made, even when the host is out of sight.
        self.errand: tuple[int, Pos] | None = None
        self.waited = 0
        # The life at which it last found nothing more to do for itself.
        self.content_at = -1.0

    def fight(self, scene: Scene, foes: list[CreatureView]) -> Iterator[Command]:
        self.waited, self.life = 0, scene.hero.life
        yield from self.tactician.footwork.carry_on(scene)
        yield from self.tactician.wishes(scene, foes)

    def at_leisure(self, scene: Scene) -> Iterator[Command]:
        hero = scene.hero
        if scene.talk:
            yield from self.talker.replies()
        yield from self.tactician.footwork.carry_on(scene)
        yield from self.tactician.booster.adjust([])
        yield from sidestep(scene, self.last_seen or hero.at)
        if hero.life < DRINKS_BELOW and (hero.in_combat or any(b.harmful for b in hero.statuses)):
            yield from self._use_items(scene, "heal")
        ailing = any(badge.harmful and badge.is_passing for badge in hero.statuses)
        # A foe that strikes and steps out of sight must be followed, not waited for.
        if hero.life < self.life and not ailing:
            self.waited = LONGEST_AMBUSH
        self.life = hero.life
        if (hero.in_combat or ailing) and not scene.threats and self.waited < LONGEST_AMBUSH:
            self.waited += 1
            yield Wait()
        if (scene.pack != self.tidied or scene.hero.is_burdened) and not hero.in_combat:
            yield from self._tidy(scene)
            self.tidied, self.tidied_at_level = scene.pack, hero.level
        if not hero.in_combat:
            yield from self._recover(scene)
        if not self.has_lingered:
            yield from self._visit(scene)

    def _uses(self, item: ItemView, *intents: Intent) -> list[Offer]:
        offers = self.game.item_offers(item.entity, intents)
        return [offer for offer in offers if isinstance(offer.command, Use)]

    def _use_items(self, scene: Scene, intent: Intent) -> Iterator[Command]:
        for item in (item for item in scene.pack if item.is_flask):
            yield from (offer.command for offer in self._uses(item, intent))

    def _tidy(self, scene: Scene) -> Iterator[Command]:
        worn = {item.slot: item for item in scene.pack if item.worn}
        # A known thing that was of no use can only become so with a new level.
        useless = {item.entity for item in self.tidied if item.known}
        if self.tidied_at_level != scene.hero.level:
            useless.clear()
        for item in scene.pack:
            if item.slot and not item.worn:
                held = worn.get(item.slot)
                if item.rating > (held.rating if held else 0):
                    yield Equip(item.entity)
                else:
                    yield Drop(item.entity)
            elif item.is_usable and item.entity not in useless:
                if item.known:
                    yield from (offer.command for offer in self._uses(item, "gain"))
                elif scene.hero.life > 0.7:
                    yield from (offer.command for offer in self._uses(item, "gain", "other"))
        if scene.hero.is_burdened or len(scene.pack) > FULL_PACK:
            spares = [item for item in reversed(scene.pack) if item.is_spare]
            yield from (Drop(item.entity) for item in sorted(spares, key=lambda i: i.is_for_fights))

    def _may_sleep(self, scene: Scene) -> bool:
        return self.rests and scene.hero.food_hours > FOOD_RESERVE + 3

    def _recover(self, scene: Scene) -> Iterator[Command]:
        hero = scene.hero
        life, power = hero.meter("life"), hero.meter("power")
        if (
            self.rests
            and not power_is_life(scene)
            and power.value < 0.6 * power.maximum
            and self.waited < LONGEST_WAIT
        ):
            self.waited += 1
            yield Wait()
        if hero.life == self.content_at:
            return
        wounds = life.maximum - life.value
        if wounds > life.maximum // 6:
            yield from self._mend(scene, wounds)
        if hero.life < SLEEPS_BELOW:
            for offer in self.game.deeds(["heal"]):
                if not isinstance(offer.command, Sleep):
                    yield offer.command
                elif self._may_sleep(scene):
                    most = (
                        offer.amounts[0].high * (hero.food_hours - FOOD_RESERVE) // hero.food_hours
                    )
                    yield Sleep(max(1, min(offer.command.hours, most)))
        if hero.life < 0.45:
            yield from self._use_items(scene, "heal")
        self.content_at = hero.life

    def _mend(self, scene: Scene, wounds: int) -> Iterator[Command]:
        """Move what sleep will bring back into the pool that it will not."""
        hero, power = scene.hero, scene.hero.meter("power")
        can_sleep = self._may_sleep(scene) and hero.life < SLEEPS_BELOW
        spare = power.value - (6 if can_sleep else power.maximum * 2 // 3)
        for offer in self.game.feats():
            if offer.intent == "heal" and isinstance(offer.command, Feat) and spare > 2:
                yield replace(offer.command, amount=min(spare, wounds))
        for offer in self.game.powers(["heal"]):
            extra: dict[str, Any] = {
                each.field: min(spare, wounds) - 1 for each in offer.amounts[:1]
            }
            command = replace(aimed(offer.command, hero.at if offer.range else None), **extra)
            if (spare > 2 or not power_is_life(scene)) and self.game.aim(command).worth > 0.02:
                yield command

    def _next_errand(self, scene: Scene) -> tuple[int, Pos] | None:
        visited = self.visited
        fresh = [
            (thing.entity, thing.at)
            for thing in scene.things
            if not (thing.is_item or thing.harmful or thing.entity in visited)
        ]
        for each in scene.creatures:
            if each.is_neutral and each.entity not in visited:
                fresh.append((each.entity, each.at))
        return min(fresh, key=lambda place: distance(place[1], scene.hero.at)) if fresh else None

    def _visit(self, scene: Scene) -> Iterator[Command]:
        """Go to each feature and each peaceful soul once, and do what is worth doing there."""
        here = scene.hero.at
        self.errand = self.errand or self._next_errand(scene)
        if self.errand is None:
            return
        entity, at = self.errand
        if distance(at, here) > 1:
            yield from self.walk(scene, at)
        else:
            has_chores = self.spent_here >= self.chores_due
            found = self.game.deeds(ERRANDS, only_here=not has_chores)
            offers = (offer for offer in found if _is_worth_doing(scene, offer))
            for offer in sorted(offers, key=lambda offer: offer.ware == "gear"):
                if not offer.leads_on:
                    yield chosen(offer)
                elif self.talker.is_worth_saying(offer):
                    yield self.talker.say(offer)
            if has_chores:
                self.chores_due = self.spent_here + BETWEEN_CHORES
        self.visited.add(entity)
        self.errand = None
