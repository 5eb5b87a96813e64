"""The components that only Mugen uses."""

from dataclasses import dataclass, field

from game.core.ecs import Entity, Tables


@dataclass(slots=True)
class Attributes:
    base: dict[str, int]


@dataclass(slots=True)
class Pools:
    health: int
    magic: int
    regenerated_on: int
    healed_by_magic: int = 0


@dataclass(slots=True)
class Turn:
    ap: int = 0
    steps: int = 0
    dashed: bool = False
    acted: bool = False
    # Turns still owed for slow going outside combat.
    lag: int = 0


@dataclass(slots=True)
class Career:
    skills: dict[str, int]
    xp: int = 0
    granted: int = 0
    # The highest actual Fortune so far; each point pays once.
    fortune_paid: int = 0
    training: bool = False
    spells_owed: int = 0


@dataclass
class MugenTables(Tables):
    attributes: dict[Entity, Attributes] = field(default_factory=dict)
    pools: dict[Entity, Pools] = field(default_factory=dict)
    turn: dict[Entity, Turn] = field(default_factory=dict)
    career: dict[Entity, Career] = field(default_factory=dict)
