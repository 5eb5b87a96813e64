import errno
import json
import os

import pytest

from game.api.commands import Wait
from game.core.errors import GameError
from game.saves import player_runs
from tests.running import drop_dead, let_bot_play, new_run, reopen

RUINS = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[:40],
    "noise": lambda data: bytes(range(256)) * 9,
    "other json": lambda data: b"[1, 2]\n",
    "one digit": lambda data: data.replace(b'"turn":', b'"turn":1', 1).replace(
        b'"level":', b'"level":"', 1
    ),
}


@pytest.fixture
def kept():
    """A run that was quit: its folder, and the View it should come back to."""
    run = new_run()
    let_bot_play(run, 40)
    run.close()
    return run.recording_path.parent, run.view()


def everything_in(folder):
    return [path.read_bytes() for path in folder.rglob("*") if path.is_file()]


@pytest.mark.parametrize("ruin", RUINS)
@pytest.mark.parametrize("name", ["state.json", "journal.jsonl", "start.jsonl", "../../runs.json"])
def test_any_one_damaged_file_loses_neither_the_run_nor_the_file(kept, home, name, ruin):
    folder, view = kept
    ruined = RUINS[ruin]((folder / name).read_bytes())
    (folder / name).write_bytes(ruined)
    run = reopen()
    assert run.view() == view
    run.submit(Wait())
    view = run.view()
    run.close()
    assert ruined in everything_in(home)
    assert reopen().view() == view


def test_with_both_snapshots_gone_the_journal_is_played_from_the_start(kept):
    folder, view = kept
    for snapshot in folder.glob("state*.json"):
        snapshot.write_bytes(b"{")
    run = reopen()
    assert run.view() == view
    assert len(run.notices) == 2


def test_a_torn_last_line_is_dropped_and_play_goes_on(kept):
    folder, view = kept
    with (folder / "journal.jsonl").open("ab") as journal:
        journal.write(b'{"c":["wai')
    run = reopen()
    assert run.view() == view
    run.submit(Wait())
    view = run.view()
    drop_dead(run)
    assert reopen().view() == view


@pytest.mark.parametrize("garbage", [b"\0\0\0", b'{"c":["step",1],"s":0,"f":{"K":1,"g":7}}'])
def test_a_damaged_line_before_the_snapshot_stops_neither_the_run_nor_its_ending(kept, garbage):
    folder, view = kept
    lines = (folder / "journal.jsonl").read_bytes().split(b"\n")
    lines[20] = garbage
    (folder / "journal.jsonl").write_bytes(b"\n".join(lines))
    run = reopen()
    assert run.view() == view
    assert let_bot_play(run, 20_000, "random") == "dead"
    assert [each.summary.state for each in player_runs.player_home().records()] == ["dead"]
    assert "Killed by" in run.morgue_path.read_text(encoding="utf-8")


def test_a_death_stands_even_when_the_journal_before_it_is_damaged(monkeypatch):
    run = new_run()
    monkeypatch.setattr(run, "close", lambda: None)
    let_bot_play(run, 20_000, "random")
    drop_dead(run)
    lines = run.recording_path.read_bytes().split(b"\n")
    lines[-3] = b"?"
    run.recording_path.write_bytes(b"\n".join(lines))
    with pytest.raises(GameError, match="is over"):
        reopen()
    assert [each.summary.state for each in player_runs.player_home().records()] == ["dead"]


def test_a_ruined_run_does_not_stop_another(kept):
    for file in kept[0].iterdir():
        file.write_bytes(b"ruin")
    other = new_run(name="Other")
    other.close()
    assert reopen("Other").view() == other.view()
    with pytest.raises(GameError, match="cannot be used"):
        reopen("Tess")
    assert (kept[0] / "journal.jsonl").read_bytes() == b"ruin"


def test_a_damaged_list_is_rebuilt_with_its_scores(home):
    run = new_run()
    let_bot_play(run, 20_000, "random")
    before = [each.summary for each in player_runs.player_home().records()]
    (home / "runs.json").write_bytes(b"{")
    assert [each.summary for each in player_runs.player_home().records()] == before


@pytest.mark.parametrize("name", ["state.json", "journal.jsonl"])
def test_a_save_from_a_newer_version_is_refused_untouched(kept, name):
    folder, _ = kept
    first, newline, rest = (folder / name).read_bytes().partition(b"\n")
    data = json.loads(first)
    (data["format"]["1"] if name == "state.json" else data)["version"] = 2
    (folder / name).write_bytes(json.dumps(data).encode() + newline + rest)
    before = everything_in(folder)
    with pytest.raises(GameError, match="newer Everdelve"):
        reopen("Tess")
    assert everything_in(folder) == before


@pytest.mark.parametrize("call", ["write", "fsync"])
def test_a_full_disk_is_told_of_and_leaves_the_save_whole(kept, monkeypatch, call):
    run, real = reopen(), os.write

    def full(*arguments):
        if call == "write":
            real(arguments[0], arguments[1][:9])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, call, full)
        with pytest.raises(GameError, match="no space left on device"):
            run.submit(Wait()) if call == "write" else run.close()
    run.close()
    assert reopen().view() == kept[1]


def test_a_home_that_cannot_be_written_gets_a_clear_message(home):
    home.write_text("a file is in the way")
    with pytest.raises(GameError, match="EVERDELVE_HOME"):
        new_run()
