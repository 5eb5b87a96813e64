"""What a hero is made from. A ruleset's own table inside an entry offers it under that ruleset."""

from game.packs.fields import Count, ItemId, Number, SpellId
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


class Race(Grants):
    pass


class Ancient(Grants):
    pass


class Perk(Grants):
    pass
