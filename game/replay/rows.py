"""The View's parts as the lists that frames store.

They are spelled out here, so that the View can change without changing the stored format. A new
field goes last, with a default for the recordings that lack it.
"""

from collections.abc import Mapping
from itertools import islice
from typing import Annotated, Literal, NamedTuple, TypeVar

from pydantic import Discriminator, Field, Tag

from game.api.details import Line, Section
from game.api.events import Event, Flash, Milestone, MilestoneKind, Roll, Rolled, Said, Tone
from game.api.siege import Fall, SiegeView
from game.api.view import (
    Attitude,
    Badge,
    Budget,
    CreatureView,
    Glow,
    HeroView,
    ItemView,
    Meter,
    Mood,
    TerrainLook,
    ThingView,
)

T = TypeVar("T")
# It stops at the first fault, since a list of all of them can be far larger than the file.
Many = Annotated[tuple[T, ...], Field(fail_fast=True)]
Number = Annotated[int, Field(ge=-(10**15), le=10**15)]
Share = Annotated[float, Field(ge=0, le=1)]
Place = tuple[Number, Number]
Glyph = Annotated[str, Field(min_length=1, max_length=1)]
Color = Annotated[str, Field(pattern="^#[0-9a-f]{6}$")]
Badges = Many[tuple[str, bool]]
GlowRow = tuple[Color, Annotated[int, Field(ge=0, le=40)]] | None
# What is built from rows is cut to these, so that no file can give a screen too much to lay out.
LONGEST_NAME, LONGEST_TEXT = 120, 2000
MOST_BADGES, MOST_STAKES, MOST_SHEET_LINES = 16, 100, 1000
HERO_LIFE_DIGITS, CREATURE_LIFE_DIGITS = 3, 2


def _badge_rows(badges: tuple[Badge, ...]) -> Badges:
    return tuple([(badge.text, badge.harmful) for badge in badges])


def _badges_of(badges: Badges) -> tuple[Badge, ...]:
    return tuple(Badge(text[:LONGEST_NAME], harmful) for text, harmful in badges[:MOST_BADGES])


def _glow_of(row: GlowRow) -> Glow | None:
    return Glow(*row) if row else None


class HeroRow(NamedTuple):
    name: str
    title: str
    level: Number
    at: Place
    life: Share
    # The name, maximum and role of each. Their values change far more often, so they stand apart.
    meters: Many[tuple[str, Number, Literal["life", "power", "action", "progress"]]]
    values: Many[Number]
    statuses: Badges
    stances: Many[str]
    defence: str
    gold: Number
    food_hours: Number
    budget: tuple[Number, Number] | None


def hero_row(hero: HeroView) -> HeroRow:
    return HeroRow(
        hero.name,
        hero.title,
        hero.level,
        hero.at,
        round(hero.life, HERO_LIFE_DIGITS),
        tuple([(meter.name, meter.maximum, meter.role) for meter in hero.meters]),
        tuple([meter.value for meter in hero.meters]),
        _badge_rows(hero.statuses),
        hero.stances,
        hero.defence,
        hero.gold,
        hero.food_hours,
        (hero.budget.steps, hero.budget.extra_steps) if hero.budget else None,
    )


def hero_of(row: HeroRow) -> HeroView:
    meters = (
        Meter(name[:LONGEST_NAME], value, most, role)
        for (name, most, role), value in zip(row.meters, row.values, strict=True)
    )
    return HeroView(
        row.name[:LONGEST_NAME],
        row.title[:LONGEST_NAME],
        row.level,
        row.at,
        row.life,
        tuple(islice(meters, MOST_BADGES)),
        _badges_of(row.statuses),
        tuple(stance[:LONGEST_NAME] for stance in row.stances[:MOST_BADGES]),
        row.defence[:LONGEST_NAME],
        row.gold,
        row.food_hours,
        reach=0,
        budget=Budget(*row.budget) if row.budget else None,
        in_combat=False,
    )


class CreatureRow(NamedTuple):
    name: str
    glyph: Glyph
    color: Color
    at: Place
    attitude: Attitude
    mood: Mood
    life: Share
    statuses: Badges
    in_sight: bool
    is_boss: bool = False
    glow: GlowRow = None


def creature_row(each: CreatureView) -> CreatureRow:
    return CreatureRow(
        each.name,
        each.glyph,
        each.color,
        each.at,
        each.attitude,
        each.mood,
        round(each.life, CREATURE_LIFE_DIGITS),
        _badge_rows(each.statuses),
        each.in_sight,
        each.is_boss,
        each.glow,
    )


def creature_of(entity: int, row: CreatureRow) -> CreatureView:
    return CreatureView(
        entity,
        row.name[:LONGEST_NAME],
        row.glyph,
        row.color,
        row.at,
        row.attitude,
        row.mood,
        row.life,
        _badges_of(row.statuses),
        row.in_sight,
        row.is_boss,
        glow=_glow_of(row.glow),
    )


class ThingRow(NamedTuple):
    name: str
    glyph: Glyph
    color: Color
    at: Place
    is_item: bool
    glow: GlowRow = None
    harmful: bool = False


def thing_row(thing: ThingView) -> ThingRow:
    return ThingRow(
        thing.name, thing.glyph, thing.color, thing.at, thing.is_item, thing.glow, thing.harmful
    )


def thing_of(entity: int, row: ThingRow) -> ThingView:
    glow = _glow_of(row.glow)
    return ThingView(
        entity, row.name, row.glyph, row.color, row.at, row.is_item, harmful=row.harmful, glow=glow
    )


class ItemRow(NamedTuple):
    name: str
    glyph: Glyph
    color: Color
    category: str
    slot: str | None
    worn: bool
    # Version 1 has it only in the name.
    amount: Number | None = None


def item_row(item: ItemView) -> ItemRow:
    return ItemRow(
        item.name, item.glyph, item.color, item.category, item.slot, item.worn, item.count
    )


def item_of(entity: int, row: ItemRow) -> ItemView:
    return ItemView(
        entity,
        row.name[:LONGEST_NAME],
        row.glyph,
        row.color,
        row.category,
        row.amount or 1,
        row.slot,
        row.worn,
        known=True,
        rating=0.0,
    )


class TerrainRow(NamedTuple):
    name: str
    glyph: Glyph
    color: Color
    background: Color | None
    blocks_shots: bool = False
    blocks_sight: bool = False
    glow: GlowRow = None
    grain: Annotated[int, Field(ge=0, le=100)] | None = None
    harmful: bool = False
    cost: Annotated[int, Field(ge=0, le=1000)] | None = None


def terrain_row(look: TerrainLook) -> TerrainRow:
    return TerrainRow(
        look.name,
        look.glyph,
        look.color,
        look.background,
        look.blocks_shots,
        look.blocks_sight,
        look.glow,
        look.grain,
        look.harmful,
        look.cost,
    )


def terrain_of(row: TerrainRow) -> TerrainLook:
    return TerrainLook(
        row.name,
        row.glyph,
        row.color,
        row.background,
        # Version 1 does not say, but its walls are plain to see.
        cost=int(row.glyph != "#") if row.cost is None else row.cost,
        harmful=row.harmful,
        blocks_shots=row.blocks_shots,
        has_deeds=False,
        blocks_sight=row.blocks_sight,
        glow=_glow_of(row.glow),
        grain=row.grain,
    )


class SiegeRow(NamedTuple):
    name: str
    noun: str
    # The name of each that stands, and the turn of its fall.
    falls: Many[tuple[str, Number]]
    lost: Many[str]


def siege_row(siege: SiegeView) -> SiegeRow:
    falls = tuple([(fall.name, fall.turn) for fall in siege.falls])
    return SiegeRow(siege.name, siege.noun, falls, siege.lost)


def siege_of(row: SiegeRow) -> SiegeView:
    falls = tuple(Fall("", name[:LONGEST_NAME], "", turn) for name, turn in row.falls[:MOST_STAKES])
    name, noun = row.name[:LONGEST_NAME], row.noun[:LONGEST_NAME]
    return SiegeView(name, noun, falls, row.lost[:MOST_STAKES], span=0)


# The numbers of a section and of a line in it.
SheetKey = Annotated[str, Field(pattern=r"^[0-9]{1,6}\.[0-9]{1,6}$")]
# The section's title, and the line's label, value and note.
SheetRow = tuple[str, str, str, str]


def sheet_rows(sheet: tuple[Section, ...]) -> dict[str, SheetRow]:
    return {
        f"{number}.{place}": (section.title, line.label, line.value, line.note)
        for number, section in enumerate(sheet)
        for place, line in enumerate(section.lines)
    }


def sheet_of(rows: Mapping[str, SheetRow]) -> tuple[Section, ...]:
    sections: dict[str, list[Line]] = {}
    for key in sorted(rows, key=lambda key: [int(part) for part in key.split(".")])[
        :MOST_SHEET_LINES
    ]:
        title, label, value, note = (text[:LONGEST_TEXT] for text in rows[key])
        sections.setdefault(title, []).append(Line(label, value, note))
    return tuple(Section(title, tuple(lines)) for title, lines in sections.items())


class SaidRow(NamedTuple):
    tag: Literal["said"]
    text: str
    tone: Tone
    working: str


class RollRow(NamedTuple):
    tag: Literal["roll"]
    text: str
    tone: Tone
    turn: Number
    actor: str
    kind: Literal["attack", "check", "save"]
    label: str
    dice: Many[Number]
    modifiers: Many[tuple[str, Number]]
    target: Number
    target_name: str
    success: bool
    damage: Number | None
    critical: bool
    working: str
    sums_up: bool = False


class FlashRow(NamedTuple):
    tag: Literal["flash"]
    tiles: Many[Place]
    color: Color


class MarkRow(NamedTuple):
    tag: Literal["mark"]
    kind: MilestoneKind
    text: str


def _tag_of(row: object) -> str | None:
    tag = row[0] if isinstance(row, (list, tuple)) and row else None
    return tag if isinstance(tag, str) else None


EventRow = Annotated[
    Annotated[SaidRow, Tag("said")]
    | Annotated[RollRow, Tag("roll")]
    | Annotated[FlashRow, Tag("flash")]
    | Annotated[MarkRow, Tag("mark")],
    Discriminator(_tag_of),
]


def roll_row(event: Rolled) -> RollRow:
    roll = event.roll
    return RollRow(
        "roll",
        event.text,
        event.tone,
        event.turn,
        event.actor,
        roll.kind,
        roll.label,
        roll.dice,
        roll.modifiers,
        roll.target,
        roll.target_name,
        roll.success,
        roll.damage,
        roll.critical,
        roll.working,
        event.sums_up,
    )


def event_row(event: Event) -> EventRow:
    match event:
        case Said():
            return SaidRow("said", event.text, event.tone, event.working)
        case Rolled():
            return roll_row(event)
        case Flash():
            return FlashRow("flash", event.tiles, event.color)
        case Milestone():
            return MarkRow("mark", event.kind, event.text)


def event_of(row: EventRow) -> Event:
    match row:
        case SaidRow():
            return Said(row.text[:LONGEST_TEXT], row.tone, row.working[:LONGEST_TEXT])
        case RollRow():
            roll = Roll(
                row.kind,
                row.label,
                row.dice,
                row.modifiers,
                row.target,
                row.target_name,
                row.success,
                row.damage,
                row.critical,
                row.working,
            )
            return Rolled(row.text[:LONGEST_TEXT], row.tone, row.turn, row.actor, roll, row.sums_up)
        case FlashRow():
            return Flash(row.tiles, row.color)
        case MarkRow():
            return Milestone(row.kind, row.text)
