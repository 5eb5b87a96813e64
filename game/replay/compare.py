"""What a recording says happened, held against what the engine did. Words are never judged."""

from collections.abc import Iterator, Sequence

from game.api.events import Event, Rolled
from game.api.view import Scene, View
from game.replay import rows
from game.replay.frames import MOST_EVENTS, Frame
from game.replay.picture import Picture


def differences(
    picture: Picture, frame: Frame, view: View, events: Sequence[Event], proved: Scene | None = None
) -> list[str]:
    """The parts that differ, where `frame` is the last that was applied to `picture`.

    `proved` is the scene that matched just before it. What neither side has changed still does.
    """
    parts = []
    if picture.turn != view.turn:
        parts.append("the turn")
    if picture.depth != view.depth:
        parts.append("the floor")
    if picture.hero and view.scene:
        parts += _in_hero(picture.hero, rows.hero_row(view.scene.hero))
        parts += _in_scene(picture, frame, view.scene, None if frame.is_key else proved)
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


def _in_scene(picture: Picture, frame: Frame, scene: Scene, proved: Scene | None) -> Iterator[str]:
    if picture.width != scene.map.width or picture.known != scene.map.known:
        yield "the map"
    if picture.sight != scene.map.sight:
        yield "what was in sight"
    if picture.marks != scene.map.threatened:
        yield "the marked tiles"
    if not _same_creatures(picture, scene):
        yield "the monsters"
    things_stand = proved and not frame.things and scene.things == proved.things
    if not things_stand and not _same_things(picture, scene):
        yield "the things on the floor"
    pack_stands = proved and not frame.pack and scene.pack == proved.pack
    if not pack_stands and not _same_pack(picture, scene):
        yield "the pack"


def _same_creatures(picture: Picture, scene: Scene) -> bool:
    for creature in scene.creatures:
        row, played = picture.creatures.get(creature.entity), rows.creature_row(creature)
        if row is None or row.at != played.at or row.life != played.life:
            return False
        if row.attitude != played.attitude or row.in_sight != played.in_sight:
            return False
    return len(picture.creatures) == len(scene.creatures)


def _same_things(picture: Picture, scene: Scene) -> bool:
    for thing in scene.things:
        row = picture.things.get(thing.entity)
        if row is None or row.at != thing.at or row.is_item != thing.is_item:
            return False
    return len(picture.things) == len(scene.things)


def _same_pack(picture: Picture, scene: Scene) -> bool:
    for item in scene.pack:
        row = picture.pack.get(item.entity)
        if row is None or row.worn != item.worn:
            return False
        if row.amount != item.count and row.amount is not None:
            return False
    return len(picture.pack) == len(scene.pack)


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
