"""Restoring a game from a recording's checkpoint, which nothing has proved and anyone may forge."""

import zlib
from base64 import b64decode
from collections.abc import Callable, Generator
from dataclasses import asdict
from typing import Any, TypeVar

from game.api.commands import Wait
from game.engine.coherence import is_coherent
from game.packs.content import values_in
from game.play.live_game import LiveGame
from game.replay.checkpoints import floors_left
from game.replay.jsonl import check_printable, loads
from game.replay.recording import Recording
from game.saves.storage.database import LARGEST_DATABASE, MOST_VALUES
from game.world.run import Setup

# A frame or a checkpoint that claims more experience than this is not believed.
MOST_ADVANCES_OWED = 10
T = TypeVar("T")


def restored(recorded: Recording, index: int, fresh: LiveGame) -> LiveGame:
    """The game after the command at this index. `fresh` is any game of that run."""
    game = LiveGame.restore(fresh.content, stored_snapshot(recorded, index, fresh.setup))
    check_state(game)
    return game


def stored_snapshot(recorded: Recording, index: int, setup: Setup) -> Any:
    """The checkpoint of the line at this index, as yet unchecked but for its size."""
    checkpoint = recorded.entry(index).checkpoint
    if checkpoint is None:
        raise ValueError("the line holds no checkpoint")
    floors = {name: packed for name, (packed, _) in floors_left(recorded, index).items()}
    snapshot = loads(_unpacked([checkpoint[0], *floors.values()])[0])
    for name, left in snapshot["run"]["floors_left"].items():
        left["packed"] = floors[name]
    # The header says whose run it is.
    snapshot["run"]["setup"] = asdict(setup)
    return snapshot


def check_state(game: LiveGame) -> None:
    """Raises ValueError unless play could have left a checkpoint's or a snapshot's state so."""
    try:
        if game.world.floor.id and not is_coherent(game.sim):
            raise ValueError("it does not hang together")
        rehearse(game)
    except Exception as error:
        raise ValueError(f"the checkpoint or snapshot is false ({error!r})") from error


def rehearse(game: LiveGame) -> None:
    """Do what a player's first keys would, so that a false state fails while it can be passed over."""
    trial = game.copy()
    if scene := trial.view().scene:
        progress = scene.hero.meter("progress")
        if progress.value > MOST_ADVANCES_OWED * progress.maximum:
            raise ValueError("it claims too much experience")
        for ask in (
            trial.sheet,
            trial.journal,
            trial.roads,
            trial.deeds,
            trial.powers,
            trial.feats,
        ):
            ask()
        trial.submit(Wait())
        trial.view()


def _unpacked(parts: list[str]) -> list[bytes]:
    """Together they are held to the limits of a snapshot's file."""
    texts, size, values = [], 0, 0
    for part in parts:
        text = zlib.decompressobj().decompress(b64decode(part), LARGEST_DATABASE + 1 - size)
        size, values = size + len(text), values + values_in(text)
        if size > LARGEST_DATABASE or values > MOST_VALUES:
            raise ValueError("the checkpoint is too large")
        check_printable(text)
        texts.append(text)
    return texts


def by_checkpoints_if_sound(
    work: Callable[[bool], Generator[int, None, T]],
) -> Generator[int, None, T]:
    """`work` is told whether it may use checkpoints, and is done again without them if it fails.

    A false state can fail in any way. What is wrong with the run itself then fails once more.
    """
    try:
        return (yield from work(True))
    except Exception:
        return (yield from work(False))
