"""Showing a recording from its frames alone, with no rules code."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from game.api.details import Section
from game.api.events import Event, Flash, Milestone, Rolled, Said
from game.api.view import Ending, MapView, Scene, View
from game.core.adapters import adapter
from game.replay import rows
from game.replay.recorder import KEYFRAME_EVERY, KNOWN_RADIX, SIGHT_RADIX
from game.replay.recording import Recording, Unreadable

WIDEST_MAP = 256
_COLOR = re.compile("#[0-9a-f]{6}")


def _checked(kind: Any, value: Any) -> Any:
    """Frames come from strangers, so what is built from them is checked type by type."""
    return adapter(kind).validate_json(
        adapter(kind).dump_json(value, warnings="error"), strict=True
    )


@dataclass
class Picture:
    """What a run of frames adds up to."""

    turn: int = 0
    known: bytearray = field(default_factory=bytearray)
    sight: bytearray = field(default_factory=bytearray)
    parts: dict[str, Any] = field(default_factory=dict)

    def apply(self, frame: dict[str, Any]) -> None:
        if "K" in frame:
            self.turn, self.parts = 0, {}
        self.turn += frame.get("t", 1)
        if "g" in frame:
            width, height, _ = frame["g"]
            if not (0 < width <= WIDEST_MAP and 0 < height <= WIDEST_MAP):
                raise ValueError("the map's size is absurd")
            self.known, self.sight = bytearray(width * height), bytearray(width * height)
        for key, layer, radix in (("k", self.known, KNOWN_RADIX), ("v", self.sight, SIGHT_RADIX)):
            place = 0
            for change in frame.get(key, ()):
                gap, value = divmod(change, radix)
                place += gap
                layer[place] = value
        for key, value in frame.items():
            if key in ("m", "o", "p"):
                merged = self.parts.get(key, {}) | value
                self.parts[key] = {name: row for name, row in merged.items() if row is not None}
            elif key == "h":
                self.parts[key] = self.parts.get(key, {}) | value
            else:
                self.parts[key] = value

    def view(self) -> View:
        parts = self.parts
        ending = _checked(Ending, Ending(*parts["z"])) if "z" in parts else None
        if "g" not in parts:
            return View(self.turn, 0, None, ending=ending)
        (width, height, legend), (depth, place) = parts["g"], parts["d"]
        if max(self.known) > len(legend):
            raise ValueError("a tile has no terrain")
        marked = frozenset(map(tuple, parts.get("w") or ()))
        looks = tuple(map(rows.terrain_of, legend))

        def table(key: str, build: Callable[[str, rows.StoredRow], Any]) -> tuple[Any, ...]:
            return tuple(build(name, row) for name, row in parts.get(key, {}).items())

        scene = Scene(
            place,
            rows.hero_of([parts["h"][str(index)] for index in range(len(parts["h"]))]),
            MapView(width, height, b"", b"", looks, marked),
            table("m", rows.creature_of),
            table("o", rows.thing_of),
            table("p", rows.item_of),
        )
        scene = _checked(Scene, scene)
        _check_looks(scene)
        ground = scene.map._replace(known=bytes(self.known), sight=bytes(self.sight))
        return View(self.turn, _checked(int, depth), scene._replace(map=ground), ending=ending)

    def sheet(self) -> tuple[Section, ...]:
        """Frames leave the sheet alone while only the meters move, so those are put in here."""
        scene = self.view().scene
        now = (
            {each.name: f"{each.value}/{each.maximum}" for each in scene.hero.meters}
            if scene
            else {}
        )
        lines = {
            key: [title, label, now.get(label, value), note]
            for key, (title, label, value, note) in self.parts.get("x", {}).items()
        }
        sheet: tuple[Section, ...] = _checked(tuple[Section, ...], rows.sheet_of(lines))
        return sheet


def _check_looks(scene: Scene) -> None:
    drawn: tuple[Any, ...] = (*scene.map.legend, *scene.creatures, *scene.things, *scene.pack)
    colors = [each.color for each in drawn] + [
        look.background or "#000000" for look in scene.map.legend
    ]
    if not all(map(_COLOR.fullmatch, colors)) or any(len(each.glyph) != 1 for each in drawn):
        raise ValueError("a glyph or a colour is not one")
    places = [
        scene.hero.at,
        *(each.at for each in scene.creatures),
        *(each.at for each in scene.things),
    ]
    if not all(0 <= x < scene.map.width and 0 <= y < scene.map.height for x, y in places):
        raise ValueError("something is off the map")
    if not scene.hero.meters or not 0 <= scene.hero.life <= 1:
        raise ValueError("the hero's meters make no sense")


@dataclass(frozen=True)
class Marker:
    index: int
    turn: int
    milestone: Milestone


class Film:
    """Frame `n` is what was seen after the command at index `n`."""

    def __init__(self, recording: Recording) -> None:
        self.recording = recording
        self.frames = [recording.entry(index)["f"] for index in range(len(recording.lines))]
        self.turns: list[int] = []
        self.markers: list[Marker] = []
        self._keyframes: list[int] = []
        self._picture, self._shown = Picture(), -1
        with self._guard():
            self._index()

    def __len__(self) -> int:
        return len(self.frames)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            raise Unreadable(self.recording.path, "its frames are damaged") from None

    def _index(self) -> None:
        turn = 0
        for index, frame in enumerate(self.frames):
            if "K" in frame:
                turn = 0
                self._keyframes.append(index)
            if index - self._keyframes[-1] > KEYFRAME_EVERY:
                raise ValueError("a keyframe is missing")
            turn += _checked(int, frame["t"]) if "t" in frame else 1
            self.turns.append(turn)
            if any(row[0] == "mark" for row in frame.get("e", ())):
                marks = (event for event in self.events(index) if isinstance(event, Milestone))
                self.markers += (Marker(index, turn, mark) for mark in marks)

    def _seek(self, index: int) -> Picture:
        start = self._keyframes[bisect_right(self._keyframes, index) - 1]
        first = self._shown + 1 if start <= self._shown <= index else start
        self._shown = -1
        for frame in self.frames[first : index + 1]:
            self._picture.apply(frame)
        self._shown = index
        return self._picture

    def view(self, index: int) -> View:
        with self._guard():
            return self._seek(index).view()

    def sheet(self, index: int) -> tuple[Section, ...]:
        with self._guard():
            return self._seek(index).sheet()

    def events(self, index: int) -> list[Event]:
        with self._guard():
            events = [rows.event_of(row) for row in self.frames[index].get("e", ())]
            if any(isinstance(each, Flash) and not _COLOR.fullmatch(each.color) for each in events):
                raise ValueError("not a colour")
            return [_checked(type(event), event) for event in events]

    def messages_until(self, index: int, count: int) -> list[Said | Rolled]:
        found: list[Said | Rolled] = []
        for earlier in range(index, -1, -1):
            if "e" in self.frames[earlier]:
                found[:0] = (
                    event for event in self.events(earlier) if isinstance(event, Said | Rolled)
                )
            if len(found) >= count:
                break
        return found[-count:]

    def index_of_turn(self, turn: int) -> int:
        return min(len(self) - 1, bisect_left(self.turns, turn))
