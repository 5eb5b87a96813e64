"""Proving a recording in stretches, each from a checkpoint, so that several cores can share it.

No checkpoint is taken on trust: the stretch before it must end in that very state.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from game.play.live_game import LiveGame
from game.replay.checkpoints import CHECKPOINT_MARK
from game.replay.jsonl import dumps
from game.replay.recording import Recording
from game.replay.summary import last_picture
from game.saves.checkpoints import stored_snapshot
from game.saves.proof import Proof
from game.world.dungeon import LeftFloor


class Stretch(NamedTuple):
    # Cut short after the stretch's last line.
    recorded: Recording
    start: int
    is_last: bool


def stretches_of(recorded: Recording, most: int) -> list[Stretch]:
    lines = recorded.lines
    starts = [0] + [index + 1 for index, line in enumerate(lines[:-1]) if CHECKPOINT_MARK in line]
    count = min(most, len(starts))
    starts = [starts[number * len(starts) // count] for number in range(count)]
    stops = [*starts[1:], len(lines)]
    return [
        Stretch(replace(recorded, lines=lines[:stop]), start, is_last=stop == len(lines))
        for start, stop in zip(starts, stops, strict=True)
    ]


def played_through(stretch: Stretch, fresh: LiveGame) -> LiveGame:
    """The game at its end. It raises unless the stretch is proved."""
    recorded, start, is_last = stretch
    proof = Proof(fresh, recorded)
    proof.skip_towards(start)
    picture = last_picture(replace(recorded, lines=recorded.lines[:start])) if start else None
    for _ in proof.play_with_frames(start, may_run_ahead=True, picture=picture):
        pass
    if not is_last:
        claimed = stored_snapshot(recorded, len(recorded.lines) - 1, proof.engine.setup)
        if _as_text(claimed) != _as_text(proof.engine.snapshot()):
            raise ValueError("play does not lead to the checkpoint")
    return proof.engine


def _as_text(snapshot: dict[str, Any]) -> bytes:
    """Order counts, but not how a floor was packed, which differs with the machine's zlib."""
    for left in snapshot["run"]["floors_left"].values():
        left["packed"] = LeftFloor(**left).text().decode()
    return dumps(snapshot)
