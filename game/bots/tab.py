"""Stands for a player who does not think: it keeps house well, and fights with the Tab key."""

from collections.abc import Iterator

from game.api.commands import Command
from game.api.events import Outcome
from game.api.game import Game
from game.api.view import CreatureView, Scene
from game.assist import trips
from game.assist.posts import Post
from game.bots.careful import CarefulBot
from game.bots.footwork import sidestep
from game.bots.reckless import RecklessBot

# Its own, so that tuning the careful bot does not move the yardstick.
DRINKS_BELOW = 0.4


class TabBot(CarefulBot):
    def __init__(self, game: Game, seed: str) -> None:
        super().__init__(game, seed)
        # What the last press of Tab set going. As at the keyboard, it runs to its end.
        self.trip: trips.Trip | None = None
        self.post = Post()

    def wishes(self, scene: Scene) -> Iterator[Command]:
        yield from self._go_on()
        yield from super().wishes(scene)

    def answers(self) -> Iterator[Command]:
        self.trip = None
        return super().answers()

    def fight(self, scene: Scene, foes: list[CreatureView]) -> Iterator[Command]:
        self.waited, self.life = 0, scene.hero.life
        if scene.hero.at in scene.map.threatened:
            yield from sidestep(scene, foes[0].at)
        if scene.hero.life < DRINKS_BELOW:
            yield from self._use_items(scene, "heal")
        self.trip = trips.Fight(self.game.view().turn, self.post)
        yield from self._go_on()
        # Tab has refused, so it attacks by hand. If it cannot do that either, it walks on.
        yield from RecklessBot.fight(self, scene, foes)

    def _go_on(self) -> Iterator[Command]:
        if self.trip is None:
            return
        try:
            yield self.trip.next_command(self.game)
        except trips.Ask as question:
            self.trip = question.trip
            yield from self._go_on()
        except trips.Stop:
            self.trip = None

    def submit(self, command: Command) -> Outcome:
        before = self.game.view().scene
        outcome = super().submit(command)
        after = self.game.view().scene
        if outcome.refusal:
            self.trip = None
        if self.trip and before and after:
            try:
                self.trip.review(before, after, outcome.events)
            except trips.Stop:
                self.trip = None
        return outcome
