"""Checkpoints in a recording: they save playing it again, and nothing else rests on them."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import replace

import pytest

from game.bots.registry import BOTS
from game.cli.verifying import verdict_on
from game.core.errors import GameError
from game.core.steps import finish
from game.replay import recorder, recording
from game.replay.checkpoints import last_checkpoint
from game.review import death
from game.saves import checkpoints, player_runs
from game.saves.carried import carried_content, fresh_engine
from game.saves.stretches import stretches_of
from game.saves.verify import replaying, verify, verify_stretch
from tests.running import cli, edited, let_bot_play, new_run, reopen, take_over

EVERY = 40


def keep_checkpoints(patch):
    patch.setattr(recorder, "CHECKPOINT_EVERY", EVERY)


def state_of(run):
    """A run that was begun with no difficulty has the default's id once it is played again."""
    state = run.engine.snapshot()
    state["run"]["setup"]["difficulty"] = run.header.difficulty
    return state


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A run that leaves a floor and is then resumed, and its state at the end."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVERDELVE_HOME", str(tmp_path_factory.mktemp("home")))
        keep_checkpoints(patch)
        run = new_run()
        bot = BOTS["careful"](run, "1")
        for _ in range(2000):
            if not run.engine.sim.run.floors_left:
                bot.play_one()
        for _ in range(EVERY):
            bot.play_one()
        run.close()
        run = reopen()
        bot = BOTS["careful"](run, "1")
        for _ in range(2 * EVERY + 5 - run.recorder.count % EVERY):
            bot.play_one()
        run.close()
        return recording.read(run.recording_path), state_of(run)


@pytest.fixture
def early(played):
    return replace(played[0], lines=played[0].lines[: EVERY + 5])


def taken(recorded):
    """The state that a take-over at the end comes to, and how many commands it played."""
    steps = []
    job = player_runs.taking_over(player_runs.player_home(), recorded, len(recorded.lines))
    run = finish(job, steps.append)
    run.close()
    assert not run.header.scored
    return state_of(run), len(steps)


def packed(text):
    return b64encode(zlib.compress(text)).decode()


def with_last(recorded, change):
    lines, index = list(recorded.lines), last_checkpoint(recorded, range(len(recorded.lines)))
    lines[index] = edited(lines[index], lambda line: change(line["state"]))
    return replace(recorded, lines=lines)


def in_state(change):
    def repack(checkpoint):
        checkpoint[0] = packed(edited(zlib.decompress(b64decode(checkpoint[0])), change))

    return repack


def in_floors(value):
    return lambda checkpoint: checkpoint[1].update(dict.fromkeys(checkpoint[1], value))


def test_a_take_over_plays_only_from_the_last_checkpoint_and_comes_to_the_same_state(played):
    recorded, state = played
    assert taken(recorded) == (state, len(recorded.lines) % EVERY)


def test_a_take_over_on_a_checkpoint_still_holds_the_state_against_the_frames(played):
    recorded = replace(played[0], lines=played[0].lines[: 2 * EVERY])
    assert taken(recorded)[1] == EVERY


def test_a_floor_that_was_left_is_written_once_though_the_run_is_resumed(played):
    saved = [line["state"] for line in map(json.loads, played[0].lines) if "state" in line]
    floors = [floor for _, floors in saved for floor in floors.values()]
    whole = [floor for floor in floors if isinstance(floor, str)]
    assert len(floors) >= 3 and whole and len(whole) == len(set(whole))


def restored(recorded):
    index = last_checkpoint(recorded, range(len(recorded.lines)))
    return checkpoints.restored(recorded, index, fresh_engine(recorded, carried_content(recorded)))


def tables(state):
    return state["here"]["tables"]


def career(state):
    return state["here"]["ruleset_tables"]["career"]["1"]


DAMAGE = {
    "a floor ahead": in_floors(10**6),
    "a floor before the start": in_floors(-1),
    "a floor on a line with none": in_floors(1),
    "a damaged floor": in_floors(packed(b"{}")),
    "an unknown field": in_state(lambda state: state["run"].update(cheat=1)),
    "an escape": in_state(lambda state: state["run"]["identified"].append("\x1b[2J")),
    "a stray": in_state(lambda state: state["here"]["tables"]["position"].update({"999": [1, 1]})),
    "nobody's turn": in_state(lambda state: state["run"].update(queue=[999])),
    "unknown remains": in_state(lambda state: tables(state)["remains"].update({"999": "core:no"})),
    "an unknown recipe": in_state(lambda state: state["run"]["recipes"].append("core:no")),
    "an unknown street": in_state(lambda state: state["run"]["story"]["siege"].update(lost=["no"])),
    "a vast level": in_state(lambda state: tables(state)["creature"]["1"].update(level=10**12)),
    "vast experience": in_state(lambda state: career(state).update(xp=10**12)),
}
LIES = {
    "a spell that no frame shows": in_state(
        lambda state: career(state)["set_aside"].append("core:no")
    ),
    "no base64": lambda checkpoint: checkpoint.__setitem__(0, "!"),
    "other dice": in_state(lambda state: state["run"]["dice"].update(state=1)),
    "more gold": in_state(lambda state: state["here"]["tables"]["inventory"]["1"].update(gold=999)),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_checkpoint_is_not_restored(played, damage):
    with pytest.raises(ValueError, match=r"checkpoint|floor|field|control|snapshot"):
        restored(with_last(played[0], DAMAGE[damage]))


@pytest.mark.parametrize("limit", ["LARGEST_DATABASE", "MOST_VALUES"])
def test_a_checkpoint_is_held_to_the_limits_of_a_snapshot(played, monkeypatch, limit):
    monkeypatch.setattr(checkpoints, limit, 100)
    with pytest.raises(ValueError, match="too large"):
        restored(played[0])


@pytest.mark.parametrize("lie", LIES)
def test_a_false_checkpoint_is_passed_over(early, lie):
    run = take_over(with_last(early, LIES[lie]), len(early.lines))
    run.close()
    *_, (_, played) = replaying(early, "tested")
    assert run.engine.snapshot() == played.snapshot()


def test_a_lie_that_no_frame_shows_gives_only_practice_and_no_verdict_rests_on_it(early):
    recorded = with_last(early, in_state(lambda state: state["run"].update(hero_chances=10**6)))
    assert taken(recorded)[0]["run"]["hero_chances"] >= 10**6
    assert verify(with_last(early, LIES["other dice"])).state == "verified"
    lines = [edited(recorded.lines[0], lambda line: line.update(s=0)), *recorded.lines[1:]]
    assert verify(replace(recorded, lines=lines)).state == "diverged"


def passes_by_stretch(recorded):
    return [verify_stretch(each) is not None for each in stretches_of(recorded, 3)]


def test_stretches_cover_every_line_once_and_give_the_verdict_of_the_whole(played):
    recorded = played[0]
    stretches = stretches_of(recorded, 3)
    covered = [index for each in stretches for index in range(each.start, len(each.recorded.lines))]
    assert len(stretches) == 3 and covered == list(range(len(recorded.lines)))
    assert passes_by_stretch(recorded) == [True, True, True]
    assert verify_stretch(stretches[-1]) == verify(recorded)


def test_a_stretch_fails_if_play_does_not_lead_to_the_next_ones_state(early):
    recorded = with_last(early, in_state(lambda state: state["run"].update(hero_chances=10**6)))
    assert passes_by_stretch(early) == [True, True]
    assert passes_by_stretch(recorded) == [False, True]


def test_stretches_join_though_another_zlib_packed_the_floors(played):
    def repack(line):
        floors = line["state"][1] if "state" in line else {}
        for key, floor in floors.items():
            if isinstance(floor, str):
                text = zlib.decompress(b64decode(floor))
                floors[key] = b64encode(zlib.compress(text, level=1)).decode()

    recorded = replace(played[0], lines=[edited(line, repack) for line in played[0].lines])
    assert recorded.lines != played[0].lines
    assert all(verify_stretch(each) for each in stretches_of(recorded, 1000)[-3:])


def with_wrong_dice(recorded, index):
    lines = list(recorded.lines)
    lines[index] = edited(lines[index], lambda line: line.update(s=line["s"] ^ 1))
    return replace(recorded, lines=lines)


@pytest.mark.parametrize(
    ("change", "state"),
    [
        (lambda recorded: recorded, "verified"),
        (lambda recorded: with_last(recorded, LIES["more gold"]), "verified"),
        (lambda recorded: with_last(recorded, LIES["no base64"]), "verified"),
        (lambda recorded: with_wrong_dice(recorded, EVERY - 1), "diverged"),
        (lambda recorded: with_wrong_dice(recorded, EVERY), "diverged"),
        (lambda recorded: with_wrong_dice(recorded, -1), "diverged"),
    ],
)
def test_the_verdict_is_the_same_on_one_core_and_on_two(early, change, state):
    alone, shared = (verdict_on(change(early), jobs) for jobs in (1, 2))
    assert alone == shared and shared.state == state


def test_a_doctored_command_after_the_checkpoint_is_refused(early):
    lines = list(early.lines)
    lines[-2] = edited(lines[-2], lambda line: line.update(s=line["s"] ^ 1))
    with pytest.raises(GameError, match="diverged"):
        take_over(replace(early, lines=lines), len(lines))


def test_a_replay_cut_short_keeps_its_checkpoints(played, capsys, tmp_path):
    recorded, cut = played[0], tmp_path / "cut.replay"
    turn = played[1]["run"]["turn"] - 1
    words = ("replay", "export", recorded.path, "--format", "replay", "--to", turn)
    cut.write_text(cli(capsys, *words)[1], encoding="utf-8")
    assert 0 < taken(recording.read(cut))[1] <= EVERY


def test_a_checkpoint_that_would_not_fit_its_line_is_left_out(monkeypatch):
    keep_checkpoints(monkeypatch)
    monkeypatch.setattr(recorder, "fits_a_line", lambda line: b'"state"' not in line)
    run = new_run()
    let_bot_play(run, 2 * EVERY)
    run.close()
    recorded = recording.read(run.recording_path)
    assert taken(recorded) == (state_of(run), len(recorded.lines))


def test_a_long_run_is_reviewed_from_its_checkpoints_with_the_same_findings(played, monkeypatch):
    keep_checkpoints(monkeypatch)
    for name in ("WORK", "LEAST_WORK"):
        monkeypatch.setattr(death, name, 100)
    monkeypatch.setattr("game.review.moments.REMEMBERED_FOR", EVERY)
    run = take_over(played[0], 3 * EVERY)
    assert let_bot_play(run, 20_000, "random") == "dead"
    recorded = recording.read(run.recording_path)

    def reviewed(recorded):
        steps = []
        return finish(death.reviewing(recorded, cores=1), steps.append), len(steps)

    whole, steps = reviewed(recorded)
    monkeypatch.setattr(death, "PROVED_WHOLE", 0)
    skipping, fewer_steps = reviewed(recorded)
    assert skipping == whole and fewer_steps < steps - EVERY
    false = [line.replace(b'"state":["', b'"state":["AAAA') for line in recorded.lines]
    assert reviewed(replace(recorded, lines=false))[0] == whole
