"""What the careful bot remembers of the actions that it has weighed in this fight."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from game.api.commands import Plain
from game.api.view import CreatureView
from game.bots.marks import is_winding_up
from game.core.grid import Pos

TURNS_REMEMBERED = 4
# An action is weighed again if it would be the best after growing this many times in worth.
ROOM_TO_GROW = 1.25
ONESELF = -1


class Candidate(NamedTuple):
    command: Plain
    # The foe that it is used on, or ONESELF. With None it is weighed afresh every time.
    about: int | None
    at: Pos | None
    # What it costs to use it up.
    premium: float = 0.0


class Weighings:
    def __init__(self) -> None:
        self._values: dict[tuple[Plain, int | None], float] = {}
        self._foes: set[int] = set()
        self._since = 0

    def keep_for(self, turn: int, foes: list[CreatureView]) -> None:
        """All is forgotten after a few turns, or when a foe comes, goes or winds up."""
        present = {foe.entity for foe in foes}
        # A foe that winds up counts as another, since breaking its blow has a worth of its own.
        present |= {-foe.entity for foe in foes if is_winding_up(foe)}
        if present != self._foes or turn >= self._since + TURNS_REMEMBERED:
            self._values, self._foes, self._since = {}, present, turn

    def note(self, candidate: Candidate, value: float) -> None:
        if candidate.about is not None:
            self._values[candidate.command, candidate.about] = value

    def most_hopeful_first(self, candidates: Iterable[Candidate]) -> list[tuple[float, Candidate]]:
        """Each with the most that it is likely to be worth."""
        hopes = [
            (self._values.get((each.command, each.about), inf) * ROOM_TO_GROW, each)
            for each in candidates
        ]
        return sorted(hopes, key=lambda pair: -pair[0])
