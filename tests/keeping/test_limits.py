"""The game reads whatever it writes, and no file makes it use much memory."""

import gzip
import tracemalloc
from contextlib import suppress
from copy import deepcopy

import pytest

from game.api.commands import Abandon, Insist, Use, Wait
from game.api.events import Flash, Said
from game.core import paths
from game.core.errors import GameError
from game.modding.campaigns import every_game
from game.modding.library import content_with, packs_in, shipped_content, stored_content
from game.packs import load
from game.replay import picture, recorder, recording
from game.replay.film import Film
from game.replay.frames import MOST_EVENTS
from game.replay.jsonl import dumps
from game.replay.recorded_game import RecordedGame, header_for
from game.saves.verify import verify
from tests.running import (
    EXPORTS,
    cli,
    drop_dead,
    let_bot_play,
    new_engine,
    new_run,
    reopen,
    summaries,
    write_recording,
)

MANIFEST = 'id = "m"\nname = "m"\nversion = "1"\nrequires = ["core", "endurance", "mugen"]\n'
NOTHING = ", ".join(['{ do = "damage", dice = "0" }'] * 16)
# Each of these is one character, and two once it is normalised.
GROWS = "\\u095b"
LONG_STUN = f"""
[status.a]
flags = ["stunned"]
turns = 700
each_turn = [{NOTHING}]
[status.b]
extends = "a"
[item.draught]
extends = "healing_potion"
name = "long draught"
effects = [{{ do = "status", status = "a" }}, {{ do = "status", status = "b" }}]
[patch.class.fighter]
kit.draught = 1
[patch.role]
minion.groups = 0
soldier.groups = 0
brute.groups = 0
"""


def pack(folder, text):
    folder.mkdir()
    (folder / "mod.toml").write_text(MANIFEST, encoding="utf-8")
    (folder / "a.toml").write_text(text, encoding="utf-8")
    return folder


def save_continue_and_end(run):
    drop_dead(run)
    again = reopen()
    assert (again.view(), again.notices) == (run.view(), [])
    again.submit(Insist(Abandon()))
    assert [each.state for each in summaries()] == ["abandoned"]
    recorded = recording.read(again.recording_path)
    for export in EXPORTS:
        list(export(Film(recorded)))
    return recorded


@pytest.mark.parametrize("folder", packs_in(paths.CONTENT / "examples"), ids=lambda path: path.name)
def test_each_example_mod_can_be_saved_continued_and_ended(folder):
    (game,) = every_game([str(folder)])
    run = new_run(content=game.load().content)
    let_bot_play(run, 10)
    assert verify(save_continue_and_end(run)).state == "verified"


def test_a_command_with_thousands_of_events_can_be_saved_continued_and_ended(tmp_path):
    run = new_run(content=content_with([str(pack(tmp_path / "m", LONG_STUN))]))
    (draught,) = (each for each in run.view().scene.pack if "long draught" in each.name)
    run.submit(Insist(Use(draught.entity)))
    assert run.view().turn > 600
    assert verify(save_continue_and_end(run)).state == "verified"


@pytest.mark.parametrize(
    "flood",
    [
        [Said(f"Ow {number}") for number in range(50_000)],
        [Flash(((40, 20),) * 2000, "#ffffff")] * MOST_EVENTS,
    ],
    ids=["many", "large"],
)
def test_no_flood_of_events_makes_a_line_too_long(flood):
    line = recorder.Recorder(new_engine("fighter")).line(Wait(), 0, flood)
    assert recording.fits_a_line(line) and b'"g":' in line


def test_a_picture_too_large_for_a_line_loses_no_command(monkeypatch):
    run = new_run()
    run.close()
    monkeypatch.setattr(recorder, "fits_a_line", lambda line: len(line) <= 300)
    run = reopen()
    let_bot_play(run, 3)
    assert max(map(len, recording.read(run.recording_path).lines[-3:])) <= 300
    save_continue_and_end(run)


def test_a_recording_in_memory_stops_before_it_is_too_long_to_read(monkeypatch):
    monkeypatch.setattr(recording, "MOST_COMMANDS", 20)
    with pytest.raises(GameError, match="too long to record"):
        let_bot_play(RecordedGame(new_engine("fighter")), 20)


@pytest.mark.parametrize(
    "field",
    [f'name = "{GROWS * 25}"', f'description = "{GROWS * 301}"', f'tags = ["{"ß" * 25}"]'],
    ids=["name", "description", "tag"],
)
def test_text_that_grows_past_its_limit_is_refused_at_its_line(tmp_path, capsys, field):
    folder = pack(tmp_path / "m", f"[patch.monster.goblin]\n{field}\n")
    status, output, errors = cli(capsys, "mod", "check", folder)
    assert status == 1 and "a.toml:2" in output + errors and "normalised" in output + errors


@pytest.mark.parametrize(
    ("limit", "field", "children"),
    [
        ("LARGEST_CONTENT", f'description = "{"語" * 600}"', 800),
        ("MOST_VALUES", f"each_turn = [{NOTHING}]", 400),
        ("MOST_ENTRIES", "", 1700),
    ],
    ids=["bytes", "values", "entries"],
)
def test_packs_that_swell_past_what_a_run_holds_are_refused(
    tmp_path, capsys, monkeypatch, limit, field, children
):
    monkeypatch.setattr(load, limit, getattr(load, limit) // 12)
    text = f"[status.a]\n{field}\n" + "".join(
        f'[status.s{number}]\nextends = "a"\n' for number in range(children)
    )
    status, output, errors = cli(capsys, "mod", "check", pack(tmp_path / "m", text))
    assert status == 1 and "a run holds at most" in output + errors


@pytest.mark.parametrize(
    "spoil",
    [
        lambda content: content.update(extra=1),
        lambda content: content.pop("version"),
        lambda content: content["entries"].pop("perk"),
        lambda content: content["entries"].update(quirk={}),
        lambda content: content["packs"][0].pop("is_mod"),
        lambda content: content["packs"][0].update(extra=1),
        lambda content: content["packs"][0].update(name="\x1b[2J"),
        lambda content: content["entries"]["monster"]["core:goblin"].pop("name"),
        lambda content: content["entries"]["monster"]["core:goblin"].update(extra=1),
        lambda content: content["entries"]["monster"]["core:goblin"].update(tags=["a"] * 30_000),
    ],
)
def test_stored_content_with_an_unknown_missing_or_swollen_field_is_an_error(spoil):
    content = deepcopy(shipped_content().dump())
    spoil(content)
    with pytest.raises(ValueError):
        stored_content(content)


def frame_line(frame):
    return dumps({"c": ["wait"], "s": 0, "f": frame})


def crowd(number):
    row = ["rat", "r", "#ffffff", [1, 1], "hostile", "out", 1, [["", True]] * 15_000, True]
    return frame_line({"m": {number: row}})


# Small when packed, within every limit on bytes, and many times larger when parsed.
BOMBS = {
    "junk": lambda: [frame_line({"j": [[]] * 25_000})] * 150,
    "events": lambda: [frame_line({"e": [["mark", "end", ""]] * 4000})] * 30,
    "crowd": lambda: map(crowd, range(50)),
    "content": list,
}


@pytest.mark.parametrize("name", BOMBS)
def test_a_replay_takes_little_more_memory_than_its_bytes(tmp_path, monkeypatch, name):
    if name == "crowd":
        monkeypatch.setattr(picture, "LONGEST_STRETCH", 10**6)
    game = RecordedGame(new_engine("fighter"))
    game.submit(Wait())
    content = {"packs": [[]] * 3_000_000} if name == "content" else {}
    first_line = recording.header_line(header_for(game.engine), content)
    journal = recording.joined(first_line, [*game.lines, *BOMBS[name]()])
    path = tmp_path / "bomb.replay"
    path.write_bytes(gzip.compress(journal, 1))
    tracemalloc.start()
    with suppress(GameError):
        film = Film(recording.read(path))
        film.view(len(film) - 1)
        film.messages_until(len(film) - 1, 300)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * len(journal) + 10_000_000


def test_a_line_of_countless_faults_is_refused_before_they_are_listed(tmp_path):
    first_line = recording.header_line(header_for(new_engine("fighter")), {})
    line = frame_line({"m": dict.fromkeys(range(80_000), ())})
    with pytest.raises(GameError, match="60,000 values"):
        Film(recording.read(write_recording(tmp_path / "a", [first_line, line])))


def test_the_viewer_is_given_no_more_than_it_can_lay_out(tmp_path):
    game = RecordedGame(new_engine("fighter"))
    game.submit(Wait())
    rat = [
        "rat " * 10_000,
        "r",
        "#ffffff",
        [1, 1],
        "hostile",
        "out",
        1,
        [["ill", True]] * 1000,
        True,
    ]
    swarm = dict.fromkeys(range(100, 1100), ("rat", *rat[1:7], [], True))
    lines = [*game.lines, frame_line({"m": {99: rat, **swarm}})]
    first_line = recording.header_line(header_for(game.engine), {})
    film = Film(recording.read(write_recording(tmp_path / "a", [first_line, *lines])))
    shown = film.view(1).scene.creatures
    assert len(shown) == picture.MOST_LISTED
    assert max(len(each.name) + len(each.statuses) for each in shown) < 300
