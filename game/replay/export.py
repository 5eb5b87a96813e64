"""A recording as rolls or as a morgue."""

import json
import math
import textwrap
from collections import Counter
from collections.abc import Iterator

from game.api.details import Section
from game.api.events import Rolled
from game.core.clock import time_of_day
from game.core.text import capital
from game.replay.cast import figures, ground_look
from game.replay.film import Film
from game.replay.picture import Picture
from game.replay.stopwatch import clock_time
from game.replay.summary import summarise

LAST_MESSAGES = 14
# A section of the morgue widens these to suit its longest label and value.
LABEL_WIDTH, VALUE_WIDTH, NOTE_WIDTH, PAGE_WIDTH = 22, 8, 30, 100
D20_MEAN, D20_VARIANCE = 10.5, 399 / 12


def all_rolls(film: Film) -> Iterator[Rolled]:
    return (event for event in film.all_events() if isinstance(event, Rolled))


def rolls(film: Film, first: int | None = None, last: int | None = None) -> Iterator[str]:
    """Those made from the first turn to the last, both included."""
    for event in all_rolls(film):
        if event.turn < (first or 0) or (last is not None and event.turn > last):
            continue
        roll, modifiers = event.roll, dict[str, int]()
        for name, amount in roll.modifiers:
            modifiers[name] = modifiers.get(name, 0) + amount
        yield json.dumps(
            {
                "turn": event.turn,
                "actor": event.actor,
                "kind": roll.kind,
                "label": roll.label,
                "dice": roll.dice,
                "modifiers": modifiers,
                "target": roll.target,
                "success": roll.success,
                "critical": roll.critical,
                "damage": roll.damage,
            }
        )


def _luck(who: str, dice: Counter[int]) -> str:
    count = dice.total()
    if not count:
        return f"{who} rolled no dice."
    mean = sum(face * times for face, times in dice.items()) / count
    deviations = (mean - D20_MEAN) / math.sqrt(D20_VARIANCE / count)
    rank = (1 + math.erf(deviations / math.sqrt(2))) / 2
    return f"{who} averaged {mean:.2f} over {count} d20s, luckier than {rank:.0%} of runs."


def _luck_in_attacks(film: Film) -> Iterator[str]:
    """Only attacks count: a failed search is never shown, so checks would flatter the dice."""
    yours, theirs = Counter[int](), Counter[int]()
    for event in all_rolls(film):
        if event.roll.kind == "attack":
            tally = yours if event.actor == film.recording.header.name else theirs
            tally.update(face for face in event.roll.dice if 1 <= face <= 20)
    yield "  " + _luck("You", yours)
    yield "  " + _luck("Everyone else", theirs)


def _floor_map(picture: Picture) -> str:
    standing, lines = figures(picture), []
    for y in range(picture.height):
        looks = (standing.get((x, y)) or ground_look(picture, (x, y)) for x in range(picture.width))
        lines.append("".join(look[0] if look else " " for look in looks).rstrip())
    return "\n".join(lines).strip("\n")


def _timeline(film: Film) -> Iterator[str]:
    moments = [(each.index, each.milestone.text) for each in film.markers]
    for index, note in film.bookmarks(film.recording.header.bookmarks).items():
        moments.append((index, f"Bookmark, turn {film.turns[index]}: {note}".removesuffix(": ")))
    for index, text in sorted(moments, key=lambda each: each[0]):
        yield f"  {time_of_day(film.turns[index])}  {text}"


def morgue_parts(film: Film) -> Iterator[str | Section]:
    """The hero's sheet is left for the reader to lay out, at its own width."""
    summary, last = summarise(film.recording), len(film) - 1
    yield f"{summary.name}, level {summary.level} {summary.title} ({summary.rules.title()})"
    yield f"{summary.ending or 'Still delving'}. {time_of_day(summary.turn)}, {summary.commands} commands."
    yield f"Seed: {summary.seed}    Score: {summary.score if summary.scored else 'none (practice)'}"
    if summary.campaign:
        yield f"Campaign: {summary.campaign_name}"
    if summary.difficulty:
        yield f"Difficulty: {capital(summary.difficulty_name)}"
    if summary.conducts:
        yield f"Conducts kept: {'; '.join(summary.conducts)}"
    if film.milliseconds is not None:
        yield f"At the keyboard: {clock_time(film.milliseconds)}"
    if summary.killer:
        yield f"Killer: {summary.killer}"
    if summary.mods:
        yield f"Mods: {', '.join(summary.mods)}"
    if last < 0 or (scene := film.view(last).scene) is None:
        return
    for section in film.sheet(last):
        yield ""
        yield section
    yield "\nPack"
    for item in scene.pack:
        yield f"  {item.name} (in use)" if item.worn else f"  {item.name}"
    yield f"\nThe last floor: {scene.place}"
    yield _floor_map(film.picture(last))
    yield "\nLast messages"
    for message in film.messages_until(last, LAST_MESSAGES):
        working = f"  [{message.working}]" if message.working else ""
        yield f"  {message.text}{working}"
    yield "\nTimeline"
    yield from _timeline(film)
    yield "\nLuck in attacks"
    yield from _luck_in_attacks(film)


def _table(section: Section) -> Iterator[str]:
    labels = max([LABEL_WIDTH, *(len(line.label) for line in section.lines)])
    values = max([VALUE_WIDTH, *(len(line.value) for line in section.lines)])
    for line in section.lines:
        start = f"  {line.label:<{labels}} {line.value:>{values}}  "
        width = max(PAGE_WIDTH, len(start) + NOTE_WIDTH)
        yield textwrap.fill(start + line.note, width, subsequent_indent=" " * len(start))


def morgue(film: Film) -> Iterator[str]:
    for part in morgue_parts(film):
        if isinstance(part, str):
            yield part
            continue
        yield part.title
        yield from _table(part)
