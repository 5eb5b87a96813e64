"""Tries everything that is on offer, at random, to shake faults out of the engine."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.api.choices import Pick
from game.api.commands import Answer, Attack, Command, Insist, Plain, Step, Wait
from game.api.details import Offer
from game.api.game import Game
from game.api.view import Scene
from game.bots.base import Bot
from game.core.grid import DIRECTIONS
from game.core.rng import Stream

TRIES = 20


class RandomBot(Bot):
    has_a_purpose = False

    def __init__(self, game: Game, seed: str) -> None:
        super().__init__(game, seed)
        self.stream = Stream.named(seed, "random bot")
        self.heading = DIRECTIONS[0]

    def answers(self) -> Iterator[Command]:
        choice = self.game.view().choice
        if isinstance(choice, Pick):
            yield Answer(self.stream.pick(choice.options).key)
        yield from super().answers()

    def wishes(self, scene: Scene) -> Iterator[Command]:
        for attempt in range(TRIES):
            if attempt or self.stream.percent(20):
                self.heading = self.stream.pick(DIRECTIONS)
            command = self._any_command(scene) if self.stream.percent(15) else Step(*self.heading)
            yield Insist(command) if self.stream.percent(30) else command

    def _any_command(self, scene: Scene) -> Plain:
        game, stream = self.game, self.stream
        sort = stream.below(6)
        if sort == 0 and scene.creatures:
            return Attack(stream.pick(scene.creatures).at)
        if sort == 1 and scene.pack:
            offers = game.item_offers(stream.pick(scene.pack).entity)
        else:
            offers = stream.pick((game.powers, game.feats, game.deeds))()
        return self._filled_in(scene, stream.pick(offers)) if offers else Wait()

    def _filled_in(self, scene: Scene, offer: Offer) -> Plain:
        stream = self.stream
        changes: dict[str, Any] = {
            each.field: stream.between(each.low, min(each.high, each.low + 9))
            for each in offer.amounts
        }
        if offer.range:
            x, y = scene.hero.at
            anywhere = (x + stream.between(-2, 2), y + stream.between(-2, 2))
            changes["at"] = stream.pick([anywhere, *(each.at for each in scene.creatures)])
        return replace(offer.command, **changes)
