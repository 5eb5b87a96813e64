"""Tasks that rulesets answer with their own skills, and the deeds that ask for them."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from game.packs.fields import (
    CategoryWord,
    Count,
    DeedId,
    FeatureId,
    ItemId,
    Level,
    Name,
    Number,
    StatusId,
    Tag,
    TaskId,
    Text,
    Tiles,
)
from game.packs.language import Amount, If, formula
from game.packs.schemas.base import Effects, Entry, Limited, Model

TaskCategory = Literal[
    "force", "agility", "stealth", "handiwork", "senses", "wilds", "lore", "talk"
]
Difficulty = Annotated[int, Field(ge=0, le=60)]


class Task(Entry):
    category: TaskCategory
    """Decides the skill under a ruleset that has no table for this task."""


class TaskRoll(Model):
    task: TaskId
    difficulty: Difficulty = 12
    """For a trained hero 8 is easy, 12 fair and 16 hard. Each ruleset adds for depth."""


class Modifier(Model):
    """A change to a deed's roll, for what the hero knows or carries, or how things stand."""

    name: Name
    """Stands after the number: "+3 your key"."""
    by: Annotated[Amount, formula(-20, 20)]
    condition: If = None


class Deed(Entry, Limited):
    """Something the context key offers: a line of talk, a recipe, a lock to pick."""

    offered: Literal["listed", "self", "foes", "yielded"] = "listed"
    """Only where a monster, feature or terrain lists it; anywhere; on any fitting foe; or on any
    fitting foe that has stood down."""
    group: Name | None = None
    """The submenu it belongs to."""
    condition: If = None
    """It is offered only while this holds."""
    refusal: Text = ""
    """If given, it is still shown while `if` does not hold, with this as the reason."""
    range: Tiles = 1
    moods: list[Literal["asleep", "unaware", "hunting", "fleeing", "out", "waiting"]] = []
    """The creature must be in one of these moods."""
    tags: list[Tag] = []
    """The creature must have one of these tags."""
    bosses: bool = False
    """With offered = "foes" or "yielded", it works on bosses too."""
    statuses: list[StatusId] = []
    """The hero must have one of these."""
    when_hurt: bool = False
    """The hero must have been wounded since last trying it."""
    after: DeedId | None = None
    """This deed must have succeeded on the same target first."""
    after_failing: DeedId | None = None
    """This deed must have failed on the same target first."""
    unless: list[DeedId] = []
    """It is closed once one of these has been tried on the same target."""
    unless_done: list[DeedId] = []
    """It is closed once one of these has succeeded on the same target."""
    near: FeatureId | None = None
    peace: bool = False
    """It cannot be done with a foe in sight."""
    secret: bool = False
    """A recipe that must be discovered first."""
    needs: dict[ItemId, Count] = {}
    """Used up by each try."""
    tools: list[ItemId] = []
    """Needed, and kept."""
    gold: Number = 0
    picks: (
        Literal["wares", "goods", "worn_out", "plain_gear", "unknown", "small", "clue", "carried"]
        | None
    ) = None
    """It is offered once for each item of this sort."""
    categories: list[CategoryWord] = []
    """Narrows `picks` to these categories."""
    task: TaskId | None = None
    difficulty: Difficulty = 12
    """12 is fair for a trained hero. The target's level adds to it, and so does being a boss."""
    modifiers: Annotated[list[Modifier], Field(max_length=8)] = []
    level: Level | None = None
    """The level of the challenge, if not the target's or the floor's."""
    retry: bool = False
    """It can be tried again on the same target (on oneself: on the same floor)."""
    minutes: Annotated[int, Field(ge=0, le=600)] = 0
    success: Effects = []
    critical: Effects = []
    """These follow `success`, under a ruleset whose skill rolls can be critical."""
    failure: Effects = []
    says: Text = ""
    says_on_failure: Text = ""
    replies: Annotated[list[DeedId], Field(max_length=12)] = []
    """A dialogue goes on: after a success these are offered, until the hero does anything else."""
    replies_on_failure: Annotated[list[DeedId], Field(max_length=12)] = []

    @model_validator(mode="after")
    def _failing_has_a_price(self) -> "Deed":
        priced = (
            self.failure
            or self.needs
            or self.gold
            or self.minutes
            or self.when_hurt
            or self.picks == "clue"
        )
        if self.retry and self.task and not priced and self.offered != "foes":
            raise ValueError("a check that can be retried needs a price: failure, needs or minutes")
        if self.critical and not self.task:
            raise ValueError("`critical` needs a `task` to roll")
        if self.modifiers and not self.task:
            raise ValueError("`modifiers` need a `task` to roll")
        if self.refusal and not self.condition:
            raise ValueError("`refusal` is the reason for an `if`, so it needs one")
        if self.minutes and not self.peace:
            raise ValueError("a deed that takes minutes needs peace = true")
        return self
