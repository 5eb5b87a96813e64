"""What content's own rules remember."""

from dataclasses import dataclass, field

from game.core.ecs import Entity
from game.core.grid import Pos


@dataclass(slots=True)
class TriggerState:
    fired: int = 0
    ready_on: int = 0
    # Its condition held when it was last looked at.
    is_met: bool = False
    # While its timer runs: the turn on which that ends, and what the effects will need.
    due_on: int | None = None
    target: Entity | None = None
    amount: int = 0


@dataclass(slots=True)
class Notes:
    """What the run, a floor, a creature, an item or a feature has."""

    # Only those that have been set.
    variables: dict[str, int] = field(default_factory=dict)
    triggers: dict[str, TriggerState] = field(default_factory=dict)


@dataclass(slots=True)
class Talk:
    """The last line of a dialogue, while its replies are open."""

    deed: str
    succeeded: bool
    # The creature or the feature that it was with, if any, and where.
    partner: Entity | None
    at: Pos


@dataclass(frozen=True, slots=True)
class SiegeState:
    """With no siege, nothing stands and nothing is lost."""

    # The stakes, in the order in which they will fall and in which they fell.
    standing: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    # Those whose ruins have turned up.
    come_down: tuple[str, ...] = ()
    # The turn of the next fall, and the turns between two.
    due_on: int = 0
    span: int = 0


@dataclass(frozen=True, slots=True)
class Comrade:
    name: str
    has_died: bool = False


@dataclass(slots=True)
class Story:
    notes: Notes = field(default_factory=Notes)
    # The stages that each quest has been through, with the one that it is at last.
    quests: dict[str, list[str]] = field(default_factory=dict)
    standing: dict[str, int] = field(default_factory=dict)
    # The turn on which each was broken.
    broken_conducts: dict[str, int] = field(default_factory=dict)
    # The exits that an effect has opened or closed.
    is_open: dict[str, bool] = field(default_factory=dict)
    talk: Talk | None = None
    siege: SiegeState = field(default_factory=SiegeState)
    # Each companion who has died, or was with the hero on a floor that has been left.
    comrades: dict[Entity, Comrade] = field(default_factory=dict)
