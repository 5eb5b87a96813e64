"""What the hero sees, as numbers and places alone. It is all that a recording is held to."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.api.view import Attitude, Budget, Ending, Meter
from game.core.grid import Pos


@dataclass(slots=True)
class SceneOutline:
    """Each field means what it does in the Scene. A table that has not changed is the same object."""

    at: Pos
    level: int
    life: float
    meters: tuple[Meter, ...]
    budget: Budget | None
    gold: int
    food_hours: int
    width: int
    known: bytes
    sight: bytes
    threatened: frozenset[Pos]
    # By entity: place, life, attitude and whether in sight; place and whether an item; worn and count.
    creatures: Mapping[int, tuple[Pos, float, Attitude, bool]]
    things: Mapping[int, tuple[Pos, bool]]
    pack: Mapping[int, tuple[bool, int]]


@dataclass(slots=True)
class Outline:
    turn: int
    depth: int
    scene: SceneOutline | None
    ending: Ending | None
