"""A generated floor, before anything on it comes to life."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from game.core.fields import Mask
from game.core.grid import Pos
from game.core.rng import Stream
from game.packs.content import Content
from game.packs.language import Expression
from game.packs.schemas.places import FloorKind, Region
from game.world.components import Exit, Item
from game.world.floor import blank_layer
from game.world.terrain import Palette

# Whether a condition of something that could turn up holds for a floor.
Holds = Callable[[Expression, FloorKind], bool]


def always(condition: Expression, floor: FloorKind) -> bool:
    return True


@dataclass
class Placed:
    monster: str
    at: Pos
    asleep: bool
    keeps_post: bool = False
    wares: list[Item] = field(default_factory=list)


@dataclass(eq=False)
class FloorPlan:
    content: Content
    seed: str
    kind: FloorKind
    # What its random streams are named for: its depth on the main road, and else its id.
    key: str
    holds: Holds = always
    tiles: NDArray[np.uint8] = field(default_factory=blank_layer)
    start: Pos = (0, 0)
    goal: Pos = (0, 0)
    exits: dict[Pos, Exit] = field(default_factory=dict)
    marks: dict[str, list[Pos]] = field(default_factory=dict)
    waypoints: list[Pos] = field(default_factory=list)
    monsters: list[Placed] = field(default_factory=list)
    items: list[tuple[Item, Pos]] = field(default_factory=list)
    features: list[tuple[str, Pos]] = field(default_factory=list)
    # Each vault and machine, with the tiles that it covers.
    vaults: list[tuple[str, list[Pos]]] = field(default_factory=list)
    # The tiles of its encounters.
    composed: set[Pos] = field(default_factory=set)
    # The tiles whose stamps have an `if`.
    conditional: list[Pos] = field(default_factory=list)
    # How many of the items, from the first, hang on no stamp's `if` or ruleset.
    fixed_items: int = 0

    @property
    def depth(self) -> int:
        return self.kind.depth

    @property
    def danger(self) -> int:
        return self.kind.level

    @property
    def is_on_main_road(self) -> bool:
        return self.key != self.kind.id

    @property
    def region(self) -> Region:
        return self.content.regions[self.kind.region]

    def allows(self, condition: Expression | None) -> bool:
        return condition is None or self.holds(condition, self.kind)

    def stream(self, purpose: str, *details: object) -> Stream:
        return Stream.named(self.seed, purpose, self.key, *details)

    def put(self, terrain: str, at: Pos) -> None:
        self.tiles[at[1], at[0]] = Palette.of(self.content).index[terrain]

    def put_all(self, terrain: str, places: list[Pos]) -> None:
        number = Palette.of(self.content).index[terrain]
        for x, y in places:
            self.tiles[y, x] = number

    def safe(self) -> Mask:
        """Where a hero can walk with no key, skill or harm."""
        safe = Palette.of(self.content).safe[self.tiles]
        for feature, (x, y) in self.features:
            kind = self.content.features[feature]
            safe[y, x] &= not (kind.blocks or kind.trigger)
        return safe

    def rows(self) -> list[str]:
        glyphs = [terrain.glyph for terrain in self.content.terrains.values()]
        rows = [[glyphs[tile] for tile in row] for row in self.tiles.tolist()]
        for feature, (x, y) in self.features:
            rows[y][x] = self.content.features[feature].glyph
        return ["".join(row) for row in rows]
