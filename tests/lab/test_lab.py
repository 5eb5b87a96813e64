"""The laboratory from its command line, on the first floor or two."""

import json
import shutil
import subprocess

import pytest

from benchmarks.lab import experiment, report, store
from benchmarks.lab.cli import main
from benchmarks.lab.pairs import Pair
from benchmarks.lab.sides import Side, make_side
from benchmarks.lab.watching import Trial
from game.core import paths
from game.modding.library import shipped_content
from tests.stage import content_plus

DEADLY = "[patch.monster]\n" + "".join(
    f'"{key}".attack.damage = 400\n'
    for key, monster in shipped_content().monsters.items()
    if monster.level == 1 and monster.side == "hostile"
)


@pytest.fixture
def lab(capsys, tmp_path):
    def run(words, *more):
        fixed = ["--class", "fighter", "--jobs", "1", "--cache", tmp_path / "cache"]
        try:
            status = main([str(word) for word in (*fixed, *words.split(), *more)])
        except SystemExit as exit_:
            status = exit_.code
        out, errors = capsys.readouterr()
        return status, json.loads(out) if "--json" in words else out, errors

    return run


@pytest.fixture
def deadly(tmp_path):
    path = tmp_path / "deadly.toml"
    path.write_text(DEADLY)
    return path


def test_it_stops_once_one_side_is_clearly_better(lab, deadly):
    _, figures, _ = lab("--json --depth 1 --seeds 1-30 --b-mod", deadly)
    together = figures["classes"]["all"]
    a, b = together["sides"]
    assert (figures["stopped_by"], together["verdict"]) == ("clear", "A better")
    assert together["seeds"] < 30
    assert a["wins"] - b["wins"] == together["a_ahead"] - together["b_ahead"]
    assert b["deaths_by_floor"] == {"1": sum(b["deaths_by_killer"].values())}


def test_one_side_is_judged_against_a_target(lab, deadly):
    _, figures, _ = lab("--json --depth 1 --seeds 1-30 --target 80 --mod", deadly)
    assert figures["classes"]["endurance:fighter"]["verdict"] == "below"
    assert figures["stopped_by"] == "clear"


def test_a_class_is_dropped_once_its_own_answer_is_clear(lab, monkeypatch):
    def play_pair(method, task):
        only_a_wins = task.hero_class == "endurance:fighter" or int(task.seed) % 2
        outcomes = ["won", "dead"] if only_a_wins else ["dead", "won"]
        return Pair(*task, [[Trial(outcome)] for outcome in outcomes])

    monkeypatch.setattr(experiment, "play_pair", play_pair)
    _, figures, _ = lab("--json --class rogue --b-bot tab --seeds 1-20 --until each")
    found = [(each["seeds"], each["verdict"]) for each in figures["classes"].values()]
    assert found[:2] == [(8, "A better"), (20, None)]
    assert figures["stopped_by"] == "seeds"


def test_it_stops_when_the_time_is_spent(lab):
    _, figures, _ = lab("--json --depth 1 --minutes 1e-9")
    assert (figures["stopped_by"], figures["classes"]["all"]["seeds"]) == ("time", 1)


@pytest.mark.parametrize("play", ["runs", "floors", "fights"])
def test_equal_sides_get_the_same_starts_and_dice(lab, play):
    _, figures, _ = lab(f"--json --depth 1 --seeds 3 --b-bot careful --play {play}")
    a, b = figures["classes"]["all"]["sides"]
    assert a["fights"] > 1
    assert a == b


def test_two_workers_find_what_one_does(lab, deadly):
    words = "--json --depth 1 --seeds 1-3 --play fights --b-mod"
    one, two = (lab(words, deadly, "--jobs", jobs)[1]["classes"] for jobs in (1, 2))
    assert one == two


def test_stored_fights_are_played_under_the_other_side_s_content(lab, deadly):
    _, figures, _ = lab("--json --depth 1 --seeds 3 --play fights --b-mod", deadly)
    a, b = figures["classes"]["all"]["sides"]
    assert a["trials"] == a["fights"] == b["trials"]
    assert b["deaths"] > a["deaths"]


def test_a_stored_floor_is_gathered_once_unless_it_is_damaged(lab, tmp_path, monkeypatch):
    gathered, gather = [], store.Store._gather
    monkeypatch.setattr(store.Store, "_gather", lambda *run: gathered.append(run) or gather(*run))
    words = "--json --depth 2 --seeds 3 --play floors"
    first = lab(words)[1]["classes"]
    assert first["all"]["sides"][0]["depth_reached"] in ({"2": 1}, {"3": 1})
    assert (lab(words)[1]["classes"], len(gathered)) == (first, 1)
    next(tmp_path.rglob("*.gz")).write_bytes(b"\x1f\x8b")
    assert (lab(words)[1]["classes"], len(gathered)) == (first, 2)


def test_a_run_that_died_above_the_floor_gives_no_start(lab, deadly):
    status, text, _ = lab("--depth 3 --seeds 1-4 --play floors --mod", deadly)
    assert status == 0
    assert "whose stored run gave no start" in text


def test_a_snapshot_does_not_fit_content_that_lacks_what_it_holds(tmp_path):
    mod = tmp_path / "charm.toml"
    mod.write_text('item.charm.extends = "healing_potion"\npatch.class.fighter.kit.charm = 1')
    side = make_side("careful", None, [str(mod)], {}, tmp_path)
    kept = store.Store(tmp_path, side, 1)
    start = kept.starts("fighter", "1", 1)[0]
    assert kept.restore(start, side.content)
    assert kept.restore(start, shipped_content()) is None


def test_a_snapshot_does_not_fit_content_that_numbers_its_terrain_otherwise(tmp_path):
    kept = store.Store(tmp_path, Side("careful"), 1)
    other = content_plus('terrain.moss.extends = "grass"')
    start = kept.starts("fighter", "1", 1)[0]
    assert kept.restore(start, other)
    reordered = content_plus.__wrapped__('terrain.moss.extends = "grass"')
    reordered.terrains["core:grass"] = reordered.terrains.pop("core:grass")
    assert kept.restore(start, reordered) is None


def test_content_comes_from_a_folder_or_a_revision(tmp_path, monkeypatch):
    folder = shutil.copytree(paths.CONTENT, tmp_path / "repo" / "content")
    git = ["git", "-C", folder.parent, "-c", "user.name=t", "-c", "user.email=t@t"]
    for words in (["init"], ["add", "."], ["commit", "-m", "Content"]):
        subprocess.run([*git, *words], check=True, capture_output=True)
    (folder / "core" / "new.toml").write_text('item.charm.extends = "healing_potion"')
    monkeypatch.setattr(paths, "CONTENT", folder)
    assert "core:charm" in make_side("tab", str(folder), [], {}, tmp_path).content.items
    assert "core:charm" not in make_side("tab", "HEAD", [], {}, tmp_path).content.items


def test_a_mistake_in_a_mod_is_blamed_on_the_file_that_was_named(lab, deadly):
    deadly.write_text('\npatch.monster.goblin.level = "high"')
    status, _, errors = lab("--b-mod", deadly)
    assert status == 1
    assert errors.startswith(f"{deadly}:2:")


def test_the_report_shows_both_sides(lab, deadly):
    _, text, _ = lab("--depth 1 --seeds 1 --b-bot tab --b-mod", deadly)
    for expected in ("B: tab bot", "fighter A  1/1", "fighter B  0/1", "Killer", "attack"):
        assert expected in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--class figter", "Did you mean 'fighter'"),
        ("--b-content no-such-thing", "neither a folder of packs nor a git revision"),
        ("--mod missing.toml", "Cannot read"),
        ("--attr vig=10", "Cannot make endurance:fighter"),
        ("--depth 4-6", "--play floors"),
        ("--depth 1-30", "ends on floor"),
        ("--play fights --b-attr str=3", "already made"),
        ("--b-bot tab --target 10", "one side"),
        ("--minutes nan", "above 0"),
    ],
)
def test_a_bad_request_is_explained(lab, words, message):
    status, _, errors = lab(words)
    assert status == 2
    assert message in errors


def test_powers_items_and_deeds_are_judged_apart_and_a_flask_by_both_its_uses(capsys):
    def rows(**turns):
        return {
            name.replace("_", " "): {"turns_taken": taken, "turns_open": was_open}
            for name, (taken, was_open) in turns.items()
        }

    actions = rows(cast_a=(35, 40), cast_b=(34, 40), cast_c=(0, 40), cast_d=(0, 39), do_e=(0, 50))
    items = rows(use_f=(0, 60), throw_f=(2, 50), throw_g=(0, 50), do_e_f=(0, 50))
    report._extremes({"A": {"actions": actions, "items": items}})
    assert list(filter(None, capsys.readouterr().out.splitlines())) == [
        "Of 3 powers, A nearly always took: a.",
        "Of 3 powers, A never took: c.",
        "Of 2 items, A nearly always took: none.",
        "Of 2 items, A never took: g.",
        "Of 1 deed, A nearly always took: none.",
        "Of 1 deed, A never took: e.",
    ]
