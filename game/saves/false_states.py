"""Telling a run whose snapshot was edited, or came from a forged checkpoint, from an honest one."""

from collections import deque
from typing import Any

from game.core.errors import GameError
from game.engine.game import RULES_VERSION
from game.packs.content import Content
from game.play.live_game import LiveGame
from game.replay import recording
from game.saves.carried import fresh_engine
from game.saves.migrations import migrated_state
from game.saves.proof import Diverged, Proof
from game.saves.storage.run_folder import STATE_FILES, RunFolder
from game.saves.storage.snapshots import read_snapshot


class FalseState(GameError):
    def __init__(self, name: str, folder: RunFolder) -> None:
        super().__init__(
            f"The run '{name}' stopped: its saved state does not follow from its commands, so its "
            "save, or the recording that it took over, was edited or damaged. Nothing is lost. "
            f"Move {' and '.join(STATE_FILES)} out of {folder.path}, and `everdelve continue` "
            "resumes after the last command that can be proved."
        )


def has_false_snapshot(folder: RunFolder, content: Content) -> bool:
    """It plays the whole journal, so it is asked only once something has gone wrong."""
    path = folder.snapshots[0]
    try:
        folder.wait_for_snapshot()
        recorded, snapshot = recording.read(folder.journal), read_snapshot(path)
        if snapshot is None or recorded.header.rules_version != RULES_VERSION:
            return False
        state = migrated_state(path, snapshot.state, snapshot.state_version, content)
        proof = Proof(fresh_engine(recorded, content), recorded)
        deque(proof.play_quickly(snapshot.commands), maxlen=0)
        return _compared(LiveGame.restore(content, state)) != _compared(proof.engine)
    except Diverged:
        return True
    except Exception:
        # Nothing is proved against it, and the first error is the one to tell of.
        return False


def _compared(game: LiveGame) -> dict[str, Any]:
    """Without what honest copies may differ in: a default left unsaid, and how zlib packs."""
    state, tables = game.snapshot(), type(game.world.ruleset_tables)
    del state["run"]["setup"]["difficulty"]
    for name, left in game.sim.run.floors_left.items():
        state["run"]["floors_left"][name]["packed"] = left.unpack(tables).as_data()
    return state
