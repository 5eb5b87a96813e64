"""Spells and abilities: a shape, and the effects on what it covers."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, model_validator

from game.packs.fields import Color, Name, Number, Tiles
from game.packs.language import Amount, If, formula
from game.packs.schemas.base import Effects, Entry, Limited, Spawned

Shape = Literal["self", "touch", "bolt", "beam", "cone", "burst"]
Family = Literal["blade", "dagger", "blunt", "great", "staff", "finesse", "bow", "thrown", "gun"]
School = Literal[
    "alteration", "incantation", "evocation", "healing", "illusion", "necromancy", "personal"
]


class Power(Entry, Limited):
    shape: Shape
    range: Tiles = 0
    """How far it reaches. A burst with no range spreads from its user."""
    radius: Annotated[int, Field(ge=0, le=8)] = 0
    """The size of a burst."""
    affects: Literal["all", "foes", "friends"] = "all"
    color: Color = "#a371f7"
    effects: Annotated[Effects, Field(min_length=1)]
    condition: If = None
    """It can be used only while this holds. `target` is whoever it is aimed at."""
    worth: Annotated[Amount, formula(-1000, 1000)] = 0
    """What monsters and bots add to its worth, in percent of a life, where its effects cannot tell."""

    @cached_property
    def reach(self) -> int:
        """How far off its aim point may be; 0 when it needs no aiming."""
        return {"self": 0, "touch": 1}.get(self.shape, self.range)

    @cached_property
    def span(self) -> int:
        """How far off it can strike."""
        return self.reach + self.radius + max(effect.within for effect in self.effects)

    @model_validator(mode="after")
    def _has_range(self) -> "Power":
        if self.shape in ("bolt", "beam", "cone") and not self.range:
            raise ValueError(f"a {self.shape} needs a range")
        return self


class Spell(Power, Spawned):
    """With a frequency above 0, a spell can be learned on advancing and is found in books."""

    school: School
    level: Annotated[int, Field(ge=0, le=5)]

    @property
    def is_taught(self) -> bool:
        return self.school != "personal" and self.frequency > 0


class Ability(Power):
    """A power that costs no magic, only time."""

    verb: Name | None = None
    """How the log tells of it: "spit venom" gives "The toad spits venom" for a toad."""
    cooldown: Number = 5
    """Turns until it can be used again."""
    uses: Annotated[int, Field(ge=1, le=100)] | None = None
    """How often it can be used on one floor."""
    innate: bool = False
    """Every hero has it."""
    families: list[Family] = []
    """A hero has it while wielding a weapon of one of these families."""
    windup: bool = False
    """A monster first marks the tiles, and strikes them once the hero has had a turn. A bolt marks its
    whole line, and strikes the first body on it."""
    windup_turns: Annotated[int, Field(ge=1, le=5)] = 1
    """How many turns the hero has before a wind-up lands."""
    follows: bool = False
    """A wind-up's marks follow its target, for as long as that is in range, in line and in sight."""
    fragile: bool = False
    """Any wound to its maker breaks a wind-up."""
