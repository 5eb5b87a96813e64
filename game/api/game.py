"""The one door through which a player, human or bot, reaches a run."""

from collections.abc import Collection
from typing import Protocol

from game.api.commands import Answer, Command, Plain
from game.api.details import Aim, Bench, Intent, Matchup, Offer, Section
from game.api.events import Outcome
from game.api.kinds import Burden, Find, ItemCategory
from game.api.roads import KnownFloor
from game.api.view import View
from game.core.grid import Pos


class Game(Protocol):
    """Only `submit` changes anything. Every answer holds only what the hero knows.

    A query for offers may name the `intents` that it wants. It then gets only offers with one of
    them that nothing stands in the way of, and the rest are not worked out.
    """

    def submit(self, command: Command) -> Outcome: ...

    def view(self) -> View: ...

    def sheet(self) -> tuple[Section, ...]: ...

    def journal(self) -> tuple[Section, ...]:
        """The goal first; then quests, standing, conducts and the run's own rules."""

    def roads(self, only_here: bool = False) -> tuple[KnownFloor, ...]:
        """The floors that the hero has been to. It is too slow to ask at every step."""

    def roads_sheet(self) -> tuple[Section, ...]: ...

    def preview(self, answer: Answer) -> tuple[Section, ...]:
        """The sheet as it would be after this answer to the pending choice."""

    def powers(self, intents: Collection[Intent] | None = None) -> tuple[Offer, ...]:
        """Spells and abilities. By intent, attacks that can reach none but allies are left out."""

    def feats(self) -> tuple[Offer, ...]:
        """Stances, conversions and whatever else the ruleset offers."""

    def deeds(
        self, intents: Collection[Intent] | None = None, only_here: bool = False
    ) -> tuple[Offer, ...]:
        """All that can be done with what is here, and then what can be done anywhere."""

    def deeds_at(self, at: Pos, intents: Collection[Intent] | None = None) -> tuple[Offer, ...]:
        """The deeds on what is at this tile. Those that would be refused are always among them."""

    def replies(self) -> tuple[Offer, ...]:
        """The deeds that answer what has just been said."""

    def remedies(self) -> tuple[Offer, ...]:
        """The offer to sleep, and then each deed, feat and power that has a `mending`."""

    def item_offers(
        self, item: int, intents: Collection[Intent] | None = None
    ) -> tuple[Offer, ...]: ...

    def bench(self, command: Plain) -> Bench | None:
        """What a brew or a design would give, and how it could be changed."""

    def describe_item(self, item: int) -> tuple[Section, ...]: ...

    def find_of(self, item: int) -> Find | None:
        """The kind of something carried, or seen on this floor."""

    def burden(self) -> Burden: ...

    def item_categories(self) -> tuple[ItemCategory, ...]:
        """Each with what has been discovered of it."""

    def examine(self, at: Pos) -> tuple[Section, ...]: ...

    def matchup(self, creature: int) -> Matchup | None: ...

    def mean_damage(self, creature: int, bonuses: Collection[int] = (0,)) -> tuple[float, ...]:
        """Of the hero's blow, with each of these added to the roll. Empty if it is unseen."""

    def mean_harm(self, creature: int) -> float:
        """The mean damage of its blow on the hero, or 0 if it is unseen."""

    def close_attack(self, creature: int) -> Aim:
        """The worth and time of a blow with the close weapon, were the creature in its reach."""

    def danger(self) -> float:
        """The chance that the foes in sight kill the hero before the hero's next turn."""

    def watched(self) -> dict[Pos, float]:
        """For each tile, the chance in a turn there of being noticed by an unaware foe in sight."""

    def aim(self, command: Plain, even_if_refused: bool = True) -> Aim:
        """Without `even_if_refused`, a refusal or a question is all that is told of such a command."""
