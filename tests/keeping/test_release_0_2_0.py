"""Everything that 0.2.0 stored opens whole, as `fixtures/make_0_2_0.py` saw it."""

import json
import shutil
from dataclasses import asdict

import pytest

from game.engine.game import RULES_VERSION
from game.modding.library import content_with
from game.replay import export, recording
from game.replay.checkpoints import CHECKPOINT_MARK
from game.replay.film import Film
from game.saves import checkpoints, player_runs
from game.saves.bookmarks import bookmarks_of
from game.saves.carried import carried_content, fresh_engine, hides_a_mod
from game.saves.habits import Habits
from game.saves.settings import Settings
from game.saves.verify import verify
from game.ui.keymap import Keymap
from tests.keeping.fixtures.homes import further_facts_of
from tests.keeping.releases import Release, assert_holds
from tests.running import cli, let_bot_play, reopen, summaries

RELEASE = Release("0.2.0")
FACTS = RELEASE.facts
RUNS = FACTS["runs"]
ACTIVE = [name for name, facts in RUNS.items() if not facts["ending"]]


def assert_includes(found, stored):
    """A later release may have more fields."""
    found = json.loads(json.dumps(found))
    assert {key: found[key] for key in stored} == stored


@pytest.fixture
def whole(home):
    RELEASE.unpack(home)
    return home


@pytest.fixture
def dead(whole):
    return recording.read(next(whole.glob("replays/*-dead.replay")))


@pytest.mark.parametrize("name", ACTIVE)
def test_a_run_opens_as_it_was_left_and_plays_on(home, name):
    RELEASE.unpack(home, name)
    run = reopen(name)
    assert run.notices == []
    assert_holds(run, RUNS[name])
    further = further_facts_of(run)
    assert_includes(further.pop("habits"), RUNS[name]["habits"])
    assert_includes(further, {key: RUNS[name][key] for key in further})
    commands = run.recorder.count
    let_bot_play(run, 5)
    run.close()
    (summary,) = summaries()
    assert summary.commands > commands == FACTS["summaries"][name]["commands"]


def test_the_fixtures_hold_what_they_are_named_for():
    for facts in (RUNS["deep endurance"], RUNS["deep mugen"]):
        assert len(facts["roads"]) >= facts["depth"] > 4 and facts["siege"][1]
        assert all(value != getattr(Habits(), key) for key, value in facts["habits"].items())
    assert RUNS["racer"]["rival"] == "dead" and "Quests" in RUNS["modded"]["journal"]
    listed = FACTS["summaries"]
    assert listed["campaign"]["campaign"] and listed["modded"]["mods"] == ["marsh"]
    assert listed["daily"]["daily"] and listed["daily"]["scored"]
    assert listed["friend"]["imported"] and listed["friend"]["verified"]
    assert listed["modded"]["difficulty_rank"] < 0 < listed["friend"]["difficulty_rank"]


@pytest.mark.parametrize("lost", [[], ["runs.json"]])
def test_the_whole_home_is_listed_with_its_scores_and_origins(whole, lost):
    for name in lost:
        (whole / name).unlink()
    player = player_runs.player_home()
    listed = {record.summary.name: asdict(record.summary) for record in player.records()}
    assert not player.notices and listed.keys() == FACTS["summaries"].keys()
    for name, summary in listed.items():
        assert_includes(summary, FACTS["summaries"][name])


def test_the_run_list_holds_the_finished_runs_by_itself(whole):
    shutil.rmtree(whole / "runs")
    shutil.rmtree(whole / "replays")
    assert {each.name for each in summaries() if each.scored} == RUNS.keys() - ACTIVE


def test_bookmarks_are_read_from_the_home_and_from_the_recording(whole, dead):
    player = player_runs.player_home()
    marks = {
        record.summary.name: bookmarks_of(player, recording.read(record.recording).header)
        for record in player.records()
    }
    assert_includes(marks, FACTS["bookmarks"])
    assert marks["racer"] and len(marks["dead"]) == 2
    assert dead.header.bookmarks == marks["dead"][:1]


def test_a_recording_is_watched_and_verified_while_the_rules_last(whole, dead):
    film = Film(dead)
    last = film.view(len(film) - 1)
    assert (last.turn, last.depth, last.scene.hero.gold) == tuple(
        RUNS["dead"][key] for key in ("turn", "depth", "gold")
    )
    assert last.ending.text in "\n".join(export.morgue(film))
    assert last.ending.text in dead.path.with_suffix(".txt").read_text(encoding="utf-8")
    assert not hides_a_mod(dead)
    is_same_rules = dead.header.rules_version == RULES_VERSION
    assert verify(dead).state == ("verified" if is_same_rules else "other rules")


def test_a_checkpoint_is_restored_with_the_floor_that_an_earlier_one_holds(dead):
    if dead.header.rules_version != RULES_VERSION:
        pytest.skip("Checkpoints are used only under the rules that wrote them.")
    index = next(
        index
        for index, line in enumerate(dead.lines)
        if CHECKPOINT_MARK in line and int in map(type, dead.entry(index).checkpoint[1].values())
    )
    game = checkpoints.restored(dead, index, fresh_engine(dead, carried_content(dead)))
    seen, shown = game.view(), Film(dead).view(index)
    assert (seen.turn, seen.scene.hero.at) == (shown.turn, shown.scene.hero.at)
    assert seen.scene.map.known == shown.scene.map.known and len(game.roads()) > 1


@pytest.mark.parametrize("pattern", ["replays/*.replay.part-1", "reports/*/run.replay"])
def test_a_part_and_a_crash_report_can_be_watched(whole, pattern):
    recorded = recording.read(next(whole.glob(pattern)))
    film = Film(recorded)
    assert film.view(len(film) - 1).scene.hero.title == RUNS[recorded.header.name]["title"]


def test_the_settings_keep_their_options_keys_and_mods(whole):
    settings = Settings.load(whole)
    assert_includes(settings.values.model_dump(), FACTS["settings"])
    keymap = Keymap(settings)
    for action, keys in FACTS["settings"]["keys"].items():
        assert {keymap.action(key) for key in keys} == {action}
    assert settings.problems == []
    assert "marsh:ebb" in content_with(settings.values.mods).quests


def test_a_campaign_s_zip_still_passes_its_check(whole, capsys):
    status, output, _ = cli(capsys, "mod", "check", *whole.glob("shared/*.zip"))
    assert status == 0 and "no errors" in output
