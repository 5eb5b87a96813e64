"""What gear, statuses, traits and perks do for whoever has them."""

from typing import Annotated, Literal

from pydantic import (
    Field,
)

from game.packs.fields import (
    AbilityId,
    DamageType,
    Shift,
    SpellId,
    Stat,
    StatusId,
    TaskId,
    TerrainId,
    built_once,
)
from game.packs.schemas.base import EMPTY_LIST, EMPTY_TABLE, Effects, Entry
from game.packs.schemas.triggers import Keep, Scaling, Triggers

NEUTRAL_STATS = ("attack", "defense", "armor", "save", "speed", "sight", "price")
Flag = Literal[
    "helpless",
    "stunned",
    "encased",
    "immobile",
    "blind",
    "silenced",
    "confused",
    "afraid",
    "charmed",
    "invisible",
    "flying",
    "sneaks",
    "lure",
    "senses",
    "true_sight",
    "steadfast",
    "ready",
    "covering",
    "sparing",
]


class Grants(Entry):
    """Anything that changes whoever has it: gear, a status, a trait, a perk."""

    bonus: Annotated[dict[Stat, Shift], built_once()] = EMPTY_TABLE
    """Changes to stats. Each ruleset reads the shared stats and its own."""
    tasks: Annotated[dict[TaskId, Shift], built_once()] = EMPTY_TABLE
    """Changes to rolls for these tasks."""
    flags: Annotated[list[Flag], built_once()] = EMPTY_LIST
    resist: Annotated[dict[DamageType, Annotated[int, Field(ge=-200, le=100)]], built_once()] = (
        EMPTY_TABLE
    )
    """Percent taken off damage of a type. A negative number is a weakness."""
    immune: Annotated[list[StatusId], built_once()] = EMPTY_LIST
    at_home: Annotated[list[TerrainId], built_once()] = EMPTY_LIST
    """Terrain that neither slows nor harms it."""
    spells: Annotated[list[SpellId], built_once()] = EMPTY_LIST
    abilities: Annotated[list[AbilityId], built_once()] = EMPTY_LIST
    on_hit: Effects = EMPTY_LIST
    """Acts on whoever its weapon hits."""
    when_hit: Effects = EMPTY_LIST
    """Acts on a neighbour whose attack hits it."""
    on_kill: Effects = EMPTY_LIST
    """Acts on it when it fells a foe that was worth experience."""
    on_death: Effects = EMPTY_LIST
    """Acts on everything beside it when it dies."""
    each_turn: Effects = EMPTY_LIST
    """Acts on it as each of its turns begins."""
    triggers: Triggers = EMPTY_LIST
    """An item with no slot has them while it is carried."""
    keeps: Annotated[list[Keep], Field(max_length=8)] = EMPTY_LIST
    deals: Annotated[list[Scaling], Field(max_length=8)] = EMPTY_LIST
    """Changes the damage that it deals. A weapon's change only its own."""
    takes: Annotated[list[Scaling], Field(max_length=8)] = EMPTY_LIST
    """Changes the damage that it takes."""
