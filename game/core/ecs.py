"""Entities are integers, and each kind of component lives in a table keyed by them.

The tables are plain dicts: they iterate in insertion order, which a save keeps, so every
query runs in the same order in every process.
"""

from dataclasses import dataclass

Entity = int


@dataclass(eq=False)
class Tables:
    """A group of component tables. Each field of a subclass is a `dict[Entity, Component]`."""

    def remove(self, entity: Entity) -> None:
        for table in vars(self).values():
            table.pop(entity, None)
