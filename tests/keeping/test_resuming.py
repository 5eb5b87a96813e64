import asyncio
import json
import os
import shutil
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.api.commands import Abandon, Answer, Insist, Step, Wait, decode
from game.bots.careful import CarefulBot
from game.core.errors import GameError
from game.modding.library import content_with, shipped_content
from game.play.heroes import create, find_build
from game.play.live_game import LiveGame
from game.replay import recording
from game.replay.film import Film
from game.replay.recorded_game import RecordedGame
from game.saves import player_runs, verify
from game.ui import app
from game.ui.modes import flow
from game.ui.shell import Shell
from game.world.run import Setup
from tests.keeping.killing import kill_repeatedly
from tests.running import (
    cli,
    drop_dead,
    let_bot_play,
    new_engine,
    new_run,
    reopen,
    summaries,
    upgrade_rules,
)


@pytest.mark.parametrize("hero_class", ["mystic", "gunsage"])
@pytest.mark.parametrize("leave", [lambda run: run.close(), drop_dead], ids=["quit", "killed"])
def test_a_run_comes_back_exactly(hero_class, leave):
    run = new_run(hero_class)
    let_bot_play(run, 230)
    state, view = run.engine.snapshot(), run.view()
    leave(run)
    again = reopen()
    assert (again.engine.snapshot(), again.view(), again.notices) == (state, view, [])
    let_bot_play(again, 60)
    assert verify.verify(recording.read(again.recording_path)).state == "verified"


def test_a_run_killed_before_its_first_snapshot_comes_back_from_the_journal():
    content = shipped_content()
    run = player_runs.start(player_runs.player_home(), content, Setup("Tess", "endurance", "1"))
    create(run, find_build(content, None, "fighter", {}))
    assert not run.recording_path.with_name("state.json").exists()
    drop_dead(run)
    again = reopen()
    assert (again.view(), again.notices) == (run.view(), [])


@given(
    st.sampled_from(["rogue", "mystic", "vanguard", "arcanist"]),
    st.integers(0, 99),
    st.integers(0, 250),
)
def test_saving_and_loading_at_any_command_changes_nothing_afterwards(hero_class, seed, moment):
    straight = RecordedGame(new_engine(hero_class, str(seed)))
    bot = CarefulBot(straight, "1")
    for _ in range(moment):
        bot.play_one()
    stored = json.loads(json.dumps(straight.engine.snapshot()))
    loaded = LiveGame.restore(straight.engine.content, stored)
    straight.lines.clear()
    for _ in range(60):
        bot.play_one()
    for line in straight.lines:
        assert loaded.submit(decode(json.loads(line)["c"])).refusal is None
    assert loaded.snapshot() == straight.engine.snapshot()


def test_a_half_made_choice_survives_a_kill():
    run = player_runs.start(
        player_runs.player_home(), shipped_content(), Setup("Tess", "endurance", "1")
    )
    run.submit(Answer("endurance:rogue"))
    run.submit(Answer("endurance:knifer"))
    run.submit(Answer("endurance:elf"))
    run.submit(Answer(points=(("awr", 2),), final=False))
    drop_dead(run)
    view = reopen().view()
    assert view.choice.key == "attributes"
    assert dict(view.draft.points) == {"str": 0, "cor": 0, "awr": 2}


def test_a_refused_command_is_not_recorded():
    run = new_run()
    before = run.recording_path.read_bytes()
    assert run.submit(Step(5, 5)).refusal
    assert run.recording_path.read_bytes() == before


def test_kills_at_random_moments_lose_nothing():
    assert kill_repeatedly(kills=8, seed=1) > 50


def test_a_kill_cannot_undo_a_death(monkeypatch):
    run = new_run()
    monkeypatch.setattr(run, "close", lambda: None)
    assert let_bot_play(run, 20_000, "random") == "dead"
    drop_dead(run)
    assert [each.summary.state for each in player_runs.player_home().records()] == ["dead"]
    upgrade_rules(monkeypatch)
    with pytest.raises(GameError, match=r"is over\. Killed by"):
        reopen("Tess")
    assert "Killed by" in run.morgue_path.read_text(encoding="utf-8")
    with pytest.raises(GameError, match="no run to continue"):
        reopen()


def test_the_same_run_cannot_be_opened_twice_but_two_runs_can():
    first, second = new_run(name="Åsa"), new_run("stalker", name="../Bo")
    with pytest.raises(GameError, match="another window"):
        reopen("åsa")
    for run in (first, second):
        assert let_bot_play(run, 20_000, "random") == "dead"
    records = player_runs.player_home().records()
    assert [(each.key, each.summary.state) for each in records] == [
        ("0001-asa", "dead"),
        ("0002-bo", "dead"),
    ]


def test_a_name_in_use_is_refused_and_the_run_is_untouched():
    run = new_run(name="Tess")
    before = run.recording_path.read_bytes()
    with pytest.raises(GameError, match="still going"):
        new_run(name="TESS")
    assert run.recording_path.read_bytes() == before


def test_a_run_outlives_its_mod(tmp_path, capsys):
    cli(capsys, "mod", "new", tmp_path / "marsh")
    run = new_run(content=content_with([str(tmp_path / "marsh")]))
    let_bot_play(run, 30)
    run.close()
    shutil.rmtree(tmp_path / "marsh")
    again = reopen()
    assert "marsh:bog_goblin" in again.engine.content.monsters
    assert verify.verify(recording.read(again.recording_path)).state == "verified"


def test_a_run_goes_on_after_the_rules_change(monkeypatch, capsys):
    run = new_run()
    let_bot_play(run, 40)
    view = run.view()
    run.close()
    upgrade_rules(monkeypatch)
    again = reopen()
    assert (again.view(), again.notices) == (view, [])
    let_bot_play(again, 20)
    view = again.view()
    drop_dead(again)
    assert reopen().view() == view
    status, _, errors = cli(capsys, "replay", "verify", again.recording_path)
    assert status == 1 and "other rules" in errors
    assert cli(capsys, "replay", "export", again.recording_path, "--format", "cast")[0] == 0


def test_commands_that_new_rules_play_otherwise_are_kept_aside_and_told_of(monkeypatch):
    run = new_run()
    view = run.view()
    for _ in range(3):
        run.submit(Wait())
    drop_dead(run)
    upgrade_rules(monkeypatch)
    again = reopen()
    assert again.view() == view
    assert "last 3 commands could not be matched" in again.notices[0]


def test_a_kill_after_a_pause_and_then_new_rules_loses_nothing(monkeypatch):
    run = new_run()
    let_bot_play(run, 30)
    run.pause()
    drop_dead(run)
    upgrade_rules(monkeypatch)
    again = reopen()
    assert (again.view(), again.notices) == (run.view(), [])


def test_a_pause_does_not_wait_for_the_disk(monkeypatch):
    run, disk = new_run(), threading.Event()
    run.submit(Wait())
    monkeypatch.setattr(os, "fsync", lambda file: disk.wait(20))
    snapshot = run.recording_path.with_name("state.json")
    before = snapshot.read_bytes()
    run.pause()
    assert run.submit(Wait()).refusal is None
    assert snapshot.read_bytes() == before
    disk.set()
    drop_dead(run)
    assert snapshot.read_bytes() != before
    assert reopen().view() == run.view()


def test_the_interface_takes_a_snapshot_when_the_player_pauses(monkeypatch):
    monkeypatch.setattr(app, "PAUSE_SECONDS", 0)
    shell, run = Shell(), new_run()
    flow.play(shell, run)
    waited = []

    async def wait_a_turn():
        async with app.Everdelve(shell).run_test() as pilot:
            await pilot.press(shell.keymap.key("wait"))
            waited.append(run.view())
            async with asyncio.timeout(20):
                while run.has_unsaved_commands:
                    await pilot.pause()

    turn = run.view().turn
    asyncio.run(wait_a_turn())
    drop_dead(run)
    upgrade_rules(monkeypatch)
    assert [reopen().view()] == waited and waited[0].turn > turn


def test_a_full_journal_is_kept_as_a_part_and_the_run_goes_on(monkeypatch, home):
    monkeypatch.setattr(recording, "MOST_COMMANDS", 40)
    run = new_run()
    let_bot_play(run, 100)
    drop_dead(run)
    again = reopen()
    assert (again.view(), again.notices) == (run.view(), [])
    again.submit(Insist(Abandon()))
    (summary,) = summaries()
    assert (summary.hero_class, summary.commands) == ("fighter", run.recorder.count + 1)
    files = [recording.read(path) for path in home.glob("replays/*.replay*")]
    numbers = {each.move(index).number for each in files for index in range(len(Film(each)))}
    assert numbers == set(range(1, summary.commands + 1))


def fail_on_the_next_wait(monkeypatch, run, message="no"):
    """The engine plays it, so that its state is ahead of the journal, and then raises."""
    turn, real = run.view().turn, LiveGame.submit

    def faulty(engine, command):
        is_due = engine.view().turn == turn and command == Wait()
        outcome = real(engine, command)
        if is_due:
            raise ZeroDivisionError(message)
        return outcome

    monkeypatch.setattr(LiveGame, "submit", faulty)


def test_an_unexpected_error_keeps_the_run_and_writes_a_report_that_reproduces_it(
    monkeypatch, home
):
    run = new_run()
    let_bot_play(run, 10)
    view = run.view()
    fail_on_the_next_wait(monkeypatch, run)
    with pytest.raises(GameError, match="Your run is kept"):
        run.submit(Wait())
    run.close()
    (report,) = (home / "reports").iterdir()
    assert "ZeroDivisionError" in (report / "error.txt").read_text()
    with pytest.raises(ZeroDivisionError):
        verify.verify(recording.read(report / "run.replay"))
    upgrade_rules(monkeypatch)
    again = reopen()
    assert (again.view(), again.notices) == (view, [])


def test_an_error_in_the_interface_leaves_a_snapshot_too(monkeypatch):
    run = new_run()
    let_bot_play(run, 10)
    run.crash_report(KeyError())
    run.close()
    upgrade_rules(monkeypatch)
    assert reopen().view() == run.view()


def test_a_crash_report_names_no_user_and_no_path(monkeypatch, home):
    monkeypatch.setenv("USER", "jmarlowe")
    monkeypatch.setenv("HOME", "/srv/people/Jo O'Hare")
    run = new_run()
    private = [
        "jmarlowe may not",
        f"open '{home}/runs'",
        "/srv/people/Jo O'Hare/mods",
        r"or C:\Users\Jo Ann\mods",
        "nor /opt/secret plans/x",
    ]
    fail_on_the_next_wait(monkeypatch, run, "\n".join(private))
    with pytest.raises(GameError):
        run.submit(Wait())
    text = next(home.glob("reports/*/error.txt")).read_text()
    for secret in ("jmarlowe", "Hare", "Ann", "secret", "plans", home.parent.name, os.sep):
        assert secret not in text
    assert "game.saves.run, line" in text and "may not" in text
