"""The sidebar: meters, stances, gear, statuses, what is at stake, and all that is in sight."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from game.api.siege import SiegeView
from game.api.view import Badge, CreatureView, HeroView, ItemView, Meter, Scene
from game.core.clock import HOUR, MINUTE, time_of_day
from game.core.grid import distance
from game.core.text import capital, counted, percent, plural
from game.ui.drawing.sights import Sight, Sights
from game.ui.ink import (
    ACCENT,
    BAD,
    BOLD,
    DANGER,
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
    side_by_side,
    spread,
    width_of,
    wrap,
)
from game.ui.layout import Box
from game.ui.shortcuts import SlotLook

LOW_FOOD = 12
LIFE_PIPS = 4
# The heights from which the sidebar names the place, and spreads itself out.
ROOM_FOR_PLACE, ROOMY = 21, 26
# A fall that is nearer than these is a warning, and then a danger.
SOON, IMMINENT = 12 * HOUR, 2 * HOUR
# Rows kept for foes, even if the hero's own must give way.
KEPT_FOR_FOES = 5
MOST_SLOT_ROWS = 4
EDGE: Span = ("│", FAINT)
_MOODS = {"hunting": BAD, "fleeing": WARNING, "asleep": DIM, "unaware": DIM, "out": DIM}
_ARMS = ("hand", "ranged")

# Groups of rows in their order, each with its rank. The highest rank gives way first.
# One with a range stands in for another, and shows only at those ranks.
Groups = list[tuple[int | range, list[Row]]]
# Each quick slot with its key.
Slots = Sequence[tuple[str, SlotLook]]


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
        if rows and width_of(rows[-1]) + 2 + width_of(part) <= width:
            rows[-1] += (("  ", TEXT), *part)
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
        extra = f" ({hero.meter('action').name} buys {hero.budget.extra_steps})"
    return [(("Steps left ", DIM), (str(hero.budget.steps), BOLD), (extra, DIM))]


def _gear(pack: tuple[ItemView, ...], roomy: bool) -> list[Row]:
    worn = (item for item in pack if item.worn and (roomy or item.slot in _ARMS))
    return [((f"{item.glyph} ", Ink(item.color)), (item.name, DIM)) for item in worn]


def _worn_out(pack: tuple[ItemView, ...]) -> tuple[Badge, ...]:
    """It weakens the hero as a status does, so it stands among them, where it never gives way."""
    return tuple(
        Badge(each.name, harmful=True) for each in pack if each.worn and each.needs_mending
    )


def _slot(key: str, slot: SlotLook, width: int) -> Row:
    """A glyph stands for the category: "! healing". Without the room, the name matters most."""
    name, item = slot.name, slot.item
    if item and item.known and slot.verb != "equip":
        name = name.removeprefix(f"{item.category} of ")
    is_counted = slot.left == 0 or (slot.left and slot.verb != "equip")
    count = plain(f"×{slot.left}", DIM) if is_counted else ()
    lead, words = (
        plain(f"{key or slot.number} ", KEY),
        plain(name, TEXT if slot.left != 0 else FAINT),
    )
    glyph = plain(f"{item.glyph} ", Ink(item.color)) if item else ()
    verb = plain("throw ", DIM) if slot.verb == "throw" else ()
    tail = ((" ", TEXT), *count) if count else ()
    for marks in ((*glyph, *verb), glyph, ()):
        if width_of(row := (*lead, *marks, *words, *tail)) <= width:
            return row
    return (*fit((*lead, *words), width - width_of(count)), *count)


def _slots(slots: Slots, width: int) -> Groups:
    """Whole, unless foes need the rows. Only then are they cut to fit two columns."""
    rows = _flowed([_slot(*each, width) for each in slots], width)
    if len(rows) <= MOST_SLOT_ROWS:
        return [(2, rows)]
    half = width // 2
    left = [_slot(*each, half - 1) for each in slots[::2]]
    columns = side_by_side(left, [_slot(*each, half) for each in slots[1::2]], half, ())
    return [(4, rows), (range(2, 4), columns)]


def _shows_at(own: int | range, rank: int) -> bool:
    return rank in own if isinstance(own, range) else own <= rank


def _state(each: CreatureView) -> Span:
    if each.is_ally:
        return "ally", GOOD
    if each.is_neutral:
        return "", DIM
    return each.mood, _MOODS.get(each.mood, DIM)


def _short_name(name: str, width: int) -> str:
    """Someone's trade matters more than their first name or title: "Coyle the smith"."""
    person, joint, trade = name.partition(" the ")
    surname = person.split(" ")[-1]
    is_shortened = trade and surname[:1].isupper() and len(name) > width
    return f"{surname}{joint}{trade}" if is_shortened else name


def _creature(each: CreatureView, hero: HeroView, width: int, roomy: bool) -> list[Row]:
    pips = max(1, round(each.life * LIFE_PIPS))
    word, ink = _state(each)
    life: Row = (
        ("━" * pips, Ink("bad" if each.is_hostile else "good")),
        ("─" * (LIFE_PIPS - pips), FAINT),
    )
    name: Row = (
        (f"{each.glyph} ", Ink(each.color, bold=True)),
        (_short_name(each.name, width - 2), TEXT if each.in_sight else DIM),
    )
    badges = _badges([badge for badge in each.statuses if badge.text != word])
    if each.is_neutral and each.life >= 1 and not each.statuses:
        return [name]
    if each.is_boss and each.is_hostile:
        title = bar(f"{each.glyph} {each.name}", percent(each.life), each.life, "boss_life", width)
        state: Row = () if each.mood == "hunting" else ((f"{word}  ", ink),)
        return [title, *_unbroken((*state, *badges), width)]
    if roomy:
        gap = (f"  {distance(hero.at, each.at)} away  ", DIM)
        return [
            spread(name, life, width),
            *_unbroken((gap, (f"{word}  ", ink), *badges), width, 2),
        ]
    label = f"{word} " if word and not (each.is_hostile and each.mood == "hunting") else ""
    state = ((label, ink),)
    below = badges
    # The state goes below rather than cut the name short.
    if label and width_of((*name, *state, *life)) >= width:
        state, below = (), ((f"{word}  ", ink), *below)
    rest = _unbroken((("  ", TEXT), *below), width, 2) if below else []
    return [spread(name, (*state, *life), width), *rest]


def _heading(creatures: Sequence[CreatureView], sights: Sequence[Sight]) -> str:
    if all(each.in_sight for each in creatures):
        return "In sight"
    return "In sight or sensed" if sights or any(each.in_sight for each in creatures) else "Sensed"


def _stakes(siege: SiegeView | None, turn: int, width: int) -> tuple[list[Row], list[Row]]:
    """How many stand, and which falls next."""
    if siege is None:
        return [], []
    if not siege.falls:
        return [], wrap(plain(f"{capital(siege.name)} has fallen", DANGER), width)
    left = siege.falls[0].turn - turn
    ink = DANGER if left < IMMINENT else WARNING if left < SOON else TEXT
    standing = f"{len(siege.falls)}/{len(siege.falls) + len(siege.lost)}"
    name, time_left = capital(siege.falls[0].name), siege.time_left(turn)
    if len(f"{name} falls in {time_left}") > width:
        time_left = time_left.split()[0]
    tally = spread(plain(f"{capital(plural(siege.noun))} standing", DIM), plain(standing), width)
    return [tally], wrap(((name, ink), (" falls in ", DIM), (time_left, ink)), width)


@lru_cache(maxsize=256)
def _sight(sight: Sight) -> Row:
    count = f" ×{sight.number}" if sight.number > 1 else ""
    ink = BAD if sight.is_harmful else DIM if sight.is_ground else TEXT
    return (f"{sight.glyph} ", Ink(sight.color, bold=not sight.is_ground)), (
        sight.name + count,
        ink,
    )


def _listed(creatures: list[list[Row]], things: list[Row], width: int, room: int) -> list[Row]:
    """Things share rows if they must. What still finds no room is counted."""
    if sum(map(len, creatures)) + len(things) <= room:
        return [*chain(*creatures), *things]
    total = len(creatures) + len(things)
    for shown in range(min(total, 3 * room), -1, -1):
        rows = [
            *chain(*creatures[:shown]),
            *_flowed(things[: max(0, shown - len(creatures))], width),
        ]
        if shown < total:
            rest = f"and {total - shown} more" if shown else f"{counted(total, 'thing')} nearby"
            rows.append(plain(rest, DIM))
        if len(rows) <= room:
            return rows
    return []


def _hero_rows(
    scene: Scene, depth: int, turn: int, stance_keys: Sequence[str], box: Box, slots: Slots
) -> Groups:
    hero, width, roomy = scene.hero, box.width - 2, box.height >= ROOMY
    gap: tuple[int, list[Row]] = (5, [()] if roomy else [])
    stances: list[Row] = [
        ((f"{key} ", KEY), (text, DIM))
        for key, text in zip(stance_keys, hero.stances, strict=False)
    ]
    title = plain(f"{capital(hero.title)} {hero.level}", TEXT)
    meters = [_meter(each, width) for each in hero.meters if each.role != "action" or hero.budget]
    purse = spread(_food(hero.food_hours), (("Gold ", DIM), (str(hero.gold), TEXT)), width)
    tally, next_fall = _stakes(scene.siege, turn, width)
    return [
        (1, [spread(plain(hero.name, ACCENT), title, width)]),
        (1, [spread(plain(f"Floor {depth}", TEXT), plain(time_of_day(turn), DIM), width)]),
        (4, [plain(capital(scene.place), DIM)] if box.height >= ROOM_FOR_PLACE else []),
        gap,
        (0, [*meters, *_turn(hero)]),
        gap,
        (2, [plain(hero.defence), purse]),
        (0, _unbroken(_badges(hero.statuses + _worn_out(scene.pack)), width)),
        (3, _flowed(stances, width)),
        *_slots(slots, width),
        (5, [()] if roomy and next_fall else []),
        (4, tally if roomy else []),
        (1, next_fall),
    ]


def _sidebar(scene: Scene, groups: Groups, sights: Sequence[Sight], box: Box) -> list[Row]:
    hero, width, roomy = scene.hero, box.width - 2, box.height >= ROOMY
    creatures = sorted(
        scene.creatures, key=lambda each: (not each.is_threat, not each.is_boss, not each.in_sight)
    )
    listing = [_creature(each, hero, width, False) for each in creatures]
    foes = sum(len(rows) for each, rows in zip(creatures, listing, strict=True) if each.is_hostile)
    # Whoever else is in sight takes at least the row that counts them.
    others = bool(foes and sights) or any(not each.is_hostile for each in creatures)
    needed = min(KEPT_FOR_FOES, max(foes + others, min(2, len(listing)))) + bool(listing)
    for rank in range(5, -1, -1):
        rows = [row for each, group in groups if _shows_at(each, rank) for row in group]
        if len(rows) + needed <= box.height:
            break
    things = [_sight(each) for each in sights if each.is_harmful or not each.is_ground]
    ground = [_sight(each) for each in sights if each.is_ground and not each.is_harmful]
    if roomy and len(rows) + needed < box.height:
        rows.append(())
    room = box.height - len(rows) - 1
    spacious = [_creature(each, hero, width, True) for each in creatures] if roomy else listing
    if sum(map(len, spacious)) + len(things) <= room:
        listing = spacious
    seen = _listed(listing, things, width, room)
    # Gear sits at the foot, so that nothing moves when it gives way. Only harmless ground matters less.
    gear = [rule("In use", width, DIM), *_gear(scene.pack, roomy)]
    if len(seen) + len(gear) > room or len(gear) == 1:
        gear = []
    seen += ground[: max(0, room - len(seen) - len(gear))]
    if seen:
        rows += [rule(_heading(creatures, sights), width, DIM), *seen]
    rows += [()] * (box.height - len(rows) - len(gear)) + gear
    return [_edged(row, width) for row in rows[: box.height]]


@lru_cache(maxsize=256)
def _edged(row: Row, width: int) -> Row:
    return (EDGE, (" ", TEXT), *fit(row, width))


class Sidebar:
    """It is laid out again only when something that it shows has changed."""

    def __init__(self) -> None:
        self._sights = Sights()
        self._groups_for: object = None
        self._groups: Groups = []
        self._state: object = None
        self._rows: list[Row] = []

    def draw(
        self,
        scene: Scene,
        depth: int,
        turn: int,
        stance_keys: Sequence[str],
        box: Box,
        slots: Slots = (),
    ) -> list[Row]:
        hero = scene.hero._replace(at=(0, 0))
        about_hero = (
            hero,
            scene.pack,
            scene.place,
            scene.siege,
            depth,
            turn // MINUTE,
            stance_keys,
            box,
            slots,
        )
        if about_hero != self._groups_for:
            self._groups_for, self._state = about_hero, None
            self._groups = _hero_rows(scene, depth, turn, stance_keys, box, slots)
        sights = self._sights.of(scene)
        # The hero's place shows only as distances to others.
        state = (scene.creatures, scene.creatures and scene.hero.at, scene.pack, sights)
        if state != self._state:
            self._state, self._rows = state, _sidebar(scene, self._groups, sights, box)
        return self._rows
