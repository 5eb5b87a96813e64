"""The components that only Endurance uses."""

from dataclasses import dataclass, field

from game.core.ecs import Entity, Tables


@dataclass(slots=True)
class Attributes:
    base: dict[str, int]
    # A monster's hide or harness: whatever its DR has beyond 10 and its attribute.
    armor: int = 0


@dataclass(slots=True)
class Endurance:
    pep: int
    mep: int
    # What the maxima have beyond E3: a hero's level points, or a monster's lesser build.
    extra_pep: int = 0
    extra_mep: int = 0
    recovering_since: int = 0
    out_since: int | None = None


@dataclass(slots=True)
class Tempo:
    energy: int = 0
    extra_attack_on: int = -1


@dataclass(slots=True)
class Stance:
    reserve: int
    reroll_from: int
    extra_attack: bool = True
    boost: int = 0
    # MEP that a Rogue puts on Knowledge and Communication rolls.
    focus: int = 0


@dataclass(slots=True)
class Career:
    xp: int = 0
    advances: int = 0
    unsplit_points: int = 0
    spells_owed: int = 0
    # The known spells that are not ready, and whether one of them may now be taken up.
    set_aside: list[str] = field(default_factory=list)
    has_studied: bool = False


@dataclass
class EnduranceTables(Tables):
    attributes: dict[Entity, Attributes] = field(default_factory=dict)
    endurance: dict[Entity, Endurance] = field(default_factory=dict)
    tempo: dict[Entity, Tempo] = field(default_factory=dict)
    stance: dict[Entity, Stance] = field(default_factory=dict)
    career: dict[Entity, Career] = field(default_factory=dict)
