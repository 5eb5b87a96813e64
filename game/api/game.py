"""The one door through which a player, human or bot, reaches a run."""

from typing import Protocol

from game.api.commands import Answer, Command, Plain
from game.api.details import Aim, Matchup, Offer, Section
from game.api.events import Outcome
from game.api.view import View
from game.core.grid import Pos


class Game(Protocol):
    """Only `submit` changes anything. Every answer holds only what the hero knows."""

    def submit(self, command: Command) -> Outcome: ...

    def view(self) -> View: ...

    def sheet(self) -> tuple[Section, ...]: ...

    def preview(self, answer: Answer) -> tuple[Section, ...]:
        """The sheet as it would be after this answer to the pending choice."""

    def powers(self) -> tuple[Offer, ...]:
        """Spells and abilities."""

    def feats(self) -> tuple[Offer, ...]:
        """Stances, conversions and whatever else the ruleset offers."""

    def deeds(self) -> tuple[Offer, ...]:
        """All that can be done with what is here, camping included."""

    def item_offers(self, item: int) -> tuple[Offer, ...]: ...

    def describe_item(self, item: int) -> tuple[Section, ...]: ...

    def examine(self, at: Pos) -> tuple[Section, ...]: ...

    def matchup(self, creature: int) -> Matchup | None: ...

    def danger(self) -> float:
        """The chance that the foes in sight kill the hero before the hero's next turn."""

    def aim(self, command: Plain) -> Aim: ...
