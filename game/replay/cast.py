"""A recording as an asciicast, version 2: the whole floor, a status line and the last messages."""

import json
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from rich.cells import set_cell_size

from game.core.grid import Pos
from game.replay import rows
from game.replay.film import Film
from game.replay.picture import Picture

WIDTH, LOG_LINES, SECONDS = 80, 3, 0.08
_CLEAR, _PLAIN = "\x1b[2J", "\x1b[0m"
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"

Look = tuple[str, str]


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

    def __init__(self, top_of_text: int) -> None:
        self._top_of_text = top_of_text
        self._ground: object = None
        self._forget(0)

    def _forget(self, tiles: int) -> None:
        self._known = np.zeros(tiles, np.uint8)
        self._in_sight = np.zeros(tiles, np.bool_)
        self._figures: dict[Pos, Look] = {}
        self._texts: dict[int, str] = {}

    def draw_map(self, picture: Picture) -> Iterator[str]:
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

    def draw_texts(self, texts: list[str]) -> Iterator[str]:
        for row, text in enumerate(texts, self._top_of_text):
            if self._texts.get(row) != text:
                self._texts[row] = text
                shown = set_cell_size(text[:WIDTH], WIDTH - 1).rstrip()
                yield f"\x1b[{row};1H{_PLAIN}{shown}\x1b[K"


def _status(depth: int, hero: rows.HeroRow) -> str:
    meters = (f"{each.name} {each.value}/{each.maximum}" for each in rows.hero_of(hero).meters)
    return "  ".join([f"Floor {depth}", *meters])


def cast(film: Film) -> Iterator[str]:
    # The last row is left for the prompt that follows.
    height = film.height + 1 + LOG_LINES + 1
    title = f"Everdelve: {film.recording.header.name}"
    yield json.dumps(
        {"version": 2, "width": max(film.width, WIDTH), "height": height, "title": title}
    )
    yield json.dumps([0, "o", _CLEAR + _HIDE_CURSOR])
    screen, messages = _Screen(film.height + 1), list[str]()
    for index in range(len(film)):
        picture = film.picture(index)
        messages = [*messages, *(each.text for each in film.messages(index))][-LOG_LINES:]
        if picture.hero:
            texts = [_status(picture.depth, picture.hero), *messages]
            output = "".join([*screen.draw_map(picture), *screen.draw_texts(texts)])
            yield json.dumps([round((index + 1) * SECONDS, 2), "o", output])
    farewell = f"{_PLAIN}\x1b[{height};1H{_SHOW_CURSOR}"
    yield json.dumps([round((len(film) + 1) * SECONDS, 2), "o", farewell])
