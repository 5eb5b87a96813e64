"""What items, features and exits are made of."""

from dataclasses import dataclass

# Blows until gear loses a point of quality, and the most it can lose.
STRAIN_PER_WEAR = 120
MOST_WEAR = 2


@dataclass(slots=True)
class Item:
    kind: str
    count: int = 1
    plus: int = 0
    property: str | None = None
    # Blows given or taken since it was last mended.
    strain: int = 0


def wear(item: Item) -> int:
    return min(MOST_WEAR, item.strain // STRAIN_PER_WEAR)


def quality(item: Item) -> int:
    return item.plus - wear(item)


@dataclass(slots=True)
class Feature:
    kind: str
    level: int


@dataclass(slots=True)
class Exit:
    # The id of a floor; empty for an exit that ends the run.
    to: str
    leads_back: bool = False
    # Its entry, unless it is plain stairs.
    kind: str | None = None
