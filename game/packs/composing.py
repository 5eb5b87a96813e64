"""Entries that are put together in play: a potion from virtues, a property with its material.

The id of such an entry lists its parts, so a save holds nothing but that id. Looking it up finds
it, and going through the table never does, so it never turns up as loot or in stored content.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from game.core.text import listed
from game.packs.schemas.grants import Grants
from game.packs.schemas.items import ItemKind, Property
from game.packs.schemas.making import Brewing, Virtue

T = TypeVar("T")
JOINT = "+"
SPLASH = 1
FLASK_WEIGHT = 0.3


def composed_id(parts: Iterable[str]) -> str:
    return "".join(JOINT + part for part in parts)


def parts_in(key: str) -> list[str]:
    return key.split(JOINT)[1:] if key.startswith(JOINT) else [key]


class Composing(dict[str, T]):
    """A table that also answers for the entries that `compose` can make. That raises KeyError."""

    def __init__(self, written: Mapping[str, T], compose: Callable[[list[str]], T]) -> None:
        super().__init__(written)
        self._compose = compose
        self._composed: dict[str, T] = {}

    def __missing__(self, key: str) -> T:
        if key not in self._composed:
            if not (isinstance(key, str) and key.startswith(JOINT)):
                raise KeyError(key)
            self._composed[key] = self._compose(parts_in(key))
        return self._composed[key]

    def __contains__(self, key: Any) -> bool:
        try:
            self[key]
        except KeyError:
            return False
        return True


def potion_of(virtues: list[Virtue], brewing: Brewing) -> ItemKind:
    return ItemKind.model_construct(
        id=composed_id(each.id for each in virtues),
        name=f"{brewing.noun} of {listed(each.name for each in virtues)}",
        glyph="!",
        color=virtues[0].color,
        category=brewing.category,
        weight=FLASK_WEIGHT,
        value=brewing.value,
        frequency=0,
        verb="drink",
        splash=SPLASH,
        effects=[effect for each in virtues for effect in each.effects],
    )


def _added(one: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    return {key: one.get(key, 0) + other.get(key, 0) for key in one | other}


def _in_turn(one: dict[str, int], other: dict[str, int]) -> dict[str, int]:
    """Resistances apply one after the other, as they would from two pieces of gear."""
    left = {key: (100 - one.get(key, 0)) * (100 - other.get(key, 0)) for key in one | other}
    return {key: 100 - share // 100 for key, share in left.items()}


def property_of(material: Property, added: Property) -> Property:
    merged: dict[str, Any] = {
        "id": composed_id((material.id, added.id)),
        "name": f"{material.name} and {added.name.removeprefix('of ')}",
        "value": material.value + added.value,
        "cursed": material.cursed or added.cursed,
    }
    for key in Grants.model_fields:
        one, other = getattr(material, key), getattr(added, key)
        if isinstance(one, list):
            merged[key] = one + other
        elif isinstance(one, dict):
            merged[key] = (_in_turn if key == "resist" else _added)(one, other)
    return material.model_copy(update=merged)
