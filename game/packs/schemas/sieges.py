"""Things that the hero stands to lose, one after another, as the clock runs."""

from typing import Annotated

from pydantic import Field, model_validator

from game.packs.fields import ItemId, Name, Text, ref
from game.packs.language import Amount, formula
from game.packs.schemas.base import Effects, Entry
from game.packs.schemas.story import Epilogue

LONGEST_SPAN = 10_000
StakeId = Annotated[str, ref("stake")]


class Stake(Entry):
    """Something that a siege can take."""

    offers: Name | None = None
    """What is lost with it, in a word or two: "the smith"."""
    ruin: Annotated[str, ref("vault")] | None = None
    """Once it is lost, this vault is sunk into the rock of the next new floor that has room, or of the
    last floor, and a tunnel is dug to it."""
    on_ruin: Effects = []
    """Act on the hero when the ruin turns up."""
    epilogue: Epilogue = []
    """These follow the text of any ending."""


class Siege(Entry):
    """Its stakes fall one by one, in an order that the seed sets. A run has one siege at most: that of
    the last pack. While it holds, picking up the prize does not win."""

    stakes: Annotated[list[StakeId], Field(min_length=1, max_length=32)]
    noun: Name = "stake"
    """What one of its stakes is called: "street"."""
    hours: Annotated[Amount, formula(1, LONGEST_SPAN)]
    """The span between two falls. It is worked out as the run begins, and again after each fall."""
    prize: ItemId | None = None
    """It holds only in a dungeon that has this prize."""
    goal: Text = ""
    """What the help and the journal tell the player to do, in place of the dungeon's."""
    epilogue: Epilogue = []
    """These follow those of its stakes."""

    @model_validator(mode="after")
    def _names_each_once(self) -> "Siege":
        if len(set(self.stakes)) < len(self.stakes):
            raise ValueError("a stake can fall only once, so name each once")
        return self
