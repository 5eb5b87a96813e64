"""A game of its own, chosen at the title."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from game.packs.fields import ClassId, FeatureId, FloorId, ItemId, MonsterId, Text, VaultId
from game.packs.schemas.base import Entry, Limited, Model

Stock = Literal["monsters", "items", "vaults", "features"]


class Borrowed(Model):
    """Entries of other packs that turn up in spite of `only_own`."""

    monsters: list[MonsterId] = []
    items: list[ItemId] = []
    vaults: list[VaultId] = []
    features: list[FeatureId] = []


class Campaign(Entry, Limited):
    """A game of its own. Its pack is loaded only when it is chosen. `description` opens the run."""

    goal: Annotated[Text, Field(min_length=1)]
    """What the help and the journal tell the player to do."""
    prize: ItemId | None = None
    """It lies at the end of `prize_floor`."""
    prize_wins: bool = True
    """Coming by it in any way wins the run. If false, only an `ending` does."""
    victory: Text = ""
    """What the player reads on winning by the prize."""
    floors: list[FloorId] = []
    """No others appear. If left out, those of its pack; if that has none, the main game's."""
    start: FloorId | None = None
    """Where the hero begins, if not at the top of the chain of depths."""
    prize_floor: FloorId | None = None
    """Where the prize lies, if not at the bottom of the chain of depths."""
    classes: list[ClassId] = []
    """The classes on offer. Empty means all."""
    only_own: list[Stock] = []
    """Of these, only its own pack's turn up at random."""
    also: Borrowed | None = None
    """The exceptions to `only_own`."""

    @model_validator(mode="after")
    def _keys_agree(self) -> "Campaign":
        if self.prize_floor and not self.prize:
            raise ValueError("prize_floor needs a prize")
        for stock, keys in self.also or ():
            if keys and stock not in self.only_own:
                raise ValueError(f'also.{stock} does nothing unless only_own has "{stock}"')
        return self
