"""A creature as conditions see it. One that has just left the world can still be asked about."""

from typing import NamedTuple

from game.core.grid import Pos
from game.packs.schemas.creatures import Monster
from game.world.components import Creature, Inventory
from game.world.profile import Profile
from game.world.story import Notes


class Figure(NamedTuple):
    creature: Creature
    monster: Monster | None
    # None for a hero who is between floors.
    at: Pos | None
    faction: str
    life: int
    most_life: int
    profile: Profile
    inventory: Inventory
    notes: Notes | None
    is_conjured: bool
