"""What the hero knows of the floors seen so far, and of the ways between them."""

from typing import Literal, NamedTuple

from game.core.grid import Pos


class KnownExit(NamedTuple):
    at: Pos
    # As after "Go": "down the stairs", "by the iron door".
    name: str
    # The id of the floor beyond, its region's name and its depth. Empty or 0 for an ending.
    to: str
    to_name: str
    depth: int
    # Both ways of a fork are "down".
    kind: Literal["down", "back", "side", "ending"]
    visited: bool
    # What is known of the place beyond before going there.
    about: str
    is_one_way: bool
    is_barred: bool
    # How far the danger beyond is above this floor's.
    danger: int


class KnownThing(NamedTuple):
    entity: int
    at: Pos
    name: str
    kind: Literal["item", "feature", "person"]
    # It is worth a line in a summary, as a corpse or a trap is not.
    is_notable: bool


class KnownFloor(NamedTuple):
    id: str
    # Its region's.
    name: str
    depth: int
    is_here: bool
    is_side: bool
    # No safe ground that the hero knows lies beside unseen ground.
    is_explored: bool
    exits: tuple[KnownExit, ...]
    things: tuple[KnownThing, ...]
