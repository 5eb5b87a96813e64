"""What the hero knows. The interface, the bots and recordings are built from this alone."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.api.choices import Choice
from game.api.commands import Answer
from game.core.grid import Pos

Side = Literal["ally", "neutral", "hostile"]


class Meter(NamedTuple):
    name: str
    value: int
    maximum: int
    # Life is what blows take; power is what spells and feats spend.
    role: Literal["life", "power", "action", "progress"]


class Badge(NamedTuple):
    """A status or a standing order, in a word or two."""

    text: str
    harmful: bool = False

    @property
    def name(self) -> str:
        """Without its count of stacks or turns."""
        return self.text.rstrip("0123456789× ")

    @property
    def is_passing(self) -> bool:
        """Whether it is counted down in turns, so that waiting will see it out."""
        return self.text.rpartition(" ")[2].isdigit()


class TerrainLook(NamedTuple):
    name: str
    glyph: str
    color: str
    background: str | None
    # What stepping here costs; 0 where the hero cannot walk.
    cost: int
    harmful: bool
    blocks_shots: bool
    is_exit: bool
    has_deeds: bool


class MapView(NamedTuple):
    width: int
    height: int
    # One byte a tile, row by row: 0 for unknown, else 1 + an index into `legend`.
    known: bytes
    # One byte a tile: 0 out of sight, 1 in sight, 2 in sight and brightly lit.
    sight: bytes
    legend: tuple[TerrainLook, ...]
    # Tiles that a blow being wound up will strike.
    threatened: frozenset[Pos] = frozenset()
    # One byte a tile: 0 until the hero has seen it, even if a map has shown what ground it is.
    seen: bytes = b""

    def terrain(self, at: Pos) -> TerrainLook | None:
        if not (0 <= at[0] < self.width and 0 <= at[1] < self.height):
            return None
        index = self.known[at[1] * self.width + at[0]]
        return self.legend[index - 1] if index else None

    def is_unseen(self, at: Pos) -> bool:
        return not self.seen[at[1] * self.width + at[0]]

    def in_sight(self, at: Pos) -> bool:
        inside = 0 <= at[0] < self.width and 0 <= at[1] < self.height
        return inside and self.sight[at[1] * self.width + at[0]] > 0


class CreatureView(NamedTuple):
    entity: int
    name: str
    glyph: str
    color: str
    at: Pos
    side: Side
    # One word: asleep, unaware, hunting, fleeing, out (knocked out), waiting or following.
    mood: str
    life: float
    statuses: tuple[Badge, ...]
    # False for one that is only sensed through walls.
    in_sight: bool = True
    is_boss: bool = False

    @property
    def is_threat(self) -> bool:
        return self.side == "hostile" and self.in_sight and self.mood != "out"


@dataclass(frozen=True, slots=True)
class ThingView:
    """An item or a feature on the map, as it was when last seen."""

    entity: int
    name: str
    glyph: str
    color: str
    at: Pos
    is_item: bool
    # Plainly worth picking up.
    wanted: bool = False
    blocks: bool = False
    harmful: bool = False
    notable: bool = False
    is_prize: bool = False


@dataclass(frozen=True, slots=True)
class ItemView:
    entity: int
    name: str
    glyph: str
    color: str
    category: str
    count: int
    slot: str | None
    worn: bool
    known: bool
    # How good it is in its slot for this hero; 0 if the hero may not use it.
    rating: float


class Budget(NamedTuple):
    """What is left of a tactical turn."""

    steps: int
    # Steps that action points could still buy.
    extra_steps: int


class HeroView(NamedTuple):
    name: str
    title: str
    level: int
    at: Pos
    # The share of harm the hero can still take, 0 to 1.
    life: float
    meters: tuple[Meter, ...]
    statuses: tuple[Badge, ...]
    stances: tuple[str, ...]
    defence: str
    gold: int
    food_hours: int
    # How far the hero's longest weapon reaches.
    reach: int
    budget: Budget | None
    # A foe that has noticed the hero is near, or was a moment ago.
    in_combat: bool
    has_powers: bool = False

    def meter(self, role: str) -> Meter:
        return next(meter for meter in self.meters if meter.role == role)


@dataclass(frozen=True, slots=True)
class Ending:
    state: Literal["won", "dead", "abandoned"]
    text: str
    killer: str | None = None


class Scene(NamedTuple):
    """The dungeon around a hero who has been made."""

    place: str
    hero: HeroView
    map: MapView
    creatures: tuple[CreatureView, ...]
    things: tuple[ThingView, ...]
    pack: tuple[ItemView, ...]
    # Merchants and other peaceful folk, where they were last seen.
    people: tuple[ThingView, ...] = ()

    @property
    def threats(self) -> list[CreatureView]:
        """Hostiles in sight, nearest first."""
        return [creature for creature in self.creatures if creature.is_threat]


class View(NamedTuple):
    turn: int
    depth: int
    # None until creation is finished.
    scene: Scene | None
    choice: Choice | None = None
    draft: Answer | None = None
    ending: Ending | None = None
