"""Potions and gear of the player's own."""

from typing import Annotated

from pydantic import Field

from game.packs.fields import CategoryWord, Color, Name, Number
from game.packs.schemas.base import Effects, Entry, Limited
from game.packs.schemas.deeds import Difficulty, TaskRoll


class Virtue(Entry, Limited):
    """What an ingredient can give a potion. The seed deals each a helpful and a harmful one."""

    harmful: bool = False
    effects: Effects
    """They act on whoever drinks the potion, or on all that it splashes."""
    order: Number = 50
    """In a potion the lowest acts first, so that oil is spilt before it is lit."""
    color: Color = "#b8bcc4"


class Work(TaskRoll):
    minutes: Annotated[int, Field(ge=0, le=600)] = 30


class Brewing(Work):
    boiling: Difficulty = 3
    """What each virtue that is boiled off adds to the difficulty."""
    category: CategoryWord
    noun: Name = "brew"
    """As in "brew of haste and stone"."""
    value: Number = 20
