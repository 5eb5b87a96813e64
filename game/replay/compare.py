"""What a recording says happened, held against what the engine did. Words are never judged."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from game.api.events import Event, Roll, Rolled
from game.api.outline import Outline, SceneOutline
from game.replay import rows
from game.replay.frames import MOST_EVENTS, Frame
from game.replay.picture import Picture

# What is judged of each entity, by its id.
_Facts = Mapping[int, tuple[Any, ...]]


def differences(
    picture: Picture,
    frame: Frame,
    played: Outline,
    events: Sequence[Event],
    proved: SceneOutline | None = None,
    is_same_rules: bool = True,
) -> list[str]:
    """The parts that differ, where `frame` is the last that was applied to `picture`.

    `proved` is the scene that matched just before it. What neither side has changed still does.
    Other rules may number entities in another order, and then they are matched without their ids.
    """
    parts = []
    if picture.turn != played.turn:
        parts.append("the turn")
    if picture.depth != played.depth:
        parts.append("the floor")
    if picture.hero and played.scene:
        parts += _in_hero(picture.hero, played.scene, is_same_rules)
        parts += _in_map(picture, played.scene)
        proved = None if frame.is_key else proved
        parts += _in_rows(picture, frame, played.scene, proved, is_same_rules)
    elif picture.hero or played.scene:
        parts.append("the hero")
    if frame.events or events:
        recorded = [_numbers(row.turn, row) for row in frame.events if type(row) is rows.RollRow]
        rolled = [_numbers(event.turn, event.roll) for event in events if type(event) is Rolled]
        if recorded[-MOST_EVENTS:] != rolled[-MOST_EVENTS:]:
            parts.append("the rolls")
    recorded_end = picture.ending and (picture.ending[0], picture.ending[2] is None)
    if recorded_end != (played.ending and (played.ending.state, played.ending.killer is None)):
        parts.append("the ending")
    return parts


def _in_hero(recorded: rows.HeroRow, played: SceneOutline, is_same_rules: bool) -> Iterator[str]:
    if recorded.at != played.at:
        yield "the hero's place"
    if recorded.level != played.level:
        yield "the hero's level"
    is_alike = _has_same_meters if is_same_rules else _has_same_pools
    if not is_alike(recorded, played):
        yield "the hero's meters"
    if recorded.gold != played.gold:
        yield "the gold"
    if recorded.food_hours != played.food_hours:
        yield "the food"


def _has_same_pools(recorded: rows.HeroRow, played: SceneOutline) -> bool:
    """Other rules may give other experience and other maxima for the very same play."""
    if recorded.budget != played.budget or len(recorded.values) != len(played.meters):
        return False
    pairs = zip(recorded.values, played.meters, strict=True)
    return all(value == meter.value for value, meter in pairs if meter.role != "progress")


def _has_same_meters(recorded: rows.HeroRow, played: SceneOutline) -> bool:
    if recorded.life != round(played.life, rows.HERO_LIFE_DIGITS):
        return False
    if recorded.budget != played.budget or len(recorded.meters) != len(played.meters):
        return False
    for number, meter in enumerate(played.meters):
        if meter.value != recorded.values[number] or meter.maximum != recorded.meters[number][1]:
            return False
    return True


def _in_map(picture: Picture, scene: SceneOutline) -> Iterator[str]:
    if picture.width != scene.width or picture.known != scene.known:
        yield "the map"
    if picture.sight != scene.sight:
        yield "what was in sight"
    if picture.marks != scene.threatened:
        yield "the marked tiles"


def _in_rows(
    picture: Picture,
    frame: Frame,
    scene: SceneOutline,
    proved: SceneOutline | None,
    is_same_rules: bool,
) -> Iterator[str]:
    may_differ = frame.creatures or not proved or scene.creatures != proved.creatures
    if may_differ and not _match(*_creatures(picture, scene), is_same_rules):
        yield "the monsters"
    if frame.things or not proved or scene.things is not proved.things:
        things = {key: (row.at, row.is_item) for key, row in picture.things.items()}
        if not _match(things, scene.things, is_same_rules):
            yield "the things on the floor"
    is_pack_as_it_was = not frame.pack and proved and scene.pack is proved.pack
    if not is_pack_as_it_was and not _match(*_packs(picture, scene), is_same_rules):
        yield "the pack"


def _creatures(picture: Picture, scene: SceneOutline) -> tuple[_Facts, _Facts]:
    recorded = picture.creatures.items()
    return (
        {key: (row.at, row.life, row.attitude, row.in_sight) for key, row in recorded},
        {
            key: (at, round(life, rows.CREATURE_LIFE_DIGITS), attitude, in_sight)
            for key, (at, life, attitude, in_sight) in scene.creatures.items()
        },
    )


def _packs(picture: Picture, scene: SceneOutline) -> tuple[_Facts, _Facts]:
    if all(row.amount is not None for row in picture.pack.values()):
        return {key: (row.worn, row.amount) for key, row in picture.pack.items()}, scene.pack
    return (
        {key: (row.worn,) for key, row in picture.pack.items()},
        {key: (worn,) for key, (worn, _) in scene.pack.items()},
    )


def _match(recorded: _Facts, played: _Facts, is_same_rules: bool) -> bool:
    if is_same_rules:
        return recorded == played
    return sorted(recorded.values()) == sorted(played.values())


def _numbers(turn: int, roll: Roll | rows.RollRow) -> tuple[object, ...]:
    """A term of 0, and the order of the terms, are only wording."""
    amounts = sorted([amount for _, amount in roll.modifiers if amount])
    outcome = (roll.success, roll.damage, roll.critical)
    return turn, roll.kind, roll.dice, amounts, roll.target, outcome
