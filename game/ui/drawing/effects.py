"""Brief effects on the map. They show a command that is already played, so no key waits for them."""

from collections.abc import Sequence
from typing import NamedTuple

from game.api.events import Event, Flash, Rolled, Said
from game.api.view import Scene
from game.core.grid import Pos, distance, line, neighbours

BLOOD, DUST = "#ff4a3d", "#d8c8a8"
FALLING = "×"
SPARK_SECONDS = 0.07


class Spark(NamedTuple):
    # A glyph for each frame that is left. A space leaves the tile's own, and only colours it.
    glyphs: str
    color: str
    # It lights the ground around it.
    shines: bool = False


Sparks = dict[Pos, Spark]


def faded(sparks: Sparks) -> Sparks:
    """The next frame, which is empty when all is over."""
    return {
        at: spark._replace(glyphs=spark.glyphs[1:])
        for at, spark in sparks.items()
        if len(spark.glyphs) > 1
    }


def sparks_of(before: Scene | None, after: Scene, events: Sequence[Event]) -> Sparks:
    sparks: Sparks = {}
    flashes = [event for event in events if isinstance(event, Flash)]
    for flash in flashes:
        sparks |= dict.fromkeys(flash.tiles, Spark("**·", flash.color, shines=True))
    # After a stair or a blink, the two scenes are not of one place.
    if before is None or before.place != after.place or not after.map.in_sight(before.hero.at):
        return sparks
    was_violent = bool(flashes) or any(isinstance(event, Rolled) for event in events)
    falls = _falls(before, after, was_violent)
    return (
        _trails(before, after)
        | sparks
        | _collapses(before, after)
        | falls
        | _blows(before, after, events)
    )


def _trails(before: Scene, after: Scene) -> Sparks:
    """Behind whatever crossed several tiles at once."""
    were, sparks = {each.entity: each.at for each in before.creatures}, Sparks()
    for each in after.creatures:
        start = were.get(each.entity, each.at)
        if distance(start, each.at) > 1:
            for at in (start, *line(start, each.at, lambda _: True)[:-1]):
                if after.map.in_sight(at) and (look := after.map.terrain(at)) and look.cost:
                    sparks[at] = Spark("  ", each.color)
    return sparks


def _blows(before: Scene, after: Scene, events: Sequence[Event]) -> Sparks:
    lives = {each.entity: each.life for each in before.creatures}
    hurt = [each.at for each in after.creatures if each.life < lives.get(each.entity, 0)]
    # Life that the hero spends on a feat or a spell is no wound.
    tones = {event.tone for event in events if isinstance(event, Said | Rolled)}
    if after.hero.life < before.hero.life and tones & {"bad", "danger"}:
        hurt.append(after.hero.at)
    return dict.fromkeys(hurt, Spark("  ", BLOOD))


def _falls(before: Scene, after: Scene, was_violent: bool) -> Sparks:
    """Of those who are gone, and cannot just have stepped out of sight."""
    ground, sparks = after.map, Sparks()
    still_here = {each.entity for each in after.creatures}
    for each in before.creatures:
        if each.entity in still_here or not (each.in_sight and ground.in_sight(each.at)):
            continue
        old_things = {thing.entity for thing in before.things}
        left_remains = any(
            thing.at == each.at and thing.entity not in old_things for thing in after.things
        )
        if left_remains or (was_violent and distance(each.at, after.hero.at) <= 1):
            if each.is_boss:
                sparks |= dict.fromkeys(neighbours(each.at), Spark(" **··", each.color, True))
            sparks[each.at] = Spark(f"{each.glyph}* ", each.color, each.is_boss)
    return sparks


def _collapses(before: Scene, after: Scene) -> Sparks:
    """Ground that was about to fall, and has left rubble, a slab or a hole."""
    old, new, sparks = before.map, after.map, Sparks()
    for at in old.threatened - new.threatened:
        was, now = old.terrain(at), new.terrain(at)
        if new.in_sight(at) and was and now and was.glyph == FALLING and now.cost != 1:
            sparks[at] = Spark("▒░░", DUST)
    return sparks
