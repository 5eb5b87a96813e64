"""Turning each command and the View after it into one line of a recording."""

from typing import Any

import numpy as np

from game.api.commands import Command, encode
from game.api.events import Event
from game.api.game import Game
from game.api.view import Scene
from game.replay import rows
from game.replay.recording import dumps

# Every this many lines, a frame holds the whole picture and not just what changed.
KEYFRAME_EVERY = 250
KEYFRAME_MARK = b'"f":{"K":'
KNOWN_RADIX, SIGHT_RADIX = 256, 3


class Recorder:
    """The lines depend only on the run, so verifying one is recording it again and comparing."""

    def __init__(self, game: Game, count: int = 0, is_in_step: bool = True) -> None:
        self.game = game
        self.count = count
        self._forget()
        if is_in_step:
            self._frame()

    def _forget(self) -> None:
        self._is_blank = True
        self._turn = 0
        self._scene: Scene | None = None
        self._parts: dict[str, Any] = {}

    def line(self, command: Command, checksum: int, events: tuple[Event, ...]) -> bytes:
        if self.count % KEYFRAME_EVERY == 0:
            self._forget()
        self.count += 1
        frame = self._frame()
        if events:
            frame["e"] = [rows.event_row(event) for event in events]
        return dumps({"c": encode(command), "s": checksum, "f": frame})

    def _frame(self) -> dict[str, Any]:
        view = self.game.view()
        frame: dict[str, Any] = {"K": 1} if self._is_blank else {}
        self._is_blank = False
        if view.turn != self._turn + 1:
            frame["t"] = view.turn - self._turn
        self._turn = view.turn
        self._set(frame, "q", view.choice and view.choice.title)
        if view.ending:
            frame["z"] = [view.ending.state, view.ending.text, view.ending.killer]
        if view.scene:
            self._set(frame, "d", [view.depth, view.scene.place])
            self._scene_changes(frame, view.scene, self._scene)
            self._scene = view.scene
        return frame

    def _scene_changes(self, frame: dict[str, Any], scene: Scene, old: Scene | None) -> None:
        now, blank = scene.map, bytes(len(scene.map.known))
        if old is None:
            frame["g"] = [now.width, now.height, [rows.terrain_row(look) for look in now.legend]]
        for key, new, previous, radix in (
            ("k", now.known, old.map.known if old else blank, KNOWN_RADIX),
            ("v", now.sight, old.map.sight if old else blank, SIGHT_RADIX),
        ):
            if new != previous:
                frame[key] = _layer_changes(new, previous, radix)
        self._set(frame, "w", sorted(now.threatened) or None)
        self._update(frame, "h", dict(enumerate(rows.hero_row(scene.hero))))
        self._update(frame, "m", {each.entity: rows.creature_row(each) for each in scene.creatures})
        if old is None or scene.things != old.things:
            self._update(frame, "o", {each.entity: rows.thing_row(each) for each in scene.things})
        if old is None or scene.pack is not old.pack:
            self._update(frame, "p", {each.entity: rows.item_row(each) for each in scene.pack})
        # The sheet is slow to word, so it is noted only when more than the meters has changed.
        if old is None or "q" in frame or "z" in frame or _basis(scene) != _basis(old):
            frame["x"] = rows.sheet_rows(self.game.sheet())

    def _set(self, frame: dict[str, Any], key: str, value: object) -> None:
        if value != self._parts.get(key):
            frame[key] = self._parts[key] = value

    def _update(self, frame: dict[str, Any], key: str, table: dict[int, Any]) -> None:
        """Rows that changed, and null for those that went."""
        old = self._parts.get(key, {})
        if table != old:
            changed = {
                name: row for name, row in table.items() if name not in old or old[name] != row
            }
            frame[key] = changed | dict.fromkeys(sorted(old.keys() - table.keys()))
            self._parts[key] = table


def _layer_changes(new: bytes, old: bytes, radix: int) -> list[int]:
    """For each tile that changed: the gap since the last one, times the radix, plus its value."""
    values = np.frombuffer(new, dtype=np.uint8)
    places = np.flatnonzero(values != np.frombuffer(old, dtype=np.uint8))
    gaps = places.copy()
    gaps[1:] -= places[:-1]
    changes: list[int] = (gaps * radix + values[places]).tolist()
    return changes


def _basis(scene: Scene) -> object:
    hero = scene.hero
    statuses = [badge.name for badge in hero.statuses]
    return scene.pack, hero.level, [meter.maximum for meter in hero.meters], hero.defence, statuses
