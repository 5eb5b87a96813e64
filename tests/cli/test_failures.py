"""Trouble with streams, paths and files ends in a message, not a traceback."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli.main import main
from game.core import files, paths
from tests.cli.folders import names_in
from tests.running import cli

LONG = "x" * 5000
needs_a_full_device = pytest.mark.skipif(not Path("/dev/full").exists(), reason="no /dev/full")


def shell(words, **keywords):
    keywords = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | keywords
    done = subprocess.run(f'"{sys.executable}" {words}', shell=True, **keywords)
    return done.returncode, done.stdout, done.stderr


@needs_a_full_device
@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("-m game --help >/dev/full", "no space left on device"),
        ("-u -m game --help >/dev/full", "no space left on device"),
        ("-m game mod schema >/dev/full", "no space left on device"),
        ("-m game --version >&-", "bad file descriptor"),
    ],
)
def test_output_that_is_lost_is_an_error(words, why):
    assert shell(words) == (1, "", f"Cannot write the output: {why}.\n")


def test_a_reader_that_has_left_gets_no_complaint():
    reader, writer = os.pipe()
    os.close(reader)
    assert shell("-m game --help", stdout=writer) == (1, None, "")
    os.close(writer)


@needs_a_full_device
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_losing_the_errors_changes_nothing_else(home, redirection):
    assert shell(f"-m game nonsense {redirection}") == (2, "", "")
    home.mkdir()
    (home / "settings.toml").write_text("broken")
    status, output, _ = shell(f"-m game mod list --json {redirection}")
    assert status == 0 and output.startswith('{"packs"')


def test_closed_input_is_no_terminal(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    status, _, errors = cli(capsys, "new")
    assert status == 1 and "needs a terminal" in errors


@pytest.mark.parametrize(("is_terminal", "shown"), [(False, "ż".encode()), (True, rb"\u017c")])
def test_any_text_can_be_printed_in_any_encoding(tmp_path, monkeypatch, is_terminal, shown):
    class Device(io.BytesIO):
        def isatty(self):
            return is_terminal

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Device(), encoding="cp1252"))
    assert main(["mod", "new", str(tmp_path / "ż")]) == 0
    assert shown in sys.stdout.buffer.getvalue()


@pytest.mark.parametrize(
    "words",
    [
        "mod new",
        "mod check",
        "mod install",
        "replay verify",
        "sheet --class rogue --mod",
        "simulate --class rogue --seeds 1 --record",
    ],
)
@pytest.mark.parametrize("name", [LONG, "loop"], ids=["over-long", "loop"])
def test_an_impossible_path_is_named(tmp_path, capsys, words, name):
    (tmp_path / "loop").symlink_to(tmp_path / "loop")
    status, output, errors = cli(capsys, *words.split(), tmp_path / name)
    assert status in (1, 2) and not output and name in errors


@pytest.mark.parametrize("folder", ["~no-such-user/saves", LONG], ids=["no user", "over-long"])
def test_an_impossible_home_is_named(capsys, monkeypatch, folder):
    monkeypatch.setenv("EVERDELVE_HOME", folder)
    status, _, errors = cli(capsys, "mod", "install", paths.CONTENT / "examples" / "saltworks")
    assert status == 1 and folder in errors


def hold(monkeypatch, method, refusals):
    """As Windows does while another program has the file open."""
    function, left = getattr(Path, method), iter(range(refusals))

    def held(*arguments, **keywords):
        if next(left, None) is not None:
            raise PermissionError(13, "Access is denied")
        return function(*arguments, **keywords)

    monkeypatch.setattr(Path, method, held)
    monkeypatch.setattr(files.time, "sleep", lambda seconds: None)


def test_writing_renaming_and_deleting_outlast_a_scanner(tmp_path, monkeypatch):
    hold(monkeypatch, "replace", 10)
    files.write_atomically(tmp_path / "a", b"new")
    hold(monkeypatch, "replace", 10)
    kept = files.set_aside(tmp_path / "a")
    assert kept.read_bytes() == b"new"
    hold(monkeypatch, "unlink", 10)
    files.remove(kept)
    assert not names_in(tmp_path)


def test_a_file_that_stays_held_is_left_whole_with_no_litter(tmp_path, monkeypatch):
    (tmp_path / "a").write_bytes(b"old")
    hold(monkeypatch, "replace", 1000)
    with pytest.raises(files.CannotSave, match="access is denied"):
        files.write_atomically(tmp_path / "a", b"new")
    with pytest.raises(files.CannotSave):
        files.write_new(tmp_path, "a", "", b"new")
    assert names_in(tmp_path) == ["a"] and (tmp_path / "a").read_bytes() == b"old"
