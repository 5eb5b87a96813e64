import gzip
import json
import random
import shutil

import pyte
import pytest

from game.bots.careful import CarefulBot
from game.core import paths
from game.core.errors import GameError
from game.modding.library import example_replays, shipped_content
from game.play.heroes import create, find_build
from game.play.live_game import LiveGame
from game.replay import recording, rows
from game.replay.export import EXPORTS
from game.replay.film import Film
from game.replay.recorded_game import RecordedGame, header_for
from game.saves import player_runs
from game.saves.settings import Settings
from game.world.run import Setup
from tests.running import cli, let_bot_play, reopen, write_recording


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
    )


def test_frames_show_what_was_seen_in_whatever_order_they_are_sought(played, file):
    film, views = Film(recording.read(file)), played[1]
    for index in random.Random(1).sample(sorted(views), 120):
        assert shown(film.view(index)) == shown(views[index])


def test_a_true_recording_verifies(file, capsys):
    status, output, _ = cli(capsys, "replay", "verify", file)
    assert status == 0 and "verified" in output


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (b"You slash", b"You smite", "the messages and rolls"),
        (b'"s":', b'"s":1', "the dice"),
        (b'"v":[', b'"v":[3,', "in sight"),
    ],
)
def test_a_doctored_frame_fails_and_says_where_and_what(played, file, capsys, old, new, told):
    lines = list(played[0])
    number = next(n for n, line in enumerate(lines) if n > 20 and old in line)
    lines[number] = lines[number].replace(old, new, 1)
    status, _, errors = cli(capsys, "replay", "verify", write_recording(file, lines))
    assert status == 1
    assert f"diverged at turn {played[1][number - 2].turn} " in errors and told in errors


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
        (lambda data: data + gzip.compress(b"[" * 100_000 + b"\n"), "nested too deeply"),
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
    chance, refused = random.Random(2), 0

    def mangle(data):
        keys = list(data) if isinstance(data, dict) else range(len(data))
        key = chance.choice(keys)
        if isinstance(data[key], list | dict) and data[key] and chance.random() < 0.8:
            mangle(data[key])
        else:
            data[key] = chance.choice([None, -7, 10**30, "x", [], {}, 1.5, [[1]], True])

    for _ in range(150):
        entries = [json.loads(line) for line in played[0][1:30]]
        mangle(chance.choice([entries[2], chance.choice(entries)])["f"] or entries[2]["f"])
        try:
            film = Film(
                recording.Recording(
                    file, recording.read(file).header, None, list(map(recording.dumps, entries))
                )
            )
            for export in EXPORTS.values():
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


def test_the_asciicast_ends_with_the_hero_where_the_run_did(played, file, capsys):
    header, *events = map(
        json.loads, cli(capsys, "replay", "export", file, "--format", "cast")[1].splitlines()
    )
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(event[2] for event in events))
    x, y = played[1][max(played[1])].scene.hero.at
    assert header["version"] == 2 and screen.display[y][x] == "@"


def test_taking_over_starts_an_unscored_run_at_that_moment(played, file):
    run = player_runs.take_over(player_runs.player_home(), recording.read(file), 201)
    assert run.view() == played[1][200]
    let_bot_play(run, 20_000, "random")
    (record,) = player_runs.player_home().records()
    assert (record.summary.state, record.summary.scored) == ("dead", False)


@pytest.mark.parametrize("path", example_replays(), ids=lambda path: path.stem)
def test_each_example_is_a_win_that_can_be_watched(path, capsys):
    morgue = cli(capsys, "replay", "export", path, "--format", "morgue")[1]
    for part in (
        "Won the Delving Stone",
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
