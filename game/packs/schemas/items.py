"""Things that can be carried."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from game.packs.fields import Color, Count, DamageType, DiceText, Glyph, Name, Number, Span, SpellId
from game.packs.schemas.base import Effects, Grants, Limited, Model, Spawned

Category = Literal[
    "weapon", "armor", "trinket", "potion", "scroll", "book", "food", "tool", "material", "gold"
]
Slot = Literal["hand", "ranged", "shield", "body", "head", "feet", "ring", "neck"]


class Weapon(Model):
    family: Literal["blade", "dagger", "blunt", "great", "staff", "finesse", "bow", "thrown", "gun"]
    dice: DiceText
    """Its damage at tabletop scale: d4 or d6 for a light weapon, d8, up to d12 for a great one."""
    type: DamageType = "slash"
    verb: Name = "hit"
    range: Annotated[int, Field(ge=1, le=12)] = 1
    """2 for a weapon with reach; more for one that shoots or is thrown."""
    sweep: bool = False
    """Each attack also strikes at one other foe beside the wielder."""

    @property
    def is_ranged(self) -> bool:
        return self.family in ("bow", "thrown", "gun")

    @property
    def two_handed(self) -> bool:
        return self.family in ("great", "staff")


class ItemKind(Grants, Limited, Spawned):
    """Its bonuses, flags and triggers count while it is worn or wielded."""

    glyph: Glyph
    color: Color = "#b8bcc4"
    category: Category
    slot: Slot | None = None
    weight: Annotated[float, Field(ge=0, le=1000)] = 0
    value: Number = 10
    """What a merchant asks for it."""
    stack: Span = [1, 1]
    """How many are found together."""
    stackable: bool = True
    """False keeps each one apart in the pack. Gear that is not thrown never stacks."""
    weapon: Weapon | None = None
    heavy: bool = False
    """It is not light armour."""
    effects: Effects = []
    """What using it up does."""
    verb: Name = "use"
    splash: Annotated[int, Field(ge=0, le=4)] | None = None
    """When thrown it breaks, and its effects cover this radius."""
    food: Count = 0
    """Hours for which it feeds the hero, who eats when hungry."""
    casts: SpellId | None = None
    """Makes it a scroll of that spell."""
    teaches: list[SpellId] = []
    """Makes it a book of those spells."""
    artefact: bool = False
    """It keeps its own name and gets no random property."""

    @property
    def stacks(self) -> bool:
        is_thrown = self.weapon is not None and self.weapon.family == "thrown"
        return self.stackable and (self.slot is None or is_thrown)

    @property
    def has_quality(self) -> bool:
        """Whether it can be better or worse made, and wear out."""
        return not self.stacks and (self.weapon is not None or self.slot == "body")

    @model_validator(mode="after")
    def _fits_its_slot(self) -> "ItemKind":
        wanted = self.weapon and ("ranged" if self.weapon.is_ranged else "hand")
        if wanted and self.slot != wanted:
            raise ValueError(f'this weapon needs slot = "{wanted}"')
        if not wanted and self.slot in ("hand", "ranged"):
            raise ValueError(f'an item with slot = "{self.slot}" needs a weapon table')
        if self.stack[0] < 1:
            raise ValueError("stack starts at 1 or more")
        return self


class Property(Grants, Limited, Spawned):
    """A quality that gear can have. Its name follows the item's: "of embers"."""

    slots: Annotated[list[Slot], Field(min_length=1)]
    value: Number = 60
