"""The components that heroes, monsters, items and features are made of."""

from dataclasses import dataclass, field
from typing import Literal

from game.api.view import Side
from game.core.ecs import Entity, Tables
from game.core.grid import Pos

Mood = Literal["asleep", "unaware", "hunting", "fleeing", "waiting", "following"]


@dataclass(slots=True)
class Creature:
    name: str
    level: int
    side: Side
    # The monster entry; None for the hero.
    kind: str | None = None
    # The (kind, id) of each race, Ancient and perk.
    boons: list[tuple[str, str]] = field(default_factory=list)
    spells: list[str] = field(default_factory=list)
    # The turn on which each ability is ready again, and how often it was used on this floor.
    ready_on: dict[str, int] = field(default_factory=dict)
    uses: dict[str, int] = field(default_factory=dict)
    # Overcoming it still gives experience.
    bounty: bool = False
    # It was not placed by the seed, so it leaves nothing behind.
    conjured: bool = False
    summoner: Entity | None = None
    expires_on: int | None = None
    # The last turns on which it took a free attack, and on which the ground acted on it.
    reacted_on: int = -1
    trod_on: int = -1


@dataclass(slots=True)
class Windup:
    ability: str
    at: Pos
    tiles: list[Pos]
    origin: Pos
    # The run's `hero_chances` when it began. It is held until the hero has had another.
    begun_at: int


@dataclass(slots=True)
class Mind:
    mood: Mood
    # Where it is heading: the place it last saw a foe, a noise, or a waypoint.
    goal: Pos | None = None
    # Turns until it gives up its hunt or its flight.
    patience: int = 0
    hidden: bool = False
    # It stays where it is until something rouses it.
    keeps_post: bool = False
    has_fled: bool = False
    has_greeted: bool = False
    # The turn until which it leaves the hero alone, having robbed them.
    sated_until: int = 0
    windup: Windup | None = None


@dataclass(slots=True)
class Condition:
    status: str
    # Counted down as each of the bearer's own turns ends.
    turns: int
    level: int
    source: Entity | None = None
    stacks: int = 1
    # Magic caused it, so its healing counts as magical.
    magical: bool = False
    # How much more it may heal, where the ruleset limits what a spell returns.
    allowance: int | None = None


@dataclass(slots=True)
class Inventory:
    items: list[Entity] = field(default_factory=list)
    worn: dict[str, Entity] = field(default_factory=dict)
    gold: int = 0


@dataclass(slots=True)
class Item:
    kind: str
    count: int = 1
    plus: int = 0
    property: str | None = None
    # Blows given or taken since it was last mended.
    strain: int = 0
    concealed: bool = False
    # The hero put it down on purpose.
    discarded: bool = False


@dataclass(slots=True)
class Feature:
    kind: str
    level: int
    hidden: bool = False
    # The monster entry whose corpse it is.
    remains: str | None = None
    # The hero set it, so the hero's side steps over it.
    friendly: bool = False
    # A power or a monster made it, and could make more, so nothing is gained from it.
    conjured: bool = False


@dataclass
class Components(Tables):
    position: dict[Entity, Pos] = field(default_factory=dict)
    creature: dict[Entity, Creature] = field(default_factory=dict)
    mind: dict[Entity, Mind] = field(default_factory=dict)
    conditions: dict[Entity, list[Condition]] = field(default_factory=dict)
    inventory: dict[Entity, Inventory] = field(default_factory=dict)
    item: dict[Entity, Item] = field(default_factory=dict)
    feature: dict[Entity, Feature] = field(default_factory=dict)
