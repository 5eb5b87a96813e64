"""What the clock is about to take."""

from dataclasses import dataclass

from game.core.clock import span_text
from game.core.text import capital, listed


@dataclass(frozen=True)
class Fall:
    id: str
    name: str
    # What goes with it: "the smith". It may be empty.
    offers: str
    turn: int


@dataclass(frozen=True)
class SiegeView:
    name: str
    # What one of its stakes is called: "street".
    noun: str
    # Those that stand, the next to fall first, each with its turn as things are now.
    falls: tuple[Fall, ...]
    # The names of those that have fallen.
    lost: tuple[str, ...]
    # The turns between two falls.
    span: int

    def falls_by(self, turn: int) -> tuple[Fall, ...]:
        return tuple(fall for fall in self.falls if fall.turn <= turn)

    def cost(self, now: int, turns: int) -> str:
        """What letting this many turns pass would lose, as a sentence; or nothing."""
        names = [fall.name for fall in self.falls_by(now + turns)]
        return f"{capital(listed(names))} will fall." if names else ""

    def time_left(self, now: int) -> str:
        return span_text(self.falls[0].turn - now) if self.falls else ""
