"""`simulate --bot FILE.py`."""

import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from game.api.commands import Step, Wait
from game.bots import user
from game.core import paths
from game.replay import recording
from tests.running import cli, lines_of

MANUAL = (paths.DOCS / "bots.md").read_text(encoding="utf-8")
HEAD = "from game.bots.user import *\n"


def written(folder, code, name="mine.py"):
    path = folder / name
    path.write_text(HEAD + textwrap.dedent(code), encoding="utf-8")
    return path


def acting(folder, *lines, name="mine.py"):
    body = "".join(f"        {line}\n" for line in lines)
    return written(folder, f"class Mine(Bot):\n    def act(self, scene):\n{body}", name)


def simulate(capsys, bot, *more, seeds="1", commands=20, hero="fighter"):
    words = ["--class", hero, "--seeds", seeds, "--max-commands", commands, "--jobs", 1, "--json"]
    status, output, errors = cli(capsys, "simulate", "--bot", bot, *words, *more)
    return status, json.loads(output)["runs"] if output else None, errors


def commands_in(path):
    recorded = recording.read(Path(path))
    return [recorded.command_of(n, recorded.move(n)) for n in range(len(recorded.lines))]


@pytest.mark.parametrize("hero", ["fighter", "vanguard"])
def test_the_manuals_bot_fights_and_goes_down(hero, tmp_path, capsys):
    path = tmp_path / "any name.py"
    code = re.search(r"```python\n(.*?)```", MANUAL, re.S)[1]
    path.write_bytes(b"\xef\xbb\xbf" + code.replace("\n", "\r\n").encode())
    status, runs, errors = simulate(capsys, path, seeds="1-3", commands=450, hero=hero)
    assert (status, errors) == (0, "")
    assert {run["bot"] for run in runs} == {"plodder"}
    assert max(run["depth"] for run in runs) > 1 and all(run["kills"] for run in runs)


def test_the_manual_names_all_of_the_api():
    members = [name for name in (*vars(user.Bot), *user.Bot.__annotations__) if name[0] != "_"]
    # These three are only for annotations.
    names = {*user.__all__, *members} - {"Offer", "Scene", "View"}
    assert [name for name in sorted(names) if f"`{name}" not in MANUAL] == []


def test_deferring_to_the_careful_bot_plays_its_game(tmp_path, capsys):
    bot = acting(tmp_path, "yield from self.careful()")
    (own,), (careful,) = (simulate(capsys, each, commands=150)[1] for each in (bot, "careful"))
    assert own == careful | {"bot": "mine"}


def test_its_recording_bears_its_name_and_needs_no_bot(tmp_path, capsys):
    bot = acting(tmp_path, "return [Step(5, 5), None, Wait()]", name="careful.py")
    _, (run,), _ = simulate(capsys, bot, "--record", tmp_path / "runs")
    bot.unlink()
    recorded = recording.read(Path(run["recording"]))
    assert recorded.header.name == "careful.py bot"
    assert tmp_path.name.encode() not in b"".join(lines_of(Path(run["recording"])))
    assert commands_in(run["recording"])[-5:] == [Wait()] * 5
    assert cli(capsys, "replay", "verify", run["recording"])[0] == 0


def test_it_is_told_why_it_was_refused_and_cannot_submit(tmp_path, capsys):
    lines = ["yield Descend()", "print(self.refusal, hasattr(self.game, 'submit'))"]
    _, _, errors = simulate(capsys, acting(tmp_path, *lines))
    assert re.fullmatch(r"[A-Z].+\. False", errors.splitlines()[0])


def test_an_exception_is_told_with_its_seed_and_a_recording(tmp_path, capsys, home):
    bot = acting(tmp_path, "if self.view.turn > 3: return 1 / 0", "return Step(0, 9)")
    status, runs, errors = simulate(capsys, bot, seeds="4,five")
    assert status == 1 and [run["outcome"] for run in runs] == ["error", "error"]
    assert errors.count("ZeroDivisionError") == 1 and 'mine.py", line 4' in errors
    assert "user.py" not in errors
    for run in runs:
        assert f"Seed {run['seed']}, " in errors and run["recording"] in errors
        assert Path(run["recording"]).parent == home / "bot-errors"
        played = commands_in(run["recording"])
        assert len(played) == run["commands"] and played.count(Wait()) == 3
        assert Step(0, 9) not in played
    assert cli(capsys, "replay", "verify", runs[0]["recording"])[0] == 0


def test_it_stops_after_ten_exceptions(tmp_path, capsys):
    status, runs, errors = simulate(capsys, acting(tmp_path, "raise SystemExit(0)"), seeds="1-13")
    assert (status, len(runs)) == (1, 10) and "3 seeds to go" in errors


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("return 'north'", "act gave 'north'. That is not a command."),
        ("return Step(1.0, 0)", "'dx' is of the wrong type"),
        ("return self.offers()[0]", "Give the offer's `command`"),
        ("while True: yield Step(7, 7)", "none could be played"),
    ],
)
def test_what_is_no_command_is_the_bots_error(line, told, tmp_path, capsys):
    status, (run,), errors = simulate(capsys, acting(tmp_path, line))
    assert status == 1 and told in errors and told in run["error"]


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("def (", "SyntaxError"),
        ("import no_such_library", "no_such_library"),
        ("raise SystemExit(0)", "SystemExit"),
        ("", "defines no bot"),
        ("class A(Bot): pass", "needs a method act"),
        ("class A(Bot): pass\nclass B(Bot): pass", "defines A and B"),
        ("class A(Bot):\n name = 7\n def act(self, scene): pass", "must be text"),
    ],
)
def test_a_file_that_is_no_bot_is_refused(code, told, tmp_path, capsys):
    status, runs, errors = simulate(capsys, written(tmp_path, code))
    assert (status, runs) == (1, None) and told in errors and "Traceback" not in errors


def test_a_missing_file_and_an_unknown_name_are_refused(tmp_path, capsys):
    assert "There is no file" in simulate(capsys, tmp_path / "none.py")[2]
    status, _, errors = simulate(capsys, "carefull")
    assert status == 2 and "a file that ends in .py" in errors


def test_a_noisy_bot_plays_alike_in_workers_and_leaves_the_json_whole(tmp_path, capsys):
    (tmp_path / "bot_neighbour.py").write_text("WAYS = (-1, 0, 1)")
    code = """
        import os, random, sys
        from bot_neighbour import WAYS
        print("loading")
        class Base(Bot):
            def act(self, scene):
                print("said"), os.write(1, b"written"), sys.__stdout__.write("slipped")
                yield self.fight()
                yield Step(random.choice(WAYS), self.random.choice(WAYS))
        class Noisy(Base):
            pass
    """
    bot = written(tmp_path, code)
    words = (
        f"-m game simulate --class rogue --seeds 1-3 --max-commands 60 --json --jobs 2 --bot {bot}"
    )
    done = subprocess.run([sys.executable, *words.split()], capture_output=True, check=True)
    assert all(word in done.stderr for word in (b"loading", b"said", b"written", b"slipped"))
    alone = simulate(capsys, bot, seeds="1-3", commands=60, hero="rogue")[1]
    assert json.loads(done.stdout)["runs"] == alone


def test_only_the_command_line_can_load_a_bot():
    root = Path(user.__file__).parents[1]
    loaders = re.compile(r"\b(runpy|bot_file)\b")
    found = {path.name for path in root.rglob("*.py") if loaders.search(path.read_text("utf-8"))}
    assert found == {"bot_file.py", "simulate.py"}
