"""Plays as a competent player would: it rests, equips, trades, and picks its actions."""

from collections.abc import Iterator

from game.api.commands import (
    Cast,
    Command,
    Descend,
    Do,
    Drop,
    Equip,
    Insist,
    PickUp,
    Plain,
    Use,
    Wait,
)
from game.api.details import Intent, Offer
from game.api.events import Outcome
from game.api.game import Game
from game.api.view import CreatureView, ItemView, Scene, ThingView
from game.assist import footing, routes
from game.assist.recover import Course
from game.assist.recover_forecast import Refill
from game.assist.recover_plans import Planner
from game.bots.errands import Rounds
from game.bots.finale import Finale, is_winning_deed, wants_the_prize
from game.bots.footwork import Footwork, sidestep
from game.bots.reckless import RecklessBot
from game.bots.shopping import FULL_PACK, Shopper
from game.bots.studies import Student
from game.bots.style import Style
from game.bots.supplies import Supplies
from game.bots.tactics import DRINKS_BELOW, Tactician, power_is_life
from game.core.grid import Pos

LONGEST_WAIT = 150
LONGEST_AMBUSH = 20
# It enters a side floor only with this share of its life, and so many hours of food.
FIT_LIFE, FIT_FOOD = 0.8, 30
# It would rather try an unknown thing than study it at worse odds than these.
STUDIES_FROM = 0.25
ANY_DANGER = 1000
SHORT_FUSE = 60
# What it allows for a walk that must end in time.
TURNS_A_STEP = 2
# With draughts to spare, it drinks rather than sleep off wounds that leave it less than this.
SAVES_SLEEP_BELOW = 0.6


def _fixtures(scene: Scene) -> tuple[ThingView, ...]:
    return tuple(thing for thing in scene.things if not thing.is_item)


class CarefulBot(RecklessBot):
    style = Style()
    drops_old_gear = True

    def __init__(self, game: Game, seed: str, rests: bool = True) -> None:
        """Unless it `rests`, it neither sleeps nor waits for its power to come back."""
        self.rests = rests
        self.supplies = Supplies(game)
        self.tactician = Tactician(game, self.style, self.supplies)
        self.shopper = Shopper(game, self.style, self.supplies)
        self.student = Student(game)
        self.surveyed: set[str] = set()
        self.rounds_by_floor: dict[str, Rounds] = {}
        self.finale: Finale | None = None
        super().__init__(game, seed)
        self.tidied: tuple[ItemView, ...] = ()
        self.tidied_at_level = 0
        self.studied: set[int] = set()
        self.life = 1.0

    def submit(self, command: Command) -> Outcome:
        outcome = super().submit(command)
        if isinstance(command, Cast) and not outcome.refusal:
            self.student.note_cast(command.power)
        return outcome

    def answers(self) -> Iterator[Command]:
        if choice := self.game.view().choice:
            yield from self.student.answers(choice)
        yield from super().answers()

    def on_new_floor(self) -> None:
        super().on_new_floor()
        self.tactician.footwork = Footwork()
        self.rounds = self.rounds_by_floor.setdefault(self.floor, Rounds(self.game, self.shopper))
        self.rounds.host = None
        self.has_looked_back = self.is_getting_out = False
        self.waited = 0
        # The life at which it last found nothing more to do for itself.
        self.content_at = -1.0
        self.course, self.mended_at = Course(), 0

    def play_on_floor(self, scene: Scene) -> Iterator[Command]:
        if self.finale and self.finale.is_flight:
            # The last rest is the one before any clock has started.
            if not (scene.hero.countdown or scene.threats or scene.hero.in_combat):
                yield from self._recover(scene)
            if scene.hero.life < DRINKS_BELOW:
                yield from self.tactician.save_itself(scene)
            yield from self.run(scene)
        elif self._has_a_fuse_lit(scene):
            yield from self._get_out_in_time(scene)
        for command in super().play_on_floor(scene):
            if not (is_winning_deed(command) and self._holds_out(scene)):
                yield command

    def _has_a_fuse_lit(self, scene: Scene) -> bool:
        """A short timer on a side floor is taken for the floor's risk."""
        timer = scene.hero.countdown
        is_short = timer is not None and (timer.turns or 0) <= SHORT_FUSE
        return is_short and self.wayfinder.is_on_side_floor(scene)

    def _get_out_in_time(self, scene: Scene) -> Iterator[Command]:
        way, timer = routes.way_back(scene), scene.hero.countdown
        if not (way and timer):
            return
        steps = len(routes.route_to(scene, way.at) or ())
        self.is_getting_out |= (timer.turns or 0) <= TURNS_A_STEP * (steps + 2)
        if self.is_getting_out:
            yield from self._run_for(scene, way.at)

    def _holds_out(self, scene: Scene) -> bool:
        """For the prize, until it has seen the whole floor and found none."""
        if self.finale or not wants_the_prize(self.seed):
            return False
        if any(thing.is_prize for thing in scene.things):
            return True
        self.rounds.has_put_off_a_win |= not self.has_finished
        return not self.has_finished

    def run(self, scene: Scene) -> Iterator[Command]:
        """For the way out, past whatever does not stand in the way."""
        way = self.wayfinder.choose(scene, None, is_dead_end=False)
        if self.finale and way is None:
            way = self.wayfinder.choose(scene, ANY_DANGER, is_dead_end=False)
        yield from self._run_for(scene, way.at if way else None)

    def _run_for(self, scene: Scene, way: Pos | None) -> Iterator[Command]:
        if way == scene.hero.at:
            yield Insist(Descend())
        elif not footing.has_a_step(scene):
            yield Wait()
        elif way:
            yield from self.walk(scene, way)
        elif command := self.explorer.next_command(scene._replace(things=_fixtures(scene))):
            yield command

    def go_on_down(self, scene: Scene) -> Iterator[Command]:
        for command in super().go_on_down(scene):
            if isinstance(command, PickUp):
                self.finale, self.content_at = Finale(self.game, self.seed), -1.0
                yield command
                # It was refused.
                self.finale = None
            else:
                yield command

    def side_danger(self, scene: Scene) -> int | None:
        is_fit = scene.hero.life >= min(FIT_LIFE, self.style.sleeps_below)
        return self.style.side_danger if is_fit and scene.hero.food_hours >= FIT_FOOD else None

    def before_leaving(self, scene: Scene) -> Iterator[Command]:
        self.rounds.go_round_again(is_cornered=False)
        yield from self.rounds.wishes(scene, self.walk, is_leaving=True)

    def goal(self, scene: Scene) -> Pos | None:
        goal = super().goal(scene)
        if self.has_finished and not (self.has_looked_back or self.finale):
            self.has_looked_back = True
            self._look_back(scene, goal)
            return super().goal(scene)
        return goal

    def _look_back(self, scene: Scene, goal: Pos | None) -> None:
        """Before stairs that lead only one way, it spends its gold at stalls that it has passed."""
        (here,) = self.game.roads(only_here=True)
        if not any(way.at == goal and not way.is_one_way for way in here.exits):
            self.wayfinder.bound_for = self.shopper.floor_worth_going_back_to(scene)

    def climb_out(self, scene: Scene) -> Iterator[Command]:
        if self.rounds.go_round_again(is_cornered=True):
            self.spent_here = 0
            yield from self.rounds.wishes(scene, self.walk, is_leaving=True)
        yield from super().climb_out(scene)

    def fight(self, scene: Scene, foes: list[CreatureView]) -> Iterator[Command]:
        self.waited, self.life = 0, scene.hero.life
        yield from self.tactician.footwork.carry_on(scene)
        yield from self.tactician.wishes(scene, foes)

    def at_leisure(self, scene: Scene) -> Iterator[Command]:
        hero = scene.hero
        if scene.talk:
            yield from self.rounds.talker.replies(scene, hires=self.style.kills)
        yield from self.tactician.footwork.carry_on(scene)
        yield from self.tactician.booster.adjust([])
        if self.style.uses_footwork or not scene.map.threatened:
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
        is_fleeing = self.finale is not None and self.finale.is_flight
        has_time = not (hero.in_combat or is_fleeing or self._has_a_fuse_lit(scene))
        if (scene.pack != self.tidied or scene.hero.is_burdened) and has_time:
            yield from self._tidy(scene)
            self.tidied, self.tidied_at_level = scene.pack, hero.level
        if has_time:
            yield from self._recover(scene)
            if hero.life >= FIT_LIFE and not self.finale:
                yield from self.student.wishes(scene)
                yield from self._survey()
        if self.finale:
            if hero.life < SAVES_SLEEP_BELOW:
                yield from self._use_items(scene, "heal")
            if not self.finale.is_flight:
                yield from self.finale.wishes(scene, self.walk)
        elif not (self.has_lingered or self.wayfinder.bound_for):
            yield from self.rounds.wishes(scene, self.walk, is_leaving=self.has_finished)

    def _survey(self) -> Iterator[Command]:
        """Once on each floor, with any power that would tell it something."""
        if self.floor not in self.surveyed:
            self.surveyed.add(self.floor)
            yield from (offer.command for offer in self.game.powers(["gain"]) if not offer.range)

    def _uses(self, item: ItemView, *intents: Intent) -> list[Offer]:
        offers = self.game.item_offers(item.entity, intents) if self.style.uses_items else ()
        return [o for o in offers if isinstance(o.command, Use) and not o.makes_enemies]

    def _use_items(self, scene: Scene, intent: Intent) -> Iterator[Plain]:
        for item in (item for item in scene.pack if item.is_flask):
            yield from (offer.command for offer in self._uses(item, intent))

    def _tidy(self, scene: Scene) -> Iterator[Command]:
        worn = {item.slot: item for item in scene.pack if item.worn}
        # A known thing that was of no use can only become so with a new level.
        useless = {item for item in self.tidied if item.known and item.is_usable}
        if self.tidied_at_level != scene.hero.level:
            useless.clear()
        for item in scene.pack:
            if item.slot and not item.worn:
                held = worn.get(item.slot)
                if item.rating > (held.rating if held else 0):
                    yield Equip(item.entity)
                else:
                    yield Drop(item.entity)
            elif item.is_usable and item not in useless:
                yield from self._try(item) if item.known else self._find_out(scene, item)
        if scene.hero.is_burdened or len(scene.pack) > FULL_PACK:
            spares = [item for item in reversed(scene.pack) if item.is_spare]
            yield from (Drop(item.entity) for item in sorted(spares, key=lambda i: i.is_for_fights))

    def _try(self, item: ItemView) -> Iterator[Command]:
        yield from (offer.command for offer in self._uses(item, "gain"))
        is_a_tool = item.is_for_fights and not item.is_flask
        if is_a_tool and any(offer.charges == 0 for offer in self.game.item_offers(item.entity)):
            yield Drop(item.entity)

    def _find_out(self, scene: Scene, item: ItemView) -> Iterator[Command]:
        """By study, which spares it; or else by using it."""
        if item.entity not in self.studied:
            self.studied.add(item.entity)
            for offer in self.game.deeds(["gain"]):
                is_of_it = isinstance(offer.command, Do) and offer.command.item == item.entity
                if is_of_it and not offer.spends and (offer.chance or 0) >= STUDIES_FROM:
                    yield offer.command
        if scene.hero.life > 0.7:
            yield from (offer.command for offer in self._uses(item, "gain", "other"))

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
        needs_sleep = hero.life < self.style.sleeps_below
        if command is None and (needs_sleep or life.maximum - life.value > life.maximum // 6):
            if needs_sleep:
                # The key uses nothing up, so bandages and draughts are the bot's own choice.
                if life.value < SAVES_SLEEP_BELOW * life.maximum and self.supplies.has_plenty(
                    scene, "healing"
                ):
                    # The strongest are kept for fights.
                    cures = self._use_items(scene, "heal")
                    yield from sorted(cures, key=lambda cure: self.game.aim(cure).worth)
                offers = self.game.deeds(["heal"])
                free = (each for each in offers if self.style.uses_items or not each.spends)
                yield from (o.command for o in free if isinstance(o.command, Do) and not o.gold)
            planner = Planner(self.game, scene, is_patient=False)
            plan = planner.full() if needs_sleep and self.rests else planner.within(0)
            if plan.hours and not self.finale and (brief := planner.before_the_fall(plan)):
                plan = brief if brief.share_of_life > self.style.spares_stakes_above else plan
            self.course = Course(stage for stage in plan.stages if not isinstance(stage, Refill))
            command = self.course.next_command(hero)
        if command:
            self.mended_at = self.spent_here
            yield command
            # It was refused.
            self.course = Course()
