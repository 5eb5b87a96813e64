"""Turning each command and the View after it into one line of a recording."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from game.api.commands import Command, encode
from game.api.events import Event, Milestone, Rolled, Said
from game.api.view import Scene, View
from game.play.honours import kept_conducts
from game.play.live_game import LiveGame
from game.replay import rows
from game.replay.checkpoints import CHECKPOINT_EVERY, CheckpointWriter
from game.replay.frames import (
    KEYFRAME_EVERY,
    KNOWN_RADIX,
    LONGEST_STRETCH,
    MOST_EVENTS,
    MOST_FLOORS_LEFT,
    SIGHT_RADIX,
)
from game.replay.jsonl import dumps
from game.replay.recording import LONGEST_LINE, fits_a_line


class Recorder:
    """Its first frame is a keyframe, so it can take up a recording at any point."""

    def __init__(self, game: LiveGame, count: int = 0) -> None:
        self.game = game
        # How many commands the run has had.
        self.count = count
        # The last line had no room for its picture.
        self.left_out_picture = False
        self.checkpoints = CheckpointWriter()
        self._forget()

    def _forget(self) -> None:
        # How much has been written since the last keyframe.
        self._frames = self._bytes = 0
        self._view = View(0, 0, None)
        self._parts: dict[str, Any] = {}

    def line(
        self,
        command: Command,
        checksum: int,
        events: Sequence[Event],
        milliseconds: int | None = None,
    ) -> bytes:
        """Never longer than a reader accepts, however much happened."""
        view = self.game.view()
        if self._is_keyframe_due(view):
            self._forget()
        self.count += 1
        frame = self._frame(view)
        if events:
            frame["e"] = [rows.event_row(event) for event in _latest(events)]
        entry = {"c": encode(command), "s": checksum, "n": self.count, "f": frame}
        if milliseconds is not None:
            entry["t"] = milliseconds
        line = dumps(entry)
        self.left_out_picture = False
        if not fits_a_line(line):
            line = self._shortened(entry, view, events)
        elif self.count % CHECKPOINT_EVERY == 0 and not view.ending:
            line = self._with_checkpoint(entry) or line
        self._frames += 1
        self._bytes += len(line)
        return line

    def _with_checkpoint(self, entry: dict[str, Any]) -> bytes | None:
        """None if a reader would not accept it."""
        before = dict(self.checkpoints.written)
        state, floors = self.checkpoints.checkpoint(self.game.snapshot(), self.count)
        line = dumps(entry | {"state": (state, floors)})
        if fits_a_line(line) and len(floors) <= MOST_FLOORS_LEFT:
            return line
        self.checkpoints.written = before
        return None

    def _shortened(self, entry: dict[str, Any], view: View, events: Sequence[Event]) -> bytes:
        """First goes what is never verified, and then all but where and how the run stands."""
        # What is left out must be told afresh.
        self._frames = KEYFRAME_EVERY
        frame = {key: part for key, part in entry["f"].items() if key not in ("x", "y")}
        kept = (each for each in _latest(events) if isinstance(each, Rolled | Milestone))
        frame["e"] = [rows.event_row(event) for event in kept]
        line = dumps(entry | {"f": frame})
        if fits_a_line(line):
            return line
        self.left_out_picture = True
        bare = {"K": 1, "t": view.turn, "d": [view.depth, ""], "z": frame.get("z")}
        return dumps(entry | {"f": bare})

    def _is_keyframe_due(self, view: View) -> bool:
        if self._frames >= KEYFRAME_EVERY or self._bytes + LONGEST_LINE > LONGEST_STRETCH:
            return True
        new, old = view.scene, self._view.scene
        if new is None or old is None:
            return new is not old
        if (view.floor, view.depth) != (self._view.floor, self._view.depth):
            return True
        is_same_size = (new.map.width, new.map.height) == (old.map.width, old.map.height)
        if is_same_size and new.map.legend is old.map.legend:
            return False
        return _ground(new) != _ground(old)

    def _frame(self, view: View) -> dict[str, Any]:
        frame: dict[str, Any] = {} if self._frames else {"K": 1}
        old, self._view = self._view, view
        if view.turn != old.turn + 1:
            frame["t"] = view.turn - old.turn
        self._set(frame, "q", view.choice and view.choice.title)
        if view.ending:
            frame["z"] = [view.ending.state, view.ending.text, view.ending.killer]
            self._set(frame, "c", kept_conducts(self.game) or None)
        if view.scene:
            self._set(frame, "d", (view.depth, view.scene.place))
            self._set(frame, "i", view.floor)
            self._map_changes(frame, view.scene, old.scene)
            self._row_changes(frame, view.scene, old.scene)
        return frame

    def _map_changes(self, frame: dict[str, Any], scene: Scene, old: Scene | None) -> None:
        if old is None:
            frame["g"] = _ground(scene)
            known = sight = bytes(len(scene.map.known))
        else:
            known, sight = old.map.known, old.map.sight
        if scene.map.known != known:
            frame["k"] = _layer_changes(scene.map.known, known, KNOWN_RADIX)
        if scene.map.sight != sight:
            frame["v"] = _layer_changes(scene.map.sight, sight, SIGHT_RADIX)
        self._set(frame, "w", sorted(scene.map.threatened) or None)

    def _row_changes(self, frame: dict[str, Any], scene: Scene, old: Scene | None) -> None:
        if old is None or scene.hero != old.hero:
            self._update(frame, "h", dict(enumerate(rows.hero_row(scene.hero))))
        if old is None or scene.creatures != old.creatures:
            creatures = {each.entity: rows.creature_row(each) for each in scene.creatures}
            self._update(frame, "m", creatures)
        if old is None or scene.things != old.things:
            self._update(frame, "o", {each.entity: rows.thing_row(each) for each in scene.things})
        if old is None or scene.pack != old.pack:
            self._update(frame, "p", {each.entity: rows.item_row(each) for each in scene.pack})
        if scene.siege and (old is None or scene.siege is not old.siege):
            self._set(frame, "b", rows.siege_row(scene.siege))
        # The sheet is slow to word, so it is noted only when more than the meters has changed.
        if old is None or "q" in frame or "z" in frame or "p" in frame or _has_grown(scene, old):
            self._update(frame, "y", rows.sheet_rows(self.game.sheet()))

    def _set(self, frame: dict[str, Any], key: str, value: object) -> None:
        if value != self._parts.get(key):
            frame[key] = self._parts[key] = value

    def _update(self, frame: dict[str, Any], key: str, table: dict[Any, Any]) -> None:
        """Rows that changed, and null for those that went."""
        old = self._parts.get(key, {})
        if table != old:
            changed = {
                name: row for name, row in table.items() if name not in old or old[name] != row
            }
            frame[key] = changed | {name: None for name in old if name not in table}
            self._parts[key] = table


def _latest(events: Sequence[Event]) -> Sequence[Event]:
    """The last of each sort, so that the rolls kept do not depend on how much was said."""
    if len(events) <= MOST_EVENTS:
        return events
    counts, kept = Counter[type](), []
    for event in reversed(events):
        counts[type(event)] += 1
        if counts[type(event)] <= MOST_EVENTS:
            kept.append(event)
    if left_out := len(events) - len(kept):
        kept.append(Said(f"The recording leaves out {left_out:,} earlier events here.", "quiet"))
    return kept[::-1]


def _ground(scene: Scene) -> object:
    return scene.map.width, scene.map.height, [rows.terrain_row(look) for look in scene.map.legend]


def _layer_changes(new: bytes, old: bytes, radix: int) -> list[int]:
    """For each tile that changed: the gap since the last one, times the radix, plus its value."""
    differs = np.frombuffer(new, np.uint8) != np.frombuffer(old, np.uint8)
    changes, last = [], 0
    for place in differs.nonzero()[0].tolist():
        changes.append((place - last) * radix + new[place])
        last = place
    return changes


def _has_grown(scene: Scene, old: Scene) -> bool:
    """Whether something has changed that the numbers on the sheet depend on."""
    now, before = scene.hero, old.hero
    if now.level != before.level or now.defence != before.defence:
        return True
    if now.meters != before.meters:
        maxima = [meter.maximum for meter in now.meters]
        if maxima != [meter.maximum for meter in before.meters]:
            return True
    if now.statuses == before.statuses:
        return False
    return [badge.name for badge in now.statuses] != [badge.name for badge in before.statuses]
