"""Monsters, and what can be true of any creature."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from game.packs.fields import (
    CategoryWord,
    Color,
    Count,
    DamageType,
    DeedId,
    FactionId,
    Glyph,
    ItemId,
    Level,
    MonsterId,
    Name,
    Number,
    Percent,
    RegionId,
    RoleId,
    SaveKind,
    Shift,
    Span,
    Tag,
    TaskId,
    TerrainId,
    Text,
    TraitId,
    Turns,
)
from game.packs.language import If
from game.packs.schemas.base import Entry, Model, Spawned
from game.packs.schemas.grants import Grants

FLOORS_BELOW_LEVEL = 2
# How far the hero's standing must move before a faction changes its side.
USUAL_PATIENCE = 10


class Role(Entry):
    """A monster's part in a fight. Each ruleset turns a role and a level into numbers."""

    groups: Count = 0
    """How many groups of this role a floor holds."""
    group_size: Annotated[int, Field(ge=1, le=8)] = 1
    boss: bool = False
    """It guards the way down, on floors that have a boss."""
    difficulty: Annotated[int, Field(ge=-10, le=10)] = 0
    """Added to the difficulty of tasks it opposes and of saves against it."""


class Faction(Entry):
    """Monsters that stand together. They leave alone all but their foes."""

    side: Literal["hostile", "neutral"] = "hostile"
    """How its members treat the hero at first."""
    hostile_below: Shift | None = None
    """They are hostile while the hero's standing, 0 at first, is below this. If left out, 10 for a
    hostile side and -10 for a neutral one."""
    foes: list[FactionId] = []
    """Its members and theirs fight on sight."""

    @property
    def peace_from(self) -> int:
        usual = USUAL_PATIENCE if self.side == "hostile" else -USUAL_PATIENCE
        return usual if self.hostile_below is None else self.hostile_below

    def is_hostile_at(self, standing: int) -> bool:
        return standing < self.peace_from

    @model_validator(mode="after")
    def _starts_on_its_side(self) -> "Faction":
        if self.is_hostile_at(0) != (self.side == "hostile"):
            raise ValueError(
                "standing starts at 0, so hostile_below is above 0 only for a hostile side"
            )
        return self


class Trait(Grants):
    """A named quality that monsters share."""


class NaturalAttack(Model):
    verb: Name = "hit"
    type: DamageType = "blunt"
    range: Annotated[int, Field(ge=1, le=12)] = 1
    damage: Annotated[int, Field(ge=0, le=400)] = 100
    """Percent of its role's usual damage. 0 means it never attacks."""


class Monster(Grants, Spawned):
    glyph: Glyph
    color: Color = "#b8bcc4"
    glow: Color | None = None
    """It sheds a little light of this colour, for looks alone. A boss sheds its own colour anyway."""
    level: Annotated[Level, Field(ge=1)]
    """Sets its numbers. Without `depths`, it lives on this floor and the two below."""
    scales: bool = False
    """It takes the level of its summoner, or else of the floor."""
    role: RoleId
    tags: list[Tag] = []
    """Words that effects and deeds can ask for, such as "undead"."""
    traits: list[TraitId] = []
    attack: NaturalAttack = NaturalAttack()
    life: Annotated[int, Field(ge=1, le=1000)] = 100
    """Percent of its role's usual health."""
    thinks: bool = False
    """It opens doors, and robs a senseless hero where a beast would maul one."""
    tactics: list[Literal["cowardly", "skirmisher", "pack", "ambusher", "erratic", "pursuer"]] = []
    """A pursuer that is hunting the hero from near by comes along to another floor."""
    side: Literal["hostile", "neutral"] = "hostile"
    faction: FactionId | None = None
    """It stands with this faction, and takes its `side`."""
    asleep: Percent = 30
    """How often it is found asleep."""
    group: Span | None = None
    """How many come together, if not its role's usual number."""
    escort: Annotated[list[MonsterId], Field(max_length=12)] = []
    regions: list[RegionId] = []
    """Keeps it to these regions. A region's own monsters fill their role there alone."""
    habitat: TerrainId | None = None
    """It is placed on this terrain where the floor has any."""
    carries: list[ItemId] = []
    wares: Count = 0
    """How many random items it carries besides."""
    wares_of: list[CategoryWord] = []
    """Keeps those to these categories."""
    gold: Number = 0
    corpse: bool = True
    greeting: Text = ""
    """Said once, when it first hunts the hero. One that stays neutral never says it."""
    deeds: list[DeedId] = []
    """What can be said or done to it, beyond the deeds that fit any foe."""
    condition: If = None
    """It turns up at random only while this holds."""

    def found_at(self, depth: int) -> bool:
        first, last = self.depths or (self.level, self.level + FLOORS_BELOW_LEVEL)
        return self.frequency > 0 and first <= depth <= last


class Status(Grants):
    """A passing condition. Its name is an adjective: "burning", not "fire"."""

    harmful: bool = False
    noun: Name | None = None
    """What a death by it is put down to: "poison" for "poisoned"."""
    turns: Turns = 5
    stacking: Literal["refresh", "extend", "intensify"] = "refresh"
    """What a second dose does: restart the time, add to it, or restart it and add a stack."""
    most_stacks: Annotated[int, Field(ge=1, le=9)] = 3
    shake_off: SaveKind | None = None
    """A save rolled each turn to end it early."""
    escape: TaskId | None = None
    """Trying to move is instead a try at this task, which ends it."""
    tethered: bool = False
    """It ends when whoever caused it is no longer beside the victim."""
    ends_on: list[Literal["damage", "attack", "move", "turn"]] = []
    ended_by: list[DamageType] = []
    interrupts: bool = False
    """It breaks a wind-up, as any status that leaves its bearer unable to act does."""
    worth: Percent | None = None
    """What monsters and bots take three turns of it for, in percent of a life. Else its flags tell."""

    @property
    def breaks_windups(self) -> bool:
        return self.interrupts or not {"stunned", "helpless", "encased"}.isdisjoint(self.flags)
