import gzip
import json
import random
import shutil
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import get_args

import pyte
import pytest

from game.api.events import MilestoneKind, Tone
from game.api.view import Attitude, Mood
from game.bots.careful import CarefulBot
from game.core import paths
from game.core.errors import GameError
from game.modding.library import example_replays, shipped_content
from game.play.heroes import create, find_build
from game.play.live_game import LiveGame
from game.replay import recording, rows
from game.replay.film import Film
from game.replay.jsonl import dumps
from game.replay.recorded_game import RecordedGame, header_for
from game.replay.salvage import ending_of
from game.saves import player_runs
from game.saves.settings import Settings
from game.saves.verify import verify
from game.ui.modes import flow, working
from game.ui.shell import Shell
from game.world.run import Setup
from tests.running import (
    EXPORTS,
    cli,
    edited,
    let_bot_play,
    reopen,
    summaries,
    take_over,
    write_recording,
)
from tests.ui.driving import mode_name
from tests.ui.driving import screen as screen_of

IDS = {
    *("said", "roll", "flash", "mark", "attack", "check", "save", "won", "dead", "abandoned"),
    *("life", "power", "action", "progress"),
    *get_args(Tone),
    *get_args(Attitude),
    *get_args(Mood),
    *get_args(MilestoneKind),
}


@pytest.fixture(scope="module")
def played():
    """The lines of a recording, and the View after each command."""
    content = shipped_content()
    game = RecordedGame(LiveGame.begin(content, Setup("Zoë [/]", "endurance", "3")))
    create(game, find_build(content, None, "fighter", {}))
    views, bot = {}, CarefulBot(game, "1")
    while len(game.lines) < 600 and not game.view().ending:
        bot.play_one()
        views[len(game.lines) - 1] = game.view()
    return [recording.header_line(header_for(game.engine), content.dump()), *game.lines], views


@pytest.fixture
def file(played, tmp_path):
    return write_recording(tmp_path / "a run.replay", played[0])


def shown(view):
    scene = view.scene
    creatures = sorted(map(rows.creature_row, scene.creatures))
    things = sorted(map(rows.thing_row, scene.things))
    return (
        view.turn,
        view.depth,
        rows.hero_row(scene.hero),
        scene.map.known,
        scene.map.sight,
        creatures,
        things,
        [look.harmful for look in scene.map.legend],
        rows.siege_row(scene.siege),
    )


def test_frames_show_what_was_seen_in_whatever_order_they_are_sought(played, file):
    film, views = Film(recording.read(file)), played[1]
    for index in random.Random(1).sample(sorted(views), 120):
        assert shown(film.view(index)) == shown(views[index])


def test_a_true_recording_verifies(file, capsys):
    status, output, _ = cli(capsys, "replay", "verify", file)
    assert status == 0 and "verified" in output


def reworded(data):
    """Every text of a frame but those that are ids."""
    if isinstance(data, dict):
        return {key: reworded(each) for key, each in data.items()}
    if isinstance(data, list):
        return [reworded(each) for each in data]
    is_words = isinstance(data, str) and len(data) > 1 and data[0] != "#" and data not in IDS
    return f"{data}, say" if is_words else data


def test_no_change_of_wording_fails_a_verify(played, file):
    def reword(data):
        ids = {key: part for key, part in data["f"].items() if key == "i"}
        data["f"] = reworded(data["f"]) | ids
        events = [row for row in data["f"].get("e", []) if row[0] == "roll"]
        data["f"]["e"] = [["said", "A new line.", "plain", ""], *events]

    lines = [played[0][0], *(edited(line, reword) for line in played[0][1:])]
    assert verify(recording.read(write_recording(file, lines))).state == "verified"


@pytest.mark.parametrize("later", [b"not JSON", b'{"c":["descend"],"s":0,"f":{}}'])
def test_verify_tells_the_first_fault_though_it_works_ahead(played, file, later):
    lines = list(played[0])
    lines[50] = edited(lines[50], lambda data: data["f"].update(t=7))
    lines[51] = later
    verdict = verify(recording.read(write_recording(file, lines)))
    assert "(command 50): the recording differs in the turn" in verdict.text


def test_verify_words_no_sheet(file, monkeypatch):
    monkeypatch.delattr(LiveGame, "sheet")
    assert verify(recording.read(file)).state == "verified"


def first_row(frame, key):
    return next(row for row in frame[key].values() if row)


def first_roll(frame):
    return next(row for row in frame["e"] if row[0] == "roll")


def raise_by(amount, holder, key):
    holder[key] += amount


DOCTORINGS = [
    ("the dice", lambda line, f: raise_by(1, line, "s")),
    ("the count of commands", lambda line, f: raise_by(1, line, "n")),
    ("the turn", lambda line, f: f.update(t=f.get("t", 1) + 1)),
    ("the floor", lambda line, f: raise_by(1, f["d"], 0)),
    ("the map", lambda line, f: f["k"].pop()),
    ("in sight", lambda line, f: f["v"].pop()),
    ("the marked tiles", lambda line, f: f.update(w=[[1, 1]])),
    ("level", lambda line, f: raise_by(1, f["h"], "2")),
    ("place", lambda line, f: raise_by(1, f["h"]["3"], 0)),
    ("meters", lambda line, f: raise_by(1, f["h"]["5"][0], 1)),
    ("meters", lambda line, f: raise_by(1, f["h"]["6"], 0)),
    ("gold", lambda line, f: raise_by(1, f["h"], "10")),
    ("food", lambda line, f: raise_by(1, f["h"], "11")),
    ("monsters", lambda line, f: raise_by(1, first_row(f, "m")[3], 0)),
    ("monsters", lambda line, f: raise_by(-0.01, first_row(f, "m"), 6)),
    ("monsters", lambda line, f: f["m"].update({"9999": first_row(f, "m")})),
    ("things", lambda line, f: raise_by(1, first_row(f, "o")[3], 0)),
    ("things", lambda line, f: f.pop("o")),
    ("pack", lambda line, f: raise_by(1, first_row(f, "p"), 6)),
    ("pack", lambda line, f: f.pop("p")),
    ("rolls", lambda line, f: raise_by(1, first_roll(f)[7], 0)),
    ("rolls", lambda line, f: raise_by(1, first_roll(f)[8][0], 1)),
    ("rolls", lambda line, f: raise_by(1, first_roll(f), 9)),
    ("rolls", lambda line, f: raise_by(1, first_roll(f), 12)),
    ("rolls", lambda line, f: f["e"].remove(first_roll(f))),
    ("the ending", lambda line, f: f.update(z=["won", "Won", None])),
]


@pytest.mark.parametrize(("told", "doctor"), DOCTORINGS, ids=[told for told, _ in DOCTORINGS])
def test_a_doctored_number_fails_and_says_where_and_what(played, file, told, doctor):
    lines = list(played[0])
    for number in range(20, len(lines)):
        with suppress(LookupError, StopIteration, TypeError):
            lines[number] = edited(lines[number], lambda line: doctor(line, line["f"]))
            break
    verdict = verify(recording.read(write_recording(file, lines)))
    where = f"diverged at turn {played[1][number - 2].turn} (command {number})"
    assert verdict.state == "diverged" and where in verdict.text and told in verdict.text


@pytest.mark.parametrize(
    ("spoil", "told"),
    [
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: b"", "not an Everdelve recording"),
        (lambda data: gzip.compress(b'{"hello": 1}\n'), "not an Everdelve recording"),
        (
            lambda data: gzip.compress(gzip.decompress(data).replace(b"You slash", rb"\u001b[2J")),
            "control characters",
        ),
        (
            lambda data: gzip.compress(
                gzip.decompress(data).replace(b'"name":"Z', b'"name":"\xc2\x9b', 1)
            ),
            "control characters",
        ),
        (lambda data: data + gzip.compress(b"[" * 100_000 + b"\n"), "is damaged"),
        (lambda data: data + gzip.compress(b"1" * 2_500_000 + b"\n"), "a line holds at most"),
        (lambda data: data + gzip.compress(b"1" * 10**6) * 130, "at most 128,000,000 bytes"),
    ],
)
@pytest.mark.parametrize("action", [["verify"], ["export", "--format", "morgue"]])
def test_a_bad_file_is_refused_with_its_cause(file, capsys, spoil, told, action):
    file.write_bytes(spoil(file.read_bytes()))
    status, output, errors = cli(capsys, "replay", *action, file)
    assert (status, output) == (1, "")
    assert told in errors and "\x1b" not in errors


def test_any_mangled_frame_is_shown_or_refused_and_never_crashes(played, file):
    chance, refused, whole = random.Random(2), 0, recording.read(file)

    def mangle(data):
        keys = list(data) if isinstance(data, dict) else range(len(data))
        key = chance.choice(keys)
        if isinstance(data[key], list | dict) and data[key] and chance.random() < 0.8:
            mangle(data[key])
        else:
            data[key] = chance.choice([None, -7, 10**30, "x", [], {}, 1.5, [[1]], True])

    for _ in range(150):
        entries = [json.loads(line) for line in played[0][1:30]]
        keyframe = next(each for each in entries if "g" in each["f"])
        mangle(chance.choice([keyframe, chance.choice(entries)])["f"] or keyframe["f"])
        try:
            film = Film(replace(whole, lines=list(map(dumps, entries))))
            for export in EXPORTS:
                list(export(film))
        except GameError:
            refused += 1
    assert refused > 50


def test_exported_endurance_attacks_add_up_by_e11(file, capsys):
    output = cli(capsys, "replay", "export", file, "--format", "rolls")[1]
    attacks = [roll for roll in map(json.loads, output.splitlines()) if roll["kind"] == "attack"]
    assert len(attacks) > 10
    for roll in attacks:
        margin = sum(roll["dice"]) + sum(roll["modifiers"].values()) - roll["target"]
        assert (roll["success"], roll["damage"]) == (margin > 0, max(0, margin))
        assert {"level", "weapon"} <= set(roll["modifiers"]) and {"str", "cor"} & set(
            roll["modifiers"]
        )


def test_the_asciicast_shows_what_was_seen_and_leaves_the_terminal_as_it_was(played, file, capsys):
    header, *events = map(
        json.loads, cli(capsys, "replay", "export", file, "--format", "cast")[1].splitlines()
    )
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(event[2] for event in events))
    scene = played[1][max(played[1])].scene
    standing = {each.at: each.glyph for each in (*scene.things, *scene.creatures)}
    standing[scene.hero.at] = "@"
    for x, y in product(range(scene.map.width), range(scene.map.height)):
        terrain = scene.map.terrain((x, y))
        assert screen.buffer[y][x].data == standing.get((x, y), terrain.glyph if terrain else " ")
    assert screen.display[scene.map.height].startswith("Floor ")
    assert header["version"] == 2 and not screen.cursor.hidden
    assert screen.cursor.attrs.fg == "default" and not screen.display[screen.cursor.y].strip()


def test_taking_over_starts_an_unscored_run_at_that_moment(played, file):
    run = take_over(recording.read(file), 201)
    assert run.view() == played[1][200]
    let_bot_play(run, 20_000, "random")
    assert [(each.state, each.scored) for each in summaries()] == [("dead", False)]
    assert verify(recording.read(run.recording_path)).state == "verified"


@pytest.mark.parametrize(
    "doctor", [lambda line: line.update(s=0), lambda line: line["f"].update(h={"10": 9999})]
)
def test_a_doctored_recording_is_not_taken_over(played, file, doctor):
    lines = list(played[0])
    lines[200] = edited(lines[200], doctor)
    with pytest.raises(GameError, match="diverged"):
        take_over(recording.read(write_recording(file, lines)), 200)
    assert summaries() == []


def test_taking_over_shows_its_progress_and_can_be_cancelled(played, file, monkeypatch):
    monkeypatch.setattr(working, "SLICE_SECONDS", 0)
    shell = Shell()
    flow.watch(shell, recording.read(file))
    shell.mode.go_to(99)
    shell.press("t")
    for _ in range(50):
        shell.tick()
    assert "Taking over" in screen_of(shell) and "50%" in screen_of(shell)
    shell.press("escape")
    assert (mode_name(shell), summaries()) == ("Watch", [])
    shell.press("t")
    while mode_name(shell) == "Working":
        shell.tick()
    assert shell.run.view() == played[1][99]
    assert "is practice" in screen_of(shell)


@pytest.mark.parametrize("path", example_replays(), ids=lambda path: path.stem)
def test_each_example_is_a_win_that_can_be_watched(path, capsys):
    morgue = cli(capsys, "replay", "export", path, "--format", "morgue")[1]
    for part in (
        ending_of(recording.read(path)),
        "Seed:",
        "Attributes",
        "Last messages",
        "Timeline",
        "Luck",
    ):
        assert part in morgue


def test_there_is_an_example_for_each_ruleset():
    assert {recording.read(path).header.rules for path in example_replays()} == {
        "endurance",
        "mugen",
    }


def test_a_home_folder_of_format_1_opens_whole(home):
    shutil.copytree(paths.EXAMPLE_SAVES / "format-1", home)
    player = player_runs.player_home()
    states = [(each.summary.name, each.summary.state) for each in player.records()]
    assert states == [("Ansa", "dead"), ("Bram", "active"), ("Cael", "active")]
    assert not player.notices
    assert Settings.load(home).values.theme == "light"
    for name, title in (("Bram", "mystic"), ("Cael", "gunsage")):
        run = reopen(name)
        assert (run.view().scene.hero.title, run.notices) == (title, [])
        assert let_bot_play(run, 50) in ("stopped", "dead")


def test_the_sheet_in_a_replay_has_the_meters_of_that_moment(played, file):
    film = Film(recording.read(file))
    for index in sorted(played[1])[::7]:
        values = {line.label: line.value for section in film.sheet(index) for line in section.lines}
        meters = played[1][index].scene.hero.meters
        assert all(values[each.name] == f"{each.value}/{each.maximum}" for each in meters)
