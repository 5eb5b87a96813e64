"""Things the player sets going with one key, and the reasons they stop."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from game.api.commands import Attack, Descend, PickUp, Plain, Step, Wait
from game.api.events import Event, Rolled, Said
from game.api.game import Game
from game.api.view import CreatureView, Scene, ThingView, View
from game.assist import footing, journeys, routes
from game.assist.explore import (
    Explorer,
    obstacle,
    way_through_harm,
    what_bars,
    what_is_left,
    why_finished,
)
from game.assist.fight import alarms, far_better_spell, fighting_move, has_spent_points
from game.assist.marks import marks_line
from game.assist.posts import Post, out_of_sight
from game.core.grid import DIRECTIONS, Pos, compass, distance
from game.core.text import capital, listed, with_article

LONGEST_REST = 120
# Turns that one press of a key waits for a fire to burn out, a head to clear or a companion to come.
LONGEST_DELAY = 30
# Tab will not fight below this share of life.
TOO_HURT = 0.25
BY_CHOICE = "To attack anyway, walk into a foe or aim."
UNSEEN_BLOW = "Something unseen is about to strike the marked ground. Keep off it."


class Stop(Exception):
    """Ends a trip. Its text says why, or is empty when the log already has."""


class Ask(Stop):
    """Ends a trip with a question. `trip` goes ahead if the answer is yes."""

    def __init__(self, question: str, trip: "Trip") -> None:
        super().__init__(question)
        self.trip = trip


def _sighting(scene: Scene, foe: CreatureView) -> Stop:
    return Stop(f"{capital(with_article(foe.name))} is in sight, {compass(scene.hero.at, foe.at)}.")


def _refusal(scene: Scene, foe: CreatureView) -> Stop:
    return Stop(f"Not with {with_article(foe.name)} in sight, {compass(scene.hero.at, foe.at)}.")


def _out_of_reach(scene: Scene) -> str:
    foe = (scene.threats or scene.foes)[0]
    barrier = what_bars(scene, foe.at)
    why = f"the way is blocked by {barrier}" if barrier else "you know no way there"
    cover = " The recover key looks for a place out of its sight."
    return f"You cannot reach it: {why}. You can walk away.{cover if scene.threats else ''}"


class Trip(ABC):
    # A short one runs to its end at once, so that a key typed after it is not spent on stopping it.
    can_be_interrupted = True

    def __init__(self) -> None:
        # Commands that it has asked for, and how many of them were waits for something to pass.
        self._given = 0
        self._delays = 0
        self._remarks: list[str] = []

    @abstractmethod
    def _command(self, game: Game, view: View, scene: Scene) -> Plain: ...

    def next_command(self, game: Game) -> Plain:
        view = game.view()
        scene = view.scene
        if scene is None or view.choice or view.ending:
            raise Stop
        self._check_safe(game, scene)
        command = self._leave_harm(scene) or self._in_its_turn(
            game, scene, self._command(game, view, scene)
        )
        self._check_passing(scene, command)
        self._given += 1
        return command

    def take_remarks(self) -> list[str]:
        """What it has to tell the player without stopping."""
        remarks, self._remarks = self._remarks, []
        return remarks

    def _check_safe(self, game: Game, scene: Scene) -> None:
        """Where Tab can do nothing about a foe, a walk may start in its sight."""
        threats = alarms(scene)
        if threats and fighting_move(game, scene, threats):
            raise self._halted_by(scene, threats[0])

    def _halted_by(self, scene: Scene, foe: CreatureView) -> Stop:
        """A key that did nothing says so, or it would read as one more sighting."""
        return _sighting(scene, foe) if self._given else _refusal(scene, foe)

    def _check_passing(self, scene: Scene, command: Plain) -> None:
        """A foe may be harmless only for the bystander who is in its way."""
        if not (scene.creatures and isinstance(command, Step)):
            return
        to = (scene.hero.at[0] + command.dx, scene.hero.at[1] + command.dy)
        if any(each.at == to and each.is_neutral for each in scene.creatures):
            for foe in scene.foes:
                if foe.is_harmless and routes.route_to(scene, foe.at):
                    raise _sighting(scene, foe)

    def _leave_harm(self, scene: Scene) -> Plain | None:
        if not footing.stands_in_harm(scene):
            return None
        if step := footing.way_out(scene):
            return step if footing.has_a_step(scene) else Wait()
        raise Stop("There is no safe way off this ground. Choose your own steps.")

    def _in_its_turn(self, game: Game, scene: Scene, command: Plain) -> Plain:
        """The command, or a wait if it would be unsafe or refused just now."""
        hero = scene.hero
        if isinstance(command, PickUp) and has_spent_points(scene):
            return Wait()
        if not isinstance(command, Step):
            return command
        # A tactical turn that has run out is ended, so that the trip can go on in the next.
        if hero.budget is not None and not hero.budget.steps:
            return Wait()
        to, marks = (hero.at[0] + command.dx, hero.at[1] + command.dy), scene.map.threatened
        if to in marks and hero.at not in marks:
            return self._delay("A blow is about to land in your way.")
        if at := footing.stumbling_block(scene):
            return self._delay(f"You are too unsteady to walk beside {obstacle(scene, at)}.")
        if any(badge.harmful for badge in hero.statuses) and (why := game.aim(command).refusal):
            return self._delay(why)
        return command

    def _delay(self, why: str) -> Wait:
        """Wait for something to pass, or stop and say why if it takes too long."""
        self._delays += 1
        if self._delays > LONGEST_DELAY:
            raise Stop(why)
        return Wait()

    def review(self, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        """Stop for anything that the player should see."""
        if after.creatures:
            known = {foe.entity for foe in alarms(before)}
            for foe in alarms(after):
                if foe.entity not in known:
                    raise _sighting(after, foe)
        if after.map.threatened - before.map.threatened and not after.foes:
            raise Stop(UNSEEN_BLOW)
        if any(
            isinstance(e, Said | Rolled) and e.tone in ("bad", "warning", "danger") for e in events
        ):
            raise Stop
        if after.hero.life < before.hero.life:
            raise Stop("You are hurt.")
        had = {badge.id for badge in before.hero.statuses}
        if any(badge.harmful and badge.id not in had for badge in after.hero.statuses):
            raise Stop
        if (timer := after.hero.countdown) and timer.id not in had:
            raise Stop(f"A timer has begun ({timer.text}).")
        known = {thing.entity for thing in before.things}
        for thing in after.things:
            if thing.notable and thing.entity not in known:
                raise Stop(
                    f"You see {with_article(thing.name)}, {compass(after.hero.at, thing.at)}."
                )


class Explore(Trip):
    def __init__(self, met: set[int], advice: Callable[[Scene], str] | None = None) -> None:
        super().__init__()
        self._advice = advice
        self._explorer = Explorer()
        # The peaceful folk stopped for and the things spoken of, kept from one trip to the next.
        self._met = met
        self._looked_over: tuple[ThingView, ...] = ()

    def _note_what_is_left(self, game: Game, scene: Scene) -> None:
        if scene.things is self._looked_over:
            return
        self._looked_over = scene.things
        left = [each for each in scene.things if each.left_for and each.entity not in self._met]
        self._met.update(each.entity for each in left)
        if left:
            self._remarks += what_is_left(left, len(scene.pack) >= game.burden().slots)

    def _greet(self, scene: Scene) -> None:
        """One stop for all who have come into sight. Whoever was there at the key is no news."""
        folk = (each for each in scene.creatures if each.is_neutral and each.in_sight)
        if strangers := [each for each in folk if each.entity not in self._met]:
            self._met.update(each.entity for each in strangers)
            if self._given:
                names = listed(dict.fromkeys(with_article(each.name) for each in strangers))
                raise Stop(f"You see {names}, {compass(scene.hero.at, strangers[0].at)}.")

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        self._note_what_is_left(game, scene)
        self._greet(scene)
        if command := self._explorer.next_command(scene):
            # Whoever walks round a corner with the turn spent gives away the first blow.
            is_spent = has_spent_points(scene) and not (self._given or scene.threats)
            return Wait() if is_spent else command
        why = why_finished(scene)
        if scene.map.passing_harm and routes.will_clear(scene, way_through_harm(scene)):
            return self._delay(why)
        why += self._advice(scene) if self._advice else ""
        if (floor := journeys.nearest_unexplored(game.roads())) is None:
            raise Stop(why)
        place = capital(journeys.floor_name(floor))
        # Whoever left a floor half seen may have meant to, so only a second press asks.
        if self._given:
            raise Stop(f"{why} {place} is not fully explored: explore again to go there.")
        trip = Journey(floor.id, then=Explore(self._met, self._advice))
        raise Ask(f"{why} {place} is not fully explored. Go there?", trip)


class Travel(Trip):
    def __init__(self, goal: Pos) -> None:
        super().__init__()
        self.goal = goal
        self._route: list[Pos] = []

    def _arrive(self, scene: Scene) -> Plain:
        raise Stop

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        if self._route[:1] == [scene.hero.at]:
            del self._route[0]
        ahead = self._route[0] if self._route else None
        if not ahead or distance(ahead, scene.hero.at) != 1 or not routes.is_safe(scene, ahead):
            if scene.map.terrain(self.goal) is None:
                raise Stop("You have not seen that place.")
            tiles = routes.route_to(scene, self.goal)
            self._route = tiles or []
            if tiles is None:
                return self._held_up(scene)
        if self._route == [self.goal] and any(each.at == self.goal for each in scene.creatures):
            self._route = []
        return routes.step_to(scene, self._route[0]) if self._route else self._arrive(scene)

    def _held_up(self, scene: Scene) -> Plain:
        tiles = routes.route_to(scene, self.goal, through_harm=True)
        at = routes.first_obstacle(scene, tiles)
        if at is None:
            barrier = what_bars(scene, self.goal)
            raise Stop(f"The way is blocked by {barrier}." if barrier else "You know no way there.")
        why = f"The way is blocked by {obstacle(scene, at)}."
        if routes.will_clear(scene, tiles):
            return self._delay(why)
        raise Stop(why)


class Approach(Travel):
    """With foes in sight: one step toward a place, or in a tactical turn the steps that are left."""

    can_be_interrupted = False

    def _check_safe(self, game: Game, scene: Scene) -> None:
        budget = scene.hero.budget
        is_hunted = any(foe.mood == "hunting" for foe in scene.threats)
        is_spent = budget is not None and not budget.steps and (is_hunted or self._given)
        if is_spent or (self._given and not budget):
            raise Stop("" if self._given else "You have no movement left this turn.")

    def _leave_harm(self, scene: Scene) -> Plain | None:
        """The player has chosen the way."""
        return None

    def _delay(self, why: str) -> Wait:
        """A click must not give a turn away."""
        raise Stop(why)


class Withdraw(Travel):
    """Out of the sight of foes that Tab can do nothing about."""

    def _check_safe(self, game: Game, scene: Scene) -> None:
        if not scene.threats:
            raise Stop("You are out of sight.")
        super()._check_safe(game, scene)

    def review(self, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        """The shots that it is walking away from are no news."""
        if after.hero.life >= TOO_HURT:
            before = before._replace(hero=before.hero._replace(life=after.hero.life))
            events = ()
        super().review(before, after, events)


class GoDown(Travel):
    def __init__(self, goal: Pos, floor: str) -> None:
        super().__init__(goal)
        self.floor = floor

    def next_command(self, game: Game) -> Plain:
        view = game.view()
        if view.floor != self.floor:
            raise Stop
        if view.scene and view.scene.hero.at == self.goal and not (view.choice or view.ending):
            return self._arrive(view.scene)
        return super().next_command(game)

    def _arrive(self, scene: Scene) -> Plain:
        if scene.hero.at != self.goal:
            if routes.is_safe(scene, self.goal):
                return routes.step_to(scene, self.goal)
            raise Stop(f"The way is blocked by {obstacle(scene, self.goal)}.")
        can_linger = not (scene.threats or scene.hero.in_combat or footing.stands_in_harm(scene))
        if scene.awaits_companion and can_linger and self._delays < LONGEST_DELAY:
            if not self._delays:
                self._remarks = ["You wait for your companion."]
            self._delays += 1
            return Wait()
        prizes = (thing for thing in scene.things if thing.is_prize and thing.at == self.goal)
        return next((PickUp(thing.entity) for thing in prizes), Descend())


class Journey(Trip):
    """By known stairs to a floor; and there to a place, or on with another trip."""

    def __init__(self, floor: str, at: Pos | None = None, then: Trip | None = None) -> None:
        super().__init__()
        self.floor = floor
        self._last_leg = Travel(at) if at else then
        # The trip across the floor that the hero is on, and that floor.
        self._leg: Trip | None = None
        self._leg_on = ""
        self._takes_stairs = False

    def _next_leg(self, game: Game, here: str) -> Trip | None:
        if here == self.floor:
            return self._last_leg
        if not (exits := journeys.ways_to(game.roads()).get(self.floor)):
            raise Stop("You know no way back there.")
        return GoDown(exits[0].at, here)

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        if view.floor != self._leg_on:
            self._leg, self._leg_on = self._next_leg(game, view.floor), view.floor
        if self._leg is None:
            raise Stop
        return self._leg.next_command(game)

    def next_command(self, game: Game) -> Plain:
        """Each leg makes its own checks."""
        view = game.view()
        if view.scene is None or view.choice or view.ending:
            raise Stop
        command = self._command(game, view, view.scene)
        self._takes_stairs = isinstance(command, Descend)
        return command

    def take_remarks(self) -> list[str]:
        return self._leg.take_remarks() if self._leg else []

    def review(self, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        """What lies on a floor that it comes back to is no news, but any foe there is."""
        if self._takes_stairs:
            before = before._replace(things=after.things, creatures=())
        super().review(before, after, events)


class Run(Trip):
    """Straight on, until the way ends or something changes at either hand."""

    def __init__(self, heading: Pos) -> None:
        super().__init__()
        self.heading = heading
        self._sides: tuple[bool, ...] | None = None
        self._steps = 0

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        (x, y), (dx, dy) = scene.hero.at, self.heading
        sides = tuple(routes.is_safe(scene, at) for at in ((x + dy, y - dx), (x - dy, y + dx)))
        opens_up = self._steps > 1 and sides != self._sides and self.heading in DIRECTIONS[:4]
        found = self._steps and any(thing.at == (x, y) for thing in scene.things)
        if opens_up or found or not routes.is_safe(scene, (x + dx, y + dy)):
            raise Stop
        self._sides, self._steps = sides, self._steps + 1
        return Step(dx, dy)


class Rest(Trip):
    """Wait until the fight is over and short harmful statuses have run out."""

    def __init__(self) -> None:
        super().__init__()
        self._turns = 0
        self._is_festering = False

    def _check_safe(self, game: Game, scene: Scene) -> None:
        if threats := scene.threats:
            stop, near = self._halted_by(scene, threats[0]), alarms(scene)
            is_left_to_tab = near and fighting_move(game, scene, near)
            if not (self._given or is_left_to_tab) and (cover := out_of_sight(scene, threats)):
                raise Ask(f"{stop} Get out of its sight?", Withdraw(cover))
            raise stop
        if scene.map.threatened:
            raise Stop(UNSEEN_BLOW)

    def _when_calm(self, game: Game, scene: Scene) -> Plain:
        raise Stop

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        hero, self._is_festering = scene.hero, False
        ills = [badge.name for badge in hero.statuses if badge.harmful and badge.is_passing]
        if not (ills or hero.in_combat):
            return self._when_calm(game, scene)
        if self._turns >= LONGEST_REST:
            raise Stop(f"You are still {listed(ills)}." if ills else "Something is hunting you.")
        self._turns += 1
        offers = game.deeds() if ills else ()
        self._is_festering = any(offer.camp and offer.camp.is_festering for offer in offers)
        if self._is_festering and hero.life < TOO_HURT:
            raise Stop(f"You are {listed(ills)}, and too hurt to wait for it to pass.")
        for offer in offers:
            # A cure that is as quick as a wait is the better way to spend the turn.
            if offer.mending and not offer.mending.life and offer.mending.turns == 1:
                return offer.command
        return Wait()

    def review(self, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        """The harm that is being waited out is no news."""
        if self._is_festering and (before.hero.in_combat or not after.hero.in_combat):
            before = before._replace(hero=before.hero._replace(life=after.hero.life))
            events = tuple(e for e in events if isinstance(e, Said | Rolled) and e.tone != "bad")
        super().review(before, after, events)


class Fight(Trip):
    """One action; or in a tactical turn, the whole of it."""

    can_be_interrupted = False

    def __init__(
        self,
        turn: int,
        post: Post | None = None,
        breaks_parley: bool = False,
        strikes_feebly: bool = False,
    ) -> None:
        super().__init__()
        self.turn = turn
        self._post = post
        self._breaks_parley = breaks_parley
        self._strikes_feebly = strikes_feebly
        # A step toward a foe may hide it. Stopping there would let `o` walk back, for ever.
        self._stalk: Travel | None = None

    def _check_safe(self, game: Game, scene: Scene) -> None:
        if not scene.foes:
            raise Stop("" if self._given else "There is no foe in sight.")
        if scene.hero.life < TOO_HURT:
            raise Stop(f"You are too hurt to fight without thinking. {BY_CHOICE}")
        if scene.hero.at in scene.map.threatened:
            raise Stop(f"{marks_line(scene)} {BY_CHOICE}")

    def _check_passing(self, scene: Scene, command: Plain) -> None:
        """Getting at the foe is the point."""

    def _leave_harm(self, scene: Scene) -> Plain | None:
        """One who cannot get out may as well fight."""
        self._stalk = None
        if not (
            footing.stands_in_harm(scene) and scene.hero.can_move and footing.has_a_step(scene)
        ):
            return None
        if step := footing.way_out(scene):
            self._remarks = [f"You step away from {obstacle(scene, scene.hero.at)}."]
        return step

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        move = fighting_move(game, scene, scene.threats or scene.foes)
        if move is None:
            raise Stop("" if self._given else _out_of_reach(scene))
        command, foe = move
        if self._post and self._post.is_worth_holding(scene, command, foe):
            self._remarks = ["You hold your ground, and let them come."]
            return Wait()
        if isinstance(command, Step):
            self._stalk = Travel(foe.at)
        if move.is_attack and foe.is_parleying and not self._breaks_parley:
            question = f"{capital(with_article(foe.name))} has stopped to talk. Attack anyway?"
            raise Ask(question, Fight(view.turn, self._post, True, self._strikes_feebly))
        if not self._strikes_feebly and (spell := far_better_spell(game, scene, move)):
            question = (
                f"Your weapon would do little to {with_article(foe.name)}. {spell.label} would do "
                "far more, but that choice is yours. Attack anyway?"
            )
            raise Ask(question, Fight(view.turn, self._post, self._breaks_parley, True))
        if isinstance(command, Attack) and (at := footing.stumbling_block(scene)):
            raise Stop(f"You might stumble into {obstacle(scene, at)}. {BY_CHOICE}")
        return command

    def _is_stalking(self, scene: Scene) -> bool:
        return not (self._stalk is None or scene.threats or scene.map.in_sight(self._stalk.goal))

    def next_command(self, game: Game) -> Plain:
        view = game.view()
        if self._stalk and view.scene and self._is_stalking(view.scene):
            return self._stalk.next_command(game)
        if self._given and (view.turn != self.turn or not (view.scene and view.scene.hero.budget)):
            raise Stop
        return super().next_command(game)

    def review(self, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        """Blows are what a fight is made of, so they do not stop it."""
        if self._stalk and self._is_stalking(before) and self._is_stalking(after):
            self._stalk.review(before, after, events)
