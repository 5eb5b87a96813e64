"""Entries whose ids are plain words that all packs share: two packs' `holy` are one."""

from game.packs.fields import Count
from game.packs.schemas.base import Entry

# The words that the rules themselves speak of. They need no entry.
FIXED_WORDS: dict[str, tuple[str, ...]] = {
    "category": ("gold",),
    "slot": ("hand", "ranged", "shield", "body"),
    "damage_type": ("slash", "pierce", "blunt", "mind"),
}
PHYSICAL_DAMAGE = ("slash", "pierce", "blunt")


class Category(Entry):
    """A sort of item. Regions ask for loot by category, and the dungeon may disguise one."""

    order: Count = 50
    """Where it stands in the pack."""
    essential: bool = False
    """It is picked up even when the pack is nearly full."""
    thrown: bool = False
    """One that is not yet known can be thrown."""
    read: bool = False
    """Using one takes as long as reading a scroll."""
    bulky: bool = False
    """It is too big to hide from a thief."""
    lasting: bool = False
    """One of a kind is enough, unless it is used up."""
    lucky: bool = False
    """A lucky hero finds more of it."""


class Slot(Entry):
    """A place on the hero for one piece of gear."""


class DamageKind(Entry):
    """A type of damage, for `resist`, `reacts` and conditions to tell apart."""

    physical: bool = False
    """Armour counts against it, under a ruleset whose armour absorbs."""
