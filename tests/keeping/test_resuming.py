import json
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.api.commands import Answer, Step, Wait, decode
from game.bots.careful import CarefulBot
from game.core.errors import GameError
from game.modding.library import content_with, shipped_content
from game.play import live_game
from game.play.live_game import LiveGame
from game.replay import recorded_game, recording
from game.replay.recorded_game import RecordedGame
from game.saves import player_runs, recovery, verify
from game.saves import run as run_module
from game.world.run import Setup
from tests.keeping.killing import kill_repeatedly
from tests.running import cli, drop_dead, let_bot_play, new_engine, new_run, reopen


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
    assert kill_repeatedly(kills=12, seed=1) > 100


def test_a_kill_cannot_undo_a_death(monkeypatch):
    run = new_run()
    monkeypatch.setattr(run, "close", lambda: None)
    assert let_bot_play(run, 20_000, "random") == "dead"
    drop_dead(run)
    assert [each.summary.state for each in player_runs.player_home().records()] == ["dead"]
    monkeypatch.setattr(recovery, "RULES_VERSION", 99)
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


def _upgrade(monkeypatch):
    for module in (live_game, recovery, player_runs, recorded_game, verify, run_module):
        monkeypatch.setattr(module, "RULES_VERSION", 99)


def test_a_run_goes_on_after_the_rules_change(monkeypatch, capsys):
    run = new_run()
    let_bot_play(run, 40)
    view = run.view()
    run.close()
    _upgrade(monkeypatch)
    again = reopen()
    assert (again.view(), again.notices) == (view, [])
    let_bot_play(again, 20)
    view = again.view()
    drop_dead(again)
    assert reopen().view() == view
    status, _, errors = cli(capsys, "replay", "verify", again.recording_path)
    assert status == 1 and "other rules" in errors
    assert cli(capsys, "replay", "export", again.recording_path, "--format", "cast")[0] == 0


def test_a_crash_and_then_a_change_of_rules_resumes_from_the_snapshot_and_says_so(monkeypatch):
    run = new_run()
    view = run.view()
    for _ in range(3):
        run.submit(Wait())
    drop_dead(run)
    _upgrade(monkeypatch)
    again = reopen()
    assert again.view() == view
    assert "last 3 commands were played under other rules" in again.notices[0]


def test_an_unexpected_error_keeps_the_run_and_writes_a_report_that_reproduces_it(
    monkeypatch, home
):
    run = new_run()
    let_bot_play(run, 10)
    view, real = run.view(), live_game.plan_command

    def faulty(sim, command):
        if sim.run.turn == view.turn and command == Wait():
            raise ZeroDivisionError
        return real(sim, command)

    monkeypatch.setattr(live_game, "plan_command", faulty)
    with pytest.raises(GameError, match="Your run is kept"):
        run.submit(Wait())
    run.close()
    (report,) = (home / "reports").iterdir()
    assert "ZeroDivisionError" in (report / "error.txt").read_text()
    with pytest.raises(ZeroDivisionError):
        verify.verify(recording.read(report / "run.replay"))
    assert reopen().view() == view
