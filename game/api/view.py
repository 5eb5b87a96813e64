"""What the hero knows. The interface, the bots and recordings are built from this alone."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.api.choices import Choice
from game.api.commands import Answer
from game.api.siege import SiegeView
from game.core.grid import Pos

Attitude = Literal["ally", "neutral", "hostile"]
# A feuding monster is fighting another faction, and has not noticed the hero. "out" is knocked out.
Mood = Literal["asleep", "unaware", "feuding", "hunting", "fleeing", "waiting", "following", "out"]
# Why something worth having is left where it lies. "swap": it is light enough only if what it
# would replace is dropped.
Lack = Literal["room", "strength", "swap"]


class Meter(NamedTuple):
    name: str
    value: int
    maximum: int
    # Life is what blows take first; power is what spells and feats spend.
    role: Literal["life", "power", "action", "progress"]
    # Blows take from it, so spending it brings death nearer.
    is_vital: bool = False


class Badge(NamedTuple):
    """A status or the like, in a word or two."""

    name: str
    harmful: bool = False
    id: str = ""
    stacks: int = 1
    # Set if it is short enough to be waited out.
    turns: int | None = None

    @property
    def text(self) -> str:
        text = self.name
        if self.stacks > 1:
            text += f" ×{self.stacks}"
        if self.turns is not None:
            # Two bare numbers would run together.
            text += f" ({self.turns})" if self.stacks > 1 else f" {self.turns}"
        return text

    @property
    def is_passing(self) -> bool:
        return self.turns is not None


class Glow(NamedTuple):
    """Light as it is drawn. The light that the rules know is in `MapView.sight`."""

    color: str
    # 0 is a faint sheen.
    radius: int


class TerrainLook(NamedTuple):
    name: str
    glyph: str
    color: str
    background: str | None
    # What stepping here costs; 0 where the hero cannot walk.
    cost: int
    # It would harm the hero now, or once the hero's statuses have run out.
    harmful: bool
    blocks_shots: bool
    has_deeds: bool
    # The types of damage that turn it into a harm that spreads.
    kindled_by: frozenset[str] = frozenset()
    blocks_sight: bool = False
    glow: Glow | None = None
    # How much its shade varies, in percent, if its pack says.
    grain: int | None = None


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
    # Fire, gas and other harm that will clear, and the tiles that it may spread to next.
    passing_harm: frozenset[Pos] = frozenset()
    # The threatened tiles whose only marks follow the hero, so that a sidestep is no escape.
    following: frozenset[Pos] = frozenset()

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
    # Toward the hero.
    attitude: Attitude
    mood: Mood
    life: float
    statuses: tuple[Badge, ...]
    # False for one that is only sensed through walls.
    in_sight: bool = True
    is_boss: bool = False
    # A foe in sight that has no known way to the hero, and nothing that reaches.
    is_harmless: bool = False
    # A foe that has stopped to talk.
    is_parleying: bool = False
    # Any but a foe changes places with the hero, unless this is set.
    is_unbudging: bool = False
    # It is with the hero for good, and takes orders.
    is_companion: bool = False
    glow: Glow | None = None

    @property
    def is_hostile(self) -> bool:
        return self.attitude == "hostile"

    @property
    def is_neutral(self) -> bool:
        return self.attitude == "neutral"

    @property
    def is_ally(self) -> bool:
        return self.attitude == "ally"

    @property
    def is_foe(self) -> bool:
        return self.attitude == "hostile" and self.in_sight and self.mood != "out"

    @property
    def is_threat(self) -> bool:
        return self.is_foe and not self.is_harmless

    @property
    def is_winding_up(self) -> bool:
        return any(badge.id in ("aiming", "winding_up") for badge in self.statuses)


# These two are made by the thousand, and a frozen dataclass is slow to make.
@dataclass(slots=True, unsafe_hash=True)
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
    # It would be wanted, but for this.
    left_for: Lack | None = None
    glow: Glow | None = None
    # As `ItemView.is_outdone`, of one that is wanted.
    is_outdone: bool = False


@dataclass(slots=True, unsafe_hash=True)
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
    # It keeps this for as long as it is carried.
    letter: str = ""
    # It may have a use, as far as the hero knows; that may be one for a fight.
    is_usable: bool = False
    is_for_fights: bool = False
    is_flask: bool = False
    # Nothing much is lost by leaving it behind.
    is_spare: bool = False
    # Use has cost it quality.
    needs_mending: bool = False
    # A weapon that the hero's spell outdoes, with fewer bonuses than the one in use.
    is_outdone: bool = False


class Budget(NamedTuple):
    """What is left of a tactical turn."""

    steps: int
    # Steps that the action meter could still buy.
    extra_steps: int


class ExitView(NamedTuple):
    """A way off the floor, on ground that the hero knows."""

    at: Pos
    name: str
    # The id of the floor that it leads to.
    to: str
    # It is the floor's own way on, and not a way back or aside.
    leads_on: bool
    leads_back: bool
    # Its condition does not hold.
    is_barred: bool = False
    # Taking it ends the run.
    ends: Literal["won", "lost"] | None = None
    # The name of the place that it leads to, at a fork or a side floor.
    beyond: str = ""


class TalkView(NamedTuple):
    """What has just been said to the hero. Its replies are among the deeds."""

    speaker: str
    text: str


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
    # The hero carries enough to be slowed.
    is_burdened: bool = False
    # The ranged weapon will not fire until a power readies it, and the hero has one that does.
    needs_readying: bool = False
    can_move: bool = True
    # A step or a blow may turn into a step in any direction.
    stumbles: bool = False
    # Whatever the party would kill is beaten instead.
    is_sparing: bool = False
    # The hero may move, and still have time for a blow.
    is_swift: bool = False

    @property
    def countdown(self) -> Badge | None:
        """The timer beside the hero that will run out first."""
        timers = [badge for badge in self.statuses if badge.id == "countdown"]
        return min(timers, key=lambda badge: badge.turns or 0) if timers else None

    def meter(self, role: str) -> Meter:
        for meter in self.meters:
            if meter.role == role:
                return meter
        raise LookupError(f"the hero has no {role} meter")


@dataclass(frozen=True, slots=True)
class Ending:
    state: Literal["won", "lost", "dead", "abandoned"]
    text: str
    killer: str | None = None
    # The entry of an ending that content brought about.
    id: str | None = None
    epilogue: tuple[str, ...] = ()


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
    exits: tuple[ExitView, ...] = ()
    # The hero is on an exit, and a companion who is still too far off to follow is coming.
    awaits_companion: bool = False
    talk: TalkView | None = None
    siege: SiegeView | None = None

    @property
    def foes(self) -> list[CreatureView]:
        """Hostiles in sight, nearest first."""
        return [creature for creature in self.creatures if creature.is_foe]

    @property
    def threats(self) -> list[CreatureView]:
        """Those of the foes that could do the hero harm."""
        return [creature for creature in self.creatures if creature.is_threat]


class View(NamedTuple):
    turn: int
    depth: int
    # None until creation is finished.
    scene: Scene | None
    choice: Choice | None = None
    draft: Answer | None = None
    ending: Ending | None = None
    # The id of the floor. Several floors may share a depth.
    floor: str = ""
