"""The View's parts as the lists that frames store.

They are spelled out here, so that the View can change without changing the stored format.
"""

from typing import Any

from game.api.details import Line, Section
from game.api.events import Event, Flash, Milestone, Roll, Rolled, Said
from game.api.view import (
    Badge,
    Budget,
    CreatureView,
    HeroView,
    ItemView,
    Meter,
    TerrainLook,
    ThingView,
)

StoredRow = list[Any]


def _badges(badges: tuple[Badge, ...]) -> StoredRow:
    return [[badge.text, badge.harmful] for badge in badges]


def hero_row(hero: HeroView) -> StoredRow:
    return [
        hero.name,
        hero.title,
        hero.level,
        hero.at,
        round(hero.life, 3),
        [[meter.name, meter.maximum, meter.role] for meter in hero.meters],
        [meter.value for meter in hero.meters],
        _badges(hero.statuses),
        hero.stances,
        hero.defence,
        hero.gold,
        hero.food_hours,
        hero.budget and [hero.budget.steps, hero.budget.extra_steps],
    ]


def hero_of(row: StoredRow) -> HeroView:
    name, title, level, at, life, kinds, values, badges, stances, defence, gold, food, budget = row
    meters = (
        Meter(n, value, most, role) for (n, most, role), value in zip(kinds, values, strict=True)
    )
    return HeroView(
        name,
        title,
        level,
        tuple(at),
        life,
        tuple(meters),
        tuple(Badge(*badge) for badge in badges),
        tuple(stances),
        defence,
        gold,
        food,
        reach=0,
        budget=budget and Budget(*budget),
        in_combat=False,
    )


def creature_row(each: CreatureView) -> StoredRow:
    life = round(each.life, 2)
    return [
        each.name,
        each.glyph,
        each.color,
        each.at,
        each.attitude,
        each.mood,
        life,
        _badges(each.statuses),
        each.in_sight,
    ]


def creature_of(key: str, row: StoredRow) -> CreatureView:
    name, glyph, color, at, side, mood, life, badges, in_sight = row
    statuses = tuple(Badge(*badge) for badge in badges)
    return CreatureView(
        int(key), name, glyph, color, tuple(at), side, mood, life, statuses, in_sight
    )


def thing_row(thing: ThingView) -> StoredRow:
    return [thing.name, thing.glyph, thing.color, thing.at, thing.is_item]


def thing_of(key: str, row: StoredRow) -> ThingView:
    name, glyph, color, at, is_item = row
    return ThingView(int(key), name, glyph, color, tuple(at), is_item)


def item_row(item: ItemView) -> StoredRow:
    return [item.name, item.glyph, item.color, item.category, item.slot, item.worn]


def item_of(key: str, row: StoredRow) -> ItemView:
    name, glyph, color, category, slot, worn = row
    return ItemView(int(key), name, glyph, color, category, 1, slot, worn, known=True, rating=0.0)


def terrain_row(look: TerrainLook) -> StoredRow:
    return [look.name, look.glyph, look.color, look.background]


def terrain_of(row: StoredRow) -> TerrainLook:
    name, glyph, color, background = row
    return TerrainLook(name, glyph, color, background, 0, False, False, False)


def sheet_rows(sheet: tuple[Section, ...]) -> dict[str, StoredRow]:
    return {
        f"{number}.{place}": [section.title, line.label, line.value, line.note]
        for number, section in enumerate(sheet)
        for place, line in enumerate(section.lines)
    }


def sheet_of(rows: dict[str, StoredRow]) -> tuple[Section, ...]:
    sections: dict[str, list[Line]] = {}
    for key in sorted(rows, key=lambda key: [int(part) for part in key.split(".")]):
        title, label, value, note = rows[key]
        sections.setdefault(title, []).append(Line(label, value, note))
    return tuple(Section(title, tuple(lines)) for title, lines in sections.items())


def event_row(event: Event) -> StoredRow:
    match event:
        case Said():
            return ["said", event.text, event.tone, event.working]
        case Rolled(text, tone, turn, actor, r):
            roll = [
                r.kind,
                r.label,
                r.dice,
                r.modifiers,
                r.target,
                r.target_name,
                r.success,
                r.damage,
            ]
            return ["roll", text, tone, turn, actor, *roll, r.critical, r.working]
        case Flash():
            return ["flash", event.tiles, event.color]
        case Milestone():
            return ["mark", event.kind, event.text]


def event_of(row: StoredRow) -> Event:
    match row:
        case ["said", text, tone, working]:
            return Said(text, tone, working)
        case ["roll", text, tone, turn, actor, kind, label, dice, terms, *rest]:
            roll = Roll(kind, label, tuple(dice), tuple(map(tuple, terms)), *rest)
            return Rolled(text, tone, turn, actor, roll)
        case ["flash", tiles, color]:
            return Flash(tuple(map(tuple, tiles)), color)
        case ["mark", kind, text]:
            return Milestone(kind, text)
    raise ValueError("not an event")
