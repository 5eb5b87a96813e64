"""Plays as a competent player would: it rests, equips, trades, and picks its actions."""

from collections.abc import Iterator

from game.api.commands import Brew, Command, Design, Do, Drop, Equip, Use, Wait
from game.api.details import Intent, Offer
from game.api.game import Game
from game.api.view import CreatureView, ItemView, Scene
from game.assist.recover import Course
from game.assist.recover_forecast import Refill
from game.assist.recover_plans import Planner
from game.bots.footwork import Footwork, sidestep
from game.bots.making import worth_making
from game.bots.reckless import RecklessBot
from game.bots.tactics import DRINKS_BELOW, Tactician, power_is_life
from game.bots.talking import Talker, chosen
from game.core.grid import Pos, distance

SLEEPS_BELOW = 0.85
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
        return not offer.risky or (offer.chance or 0) >= 0.7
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
        self.course, self.mended_at = Course(), 0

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

    def _recover(self, scene: Scene) -> Iterator[Command]:
        hero, power = scene.hero, scene.hero.meter("power")
        if hero.life != self.content_at:
            yield from self._mend(scene)
            if hero.life < 0.45:
                yield from self._use_items(scene, "heal")
            self.content_at = hero.life
        if (
            self.rests
            and not power_is_life(scene)
            and power.value < 0.6 * power.maximum
            and self.waited < LONGEST_WAIT
        ):
            self.waited += 1
            yield Wait()

    def _mend(self, scene: Scene) -> Iterator[Command]:
        """Follow the recover key's plan, short of waiting for the last of its magic."""
        hero, life = scene.hero, scene.hero.meter("life")
        # Whatever it has done in between has put the plan out of date.
        is_under_way = self.mended_at == self.spent_here - 1
        command = self.course.next_command(hero) if is_under_way else None
        needs_sleep = hero.life < SLEEPS_BELOW
        if command is None and (needs_sleep or life.maximum - life.value > life.maximum // 6):
            if needs_sleep:
                # The key uses nothing up, so bandages are the bot's own choice.
                offers = self.game.deeds(["heal"])
                yield from (offer.command for offer in offers if isinstance(offer.command, Do))
            planner = Planner(self.game, scene, is_patient=False)
            plan = planner.full() if needs_sleep and self.rests else planner.within(0)
            self.course = Course(stage for stage in plan.stages if not isinstance(stage, Refill))
            command = self.course.next_command(hero)
        if command:
            self.mended_at = self.spent_here
            yield command
            # It was refused.
            self.course = Course()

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
                for offer in found:
                    if isinstance(offer.command, Brew | Design) and len(scene.pack) < FULL_PACK:
                        yield from worth_making(self.game, scene, offer)
                self.chores_due = self.spent_here + BETWEEN_CHORES
        self.visited.add(entity)
        self.errand = None
