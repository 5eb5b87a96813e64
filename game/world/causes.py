"""Why something happened, and who is answerable for it."""

from typing import Literal, NamedTuple

from game.world.components import Author

CauseKind = Literal[
    "attack",
    "power",
    "item",
    "deed",
    "trait",
    "status",
    "terrain",
    "trap",
    "death",
    "hunger",
    "rule",
]


class Cause(NamedTuple):
    kind: CauseKind
    # The entry behind it: a weapon, a spell, a status, a terrain. Empty if there is none.
    id: str
    name: str
    # It stays the same through gas, fire, poison and traps.
    author: Author | None = None

    @property
    def is_direct(self) -> bool:
        """Whether its author did it there and then, and not through something left behind."""
        return self.kind in ("attack", "power", "item", "deed", "trait")
