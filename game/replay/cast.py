"""A recording as an asciicast, version 2: the floor, a status line and the last messages."""

import json
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from rich.cells import set_cell_size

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
MARKED: Look = ("×", "#e05a4e")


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


class _Screen:
    """What has been drawn, so that only changes are looked at and sent."""

    def __init__(self, width: int, map_height: int) -> None:
        self._width, self._map_height = width, map_height
        # The tile of the floor that is at the top left.
        self._corner: Pos = (0, 0)
        self._ground: object = None
        self._forget(0)

    def _forget(self, tiles: int) -> None:
        self._known = np.zeros(tiles, np.uint8)
        self._in_sight = np.zeros(tiles, np.bool_)
        self._figures: dict[Pos, Look] = {}
        self._texts: dict[int, str] = {}

    def draw_map(self, picture: Picture, hero: Pos) -> Iterator[str]:
        left, top = self._corner = (
            _followed(self._corner[0], self._width, picture.width, hero[0]),
            _followed(self._corner[1], self._map_height, picture.height, hero[1]),
        )
        if (ground := (picture.width, picture.height, picture.legend, left, top)) != self._ground:
            self._ground = ground
            self._forget(len(picture.known))
            yield _PLAIN + _CLEAR
        known = np.frombuffer(bytes(picture.known), np.uint8)
        in_sight = np.frombuffer(picture.sight, np.uint8) > 0
        standing = _with_marks(picture)
        places = np.flatnonzero((known != self._known) | (in_sight != self._in_sight)).tolist()
        changed = {divmod(place, picture.width) for place in places}
        changed |= {(y, x) for (x, y), _ in standing.items() ^ self._figures.items()}
        self._known, self._in_sight, self._figures = known, in_sight, standing
        for y, x in sorted(changed):
            if 0 <= x - left < self._width and 0 <= y - top < self._map_height:
                look = standing.get((x, y)) or ground_look(picture, (x, y))
                cell = _painted(look, picture.sight[y * picture.width + x] > 0) if look else " "
                yield f"\x1b[{y - top + 1};{x - left + 1}H{cell}"

    def draw_texts(self, texts: list[str]) -> Iterator[str]:
        for row, text in enumerate(texts, self._map_height + 1):
            if self._texts.get(row) != text:
                self._texts[row] = text
                shown = set_cell_size(text[: self._width], self._width - 1).rstrip()
                yield f"\x1b[{row};1H{_PLAIN}{shown}\x1b[K"


def _with_marks(picture: Picture) -> dict[Pos, Look]:
    inside = (
        at for at in picture.marks if 0 <= at[0] < picture.width and 0 <= at[1] < picture.height
    )
    return dict.fromkeys(inside, MARKED) | figures(picture)


def _followed(corner: int, size: int, extent: int, hero: int) -> int:
    """Along one axis. The view jumps when the hero comes within a quarter of it from an edge."""
    if not size // 4 <= hero - corner < size - size // 4:
        corner = hero - size // 2
    return max(0, min(extent - size, corner))


def _status(depth: int, hero: rows.HeroRow) -> str:
    meters = (f"{each.name} {each.value}/{each.maximum}" for each in rows.hero_of(hero).meters)
    return "  ".join([f"Floor {depth}", *meters])


def cast(
    film: Film, frames: range, size: tuple[int, int] | None = None, speed: float = SPEED
) -> Iterator[str]:
    """`speed` is in commands a second. Without a `size`, the whole floor is shown."""
    width, height = size or (max(film.width, WIDTH), film.height + TEXT_LINES)
    title = f"Everdelve: {film.recording.header.name}"
    yield json.dumps({"version": 2, "width": width, "height": height, "title": title})
    yield json.dumps([0, "o", _CLEAR + _HIDE_CURSOR])
    screen, notes = (
        _Screen(width, height - TEXT_LINES),
        film.bookmarks(film.recording.header.bookmarks),
    )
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
            texts = [_status(picture.depth, picture.hero), *messages]
            output = "".join(
                [*screen.draw_map(picture, picture.hero.at), *screen.draw_texts(texts)]
            )
            yield json.dumps([seconds, "o", output])
    farewell = f"{_PLAIN}\x1b[{height};1H{_SHOW_CURSOR}"
    yield json.dumps([round((len(frames) + 1) / speed, 3), "o", farewell])
