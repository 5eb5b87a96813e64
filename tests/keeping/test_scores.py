"""A finished run stands as it ended, and is scored once and only if it was fair."""

import json
import shutil
from contextlib import nullcontext

import pytest

from game.api.commands import Abandon, Insist, Wait
from game.core.errors import GameError
from game.modding.library import content_with, shipped_content
from game.play.heroes import create, find_build
from game.replay import recording
from game.replay.recorded_game import RecordedGame, header_for
from game.replay.summary import summarise
from game.saves import player_runs, scores
from game.saves.carried import digest_of, released_digests
from game.saves.storage import database, run_folder
from game.saves.storage.home import PROGRESS_EVERY
from game.ui.modes import flow
from game.ui.modes.scores import show_scores
from game.ui.shell import Shell
from game.world.run import Setup
from tests.running import (
    cli,
    edited,
    let_bot_play,
    lines_of,
    new_engine,
    new_run,
    reopen,
    summaries,
    take_over,
    write_recording,
)
from tests.ui.driving import mode_name, press, screen


def ended(run):
    run.submit(Insist(Abandon()))
    return run


def test_a_backup_copied_over_the_home_revives_no_finished_run(home, tmp_path):
    new_run().close()
    shutil.copytree(home, tmp_path / "backup")
    run = reopen()
    let_bot_play(run, 20_000, "random")
    history, replay = summaries(), run.recording_path.read_bytes()
    shutil.copytree(tmp_path / "backup", home, dirs_exist_ok=True)
    shutil.copytree(home / "runs" / run.key, home / "runs" / "0007-copy")
    assert summaries() == history
    with pytest.raises(GameError, match=r"is over\. Killed by"):
        reopen("Tess")
    ended(new_run())
    assert summaries()[:1] == history and run.recording_path.read_bytes() == replay


def test_a_run_that_ends_twice_at_once_keeps_both_endings_and_one_score(home):
    new_run().close()
    shutil.copytree(home / "runs" / "0001-tess", home / "runs" / "0002-tess")
    first, second = reopen("0001-tess"), reopen("0002-tess")
    ended(first)
    second.submit(Wait())
    ended(second)
    assert [(each.commands, each.scored) for each in summaries()] == [
        (first.recorder.count, True),
        (second.recorder.count, False),
    ]


def test_another_run_under_a_finished_key_is_filed_beside_it(home, tmp_path):
    new_run(seed="2").close()
    home.rename(tmp_path / "other machine")
    first = ended(new_run())
    replay = first.recording_path.read_bytes()
    shutil.copytree(tmp_path / "other machine", home, dirs_exist_ok=True)
    reopen().close()
    second = ended(reopen())
    assert first.recording_path.read_bytes() == replay
    assert "Seed: 2" in second.morgue_path.read_text(encoding="utf-8")
    assert [(each.seed, each.scored) for each in summaries()] == [("1", True), ("2", True)]


def test_a_kill_while_a_run_is_filed_away_leaves_one_score(home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(run_folder.RunFolder, "clear_away", lambda folder: None)
        ended(new_run()).morgue_path.unlink()
    assert len(summaries()) == 1
    with pytest.raises(GameError, match="is over"):
        reopen()
    assert [each.scored for each in summaries()] == [True]
    assert len(list(home.glob("replays/*"))) == 2 and not list(home.glob("runs/*"))


def test_the_list_is_rebuilt_in_one_write_with_progress_and_copies_score_once(home, monkeypatch):
    run, copies = ended(new_run()), 2 * PROGRESS_EVERY
    for number in range(2, copies + 1):
        shutil.copy(run.recording_path, home / "replays" / f"{number:04}-tess.replay")
    (home / "runs.json").unlink()
    writes, reports, real = [], [], database.write_atomically
    monkeypatch.setattr(database, "write_atomically", lambda *both: writes.append(real(*both)))
    player_runs.player_home().update_list(lambda label, total: nullcontext(reports.append))
    assert [each.scored for each in summaries()] == [True] + [False] * (copies - 1)
    assert (len(writes), reports) == (1, [0, PROGRESS_EVERY])


def daily_run(content):
    setup = Setup("Tess", "endurance", player_runs.daily_seed())
    run = player_runs.start(player_runs.player_home(), content, setup, daily=True)
    create(run, find_build(content, None, "fighter", {}))
    return ended(run)


def test_the_daily_dungeon_is_scored_only_without_mods(capsys):
    runs = [daily_run(shipped_content()), daily_run(content_with(["hard_times"]))]
    assert [each.scored for each in summaries()] == [True, False]
    assert cli(capsys, "replay", "verify", *(run.recording_path for run in runs))[0] == 0


def hide_the_mod(header):
    header.update(mods=[], scored=True)
    header["content"]["packs"] = [p for p in header["content"]["packs"] if not p["is_mod"]]


@pytest.mark.parametrize(
    ("doctor", "told"),
    [
        (hide_the_mod, "not that of any release"),
        (lambda header: header.update(mods=[], scored=True), "list of mods"),
        (lambda header: header.update(scored=True), "daily dungeon with mods"),
    ],
)
def test_a_run_that_hides_its_mod_fails_and_is_never_scored(home, capsys, doctor, told):
    path = daily_run(content_with(["hard_times"])).recording_path
    first, *lines = lines_of(path)
    write_recording(path, [edited(first, doctor), *lines])
    (home / "runs.json").unlink()
    status, _, errors = cli(capsys, "replay", "verify", path)
    assert status == 1 and told in errors
    assert [each.scored for each in summaries()] == [False]
    assert "Score: none" in cli(capsys, "replay", "export", path, "--format", "morgue")[1]


def test_a_chosen_seed_cannot_pass_for_a_daily(capsys):
    path = ended(new_run()).recording_path
    first, *lines = lines_of(path)
    write_recording(path, [edited(first, lambda header: header.update(daily=True)), *lines])
    assert "another seed" in cli(capsys, "replay", "verify", path)[2]


def test_the_shipped_content_is_on_the_list_of_released_content():
    """If not, run `python -m tests.refresh`, or the next release will disown this one's runs."""
    assert digest_of(shipped_content().dump()) in released_digests()


def test_a_score_rests_on_the_deepest_floor(tmp_path, monkeypatch):
    engine = new_engine("fighter")
    game, real = RecordedGame(engine), engine.view
    for depth in (1, 2, 5, 5, 3, 3):
        monkeypatch.setattr(engine, "view", lambda depth=depth: real()._replace(depth=depth))
        game.submit(Wait())
    first = recording.header_line(header_for(engine), {})
    summary = summarise(recording.read(write_recording(tmp_path / "a", [first, *game.lines])))
    assert (summary.depth, summary.deepest, summary.score) == (3, 5, 525)


def test_a_practice_copy_has_a_name_of_its_own_and_says_what_it_is():
    run = new_run()
    let_bot_play(run, 20)
    run.close()
    for _ in range(2):
        take_over(recording.read(run.recording_path), 15).close()
    assert [each.name for each in summaries()] == ["Tess", "Tess practice", "Tess practice 2"]
    for name, is_practice in (("Tess", False), ("tess practice", True)):
        shell = Shell()
        flow.resume(shell, player_runs.find_run(shell.home, name))
        assert ("is practice" in screen(shell)) == is_practice
        assert (shell.run.view() == run.view()) != is_practice


def test_only_the_first_attempt_at_a_daily_is_scored(home):
    first, second = daily_run(shipped_content()), daily_run(shipped_content())
    assert [each.scored for each in summaries()] == [True, False]
    assert not first.notices and "first attempt" in second.notices[0]


def test_a_look_at_the_dailys_seed_is_an_attempt_too():
    new_run("vanguard", player_runs.daily_seed(), "Scout").close()
    assert not daily_run(shipped_content()).header.scored


def test_a_daily_of_another_day_has_no_score(monkeypatch, capsys):
    monkeypatch.setattr(player_runs, "daily_seed", lambda: "daily 2001-02-03")
    path = daily_run(shipped_content()).recording_path
    assert not summaries()[0].scored
    first, *lines = lines_of(path)
    write_recording(path, [edited(first, lambda header: header.update(scored=True)), *lines])
    assert "another day" in cli(capsys, "replay", "verify", path)[2]


def standing():
    return [(each.name, each.imported, each.scored) for each in summaries()]


def test_an_imported_run_is_marked_and_counts_only_once_verified(home, tmp_path, capsys):
    theirs = ended(new_run(name="Bram")).recording_path.name
    forged = ended(new_run(name="Cheat")).recording_path
    *lines, last = lines_of(forged)
    write_recording(forged, [*lines, edited(last, lambda d: d["f"].update(z=["won", "Won", None]))])
    home.rename(tmp_path / "theirs")
    ended(new_run())
    shutil.copytree(tmp_path / "theirs" / "replays", home / "replays", dirs_exist_ok=True)
    waiting = [("Bram", True, False), ("Tess", False, True), ("Cheat", True, False)]
    assert standing() == waiting
    shell = Shell()
    show_scores(shell, print)
    press(shell, *"verify 2", "enter")
    while mode_name(shell) == "Working":
        shell.tick()
    assert "Cheat: diverged" in screen(shell)
    counted = [("Bram", True, True), *waiting[1:]]
    assert standing() == counted
    (home / "runs.json").unlink()
    assert standing() == counted
    shutil.rmtree(home)
    for _ in range(2):
        assert cli(capsys, "replay", "import", tmp_path / "theirs" / "replays" / theirs)[0] == 0
    assert standing() == [("Bram", True, True)]


def test_a_gentler_run_never_outranks_a_harder_and_cannot_pass_for_one(capsys):
    content = shipped_content()
    for difficulty in ("core:gentle", "core:hard2", ""):
        run = player_runs.start(
            player_runs.player_home(), content, Setup("Tess", "endurance", "1", difficulty)
        )
        if difficulty == "core:gentle":
            create(run, find_build(content, None, "fighter", {}))
        ended(run)
    ranked = scores.tables(player_runs.player_home().records())
    assert [table[0].summary.difficulty_rank for table in ranked] == [2, 0, -1]
    assert ranked[2][0].summary.score > ranked[0][0].summary.score
    listed = json.loads(cli(capsys, "runs", "--json")[1])
    assert [each["difficulty"] for each in listed] == ["gentle", "hard2", "standard"]
    path = ranked[2][0].recording
    first, *lines = lines_of(path)
    write_recording(path, [edited(first, lambda header: header.update(difficulty_rank=5)), *lines])
    assert "difficulty is not what it claims" in cli(capsys, "replay", "verify", path)[2]


def test_the_conducts_kept_are_in_the_score_and_the_morgue_and_are_verified(capsys):
    run = ended(new_run("vanguard"))
    sheet = next(each for each in run.sheet() if each.title == "Conducts")
    kept = "; ".join(summaries()[0].conducts)
    assert kept and "; ".join(line.label for line in sheet.lines).casefold() == kept.casefold()
    assert f"Conducts kept: {kept}" in run.morgue_path.read_text(encoding="utf-8")
    *lines, last = lines_of(run.recording_path)
    boast = edited(last, lambda data: data["f"]["c"].update({"mugen:pacifist": "no blows"}))
    write_recording(run.recording_path, [*lines, boast])
    assert "the conducts kept" in cli(capsys, "replay", "verify", run.recording_path)[2]
