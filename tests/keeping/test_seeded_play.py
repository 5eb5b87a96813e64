"""Races, comparisons, clips, bookmarks and reviews of whole recordings."""

import json
from dataclasses import replace

import pyte
import pytest

from game.api.commands import Abandon, Insist, Step, Wait
from game.api.events import Said
from game.bots.careful import CarefulBot
from game.cli import play as play_command
from game.core.steps import finish
from game.modding.library import shipped_content
from game.play.heroes import create, find_build
from game.play.live_game import LiveGame
from game.replay import recording
from game.replay.race import Race
from game.replay.recorded_game import RecordedGame, header_for
from game.replay.stopwatch import Stopwatch
from game.replay.track import Track, track_of
from game.review import death
from game.saves.bookmarks import bookmarks_of, set_bookmark
from game.saves.verify import verify
from game.ui.modes import flow, working
from game.ui.shell import Shell
from game.world.run import Setup
from tests.keeping.test_release_0_1_0 import RELEASE
from tests.running import cli, edited, let_bot_play, new_run, reopen, write_recording
from tests.ui.driving import mode_name, press, screen


def made(name, difficulty=""):
    content = shipped_content()
    game = RecordedGame(LiveGame.begin(content, Setup(name, "endurance", "1", difficulty)))
    create(game, find_build(content, None, "fighter", {}))
    return game


def lines_from(game):
    return [recording.header_line(header_for(game.engine), shipped_content().dump()), *game.lines]


@pytest.fixture(scope="module")
def friend():
    """The lines of a gentle run that has just reached its second floor, and its game."""
    game = made("Bram", "core:gentle")
    bot = CarefulBot(game, "1")
    while game.view().depth < 2:
        assert not game.view().ending
        bot.play_one()
    return lines_from(game), game


@pytest.fixture
def file(friend, tmp_path):
    return write_recording(tmp_path / "bram.replay", friend[0])


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.replay"
    path.write_bytes(RELEASE.files["replays/0022-dead.replay"])
    return path


@pytest.fixture
def shells(monkeypatch):
    """Commands that would open the screen leave their shell here."""
    opened = []

    def show(opening, shell=None, plain=False):
        opened.append(shell or Shell())
        opening(opened[-1])
        return 0

    monkeypatch.setattr(play_command, "show", show)
    return opened


def commands_of(recorded):
    return [recorded.command_of(n, recorded.move(n)) for n in range(len(recorded.lines))]


def test_a_race_has_the_friends_game_a_ghost_on_their_path_and_splits(friend, file, shells, capsys):
    assert cli(capsys, "new", "--against", file, "--class", "fighter", "--name", "Tess")[0] == 0
    run, theirs = shells[0].run, commands_of(recording.read(file))
    assert (run.header.seed, run.header.difficulty) == ("1", "core:gentle")
    file.unlink()
    halfway = len(theirs) // 2
    for command in theirs[run.recorder.count : halfway]:
        run.submit(command)
    run.close()
    run = reopen("Tess")
    for command in theirs[halfway:]:
        assert run.ghost() == run.view().scene.hero.at or not isinstance(command, Step)
        events = run.submit(command).events
    assert events[-1] == Said("Split at floor 2: level on turns.", "good")
    told = {each.title: each.lines for each in run.sheet()}
    assert told["This run"][0].note == "1"
    assert told["Race against Bram"][0].value == f"turn {friend[1].view().turn}"
    run.submit(Insist(Abandon()))
    assert verify(recording.read(run.recording_path)).state == "verified"
    assert not list(run.home.runs.iterdir())


def test_the_ghost_shows_only_on_open_ground_that_the_hero_has_seen(file):
    race, own, view = Race(recording.read(file)), Track(), made("Tess", "core:gentle").view()
    ground, shown = view.scene.map, []
    own.stand(view.floor, 1, "", view.scene.hero.at)
    for own.here.moves in range(300):
        shown.append(race.ghost(own, view))
    assert shown[0] == view.scene.hero.at and None in shown and len(set(shown)) > 2
    assert all(ground.seen[y * ground.width + x] for x, y in filter(None, shown))
    # As if every tile that the friend trod looked like rock.
    rock = ground._replace(legend=tuple(each._replace(cost=0) for each in ground.legend))
    own.here.moves = 0
    assert race.ghost(own, view._replace(scene=view.scene._replace(map=rock))) is None


def test_a_floor_gets_the_time_of_every_visit_and_a_split_says_who_leads(file):
    track = Track()
    for floor, turn, time in (("a", 0, 0), ("b", 10, 1000), ("a", 15, 200), ("b", 18, 30)):
        track.spend(turn, time)
        track.stand(floor, 1, "", (1, 1))
    spent = [(each.turns, each.milliseconds, each.reached_on) for each in track.stays.values()]
    assert spent == [(13, 1030, 0), (5, 200, 10)]
    race = Race(recording.read(file))
    assert "Bram never came here" in race.split(track, track.stays["b"]).text
    second = list(track_of(race.rival).stays.values())[1]
    for lead, told in ((7, "7 turns ahead"), (-1, "1 turn behind")):
        assert told in race.split(track, replace(second, reached_on=second.reached_on - lead)).text


@pytest.mark.parametrize("flag", [["--seed", "2"], ["--difficulty", "hard1"], ["--rules", "mugen"]])
def test_a_race_takes_no_other_setup(file, shells, capsys, flag):
    assert cli(capsys, "new", "--against", file, *flag)[0] == 2 and not shells


def compared(capsys, *paths):
    return json.loads(cli(capsys, "replay", "compare", *paths, "--json")[1])


def test_compare_gives_turns_and_keyboard_time_which_verify_does_not_judge(
    tmp_path, capsys, monkeypatch
):
    ticks = iter([0, 1500, 4000, 900_000, 900_250])
    monkeypatch.setattr(Stopwatch, "_now", staticmethod(lambda: next(ticks)))
    slow, quick = made("A"), made("B")
    slow.start_clock()
    for game, waits in ((slow, 4), (quick, 2)):
        for _ in range(waits):
            game.submit(Wait())
    began = made("C").view()
    quick.submit(Insist(Abandon()))
    a, b = (write_recording(tmp_path / n, lines_from(g)) for n, g in (("a", slow), ("b", quick)))
    found = compared(capsys, a, b)
    assert (found["same_seed"], found["first_difference"]) == (True, began.turn + 2)
    # The long break counts as a minute.
    sides = {
        "a": {"turns": 4, "seconds": 1.5 + 2.5 + 60 + 0.25},
        "b": {"turns": 2, "seconds": None},
    }
    assert found["floors"] == [{"id": began.floor, "depth": 1, **sides}]
    assert compared(capsys, a, a)["first_difference"] is None
    first, *lines = lines_from(slow)
    write_recording(a, [first, *(edited(line, lambda data: data.update(t=1)) for line in lines)])
    assert cli(capsys, "replay", "verify", a)[0] == 0


def test_a_recording_of_0_1_0_is_compared_and_clipped_and_says_why_no_more(
    friend, file, old, shells, capsys
):
    floors = compared(capsys, old, file)["floors"]
    assert floors[0]["a"]["turns"] and floors[0]["b"]["turns"] and floors[0]["a"]["seconds"] is None
    assert floors[1]["id"] == friend[1].view().floor
    assert "Killed by" in cli(capsys, "replay", "compare", old, old)[1]
    assert cli(capsys, "replay", "export", old, "--format", "cast", "--from", 3, "--to", 9)[0] == 0
    for words, verb in ((("new", "--against"), "raced"), (("replay", "review"), "reviewed")):
        status, _, errors = cli(capsys, *words, old)
        assert status == 1 and f"cannot be {verb}: it was recorded under other rules" in errors
        assert "Everdelve 0.1.0" in errors


def with_line(lines, number, change):
    return [*lines[:number], change(lines[number]), *lines[number + 1 :]]


DAMAGE = {
    "foreign": lambda lines: [b"PK not a recording"],
    "newer": lambda lines: with_line(
        lines, 0, lambda at: edited(at, lambda d: d.update(version=99))
    ),
    "torn": lambda lines: with_line(lines[:40], 30, lambda line: line[:-9]),
    "no command": lambda lines: with_line(
        lines[:40], 30, lambda at: edited(at, lambda d: d.update(c=["fly"]))
    ),
    "content": lambda lines: with_line(
        lines[:40], 0, lambda at: edited(at, lambda d: d.update(content=[]))
    ),
    "doctored": lambda lines: with_line(
        lines[:40], 30, lambda at: edited(at, lambda d: d["f"].update(t=9))
    ),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_bad_file_is_refused_in_the_words_of_verify(friend, file, tmp_path, shells, capsys, kind):
    bad = write_recording(tmp_path / "bad.replay", DAMAGE[kind](friend[0]))
    refusal = cli(capsys, "replay", "verify", bad)
    assert refusal[0] == 1 and str(bad) in refusal[2]
    commands = [("new", "--against"), ("replay", "review"), ("replay", "import")]
    if kind != "doctored":
        commands.append(("replay", "compare", file))
    for words in commands:
        assert cli(capsys, *words, bad) == refusal


def clip(capsys, path, *flags):
    output = cli(capsys, "replay", "export", path, "--format", "cast", *flags)[1]
    header, *events = map(json.loads, output.splitlines())
    shown = pyte.Screen(header["width"], header["height"])
    pyte.Stream(shown).feed("".join(text for _, kind, text in events if kind == "o"))
    return shown, events


def test_a_clip_has_its_turns_size_and_speed_and_keeps_the_hero_in_view(tmp_path, capsys, file):
    game = made("A")
    start = game.view().turn
    for _ in range(9):
        game.submit(Wait())
    path = write_recording(tmp_path / "a", lines_from(game))
    shown, events = clip(capsys, path, "--from", start + 3, "--to", start + 6, "--speed", 2)
    assert [event[0] for event in events] == [0, 0.5, 1, 1.5, 2, 2.5]
    assert not shown.cursor.hidden and "@" in "".join(shown.display)
    small = clip(capsys, file, "--size", "40x12", "--to", 60)[0]
    assert (small.columns, small.lines, "".join(small.display[:7]).count("@")) == (40, 12, 1)
    for flags in (("--from", 99), ("--from", 5, "--to", 4), ("--size", "9x9"), ("--speed", "nan")):
        assert cli(capsys, "replay", "export", path, "--format", "cast", *flags)[:2] == (2, "")


def test_a_bookmark_made_in_play_goes_with_the_recording(capsys, tmp_path, monkeypatch):
    run = new_run()
    run.submit(Wait())
    marked = run.recorder.count
    set_bookmark(run.home, run.header, marked, " Zoë's [b]idea ")
    run.submit(Wait())
    run.submit(Insist(Abandon()))
    monkeypatch.setenv("EVERDELVE_HOME", str(tmp_path / "elsewhere"))
    assert recording.read(run.recording_path).header.bookmarks == ((marked, "Zoë's [b]idea"),)
    assert "Zoë's [b]idea" in run.morgue_path.read_text(encoding="utf-8")
    assert [text for _, kind, text in clip(capsys, run.recording_path)[1] if kind == "m"] == [
        "Zoë's [b]idea"
    ]
    assert cli(capsys, "replay", "verify", run.recording_path)[0] == 0


def test_the_viewer_opens_on_a_turn_and_keeps_bookmarks_beside_the_file(
    file, shells, capsys, tmp_path
):
    before = file.read_bytes()
    cli(capsys, "replay", "watch", file, "--turn", 12)
    shell = press(shells[0], "b", *"look", "enter", "home", "]")
    while shell.mode.view.turn < 12:
        press(shell, "]")
    assert "Turn 12, paused" in screen(shell) and "Bookmark: look" in screen(shell)
    assert file.read_bytes() == before
    shared = tmp_path / "shared.replay"
    shared.write_bytes(
        cli(capsys, "replay", "export", file, "--format", "replay", "--to", 20)[1].encode()
    )
    header = recording.read(shared).header
    assert [note for _, note in header.bookmarks] == ["look"]
    assert cli(capsys, "replay", "verify", shared)[0] == 0
    press(shell, "b", *["backspace"] * 4, "enter")
    assert bookmarks_of(shell.home, header) == ()
    assert cli(capsys, "replay", "watch", file, "--turn", 10**8)[0] == 2


@pytest.fixture
def dead(monkeypatch):
    for name in ("WORK", "LEAST_WORK"):
        monkeypatch.setattr(death, name, 100)
    for name, value in (("LAST_TURNS", 2), ("SPREAD_TURNS", 1), ("MOST_ADVICE", 0)):
        monkeypatch.setattr(death, name, value)
    run = new_run()
    assert let_bot_play(run, 20_000, "random") == "dead"
    return run


def test_a_review_is_the_same_on_any_number_of_cores_and_leads_back_into_the_run(
    dead, capsys, monkeypatch
):
    recorded = recording.read(dead.recording_path)
    on_two = finish(death.reviewing(recorded, cores=2))
    monkeypatch.setattr(death, "usable_cores", lambda: 1)
    printed = json.loads(cli(capsys, "replay", "review", recorded.path, "--json")[1])
    assert [(each["turn"], each["survival"], each["played"]) for each in printed["moments"]] == [
        (each.turn, round(each.survival, 3), each.played) for each in on_two.moments
    ]
    shell = Shell()
    flow.watch(shell, recorded)
    monkeypatch.setattr(working, "SLICE_SECONDS", 0)
    assert mode_name(press(shell, "r")) == "Working"
    assert mode_name(press(shell, "escape")) == "Watch"
    for key, then in (("r", "a bot's estimate"), ("t", None)):
        press(shell, key)
        while mode_name(shell) == "Working":
            shell.tick()
        assert then is None or then in screen(shell)
    assert shell.run.view().turn == on_two.turning_point.turn and not shell.run.header.scored


def test_a_run_that_is_no_death_has_no_review(file, capsys):
    status, _, errors = cli(capsys, "replay", "review", file)
    assert status == 1 and "no death to review" in errors
