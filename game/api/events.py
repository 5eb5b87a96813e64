"""What the hero perceived while a command played out, as the narrator words it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from game.core.grid import Pos
from game.core.text import summed

# A quiet line shows only in the full log. A warning or danger stops any automatic walk.
Tone = Literal["quiet", "plain", "good", "bad", "warning", "danger"]
MilestoneKind = Literal["floor", "advance", "peril", "boss", "end"]
Terms = tuple[tuple[str, int], ...]


class Roll(NamedTuple):
    """One d20 roll with all that went into it."""

    kind: Literal["attack", "check", "save"]
    label: str
    dice: tuple[int, ...]
    modifiers: Terms
    target: int
    target_name: str
    success: bool
    damage: int | None = None
    critical: bool = False
    # How the result follows from the total, where a bare comparison does not tell.
    working: str = ""

    @property
    def total(self) -> int:
        return sum(self.dice) + sum(amount for _, amount in self.modifiers)

    def arithmetic(self) -> str:
        dice = "d20 " + "+".join(map(str, self.dice))
        terms = summed(((name, n) for name, n in self.modifiers if n), dice)
        if terms != f"d20 {self.total}":
            terms += f" = {self.total}"
        text = f"{terms} vs {self.target_name} {self.target}"
        return f"{text}; {self.working}" if self.working else text


class Said(NamedTuple):
    text: str
    tone: Tone = "plain"
    working: str = ""


class Rolled(NamedTuple):
    text: str
    tone: Tone
    turn: int
    actor: str
    roll: Roll
    # Its text also tells of the roll before it, whose line may then be hidden.
    sums_up: bool = False

    @property
    def working(self) -> str:
        return self.roll.arithmetic()


class Flash(NamedTuple):
    """Tiles that a shot or a spell just crossed."""

    tiles: tuple[Pos, ...]
    color: str


class Milestone(NamedTuple):
    """A moment worth finding again in a replay."""

    kind: MilestoneKind
    text: str


Event = Said | Rolled | Flash | Milestone


class Outcome:
    """What came of a command. A refused one changed nothing and is not recorded."""

    __slots__ = ("_events", "_narrate", "is_question", "refusal")

    def __init__(
        self,
        refusal: str | None = None,
        is_question: bool = False,
        narrate: Callable[[], tuple[Event, ...]] = tuple,
    ) -> None:
        self.refusal = refusal
        # The refusal is a question, and `Insist` would go ahead.
        self.is_question = is_question
        self._narrate = narrate
        self._events: tuple[Event, ...] | None = None

    @property
    def events(self) -> tuple[Event, ...]:
        """They are worded when first read, so whoever does not read them does not pay for them."""
        if self._events is None:
            self._events = self._narrate()
        return self._events


class Refused(Exception):
    """Raised while a command is checked, before anything has changed."""
