"""A recording as rolls, as a morgue, or as an asciicast."""

import json
import math
import textwrap
from collections.abc import Iterator

from game.api.events import Rolled
from game.api.view import Scene
from game.core.clock import time_of_day
from game.core.grid import Pos
from game.replay.film import Film
from game.replay.summary import summarise

LAST_MESSAGES = 14
D20_MEAN, D20_VARIANCE = 10.5, 399 / 12
CAST_WIDTH, CAST_LOG_LINES, CAST_SECONDS = 80, 3, 0.08


def all_rolls(film: Film) -> Iterator[Rolled]:
    for index, frame in enumerate(film.frames):
        if "e" in frame:
            yield from (event for event in film.events(index) if isinstance(event, Rolled))


def rolls(film: Film) -> Iterator[str]:
    for event in all_rolls(film):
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


def _cells(scene: Scene) -> dict[Pos, tuple[str, str]]:
    """The glyph and colour of each known tile."""
    ground = scene.map
    cells = {
        (place % ground.width, place // ground.width): (look.glyph, look.color)
        for place, index in enumerate(ground.known)
        if index and (look := ground.legend[index - 1])
    }
    cells |= {thing.at: (thing.glyph, thing.color) for thing in scene.things}
    cells |= {each.at: (each.glyph, each.color) for each in scene.creatures}
    return cells | {scene.hero.at: ("@", "#ffffff")}


def _luck(who: str, dice: list[int]) -> str:
    if not dice:
        return f"{who} rolled no dice."
    mean = sum(dice) / len(dice)
    deviations = (mean - D20_MEAN) / math.sqrt(D20_VARIANCE / len(dice))
    rank = (1 + math.erf(deviations / math.sqrt(2))) / 2
    return f"{who} averaged {mean:.2f} over {len(dice)} d20s, luckier than {rank:.0%} of runs."


def morgue(film: Film) -> Iterator[str]:
    summary, last = summarise(film.recording), len(film) - 1
    yield f"{summary.name}, level {summary.level} {summary.title} ({summary.rules.title()})"
    yield f"{summary.ending or 'Still delving'}. {time_of_day(summary.turn)}, {summary.commands} commands."
    yield f"Seed: {summary.seed}    Score: {summary.score if summary.scored else 'none (practice)'}"
    yield from [f"Killer: {summary.killer}"] * bool(summary.killer)
    yield from [f"Mods: {', '.join(summary.mods)}"] * bool(summary.mods)
    if last < 0 or (scene := film.view(last).scene) is None:
        return
    for section in film.sheet(last):
        yield f"\n{section.title}"
        for line in section.lines:
            text = f"  {line.label:<22} {line.value:>8}  {line.note}"
            yield textwrap.fill(text, 100, subsequent_indent=" " * 35)
    yield "\nPack"
    yield from (f"  {item.name}{' (in use)' * item.worn}" for item in scene.pack)
    yield f"\nThe last floor: {scene.place}"
    cells = _cells(scene)
    for y in range(min(y for _, y in cells), max(y for _, y in cells) + 1):
        yield "".join(cells.get((x, y), " ")[0] for x in range(scene.map.width)).rstrip()
    yield "\nLast messages"
    for message in film.messages_until(last, LAST_MESSAGES):
        yield f"  {message.text}" + f"  [{message.working}]" * bool(message.working)
    yield "\nTimeline"
    yield from (f"  {time_of_day(each.turn)}  {each.milestone.text}" for each in film.markers)
    # Only attacks count: a failed search is never shown, so checks would flatter the dice.
    attacks = [event for event in all_rolls(film) if event.roll.kind == "attack"]
    yield "\nLuck in attacks"
    yield "  " + _luck("You", [n for e in attacks if e.actor == summary.name for n in e.roll.dice])
    yield "  " + _luck(
        "Everyone else", [n for e in attacks if e.actor != summary.name for n in e.roll.dice]
    )


def _painted(glyph: str, color: str, in_sight: bool) -> str:
    red, green, blue = (part if in_sight else part // 2 for part in bytes.fromhex(color[1:]))
    return f"\x1b[38;2;{red};{green};{blue}m{glyph}"


def cast(film: Film) -> Iterator[str]:
    """Asciicast version 2: the whole floor, a status line and the last messages."""
    shown: dict[Pos, str] = {}
    ending = film.view(len(film) - 1).scene if len(film) else None
    width, height = (ending.map.width, ending.map.height) if ending else (CAST_WIDTH, 0)
    title = f"Everdelve: {film.recording.header.name}"
    size = {"width": max(width, CAST_WIDTH), "height": height + 1 + CAST_LOG_LINES}
    yield json.dumps({"version": 2, **size, "title": title})
    yield json.dumps([0, "o", "\x1b[2J\x1b[?25l"])
    for index in range(len(film)):
        view = film.view(index)
        if (scene := view.scene) is None:
            continue
        cells = {at: _painted(*cell, scene.map.in_sight(at)) for at, cell in _cells(scene).items()}
        changes = {at: " " for at in shown if at not in cells}
        changes |= {at: cell for at, cell in cells.items() if shown.get(at) != cell}
        shown = cells
        meters = "  ".join(f"{each.name} {each.value}/{each.maximum}" for each in scene.hero.meters)
        texts = [
            f"Floor {view.depth}  {meters}",
            *(m.text for m in film.messages_until(index, CAST_LOG_LINES)),
        ]
        output = "".join(f"\x1b[{y + 1};{x + 1}H{cell}" for (x, y), cell in changes.items())
        for row, text in enumerate(texts, height + 1):
            output += f"\x1b[{row};1H\x1b[0m{text[: CAST_WIDTH - 1]}\x1b[K"
        yield json.dumps([round((index + 1) * CAST_SECONDS, 2), "o", output])


EXPORTS = {"rolls": rolls, "morgue": morgue, "cast": cast}
