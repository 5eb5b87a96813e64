"""What the hero and monsters are made of."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.api.view import Mood
from game.core.ecs import Entity
from game.core.grid import Pos


class Author(NamedTuple):
    """Whoever is answerable for something. The name outlasts its bearer."""

    entity: Entity
    name: str


@dataclass(slots=True)
class Creature:
    name: str
    level: int
    # The monster entry; None for the hero.
    kind: str | None = None
    # The last turns on which it took a free attack, and on which the ground acted on it.
    reacted_on: int = -1
    trod_on: int = -1


@dataclass(slots=True)
class PerkOffer:
    """A pick among perks that the hero is owed."""

    title: str
    perks: list[str]
    pool: str | None = None
    is_to_forget: bool = False


@dataclass(slots=True)
class Talents:
    """What it has beyond its entry and its gear."""

    # The (kind, id) of each race, Ancient and perk.
    boons: list[tuple[str, str]] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    offers: list[PerkOffer] = field(default_factory=list)


@dataclass(slots=True)
class Cooldowns:
    """The turn on which each ability is ready again, and how often it was used on this floor."""

    ready_on: dict[str, int] = field(default_factory=dict)
    uses: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Windup:
    ability: str
    at: Pos
    tiles: list[Pos]
    origin: Pos
    # The run's `hero_chances` when it began. It is held until the hero has had another.
    begun_at: int
    turns_left: int = 1
    # Whom its marks follow.
    quarry: Entity | None = None


@dataclass(slots=True)
class Mind:
    """Only `mechanics.minds` changes it."""

    mood: Mood
    # Where it is heading: the place it last saw a foe, a noise, or a waypoint.
    goal: Pos | None = None
    # Turns until it gives up its hunt or its flight.
    patience: int = 0


@dataclass(slots=True)
class Orders:
    """What a companion has been told: to stay at a place, or to attack one foe."""

    post: Pos | None = None
    quarry: Entity | None = None


@dataclass(slots=True)
class Condition:
    status: str
    # Counted down as each of the bearer's own turns ends.
    turns: int
    level: int
    author: Author | None = None
    stacks: int = 1
    # Magic caused it, so its healing counts as magical.
    magical: bool = False
    # How much more it may heal, where the ruleset limits what a spell returns.
    allowance: int | None = None
    # It lasts for as long as something of its bearer's `keeps` it.
    is_kept: bool = False


@dataclass(slots=True)
class Inventory:
    items: list[Entity] = field(default_factory=list)
    worn: dict[str, Entity] = field(default_factory=dict)
    gold: int = 0
