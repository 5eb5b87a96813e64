"""What a recording says happened, held against what the engine did. Words are never judged."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from game.api.events import Event, Rolled
from game.api.view import Scene, ThingView, View
from game.replay import rows
from game.replay.frames import MOST_EVENTS, Frame
from game.replay.picture import Picture

# What is judged of each entity, by its id.
_Facts = dict[int, tuple[Any, ...]]


def differences(
    picture: Picture,
    frame: Frame,
    view: View,
    events: Sequence[Event],
    proved: Scene | None = None,
    has_same_ids: bool = True,
) -> list[str]:
    """The parts that differ, where `frame` is the last that was applied to `picture`.

    `proved` is the scene that matched just before it. What neither side has changed still does.
    Other rules may number entities in another order, and then they are matched without their ids.
    """
    parts = []
    if picture.turn != view.turn:
        parts.append("the turn")
    if picture.depth != view.depth:
        parts.append("the floor")
    if picture.hero and view.scene:
        parts += _in_hero(picture.hero, rows.hero_row(view.scene.hero))
        parts += _in_map(picture, view.scene)
        proved = None if frame.is_key else proved
        parts += _in_rows(picture, frame, view.scene, proved, has_same_ids)
    elif picture.hero or view.scene:
        parts.append("the hero")
    if frame.events or events:
        recorded = [row for row in frame.events if isinstance(row, rows.RollRow)]
        played = [rows.roll_row(event) for event in events if isinstance(event, Rolled)]
        if _roll_numbers(recorded) != _roll_numbers(played):
            parts.append("the rolls")
    recorded_end = picture.ending and (picture.ending[0], picture.ending[2] is None)
    if recorded_end != (view.ending and (view.ending.state, view.ending.killer is None)):
        parts.append("the ending")
    return parts


def _in_hero(recorded: rows.HeroRow, played: rows.HeroRow) -> Iterator[str]:
    if recorded == played:
        return
    if recorded.at != played.at:
        yield "the hero's place"
    if recorded.level != played.level:
        yield "the hero's level"
    if _meter_numbers(recorded) != _meter_numbers(played):
        yield "the hero's meters"
    if recorded.gold != played.gold:
        yield "the gold"
    if recorded.food_hours != played.food_hours:
        yield "the food"


def _meter_numbers(hero: rows.HeroRow) -> object:
    return hero.life, hero.values, [most for _, most, _ in hero.meters], hero.budget


def _in_map(picture: Picture, scene: Scene) -> Iterator[str]:
    if picture.width != scene.map.width or picture.known != scene.map.known:
        yield "the map"
    if picture.sight != scene.map.sight:
        yield "what was in sight"
    if picture.marks != scene.map.threatened:
        yield "the marked tiles"


def _in_rows(
    picture: Picture, frame: Frame, scene: Scene, proved: Scene | None, has_same_ids: bool
) -> Iterator[str]:
    if picture.creatures or scene.creatures:
        played = {each.entity: rows.creature_row(each) for each in scene.creatures}
        if not _match(_creatures(picture.creatures), _creatures(played), has_same_ids):
            yield "the monsters"
    if frame.things or not proved or scene.things != proved.things:
        things = {each.entity: each for each in scene.things}
        if not _match(_things(picture.things), _things(things), has_same_ids):
            yield "the things on the floor"
    may_differ = frame.pack or not proved or scene.pack != proved.pack
    if may_differ and not _match(*_packs(picture, scene), has_same_ids):
        yield "the pack"


def _creatures(table: Mapping[int, rows.CreatureRow]) -> _Facts:
    return {key: (row.at, row.life, row.attitude, row.in_sight) for key, row in table.items()}


def _things(table: Mapping[int, rows.ThingRow] | Mapping[int, ThingView]) -> _Facts:
    return {key: (thing.at, thing.is_item) for key, thing in table.items()}


def _packs(picture: Picture, scene: Scene) -> tuple[_Facts, _Facts]:
    has_amounts = all(row.amount is not None for row in picture.pack.values())
    return (
        {key: (row.worn, row.amount if has_amounts else 0) for key, row in picture.pack.items()},
        {item.entity: (item.worn, item.count if has_amounts else 0) for item in scene.pack},
    )


def _match(recorded: _Facts, played: _Facts, has_same_ids: bool) -> bool:
    if has_same_ids:
        return recorded == played
    return sorted(recorded.values()) == sorted(played.values())


def _roll_numbers(rolls: list[rows.RollRow]) -> list[object]:
    """A term of 0, and the order of the terms, are only wording."""
    return [
        (
            roll.turn,
            roll.kind,
            roll.dice,
            sorted(amount for _, amount in roll.modifiers if amount),
            roll.target,
            roll.success,
            roll.damage,
            roll.critical,
        )
        for roll in rolls[-MOST_EVENTS:]
    ]
