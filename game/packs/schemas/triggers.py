"""What content does by itself: when something happens, when something is so, or in time."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, model_validator

from game.packs.fields import Count, EventName, Name, StatusId, Turns, as_list
from game.packs.language import Amount, ConditionText, If, formula
from game.packs.schemas.base import EMPTY_LIST, Effects, Entry, Limited, Model

MOST_TRIGGERS = 16


class Watch(Limited):
    """Something to wait for."""

    when: Annotated[list[EventName], Field(max_length=8), BeforeValidator(as_list)] = EMPTY_LIST
    """One event or several. If left out, it waits for `if` to turn true."""
    of: Literal["self", "hero", "anyone"] | None = None
    """Whose events it hears. If left out, its bearer's; with no bearer, anyone's."""
    condition: If = None

    @model_validator(mode="after")
    def _has_events(self) -> "Watch":
        if self.of and not self.when:
            raise ValueError("`of` says whose events it hears, so it needs `when`")
        return self


class Trigger(Watch):
    """With neither `when` nor `if`, it fires as soon as its bearer has it."""

    effects: Annotated[Effects, Field(min_length=1)]
    after: Annotated[Amount, formula(0, 100_000)] = 0
    """A timer: the effects come this many turns later. While it runs, the trigger hears nothing."""
    unless: ConditionText | None = None
    """Stops the timer, once it holds."""
    countdown: Name | None = None
    """Shows the timer under this name."""
    every: Turns | None = None
    """Without `when`: it fires after each span of this many turns for which `if` has held."""
    times: Count = 0
    """How often it can fire for one bearer. 0 is no limit."""
    cooldown: Annotated[int, Field(ge=0, le=100_000)] = 0
    """Turns until it can fire again."""
    secret: bool = False
    """Descriptions leave it out."""

    @model_validator(mode="after")
    def _has_one_clock(self) -> "Trigger":
        if self.every and (self.when or self.after or self.cooldown):
            raise ValueError("`every` goes with none of `when`, `after` and `cooldown`")
        if (self.unless or self.countdown) and not (self.after or self.every):
            raise ValueError("`unless` and `countdown` belong to a timer: add `after` or `every`")
        return self


Triggers = Annotated[list[Trigger], Field(max_length=MOST_TRIGGERS)]


class Rule(Trigger, Entry):
    """A trigger that holds for the whole run, and has no bearer."""


class Keep(Model):
    """A status that its bearer has for just as long as a condition holds."""

    status: StatusId
    condition: If = None


class Scaling(Model):
    """A change to damage. `target` is whoever is at the other end of it."""

    percent: Annotated[Amount, formula(0, 1000)]
    """200 doubles it, and 0 stops it."""
    condition: If = None
