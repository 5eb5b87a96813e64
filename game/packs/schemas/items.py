"""Things that can be carried."""

from typing import Annotated

from pydantic import Field, model_validator

from game.packs.fields import (
    AbilityId,
    CategoryWord,
    Color,
    Count,
    DamageType,
    DiceText,
    Glyph,
    ItemId,
    Name,
    Number,
    SlotWord,
    Span,
    SpellId,
    Tag,
)
from game.packs.language import If
from game.packs.schemas.base import EMPTY_LIST, EMPTY_TABLE, Effects, Limited, Model, Spawned
from game.packs.schemas.grants import Grants
from game.packs.schemas.powers import Family


class Weapon(Model):
    family: Family
    dice: DiceText
    """Its damage at tabletop scale: d4 or d6 for a light weapon, d8, up to d12 for a great one."""
    type: DamageType = "slash"
    verb: Name = "hit"
    range: Annotated[int, Field(ge=1, le=12)] = 1
    """2 for a weapon with reach; more for one that shoots or is thrown."""
    sweep: bool = False
    """Each attack also strikes at one other foe beside the wielder."""
    flies_true: bool = False
    """It loses nothing with distance, under a ruleset in which bows do."""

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
    category: CategoryWord
    slot: SlotWord | None = None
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
    tags: list[Tag] = EMPTY_LIST
    """Words that conditions can ask for."""
    charges: Count = 0
    """Using it spends one of these, and not the item."""
    releases: AbilityId | None = None
    """Using it uses this ability, which anyone may do."""
    cursed: bool = False
    """Until it is cleansed it cannot be taken off; or, if it has no slot, be parted with."""
    condition: If = None
    """It turns up at random only while this holds."""
    ingredient: bool = False
    """The seed deals it virtues, and it can go into a potion of the player's own."""
    made_from: dict[ItemId, Count] = EMPTY_TABLE
    """Makes a weapon or body armour a base for designs, on floors where it can be found."""

    @property
    def stacks(self) -> bool:
        is_thrown = self.weapon is not None and self.weapon.family == "thrown"
        has_state = self.charges or self.cursed
        return self.stackable and not has_state and (self.slot is None or is_thrown)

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
        if self.releases and (self.casts or self.teaches or self.effects):
            raise ValueError("`releases` goes with none of `casts`, `teaches` and `effects`")
        if self.charges and not (self.releases or self.casts or self.effects):
            raise ValueError(
                "charges need something to be spent on: `releases`, `casts` or `effects`"
            )
        return self


class Property(Grants, Limited, Spawned):
    """A quality that gear can have. Its name follows the item's: "of embers"."""

    slots: Annotated[list[SlotWord], Field(min_length=1)]
    value: Number = 60
    cursed: bool = False
    """Gear that is found with it is cursed."""
    made_from: dict[ItemId, Count] = EMPTY_TABLE
    """What it takes to put it in a design, on floors where it can be found."""
    material: bool = False
    """With `made_from`, a design can be built of it on any floor, and have a property besides."""
