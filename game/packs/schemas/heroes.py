"""What a hero is made from. A ruleset's own table inside an entry offers it under that ruleset."""

from typing import Annotated

from pydantic import Field

from game.packs.fields import ClassId, Count, ItemId, Number, PerkId, SpellId
from game.packs.language import If
from game.packs.schemas.base import Entry
from game.packs.schemas.grants import Grants


class HeroClass(Entry):
    kit: dict[ItemId, Count] = {}
    """What the hero starts with. Gear is put on in this order."""
    gold: Number = 20
    spells: list[SpellId] = []
    favours: list[SpellId] = []
    """The spells recommended on advancing, best first."""
    order: Count = 50
    """Where it stands in the menu."""


class HeroBuild(Entry):
    """A way to play a class, offered at creation. What it leaves out is as the class has it."""

    hero_class: Annotated[ClassId, Field(alias="class")]
    kit: dict[ItemId, Count] = {}
    """It goes on before the class's, and replaces the class's count of the same item, even with 0."""
    spells: list[SpellId] | None = None
    favours: list[SpellId] | None = None
    perks: list[PerkId] = []
    """What the hero starts with."""
    picks: list[PerkId] = []
    """The perks recommended when there is a choice, best first."""
    order: Count = 50
    """Where it stands in the menu. A class's first is played when none is named."""


class Race(Grants):
    pass


class Ancient(Grants):
    pass


class Perk(Grants):
    condition: If = None
    """A pool offers it only while this holds."""
    vow: bool = False
    """It binds as well as helps, so a bot does not take it for a plain gain."""


class Pool(Entry):
    """Perks of which the effect `choose` offers a few, drawn at random."""

    perks: Annotated[list[PerkId], Field(min_length=1)]
    offers: Annotated[int, Field(ge=1, le=9)] = 3
    holds: Annotated[int, Field(ge=1, le=50)] | None = None
    """With more of them than this, the hero must give one up."""
