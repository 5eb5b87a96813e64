import errno
import json
import os
from pathlib import Path

import pytest

from game.api.commands import Wait
from game.core.errors import GameError
from game.replay import recording
from game.saves import player_runs
from game.saves.verify import verify
from tests.running import (
    drop_dead,
    edited,
    let_bot_play,
    lines_of,
    new_run,
    reopen,
    summaries,
    write_journal,
)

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
    (data["format"]["1"] if name == "state.json" else data)["version"] = 99
    (folder / name).write_bytes(json.dumps(data).encode() + newline + rest)
    before = everything_in(folder)
    with pytest.raises(GameError, match="newer Everdelve"):
        reopen("Tess")
    assert everything_in(folder) == before


@pytest.mark.parametrize("call", ["write", "fsync"])
def test_a_full_disk_is_told_of_and_leaves_the_save_whole(kept, monkeypatch, call):
    run, real, shown = reopen(), os.write, kept[1]

    def full(*arguments):
        if call == "write":
            real(arguments[0], arguments[1][:9])
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, call, full)
        with pytest.raises(GameError, match="no space left on device"):
            run.submit(Wait())
            shown = run.view()
            run.close()
    run.close()
    assert reopen().view() == shown


def test_a_home_that_cannot_be_written_gets_a_clear_message(home):
    home.write_text("a file is in the way")
    with pytest.raises(GameError, match="EVERDELVE_HOME"):
        new_run()


@pytest.fixture
def killed():
    """A run killed 20 commands after its snapshot: its journal, and the View after each command."""
    run, views = new_run(), {}
    for step in range(50):
        let_bot_play(run, 1)
        views[run.recorder.count] = run.view()
        if step == 29:
            run.save()
    drop_dead(run)
    return run.recording_path, views


def zeroed(lines, first, last):
    """As a failing disk leaves them, line breaks and all. Line `n` holds command `n`."""
    return [*lines[:first], bytes(len(b"\n".join(lines[first : last + 1]))), *lines[last + 1 :]]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda lines, saved: zeroed(lines, 10, 13),
        lambda lines, saved: zeroed(lines, saved - 3, saved),
        lambda lines, saved: lines[:10] + lines[13:],
        lambda lines, saved: lines[:12] + lines[10:],
        lambda lines, saved: [*lines[:10], b"no", b"ise", *lines[11:]],
    ],
    ids=["zeroed", "zeroed up to it", "removed", "repeated", "split"],
)
def test_damage_before_the_snapshot_shifts_no_later_command(killed, spoil):
    journal, views = killed
    last = max(views)
    write_journal(journal, spoil(lines_of(journal), last - 20))
    run = reopen()
    assert (run.view(), run.recorder.count) == (views[last], last)
    assert any("replay will skip" in notice for notice in run.notices)
    run.submit(Wait())
    drop_dead(run)
    again = reopen()
    assert (again.view(), again.notices) == (run.view(), [])
    assert summaries()[0].commands == last + 1


def step_aside(data):
    data["c"] = ["wait"] if data["c"] != ["wait"] else ["step", 0, 1]


@pytest.mark.parametrize(
    ("spoil", "dropped"),
    [
        (lambda lines: zeroed(lines, len(lines) - 8, len(lines) - 6), 8),
        (lambda lines: zeroed(lines, len(lines) - 22, len(lines) - 19), 20),
        (lambda lines: lines[:-8] + lines[-7:], 8),
        (lambda lines: [*lines[:-8], edited(lines[-8], step_aside), *lines[-7:]], 8),
        (lambda lines: [*lines[:-1], edited(lines[-1], lambda data: data["f"].update(t=9))], 1),
    ],
    ids=["zeroed", "zeroed across the snapshot", "removed", "other command", "other frame"],
)
def test_recovery_stops_at_what_it_cannot_prove_and_says_how_much(killed, home, spoil, dropped):
    journal, views = killed
    write_journal(journal, spoil(lines_of(journal)))
    spoiled = journal.read_bytes()
    run = reopen()
    assert run.view() == views[max(views) - dropped]
    assert f"The last {dropped} command" in run.notices[0]
    assert spoiled in everything_in(home)


def test_a_run_that_dropped_its_last_commands_still_verifies(killed):
    journal, _ = killed
    write_journal(journal, [*lines_of(journal)[:-2], b"?", b"?"])
    let_bot_play(reopen(), 5)
    assert verify(recording.read(journal)).state == "verified"


@pytest.fixture
def forbid(monkeypatch):
    """Takes away the right to read a file or a folder, in a way that holds for root too."""
    forbidden = []

    def guarded(real, is_of_itself):
        def call(path, *arguments, **keywords):
            if any(each in path.parents or (is_of_itself and each == path) for each in forbidden):
                raise PermissionError(errno.EACCES, "Permission denied")
            return real(path, *arguments, **keywords)

        return call

    for name in ("open", "iterdir", "stat"):
        monkeypatch.setattr(Path, name, guarded(getattr(Path, name), name != "stat"))
    return forbidden


@pytest.mark.parametrize(
    "name",
    [
        "runs.json",
        "replays",
        "replays/0002-gone.replay",
        "runs/0003-other",
        "runs/0003-other/journal.jsonl",
        "runs/0001-tess/state.previous.json",
        "runs/0001-tess/state.json",
        "runs/0001-tess/start.jsonl",
    ],
)
def test_one_unreadable_file_or_folder_stops_no_other_play(kept, home, forbid, name):
    let_bot_play(new_run(name="Gone"), 20_000, "random")
    new_run(name="Other").close()
    if name.startswith("replays"):
        (home / "runs.json").unlink()
    forbid.append(home / name)
    run = reopen("Tess")
    assert run.view() == kept[1]
    run.submit(Wait())
    run.close()
    new_run(name="New").close()
    forbid.clear()
    assert [(each.name, each.state == "active") for each in summaries()] == [
        ("Tess", True),
        ("Gone", False),
        ("Other", True),
        ("New", True),
    ]
    assert reopen("Tess").view() == run.view()


@pytest.mark.parametrize("name", ["../../runs.json", "state.json", "state.previous.json"])
def test_a_folder_in_the_place_of_a_file_is_set_aside(kept, name):
    folder, view = kept
    (folder / name).unlink()
    (folder / name).mkdir()
    run = reopen()
    assert run.view() == view
    run.submit(Wait())
    run.close()
    assert (folder / name).is_file()


def test_a_run_list_from_a_newer_version_is_left_alone_and_stops_nothing(kept, home):
    newer = b'{"format":{"1":{"version":99}}}'
    (home / "runs.json").write_bytes(newer)
    assert let_bot_play(reopen(), 20_000, "random") == "dead"
    assert [each.state for each in summaries()] == ["dead"]
    assert (home / "runs.json").read_bytes() == newer


def test_an_unreadable_snapshot_is_not_given_up_for_less(kept, forbid):
    folder, view = kept
    write_journal(folder / "journal.jsonl", zeroed(lines_of(folder / "journal.jsonl"), 20, 22))
    before = everything_in(folder)
    forbid.append(folder / "state.json")
    with pytest.raises(GameError, match=r"permission denied\. The run is untouched"):
        reopen()
    forbid.clear()
    assert everything_in(folder) == before
    assert reopen().view() == view
