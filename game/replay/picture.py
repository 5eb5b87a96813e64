"""What a run of frames adds up to."""

from collections.abc import Mapping
from itertools import islice
from typing import Any, TypeVar

from game.api.details import Section
from game.api.view import Ending, MapView, Scene, TerrainLook, View
from game.core.grid import Pos
from game.replay import rows
from game.replay.frames import (
    KEYFRAME_EVERY,
    KNOWN_RADIX,
    LONGEST_STRETCH,
    SIGHT_RADIX,
    EndingRow,
    Frame,
)

# Of monsters, and of things in the pack: far more than a screen has room to list.
MOST_LISTED = 200
Key = TypeVar("Key")
Row = TypeVar("Row")


class Picture:
    """Frames come from strangers, so each change is checked once, as it is applied."""

    def __init__(self) -> None:
        self._looks: tuple[object, tuple[TerrainLook, ...]] = (None, ())
        self._clear()
        # Nothing but a keyframe can come first.
        self._frames = KEYFRAME_EVERY + 1

    def _clear(self) -> None:
        # How much has been read since the last keyframe.
        self._frames = self._bytes = 0
        self.turn = self.depth = self.width = self.height = 0
        self.place = ""
        self.ending: EndingRow | None = None
        self.legend: tuple[rows.TerrainRow, ...] = ()
        self.known, self.sight = bytearray(), bytearray()
        self.marks: frozenset[Pos] = frozenset()
        self.siege: rows.SiegeRow | None = None
        # None until the hero has been made.
        self.hero: rows.HeroRow | None = None
        self.creatures: dict[int, rows.CreatureRow] = {}
        self.things: dict[int, rows.ThingRow] = {}
        self.pack: dict[int, rows.ItemRow] = {}
        self._sheet: dict[str, rows.SheetRow] = {}

    def apply(self, frame: Frame, size: int) -> None:
        """`size` is that of the frame's line. Raises ValueError if the frame makes no sense."""
        if frame.is_key:
            self._clear()
        self._bytes += size
        if self._frames > KEYFRAME_EVERY or self._bytes > LONGEST_STRETCH:
            raise ValueError("a keyframe is missing")
        self._frames += 1
        self.turn += frame.turns
        self.ending = frame.ending
        if frame.floor:
            self.depth, self.place = frame.floor
        self._change_map(frame)
        self.siege = frame.siege or self.siege
        if frame.hero:
            self._change_hero(frame.hero)
        if frame.creatures:
            self._check_places(frame.creatures)
            _update(self.creatures, frame.creatures)
        if frame.things:
            self._check_places(frame.things)
            _update(self.things, frame.things)
        if frame.pack:
            _update(self.pack, frame.pack)
        if frame.sheet is not None:
            self._sheet = dict(frame.sheet)
        if frame.sheet_changes:
            _update(self._sheet, frame.sheet_changes)

    def _change_map(self, frame: Frame) -> None:
        if frame.ground:
            if self.width or not (frame.hero and frame.floor):
                raise ValueError("a map comes once, with its floor and its hero")
            self.width, self.height, self.legend = frame.ground
            self.known = bytearray(self.width * self.height)
            self.sight = bytearray(self.width * self.height)
        if frame.known:
            _change_layer(self.known, frame.known, KNOWN_RADIX)
            if max([change % KNOWN_RADIX for change in frame.known]) > len(self.legend):
                raise ValueError("a tile has no terrain")
        if frame.sight:
            _change_layer(self.sight, frame.sight, SIGHT_RADIX)
        if frame.marks is not None:
            self.marks = frozenset(frame.marks)

    def _change_hero(self, changes: dict[str, Any]) -> None:
        try:
            hero = self.hero._replace(**changes) if self.hero else rows.HeroRow(**changes)
        except TypeError:
            raise ValueError("part of the hero is missing") from None
        if not hero.meters or len(hero.meters) != len(hero.values):
            raise ValueError("the hero's meters make no sense")
        self._check_place(hero.at)
        self.hero = hero

    def _check_places(self, changes: Mapping[int, rows.CreatureRow | rows.ThingRow | None]) -> None:
        for row in changes.values():
            if row:
                self._check_place(row.at)

    def _check_place(self, at: Pos) -> None:
        if not (0 <= at[0] < self.width and 0 <= at[1] < self.height):
            raise ValueError("something is off the map")

    def view(self) -> View:
        ending = Ending(*self.ending) if self.ending else None
        if self.hero is None:
            return View(self.turn, self.depth, None, ending=ending)
        if self._looks[0] is not self.legend:
            self._looks = (self.legend, tuple(map(rows.terrain_of, self.legend)))
        legend = self._looks[1]
        scene = Scene(
            self.place,
            rows.hero_of(self.hero),
            MapView(
                self.width, self.height, bytes(self.known), bytes(self.sight), legend, self.marks
            ),
            tuple(rows.creature_of(*each) for each in islice(self.creatures.items(), MOST_LISTED)),
            tuple(rows.thing_of(*each) for each in self.things.items()),
            tuple(rows.item_of(*each) for each in islice(self.pack.items(), MOST_LISTED)),
            siege=rows.siege_of(self.siege) if self.siege else None,
        )
        return View(self.turn, self.depth, scene, ending=ending)

    def sheet(self) -> tuple[Section, ...]:
        """Frames leave the sheet alone while only the meters move, so those are put in here."""
        meters = rows.hero_of(self.hero).meters if self.hero else ()
        now = {each.name: f"{each.value}/{each.maximum}" for each in meters}
        lines = {
            key: (title, label, now.get(label, value), note)
            for key, (title, label, value, note) in self._sheet.items()
        }
        return rows.sheet_of(lines)


def _change_layer(layer: bytearray, changes: tuple[int, ...], radix: int) -> None:
    place = 0
    try:
        for change in changes:
            place += change // radix
            layer[place] = change % radix
    except IndexError:
        raise ValueError("a tile is off the map") from None


def _update(table: dict[Key, Row], changes: Mapping[Key, Row | None]) -> None:
    for key, row in changes.items():
        if row is None:
            table.pop(key, None)
        else:
            table[key] = row
