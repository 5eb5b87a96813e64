"""The dungeon: its ground, its furnishings and the order of its floors."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator, model_validator

from game.packs.fields import (
    CategoryWord,
    Color,
    Count,
    DamageType,
    DeedId,
    EndingId,
    ExitId,
    ExitOrFloorId,
    FeatureId,
    FloorId,
    Glyph,
    ItemId,
    Level,
    Name,
    Percent,
    RegionId,
    Span,
    StatusId,
    Tag,
    TerrainId,
    Text,
    Tiles,
    VaultId,
    called,
    ref,
)
from game.packs.language import If
from game.packs.schemas.base import EMPTY_LIST, Effects, Entry, Limited, Model, Spawned
from game.packs.schemas.deeds import TaskRoll
from game.packs.schemas.making import Brewing, Work
from game.packs.schemas.triggers import Triggers

Layout = Literal[
    "rooms", "halls", "caves", "warren", "streets", "rings", "grove", "stalls", "ledges", "flues"
]
MachineId = Annotated[str, ref("machine"), called("machine id")]


class Terrain(Entry):
    glyph: Glyph
    color: Color = "#8a8d94"
    background: Color | None = None
    walkable: bool = True
    transparent: bool = True
    solid: bool = False
    """It stops shots."""
    cost: Annotated[int, Field(ge=1, le=4)] = 1
    """How many steps entering it is worth."""
    cover: Annotated[int, Field(ge=-10, le=10)] = 0
    """Added to sneaking by whoever stands here."""
    light: Tiles = 0
    glow: Color | None = None
    """The colour of its light, if not its own. With no `light`, it shines a little, for looks alone."""
    grain: Percent | None = None
    """How much its shade varies from tile to tile. If left out, 60 for walls and 40 for the rest."""
    opens: TerrainId | None = None
    """Walking into it turns it into this."""
    trampled: TerrainId | None = None
    """Walking onto it turns it into this."""
    effects: Effects = []
    """Act on whoever enters it or starts a turn in it, once a turn."""
    airborne: bool = False
    """Its effects reach fliers too."""
    reacts: dict[DamageType, TerrainId] = {}
    """What damage of each type turns it into."""
    emits: DamageType | None = None
    """Its neighbours may react to this each turn."""
    lasts: Count = 0
    """Turns until it clears. 0 is for ever."""
    leaves: TerrainId | None = None
    """What is left when it clears, if not what lay there before."""
    drifts: bool = False
    """It spreads over open ground while it lasts."""
    spreads: Annotated[int, Field(ge=0, le=4)] = 0
    """When damage makes it, it is also laid this far around."""
    spreads_over: list[TerrainId] = []
    """The terrain that it `spreads` over. If left out, any that can be walked on."""
    falls: Effects = []
    """Act on its tiles when it has run its time. Until then it is marked, as by a wind-up."""
    says: Text = ""
    """What the log says as it `falls`, if not that it comes down."""
    falls_from: FeatureId | None = None
    """`falls` comes from the nearest of these, so that a push leads away from it."""
    slippery: bool = False
    """Whoever is pushed onto it slides on."""
    swallows: bool = False
    """A foe that is pushed into it dies, unless it flies or is a boss. Others catch the edge."""
    ends: list[StatusId] = []
    """Whoever stands in it is rid of these."""
    noise: Tiles = 0
    """How far off the hero's step onto it is heard."""
    hidden: TaskRoll | None = None
    """It looks like wall until noticed, and then becomes `reveals`."""
    reveals: TerrainId | None = None
    deeds: list[DeedId] = []

    @model_validator(mode="after")
    def _can_be_revealed(self) -> "Terrain":
        if bool(self.hidden) != bool(self.reveals):
            raise ValueError("hidden and reveals go together")
        if self.falls and not self.lasts:
            raise ValueError("terrain that falls needs `lasts`")
        if self.falls_from and not self.falls:
            raise ValueError("`falls_from` needs `falls`")
        if self.swallows and self.walkable:
            raise ValueError("terrain that swallows needs `walkable = false`")
        if self.drifts and not self.lasts:
            raise ValueError("terrain that drifts needs `lasts`")
        return self


class FeatureKind(Entry, Spawned, Limited):
    """Something that stands on a tile. One with a `trigger` is a trap."""

    glyph: Glyph
    color: Color = "#b8bcc4"
    sort: Tag = "furnishing"
    """Regions ask for features by sort: trap, forage, cache, wonder or your own."""
    blocks: bool = False
    notable: bool = False
    """Exploring stops when it comes into sight."""
    light: Tiles = 0
    glow: Color | None = None
    """The colour of its light, if not its own. With no `light`, it shines a little, for looks alone."""
    shelter: Percent = 0
    """How much it lowers the chance of a wanderer for a hero who sleeps near it."""
    hidden: TaskRoll | None = None
    trigger: Effects = []
    """Acts when something that does not fly steps on it, which uses it up."""
    radius: Annotated[int, Field(ge=0, le=4)] = 0
    dodge: TaskRoll | None = None
    """Passing this avoids the trigger's effects."""
    says: Text = ""
    """What the log says when it is triggered."""
    deeds: list[DeedId] = []
    triggers: Triggers = EMPTY_LIST
    condition: If = None
    """It turns up at random only while this holds."""


class Patch(Model):
    terrain: TerrainId
    count: Span = [1, 3]
    size: Span = [6, 20]


class Size(Model):
    """The least that a floor is dug in. It grows to hold its vaults."""

    width: Annotated[int, Field(ge=30, le=80)]
    height: Annotated[int, Field(ge=18, le=36)]


class Region(Entry):
    """How a stretch of floors is laid out and furnished. `description` greets the hero."""

    layouts: Annotated[list[Layout], Field(min_length=1)] = ["rooms"]
    size: Size | None = None
    """How small its floors may be. If left out, they are 80 by 36."""
    wall: TerrainId
    floor: TerrainId
    obstacle: TerrainId | None = None
    """What stands or yawns in the open in the layouts grove, stalls, ledges and flues, if not wall."""
    door: TerrainId
    stairs: TerrainId
    stairs_back: TerrainId | None = None
    """What a way back looks like, if not like the stairs."""
    lamp: TerrainId | None = None
    """Set into the walls of some rooms."""
    doors: Percent = 60
    """How many doorways have a door."""
    crowding: Percent = 30
    """How often a group of monsters shares another's lair."""
    patches: Annotated[list[Patch], Field(max_length=20)] = []
    loot: dict[CategoryWord, Span] = {}
    """How many items of each category lie on a floor."""
    features: dict[Name, Span] = {}
    """How many features of each sort a floor gets."""
    vaults: dict[Name, Span] = {}
    """How many vaults or machines of each sort a floor gets, as room allows."""
    triggers: Triggers = EMPTY_LIST
    """They hold on each of its floors."""


class ExitKind(Entry):
    """A way off a floor that is more than plain stairs. With neither `to` nor `ending`, it leads to
    the next depth."""

    to: FloorId | None = None
    ending: EndingId | None = None
    """Taking it ends the run."""
    terrain: TerrainId | None = None
    """What it looks like, if not like the region's stairs."""
    condition: If = None
    """It can be taken only while this holds."""
    refusal: Text = ""
    """What the hero is told otherwise, if not the condition in words."""
    open: bool = True
    """False keeps it out of the world until an effect opens it."""
    place: Literal["far", "start", "goal"] = "far"
    """Whether it lies far from where the hero first arrives, there, or near the way on."""
    depths: Span | None = None
    """No floor need list it: the seed puts it at one of these depths, on whichever road."""
    chance: Percent = 100
    """With `depths`, the share of runs that have it."""

    @model_validator(mode="after")
    def _leads_one_way(self) -> "ExitKind":
        if self.to and self.ending:
            raise ValueError("an exit has `to` or `ending`, not both")
        if self.depths and not self.to:
            raise ValueError("an exit with `depths` needs `to`")
        if self.chance < 100 and not self.depths:
            raise ValueError("`chance` needs `depths`")
        return self


class FloorKind(Entry):
    """Where several floors share a depth, the seed picks one, keeping a region's floors together."""

    depth: Annotated[Level, Field(ge=1)]
    region: RegionId
    sign: Text = ""
    """What the hero knows of its dangers and rewards, and is told before first going there."""
    boss: bool = False
    size: Size | None = None
    """In place of the region's."""
    vaults: dict[Name, Span] = {}
    """Vaults or machines of each sort, on top of the region's and placed before them."""
    map: VaultId | None = None
    """A vault that is the whole floor, centred in rock. The floor then has no other vaults or
    patches, and no random monsters, loot or features unless it asks with `monsters`,
    `loot` and `features`."""
    sure_vaults: Annotated[list[VaultId], Field(max_length=12)] = EMPTY_LIST
    """Vaults that it always has, whatever their depths, regions and frequency. Their `if` counts."""
    sure_machines: Annotated[list[MachineId], Field(max_length=6)] = EMPTY_LIST
    """Machines that it always has, in the same way."""
    monsters: Annotated[int, Field(ge=0, le=300)] | None = None
    """Its random monsters and wanderers, in percent of the usual. If left out, 100, or 0 with a `map`."""
    loot: dict[CategoryWord, Span] | None = None
    """How many items of each category lie on it, in place of the region's. `{}` is none at all."""
    features: dict[Name, Span] | None = None
    """How many features of each sort it gets, in place of the region's."""
    danger: Annotated[Level, Field(ge=1)] | None = None
    """The depth whose monsters, finds and difficulties it has, if not its own."""
    experience: Percent = 100
    """The share of their experience that foes give here."""
    side: bool = False
    """It is off the main road: nothing leads to it by depth, and it has no stairs to the next."""
    road: Tag | None = None
    """Side floors that share this name are a road of their own. Stairs lead from each to the next
    in depth, and from the last to the main road."""
    stairs: ExitId | None = None
    """An exit in place of its plain stairs."""
    exits: Annotated[list[ExitOrFloorId], Field(max_length=6)] = []
    """More exits, or floors that plain stairs lead to. A floor that is left stays as it was."""
    triggers: Triggers = EMPTY_LIST
    way_back: bool = False
    """Whoever comes here arrives on stairs that lead back."""

    @property
    def level(self) -> int:
        return self.danger or self.depth

    @property
    def is_aside(self) -> bool:
        """Whether it lies on no road."""
        return self.side and not self.road

    @property
    def has_plain_stairs(self) -> bool:
        """If any floor lies below."""
        return not (self.is_aside or self.stairs)

    @property
    def ways_out(self) -> list[str]:
        """The ids in `stairs` and `exits`."""
        return [self.stairs, *self.exits] if self.stairs else self.exits

    @property
    def monster_percent(self) -> int:
        return (0 if self.map else 100) if self.monsters is None else self.monsters

    def feature_sorts(self, region: "Region") -> dict[str, Span]:
        usual = {} if self.map else region.features
        return usual if self.features is None else self.features

    @property
    def has_random_loot(self) -> bool:
        return not self.map if self.loot is None else bool(self.loot)

    @model_validator(mode="after")
    def _is_off_the_main_road(self) -> "FloorKind":
        if self.road and not self.side:
            raise ValueError("a floor with a `road` needs side = true")
        return self

    @field_validator("sure_vaults", "sure_machines")
    @classmethod
    def _has_room_for(cls, keys: list[str], info: ValidationInfo) -> list[str]:
        if keys and info.data.get("map"):
            raise ValueError("a floor with a `map` has no other vaults; draw them into the map")
        if info.field_name == "sure_machines" and len(set(keys)) < len(keys):
            raise ValueError("a floor has each machine once, since its parts share their marks")
        return keys


class Dungeon(Entry):
    """The frame of the whole run; there is exactly one. `description` opens the run."""

    prize: ItemId | None = None
    """It lies at the end of the last floor."""
    prize_wins: bool = True
    """Coming by it in any way wins the run. If false, only an `ending` does."""
    victory: Text = ""
    """What the player reads on winning by the prize."""
    goal: Text = ""
    """What the help and the journal tell the player to do, if not to find the prize."""
    sight: Annotated[int, Field(ge=2, le=12)] = 8
    wanderers: Percent = 3
    """The chance of a wanderer in each hour that the hero sleeps or works."""
    starving: StatusId
    starvation: Effects = []
    """What each hour without food does."""
    collision: Effects = []
    """Act on a creature whose push is stopped short, and on whatever stopped it."""
    corpse: FeatureId
    sneak: TaskRoll
    """Rolled against each foe that could notice the hero."""
    slip_past: Percent = 0
    """The share of a foe's experience that creeping by it gives, on leaving its floor."""
    notice: TaskRoll
    """Rolled against each sneaking foe that the hero could notice."""
    camp: TaskRoll
    """Rolled to keep a wanderer away."""
    throw: TaskRoll
    """Rolled to land a flask squarely; on a failure its victims count as having saved."""
    brewing: Brewing | None = None
    """Rolled to brew a potion of the player's own. Without it there are none."""
    designing: TaskRoll | None = None
    """Rolled to work a property into gear of the player's own."""
    building: Work | None = None
    """Rolled to build that gear. It takes both this and `designing` for there to be any."""
    disguises: dict[CategoryWord, list[Name]] = {}
    """What items of a category are called until they are identified."""
