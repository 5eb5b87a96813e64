"""How hard a run is."""

from typing import Annotated

from game.packs.fields import Count, ref
from game.packs.schemas.grants import Grants


class Difficulty(Grants):
    """Rules that the hero bears all run. Other entries ask for it with the term `difficulty`."""

    adds_to: Annotated[str, ref("difficulty")] | None = None
    """The hero bears that one's rules too, and so on down."""
    default: bool = False
    """It is played when none is named. Of several, the first in the menu is."""
    for_newcomers: bool = False
    """A player who has yet to finish a run is offered it first."""
    order: Count = 50
    """Where it stands in the menu."""
