"""Everything that 0.1.0 stored opens whole. It is judged through the View, never the engine's insides."""

import shutil

import pytest

from game.api.commands import Wait
from game.core.errors import GameError
from game.packs.content import CONTENT_VERSION
from game.replay import recording
from game.replay.film import Film
from game.saves import migrations, player_runs
from game.saves.carried import hides_a_mod
from game.saves.storage import database
from game.saves.verify import verify
from tests.keeping.releases import Release, assert_holds
from tests.running import (
    EXPORTS,
    drop_dead,
    edited,
    let_bot_play,
    lines_of,
    reopen,
    summaries,
    write_journal,
)

RELEASE = Release("0.1.0")
FACTS, unpack = RELEASE.facts, RELEASE.unpack
# Its pendant gives 1 AWR, which 0.1.0 left out of the maximum of MEP (E3).
FACTS["played down"]["meters"][1][1] += 5
# An artefact now has its article.
for thing in FACTS["modded"]["things"]:
    thing[0] = thing[0].replace("+1 Widow's", "the +1 Widow's")
# Killed 150 commands after their snapshots, which is more than later rules need play alike.
LONG_TAILS = ["killed endurance", "killed mugen"]
ACTIVE = [name for name, facts in FACTS.items() if not facts["ending"] and name not in LONG_TAILS]
# So many commands of the first of those are creation and calm steps.
CALM = 14


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != "lock"}


@pytest.mark.parametrize("name", ACTIVE)
def test_a_run_opens_as_it_was_left_and_plays_on_to_an_ending(home, name):
    unpack(home, name)
    run = reopen(name)
    assert run.notices == []
    assert_holds(run, FACTS[name])
    drop_dead(run)
    run = reopen(name)
    assert_holds(run, FACTS[name])
    let_bot_play(run, 30)
    assert let_bot_play(run, 30_000, "random") == "dead"
    (summary,) = summaries()
    assert summary.state == "dead" and summary.deepest >= FACTS[name]["depth"]
    assert "Timeline" in run.morgue_path.read_text(encoding="utf-8")


def test_the_fixtures_hold_what_they_are_named_for():
    assert {FACTS[name]["depth"] for name in ("deep endurance", "deep mugen")} == {11, 12}
    assert FACTS["mid-choice"]["choice"] and FACTS["half-created"]["draft"]["awr"] == 2
    assert [side for _, side, _ in FACTS["allies"]["creatures"]].count("ally") == 2
    for facts in (FACTS["turmoil endurance"], FACTS["turmoil mugen"]):
        assert facts["marked"] and {"poisoned", "hasted"} <= set(map(str.lower, facts["statuses"]))
        assert {"ally", "neutral", "hostile"} == {side for _, side, _ in facts["creatures"]}
        assert {"fire", "foul gas"} <= {name for _, _, name in facts["ground"]}


@pytest.mark.parametrize("name", ["turmoil endurance", "turmoil mugen"])
def test_a_wound_up_blow_still_falls(home, name):
    unpack(home, name)
    run = reopen(name)
    marked = run.view().scene.map.threatened
    for _ in range(2):
        run.submit(Wait())
    assert run.view().ending or run.view().scene.map.threatened != marked


def test_the_whole_home_is_listed_with_its_scores(home):
    unpack(home)
    player = player_runs.player_home()
    listed = {record.summary.name: record.summary for record in player.records()}
    assert not player.notices
    assert {name: (each.state, each.deepest) for name, each in listed.items()} == {
        name: (facts["ending"] or "active", facts["depth"]) for name, facts in FACTS.items()
    }
    assert [name for name, each in listed.items() if not each.scored] == ["modded daily"]
    assert listed["dead"].score == 100 * FACTS["dead"]["depth"] + 25 * FACTS["dead"]["level"]
    with pytest.raises(GameError, match="is over"):
        reopen("killed dying")
    assert list(listed.values()) == summaries()


def test_a_score_outlives_its_replay(home):
    unpack(home)
    shutil.rmtree(home / "runs")
    shutil.rmtree(home / "replays")
    assert [(each.name, each.scored) for each in summaries()] == [
        ("dead", True),
        ("modded daily", False),
    ]


def test_a_recording_can_be_watched_and_exported_but_not_verified(home):
    unpack(home)
    recorded = recording.read(next(home.glob("replays/*-dead.replay")))
    film = Film(recorded)
    assert film.view(len(film) - 1).scene.hero.gold == FACTS["dead"]["gold"]
    assert all(list(export(film)) for export in EXPORTS)
    assert verify(recorded).state == "other rules" and not hides_a_mod(recorded)


def assert_stands_at(run, film, commands):
    seen, shown = run.view(), film.view(commands - 1)
    assert (run.recorder.count, seen.turn) == (commands, shown.turn)
    assert (seen.scene.hero.at, seen.scene.hero.gold) == (
        shown.scene.hero.at,
        shown.scene.hero.gold,
    )
    assert seen.scene.map.known == shown.scene.map.known


@pytest.mark.parametrize("name", LONG_TAILS)
def test_a_long_tail_is_played_as_far_as_it_matches_and_any_rest_is_told_of(home, name):
    journal = unpack(home, name) / "journal.jsonl"
    film, before = Film(recording.read(journal)), journal.read_bytes()
    run = reopen()
    assert run.recorder.count >= CALM
    assert_stands_at(run, film, run.recorder.count)
    shown = film.view(run.recorder.count - 1).scene.hero.meter("progress")
    assert run.view().scene.hero.meter("progress").value == shown.value
    if dropped := len(film) - run.recorder.count:
        assert f"The last {dropped} command" in run.notices[0]
        assert before in contents(journal.parent).values()
    else:
        assert_holds(run, FACTS[name])
    assert let_bot_play(run, 30_000, "random") == "dead"


@pytest.fixture
def calm(home):
    """A journal with a short tail, its lines, and a film of them."""
    journal = unpack(home, LONG_TAILS[0]) / "journal.jsonl"
    lines = lines_of(journal)[: CALM + 1]
    write_journal(journal, lines)
    return journal, lines, Film(recording.read(journal))


def test_a_tail_is_played_whatever_its_checksums_and_ids(calm):
    def disguise(data):
        data["s"] = 0
        if "o" in data["f"]:
            data["f"]["o"] = {f"90{key}": row for key, row in data["f"]["o"].items()}

    journal, lines, film = calm
    write_journal(journal, lines[:4] + [edited(line, disguise) for line in lines[4:]])
    assert b'"o":{"90' in journal.read_bytes()
    run = reopen()
    assert run.notices == []
    assert_stands_at(run, film, CALM)


def test_a_tail_is_played_only_while_it_matches_and_the_rest_is_kept(calm):
    journal, lines, film = calm
    lines[-4] = edited(lines[-4], lambda data: data["f"]["h"].update({"10": 9999}))
    write_journal(journal, lines)
    before = journal.read_bytes()
    run = reopen()
    assert_stands_at(run, film, CALM - 4)
    assert "The last 4 commands" in run.notices[0]
    assert before in contents(journal.parent).values()


def test_zeroed_lines_before_the_snapshot_shift_no_later_command(calm):
    journal, lines, film = calm
    write_journal(journal, [lines[0], bytes(300), *lines[4:]])
    run = reopen()
    assert_stands_at(run, film, CALM)
    assert "replay will skip" in run.notices[0]


def test_the_original_snapshot_outlasts_its_migration(home, monkeypatch):
    folder = unpack(home, "mystic")
    before = contents(folder)

    def full(path, data):
        raise GameError("no space")

    with monkeypatch.context() as patch:
        patch.setattr(database, "write_atomically", full)
        with pytest.raises(GameError, match="no space"):
            reopen()
    assert contents(folder) == before
    reopen()
    assert contents(folder)["state.previous.json"] == before["state.json"]
    assert contents(folder)["state.json"] != before["state.json"]


def test_state_goes_through_its_migration_and_a_failure_there_touches_nothing(home, monkeypatch):
    folder = unpack(home, "deep mugen")
    before = contents(folder)
    monkeypatch.setattr(migrations, "STATE_STEPS", [lambda state, content: state["nothing"]])
    with pytest.raises(GameError, match="untouched"):
        reopen()
    assert contents(folder) == before


def rename_a_pack_key(folder):
    """As if 0.1.0 had called a monster's `glyph` its `letter`."""

    def rename(header):
        for monster in header["content"]["entries"]["monster"].values():
            monster["letter"] = monster.pop("glyph")

    for name in ("journal.jsonl", "start.jsonl"):
        first, *rest = lines_of(folder / name)
        write_journal(folder / name, [edited(first, rename), *rest])


def test_a_renamed_pack_key_is_an_error_until_a_migration_renames_it(home, monkeypatch):
    rename_a_pack_key(unpack(home, "allies"))
    with pytest.raises(GameError, match="content that it carries is damaged"):
        reopen()
    first, *later = migrations.CONTENT_STEPS

    def rename_back(content):
        for monster in content["entries"]["monster"].values():
            monster["glyph"] = monster.pop("letter")
        return first(content)

    monkeypatch.setattr(migrations, "CONTENT_STEPS", [rename_back, *later])
    run = reopen()
    assert run.notices == []
    assert_holds(run, FACTS["allies"])


def test_each_version_of_content_has_its_step():
    assert len(migrations.CONTENT_STEPS) + 1 == CONTENT_VERSION


@pytest.mark.parametrize("part", ["content", "state"])
def test_newer_content_or_state_is_refused_untouched(home, part):
    folder = unpack(home, "rogue")
    reopen().close()
    if part == "content":
        first, *rest = lines_of(folder / "journal.jsonl")
        first = edited(first, lambda header: header["content"].update(version=99))
        write_journal(folder / "journal.jsonl", [first, *rest])
    else:
        (snapshot,) = database.read_table(folder / "state.json", "snapshot").documents
        database.write_table(folder / "state.json", "snapshot", [snapshot | {"state_version": 99}])
    before = contents(folder)
    with pytest.raises(GameError, match="newer Everdelve"):
        reopen()
    assert contents(folder) == before
