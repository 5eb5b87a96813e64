"""Things the player sets going with one key, and the reasons they stop."""

from abc import ABC, abstractmethod

from game.api.commands import Descend, PickUp, Plain, Step, Wait
from game.api.events import Event, Rolled, Said
from game.api.game import Game
from game.api.view import Scene, View
from game.assist import routes
from game.assist.explore import Explorer, obstacle, why_finished
from game.assist.fight import fighting_command, has_spent_points
from game.core.grid import DIRECTIONS, Pos, compass, distance
from game.core.text import capital, with_article

LONGEST_REST = 600
# Tab will not fight below this share of life.
TOO_HURT = 0.25


class Stop(Exception):
    """Ends a trip. Its text says why, or is empty when the log already has."""


class Trip(ABC):
    # A short one runs to its end at once, so that a key typed after it is not spent on stopping it.
    can_be_interrupted = True

    @abstractmethod
    def _command(self, game: Game, view: View, scene: Scene) -> Plain: ...

    def next_command(self, game: Game) -> Plain:
        view = game.view()
        if view.scene is None or view.choice or view.ending:
            raise Stop
        self._check_safe(view.scene)
        command = self._command(game, view, view.scene)
        budget = view.scene.hero.budget
        # A tactical turn that has run out is ended, so that the trip can go on in the next.
        spent = budget is not None and not budget.steps and isinstance(command, Step)
        spent |= isinstance(command, PickUp) and has_spent_points(view.scene)
        return Wait() if spent else command

    def _check_safe(self, scene: Scene) -> None:
        if threats := routes.open_threats(scene):
            where = compass(scene.hero.at, threats[0].at)
            raise Stop(f"{capital(with_article(threats[0].name))} is in sight, {where}.")
        if scene.map.threatened:
            raise Stop(
                "Something unseen is about to strike the marked ground. Keep off it, and wait."
            )

    def review(self, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        """Stop for anything that the player should see."""
        if any(
            isinstance(e, Said | Rolled) and e.tone in ("bad", "warning", "danger") for e in events
        ):
            self._check_safe(after)
            raise Stop
        if after.hero.life < before.hero.life:
            raise Stop("You are hurt.")
        had = {badge.id for badge in before.hero.statuses}
        if any(badge.id not in had for badge in after.hero.statuses):
            raise Stop
        known = {thing.entity for thing in before.things}
        for thing in after.things:
            if thing.notable and thing.entity not in known:
                raise Stop(
                    f"You see {with_article(thing.name)}, {compass(after.hero.at, thing.at)}."
                )


class Explore(Trip):
    def __init__(self, met: set[int], advice: str = "") -> None:
        self._advice = advice
        self._explorer = Explorer()
        # The peaceful folk already stopped for, kept from one trip to the next.
        self._met = met

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        for each in scene.creatures:
            if each.is_neutral and each.in_sight and each.entity not in self._met:
                self._met.add(each.entity)
                raise Stop(f"You see {with_article(each.name)}, {compass(scene.hero.at, each.at)}.")
        if command := self._explorer.next_command(scene):
            return command
        raise Stop(why_finished(scene) + (self._advice if routes.way_down(scene) else ""))


class Travel(Trip):
    def __init__(self, goal: Pos) -> None:
        self.goal = goal
        self._route: list[Pos] = []

    def _arrive(self, scene: Scene) -> Plain:
        raise Stop

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        if self._route[:1] == [scene.hero.at]:
            del self._route[0]
        ahead = self._route[0] if self._route else None
        if not ahead or distance(ahead, scene.hero.at) != 1 or not routes.is_safe(scene, ahead):
            self._route = self._plan(scene)
        if self._route == [self.goal] and any(each.at == self.goal for each in scene.creatures):
            self._route = []
        return routes.step_to(scene, self._route[0]) if self._route else self._arrive(scene)

    def _plan(self, scene: Scene) -> list[Pos]:
        if scene.map.terrain(self.goal) is None:
            raise Stop("You have not seen that place.")
        if (tiles := routes.route_to(scene, self.goal)) is not None:
            return tiles
        for at in routes.route_to(scene, self.goal, through_harm=True) or ():
            if not routes.is_safe(scene, at):
                raise Stop(f"The way is blocked by {obstacle(scene, at)}.")
        raise Stop("You know no way there.")


class Approach(Travel):
    """With foes in sight: one step toward a place, or in a tactical turn the steps that are left."""

    can_be_interrupted = False
    _steps = 0

    def _check_safe(self, scene: Scene) -> None:
        budget = scene.hero.budget
        if (budget and not budget.steps) or (self._steps and not budget):
            raise Stop("" if self._steps else "You have no movement left this turn.")

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        self._steps += 1
        return super()._command(game, view, scene)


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
        return next((PickUp(thing.entity) for thing in scene.things if thing.is_prize), Descend())


class Run(Trip):
    """Straight on, until the way ends or something changes at either hand."""

    def __init__(self, heading: Pos) -> None:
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
    """Wait for what waiting can bring: magic, and the end of short statuses."""

    def __init__(self) -> None:
        self._turns = 0
        self._last_gain = 0
        self._power = -1

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        hero, power = scene.hero, scene.hero.meter("power")
        if power.value != self._power:
            self._power, self._last_gain = power.value, self._turns
        # Whatever returns by the minute has shown itself within a dozen turns.
        recovering = power.value < power.maximum and self._turns - self._last_gain < 12
        passing = any(badge.harmful and badge.is_passing for badge in hero.statuses)
        if self._turns >= LONGEST_REST or not (recovering or passing or hero.in_combat):
            raise Stop("Waiting will do no more. For wounds, sleep (z).")
        self._turns += 1
        return Wait()


class Fight(Trip):
    """One action; or in a tactical turn, the whole of it."""

    can_be_interrupted = False

    def __init__(self, turn: int) -> None:
        self.turn = turn
        self._acted = False
        # A step toward a foe at rest may hide it. Stopping there would let `o` walk back, for ever.
        self._stalk: Travel | None = None

    def _check_safe(self, scene: Scene) -> None:
        if not scene.threats:
            raise Stop("" if self._acted else "There is no foe in sight.")
        if scene.hero.life < TOO_HURT:
            raise Stop("You are too hurt to fight without thinking. Attack by hand if you must.")
        if scene.hero.at in scene.map.threatened:
            raise Stop("A blow is about to land where you stand. Step off the marked ground.")

    def _command(self, game: Game, view: View, scene: Scene) -> Plain:
        if command := fighting_command(game, scene):
            self._acted = True
            at_rest = all(foe.mood in ("asleep", "unaware") for foe in scene.threats)
            stalks = at_rest and isinstance(command, Step)
            self._stalk = Travel(scene.threats[0].at) if stalks else None
            return command
        raise Stop("" if self._acted else "You cannot reach it.")

    def next_command(self, game: Game) -> Plain:
        view = game.view()
        if self._stalk and view.scene and not view.scene.threats:
            return self._stalk.next_command(game)
        if self._acted and (view.turn != self.turn or not (view.scene and view.scene.hero.budget)):
            raise Stop
        return super().next_command(game)

    def review(self, before: Scene, after: Scene, events: tuple[Event, ...]) -> None:
        """Blows are what a fight is made of, so they do not stop it."""
        if self._stalk and not (before.threats or after.threats):
            self._stalk.review(before, after, events)
