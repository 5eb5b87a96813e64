"""Entities are integers, and each kind of component lives in a table keyed by them.

The tables are plain dicts: they iterate in insertion order, which a save keeps, so every
query runs in the same order in every process.
"""

from dataclasses import dataclass
from typing import Literal, Self

Entity = int
# A component that holds nothing: having it is all that it says.
Marker = Literal[True]


@dataclass(eq=False)
class Tables:
    """A group of component tables. Each field of a subclass is a `dict[Entity, Component]`."""

    def remove(self, entity: Entity) -> None:
        for table in vars(self).values():
            table.pop(entity, None)

    def split_off(self, staying: set[Entity]) -> Self:
        """Move every other entity into new tables, and return those."""
        moved = type(self)()
        for name, table in vars(self).items():
            for entity in [each for each in table if each not in staying]:
                getattr(moved, name)[entity] = table.pop(entity)
        return moved

    def absorb(self, other: Self) -> None:
        for name, table in vars(self).items():
            table.update(getattr(other, name))
