"""The run's state, written into its recording now and then, so that play can start from there."""

import zlib
from base64 import b64encode
from contextlib import suppress
from typing import Any

from game.replay.frames import Checkpoint
from game.replay.jsonl import dumps
from game.replay.recording import Recording, Unreadable

CHECKPOINT_EVERY = 1000
CHECKPOINT_MARK = b',"state":["'


def last_checkpoint(recorded: Recording, indexes: range) -> int | None:
    return next((at for at in reversed(indexes) if CHECKPOINT_MARK in recorded.lines[at]), None)


def floors_left(recorded: Recording, index: int) -> dict[str, tuple[str, int]]:
    """Each floor of this line's checkpoint, packed, and the number of the command that holds it.

    Raises ValueError or Unreadable if one is missing.
    """
    held = {index + 1: _floors_at(recorded, index)}
    floors = {}
    for name, floor in held[index + 1].items():
        number = floor if isinstance(floor, int) else index + 1
        if number not in held and 0 < number <= index:
            held[number] = _floors_at(recorded, number - 1)
        if not isinstance(packed := held.get(number, {}).get(name), str):
            raise ValueError("a checkpoint lacks a floor")
        floors[name] = packed, number
    return floors


def _floors_at(recorded: Recording, index: int) -> dict[str, str | int]:
    checkpoint = recorded.entry(index).checkpoint
    return checkpoint[1] if checkpoint else {}


class CheckpointWriter:
    """A floor that was left is written once. Later checkpoints give that command's number."""

    def __init__(self) -> None:
        self.written: dict[str, tuple[str, int]] = {}

    def go_on_from(self, recorded: Recording) -> None:
        """So that a run that is resumed need not write its floors again."""
        index = last_checkpoint(recorded, range(len(recorded.lines)))
        with suppress(ValueError, Unreadable):
            self.written = {} if index is None else floors_left(recorded, index)

    def checkpoint(self, snapshot: dict[str, Any], number: int) -> Checkpoint:
        floors: dict[str, str | int] = {}
        for name, left in snapshot["run"]["floors_left"].items():
            packed = left.pop("packed")
            if name in self.written and self.written[name][0] == packed:
                floors[name] = self.written[name][1]
            else:
                floors[name], self.written[name] = packed, (packed, number)
        return b64encode(zlib.compress(dumps(snapshot))).decode(), floors
