"""What sets one kind of careful bot apart from another."""

from typing import NamedTuple


class Style(NamedTuple):
    # Shares of its life: it sleeps below the first, and above the second it gets up before the
    # next fall of a siege.
    sleeps_below: float = 0.85
    spares_stakes_above: float = 0.6
    # It enters a side floor whose danger is at most this far above that of the floor that it is on.
    side_danger: int | None = 1
    # After this many commands on a floor it makes for the stairs.
    lingers_for: int = 1200
    # Potions, scrolls and tools. It eats and wears what it finds in any case.
    uses_items: bool = True
    # Leaving marked ground, cover, corridors, flight and stealth.
    uses_footwork: bool = True
    # Manoeuvres, techniques and talk with foes. Spells are not among them.
    uses_moves: bool = True
    kills: bool = True
