"""The sidebar: meters, stances, gear, statuses and who is in sight."""

from collections.abc import Sequence
from functools import lru_cache

from game.api.view import Badge, CreatureView, HeroView, ItemView, Meter, Scene
from game.core.clock import time_of_day
from game.core.grid import distance
from game.core.text import capital
from game.ui.ink import (
    ACCENT,
    BAD,
    BOLD,
    DIM,
    FAINT,
    GOOD,
    KEY,
    TEXT,
    WARNING,
    Ink,
    Row,
    Span,
    bar,
    fit,
    plain,
    rule,
    spread,
    width_of,
    wrap,
)
from game.ui.layout import Box

LOW_FOOD = 12
LIFE_PIPS = 4
ROOMY = 26
EDGE: Span = ("│", FAINT)
_MOODS = {"hunting": BAD, "fleeing": WARNING, "asleep": DIM, "unaware": DIM, "out": DIM}
_ARMS = ("hand", "ranged")


def _food(hours: int) -> Row:
    text = f"{hours // 24}d {hours % 24}h" if hours >= 24 else f"{hours}h"
    return ("Food ", DIM), (text, WARNING if hours < LOW_FOOD else TEXT)


def _badges(badges: Sequence[Badge]) -> Row:
    return tuple((f"{badge.text}  ", BAD if badge.harmful else GOOD) for badge in badges)


@lru_cache(maxsize=64)
def _meter(meter: Meter, width: int) -> Row:
    share = meter.value / max(1, meter.maximum)
    return bar(meter.name, f"{meter.value}/{meter.maximum}", share, meter.role, width)


def _flowed(parts: list[Row], width: int) -> list[Row]:
    rows: list[Row] = []
    for part in parts:
        if rows and width_of(rows[-1]) + 1 + width_of(part) <= width:
            rows[-1] += ((" ", TEXT), *part)
        else:
            rows.append(part)
    return rows


def _unbroken(spans: Row, width: int, indent: int = 0) -> list[Row]:
    """Wrapped between spans, so that a status stays whole where it can."""
    rows: list[Row] = []
    for span in spans:
        if rows and width_of((*rows[-1], (span[0].rstrip(), TEXT))) <= width:
            rows[-1] += (span,)
        else:
            rows.append(((" " * indent, TEXT), span) if rows else (span,))
    return [line for row in rows for line in wrap(row, width, indent)]


def _turn(hero: HeroView) -> list[Row]:
    if hero.budget is None:
        return []
    if not hero.can_move:
        return [plain("You cannot move", WARNING)]
    extra = ""
    if hero.budget.extra_steps:
        extra = f" (+{hero.budget.extra_steps} for {hero.meter('action').name})"
    return [(("Steps left ", DIM), (str(hero.budget.steps), BOLD), (extra, DIM))]


def _gear(pack: tuple[ItemView, ...], roomy: bool) -> list[Row]:
    worn = (item for item in pack if item.worn and (roomy or item.slot in _ARMS))
    return [((f"{item.glyph} ", Ink(item.color)), (item.name, DIM)) for item in worn]


def _state(each: CreatureView) -> Span:
    if each.is_ally:
        return "ally", GOOD
    if each.is_neutral:
        return "", DIM
    return each.mood, _MOODS.get(each.mood, DIM)


def _creature(each: CreatureView, hero: HeroView, width: int, roomy: bool) -> list[Row]:
    pips = max(1, round(each.life * LIFE_PIPS))
    word, ink = _state(each)
    life: Row = (
        ("━" * pips, Ink("bad" if each.is_hostile else "good")),
        ("─" * (LIFE_PIPS - pips), FAINT),
    )
    name: Row = (
        (f"{each.glyph} ", Ink(each.color, bold=True)),
        (each.name, TEXT if each.in_sight else DIM),
    )
    if roomy:
        gap = (f"  {distance(hero.at, each.at)} away  ", DIM)
        return [
            spread(name, life, width),
            *_unbroken((gap, (f"{word}  ", ink), *_badges(each.statuses)), width, 2),
        ]
    label = f"{word} " if word and not (each.is_hostile and each.mood == "hunting") else ""
    state_row = spread(name, ((label, ink), *life), width)
    statuses = _unbroken((("  ", TEXT), *_badges(each.statuses)), width, 2) if each.statuses else []
    return [state_row, *statuses]


def _heading(creatures: list[CreatureView]) -> str:
    seen = [each for each in creatures if each.in_sight]
    if not seen:
        return "Sensed"
    return "In sight" if len(seen) == len(creatures) else "In sight or sensed"


def sidebar(scene: Scene, depth: int, turn: int, stance_keys: Sequence[str], box: Box) -> list[Row]:
    hero, width, roomy = scene.hero, box.width - 2, box.height >= ROOMY
    gap: list[Row] = [()] if roomy else []
    stances: list[Row] = [
        ((f"{key} ", KEY), (text, DIM))
        for key, text in zip(stance_keys, hero.stances, strict=False)
    ]
    rows: list[Row] = [
        spread(plain(hero.name, ACCENT), plain(f"{capital(hero.title)} {hero.level}", TEXT), width),
        spread(plain(f"Floor {depth}", TEXT), plain(time_of_day(turn), DIM), width),
    ]
    if roomy:
        rows.append(plain(capital(scene.place), DIM))
    rows += [
        *gap,
        *(_meter(meter, width) for meter in hero.meters if meter.role != "action" or hero.budget),
        *_turn(hero),
        *gap,
        plain(hero.defence),
        spread(_food(hero.food_hours), (("Gold ", DIM), (str(hero.gold), TEXT)), width),
        *_unbroken(_badges(hero.statuses), width),
    ]
    if not roomy:
        rows += _flowed(stances, width)
    elif stances:
        rows += [*gap, *stances]
    gear = [*gap, *_gear(scene.pack, roomy)]
    creatures = sorted(scene.creatures, key=lambda each: (not each.is_threat, not each.in_sight))
    # Who is in sight matters more than what is worn, so gear gives way first.
    for spacious in (roomy, False):
        listing = [row for each in creatures for row in _creature(each, hero, width, spacious)]
        if len(rows) + len(listing) < box.height:
            break
    if len(rows) + len(gear) + len(gap) + 1 + len(listing) <= box.height:
        rows += gear
    if listing:
        if len(rows) + len(listing) + 2 <= box.height:
            rows += gap
        rows.append(rule(_heading(creatures), width, DIM))
        room = max(1, box.height - len(rows))
        if len(listing) > room:
            listing[room - 1 :] = [plain(f"and {len(listing) - room + 1} more", DIM)]
        rows += listing
    return [
        (EDGE, (" ", TEXT), *fit(row, width)) for row in (rows + [()] * box.height)[: box.height]
    ]
