"""Which spells the careful bot keeps ready, under rules that limit them."""

from collections.abc import Iterator

from game.api.choices import Choice, Pick
from game.api.commands import Answer, Cast, Command
from game.api.game import Game
from game.api.view import Scene

# A spell that was not cast in so many floors gives up its place.
FLOORS_OF_TRIAL = 2
FOOD_TO_STUDY = 24


class Student:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.reviewed_at: int | None = None
        # The spells that were ready at the last review, and have not been cast since.
        self.idle: list[str] = []
        self.tried: set[str] = set()
        # The one that is giving up its place.
        self.dropped: str | None = None

    def note_cast(self, power: str) -> None:
        if power in self.idle:
            self.idle.remove(power)

    def wishes(self, scene: Scene) -> Iterator[Command]:
        """When it is rested, so that it can pay for every spell that is ready."""
        depth = self.game.view().depth
        if self.reviewed_at is not None and depth < self.reviewed_at + FLOORS_OF_TRIAL:
            return
        idle, ready = self.idle, self._ready()
        self.reviewed_at, self.idle = depth, ready
        self.tried.update(ready)
        unused = [key for key in idle if key in ready]
        if unused and scene.hero.food_hours >= FOOD_TO_STUDY:
            self.dropped = unused[0]
            yield from (offer.command for offer in self.game.feats() if offer.changes_spells)
            # There is no such offer, or it was refused.
            self.dropped = None

    def _ready(self) -> list[str]:
        """It keeps its healing, however seldom that is needed."""
        spells = (
            o for o in self.game.powers() if not (o.is_move or o.refusal or o.intent == "heal")
        )
        return [offer.command.power for offer in spells if isinstance(offer.command, Cast)]

    def answers(self, choice: Choice) -> Iterator[Command]:
        """It is asked which spell to make ready, and then which to set aside."""
        if self.dropped is None or not isinstance(choice, Pick):
            return
        keys = [option.key for option in choice.options]
        if self.dropped in keys:
            dropped, self.dropped = self.dropped, None
            yield Answer(dropped)
            return
        # The advice first, and then whatever was set aside last.
        for key in (choice.recommended.pick, *reversed(keys)):
            if key not in self.tried:
                self.tried.add(key)
                self.idle.append(key)
                yield Answer(key)
