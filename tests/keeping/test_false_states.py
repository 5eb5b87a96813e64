"""A state that has the right shape, but that play could not have left."""

import shutil

import pytest

from game.api.commands import Wait
from game.bots.registry import BOTS
from game.play.live_game import LiveGame
from game.replay import recorder, recording
from game.saves import player_runs
from game.saves.crash_report import Crash
from game.saves.false_states import FalseState
from game.saves.storage.run_folder import STATE_FILES
from game.saves.storage.snapshots import read_snapshot, write_snapshot
from game.saves.verify import replaying
from tests.keeping.test_checkpoints import DAMAGE, in_state, tables, with_last
from tests.running import let_bot_play, new_run, reopen, take_over


@pytest.fixture
def kept(monkeypatch):
    monkeypatch.setattr(recorder, "CHECKPOINT_EVERY", 40)
    run = new_run()
    let_bot_play(run, 45)
    run.close()
    return run


def edit_snapshot(run, change):
    path = run.recording_path.parent / STATE_FILES[0]
    snapshot = read_snapshot(path)
    change(snapshot.state)
    write_snapshot(path, snapshot)
    return path.read_bytes()


def hide_a_lie(state):
    state["run"]["hero_chances"] += 1


def fail(run, monkeypatch):
    """What the player is told when the next command meets an error."""
    real = LiveGame.submit

    def submit(game, command):
        return 1 / 0 if game is run.engine else real(game, command)

    with monkeypatch.context() as patch, pytest.raises((Crash, FalseState)) as told:
        patch.setattr(LiveGame, "submit", submit)
        run.submit(Wait())
    run.close()
    return told.value


EDITS = {
    "a monster with no mind": lambda state: tables(state)["mind"].popitem(),
    "a hero with no side": lambda state: tables(state)["faction"].pop("1"),
    "unknown remains": lambda state: tables(state)["remains"].update({"999": "core:no"}),
    "no attributes": lambda state: state["here"]["ruleset_tables"]["attributes"]["1"].update(
        base={}
    ),
}


@pytest.mark.parametrize("edit", EDITS)
def test_a_snapshot_that_does_not_hang_together_is_set_aside_and_made_again(kept, edit):
    edited = edit_snapshot(kept, EDITS[edit])
    run = reopen()
    run.close()
    assert run.engine.snapshot() == kept.engine.snapshot()
    [aside] = run.recording_path.parent.glob("*.damaged-*")
    assert aside.read_bytes() == edited and "set aside" in run.notices[0]


@pytest.mark.parametrize("source", ["snapshot", "checkpoint"])
def test_an_error_in_a_false_state_is_no_crash_and_its_advice_works(
    kept, source, monkeypatch, home
):
    if source == "snapshot":
        edit_snapshot(kept, hide_a_lie)
        run = reopen()
    else:
        recorded = recording.read(kept.recording_path)
        run = take_over(with_last(recorded, in_state(hide_a_lie)), len(recorded.lines))
    folder, told = run.recording_path.parent, fail(run, monkeypatch)
    assert isinstance(told, FalseState) and str(folder) in str(told)
    assert not (home / "reports").exists()
    for path in folder.glob("state*.json"):
        assert path.name in str(told)
        shutil.move(path, home)
    run = reopen(run.header.run_name)
    run.close()
    assert run.engine.snapshot()["here"] == kept.engine.snapshot()["here"]


def test_an_error_in_an_honest_run_that_has_left_a_floor_is_still_reported(monkeypatch):
    run = new_run()
    bot = BOTS["careful"](run, "1")
    for _ in range(2000):
        if not run.engine.sim.run.floors_left:
            bot.play_one()
    assert run.engine.sim.run.floors_left
    run.close()
    assert isinstance(fail(reopen(), monkeypatch), Crash)


def test_a_race_takes_nothing_from_a_checkpoint(kept):
    rival = with_last(recording.read(kept.recording_path), DAMAGE["a stray"])
    assert len(list(replaying(rival, "raced"))) == len(rival.lines)
    run = player_runs.race(player_runs.player_home(), rival, "Other")
    run.close()
    assert run.race and not run.notices
