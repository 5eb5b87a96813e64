"""One floor: its tiles, and what the hero remembers of it."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, field
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import PlainSerializer, PlainValidator

from game.core.ecs import Entity
from game.core.grid import Pos
from game.world.components import Author, Item
from game.world.story import Notes

WIDTH, HEIGHT = 80, 36


def _layer(text: str) -> NDArray[np.uint8]:
    return np.frombuffer(b64decode(text), dtype=np.uint8).reshape(HEIGHT, WIDTH).copy()


Layer = Annotated[
    NDArray[np.uint8],
    PlainValidator(_layer),
    PlainSerializer(lambda layer: b64encode(layer.tobytes()).decode()),
]


def blank_layer() -> NDArray[np.uint8]:
    return np.zeros((HEIGHT, WIDTH), dtype=np.uint8)


def inside(at: Pos) -> bool:
    """Whether a tile lies within the floor's outer wall."""
    return 0 < at[0] < WIDTH - 1 and 0 < at[1] < HEIGHT - 1


@dataclass(slots=True)
class Cover:
    """Terrain that lies over a tile for a while."""

    at: Pos
    under: int
    clears_on: int
    author: Author | None = None


@dataclass(slots=True)
class Sighting:
    """An item, a feature or a peaceful creature, as the hero last saw it."""

    at: Pos
    # Its entry.
    kind: str
    item: Item | None = None
    # The monster entry whose corpse it is.
    remains: str | None = None
    # The hero set it there.
    is_own: bool = False


@dataclass(eq=False)
class Floor:
    # Its entry. A run has one floor for each entry at most.
    id: str = ""
    depth: int = 0
    # The level of its monsters, finds and difficulties.
    danger: int = 0
    # What its random streams are named for.
    key: str = ""
    start: Pos = (0, 0)
    goal: Pos = (0, 0)
    # Places that wandering monsters walk between.
    waypoints: list[Pos] = field(default_factory=list)
    tiles: Layer = field(default_factory=blank_layer)
    # 0 where the hero has seen nothing, else 1 + the terrain last seen there.
    known: Layer = field(default_factory=blank_layer)
    # 1 where the hero has seen the tile itself, and not just a map of it.
    seen: Layer = field(default_factory=blank_layer)
    covers: list[Cover] = field(default_factory=list)
    remembered: dict[Entity, Sighting] = field(default_factory=dict)
    people: dict[Entity, Sighting] = field(default_factory=dict)
    # Whether each deed or search succeeded, by "what@target".
    tried: dict[str, bool] = field(default_factory=dict)
    # The tiles that vaults have named.
    marks: dict[str, list[Pos]] = field(default_factory=dict)
    notes: Notes = field(default_factory=Notes)
