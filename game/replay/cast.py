"""A recording as an asciicast, version 2: the floor, a status line and the last messages."""

import json
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
from rich.cells import set_cell_size

from game.api.view import Scene
from game.core.grid import Pos
from game.replay import rows
from game.replay.film import Film
from game.replay.picture import Picture

WIDTH, LOG_LINES, SPEED = 80, 3, 12.5
# The status line, the messages, and a last row that is left for the prompt that follows.
TEXT_LINES = 1 + LOG_LINES + 1
_CLEAR, _PLAIN = "\x1b[2J", "\x1b[0m"
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"

Look = tuple[str, str]
# Given a width and a height, it makes a function from each scene to what must be redrawn.
Painter = Callable[[int, int], Callable[[Scene], str]]


def figures(picture: Picture) -> dict[Pos, Look]:
    """The glyph and colour of whatever stands on the ground."""
    looks = {row.at: (row.glyph, row.color) for row in picture.things.values()}
    looks |= {row.at: (row.glyph, row.color) for row in picture.creatures.values()}
    if picture.hero:
        looks[picture.hero.at] = ("@", "#ffffff")
    return looks


def ground_look(picture: Picture, at: Pos) -> Look | None:
    if index := picture.known[at[1] * picture.width + at[0]]:
        terrain = picture.legend[index - 1]
        return terrain.glyph, terrain.color
    return None


@lru_cache(4096)
def _painted(look: Look, in_sight: bool) -> str:
    glyph, color = look
    red, green, blue = (part if in_sight else part // 2 for part in bytes.fromhex(color[1:]))
    return f"\x1b[38;2;{red};{green};{blue}m{glyph}"


class _FlatMap:
    """The whole floor with no light or shade, which keeps the cast of a whole run small."""

    def __init__(self) -> None:
        self._ground: object = None
        self._forget(0)

    def _forget(self, tiles: int) -> None:
        self._known = np.zeros(tiles, np.uint8)
        self._in_sight = np.zeros(tiles, np.bool_)
        self._figures: dict[Pos, Look] = {}

    def changes(self, picture: Picture) -> Iterator[str]:
        if (ground := (picture.width, picture.height, picture.legend)) != self._ground:
            self._ground = ground
            self._forget(len(picture.known))
            yield _PLAIN + _CLEAR
        known = np.frombuffer(bytes(picture.known), np.uint8)
        in_sight = np.frombuffer(picture.sight, np.uint8) > 0
        standing = figures(picture)
        places = np.flatnonzero((known != self._known) | (in_sight != self._in_sight)).tolist()
        changed = {divmod(place, picture.width) for place in places}
        changed |= {(y, x) for (x, y), _ in standing.items() ^ self._figures.items()}
        self._known, self._in_sight, self._figures = known, in_sight, standing
        for y, x in sorted(changed):
            look = standing.get((x, y)) or ground_look(picture, (x, y))
            cell = _painted(look, picture.sight[y * picture.width + x] > 0) if look else " "
            yield f"\x1b[{y + 1};{x + 1}H{cell}"


class _Texts:
    """The lines under the map. Only those that change are sent."""

    def __init__(self, top: int, width: int) -> None:
        self._top, self._width = top, width
        self.shown: dict[int, str] = {}

    def changes(self, texts: list[str]) -> Iterator[str]:
        for row, text in enumerate(texts, self._top):
            if self.shown.get(row) != text:
                self.shown[row] = text
                cut = set_cell_size(text[: self._width], self._width - 1).rstrip()
                yield f"\x1b[{row};1H{_PLAIN}{cut}\x1b[K"


def _status(depth: int, hero: rows.HeroRow) -> str:
    meters = (f"{each.name} {each.value}/{each.maximum}" for each in rows.hero_of(hero).meters)
    return "  ".join([f"Floor {depth}", *meters])


def cast(
    film: Film,
    frames: range,
    size: tuple[int, int] | None = None,
    speed: float = SPEED,
    painter: Painter | None = None,
) -> Iterator[str]:
    """`speed` is in commands a second. A `size` smaller than the floor needs a `painter`."""
    width, height = size or (max(film.width, WIDTH), film.height + TEXT_LINES)
    title = f"Everdelve: {film.recording.header.name}"
    yield json.dumps({"version": 2, "width": width, "height": height, "title": title})
    yield json.dumps([0, "o", _CLEAR + _HIDE_CURSOR])
    paint = painter(width, height - TEXT_LINES) if painter and film.height else None
    flat, texts = _FlatMap(), _Texts(height - TEXT_LINES + 1, width)
    notes = film.bookmarks(film.recording.header.bookmarks)
    earlier = film.messages_until(frames.start - 1, LOG_LINES) if frames else []
    messages = [each.text for each in earlier]
    for shown, index in enumerate(frames, 1):
        picture, seconds = film.picture(index), round(shown / speed, 3)
        messages += [each.text for each in film.messages(index)]
        if index in notes:
            yield json.dumps([seconds, "m", notes[index]])
            messages.append(f"* {notes[index] or 'Bookmark'}")
        messages = messages[-LOG_LINES:]
        if picture.hero:
            scene = picture.view().scene if paint else None
            ground = paint(scene) if paint and scene else "".join(flat.changes(picture))
            if _CLEAR in ground:
                texts.shown.clear()
            lines = texts.changes([_status(picture.depth, picture.hero), *messages])
            yield json.dumps([seconds, "o", "".join([ground, *lines])])
    farewell = f"{_PLAIN}\x1b[{height};1H{_SHOW_CURSOR}"
    yield json.dumps([round((len(frames) + 1) / speed, 3), "o", farewell])
