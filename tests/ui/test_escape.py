"""A cancel never becomes a confirm, however soon the next key follows it."""

import time
from itertools import product

import pytest
from textual._xterm_parser import XTermParser

from game.ui import textual_internals
from game.ui.app import key_name
from tests.running import reopen
from tests.ui.terminal import Terminal
from tests.ui.test_terminal import NEW

QUESTION = "Abandon this run for good?"
GAPS_MS = (0, 1, 3, 6, 12, 18, 23, 25, 27, 32, 45, 60, 80, 95, 100, 105, 125, 150, 210)


def keys_for(monkeypatch, text):
    monkeypatch.setattr(XTermParser, "_sequence_to_key_events", textual_internals._keys)
    parser = XTermParser()
    return [key_name(event) for event in (*parser.feed(text), *parser.feed(""))]


def test_whatever_follows_an_escape_the_escape_comes_first(monkeypatch):
    for character, tail in product(map(chr, range(256)), ("", " ", " \x1b[B", " " * 40)):
        assert keys_for(monkeypatch, f"\x1b{character}{tail}")[0] == "escape", (character, tail)


def test_sequences_and_quitting_still_get_through(monkeypatch):
    keys = keys_for(monkeypatch, "\x1b[A\x1bOB\x1b[1;5C \x1b\x1b[D\x1b\x03")
    assert keys == ["up", "down", "ctrl+right", "space", "escape", "left", "escape", "ctrl+c"]


@pytest.mark.parametrize(
    ("sequence", "keys"),
    [
        ("97:65;2u", ["A"]),
        ("49:33;66u", ["!"]),
        ("97:65;2;65u", ["A"]),
        ("1089::99;5u", ["ctrl+c"]),
        ("97;1:2;97u", ["a"]),
        ("1;1:1A", ["up"]),
        ("97;1:3u", []),
        ("1;1:3A", []),
        ("9999999u", []),
        ("97;1;99999999999999999999u", []),
    ],
)
def test_kitty_keys_with_alternates_and_event_types(monkeypatch, sequence, keys):
    assert keys_for(monkeypatch, f"\x1b[{sequence}x") == [*keys, "x"]


def test_no_sequence_of_numbers_stops_the_parser(monkeypatch):
    numbers = ("", "0", "97", "55296", "9999999")
    for a, b, c, first, second, end in product(numbers, numbers, numbers, ":;", ":;", "u~M"):
        assert keys_for(monkeypatch, f"\x1b[{a}{first}{b}{second}{c}{end}x")[-1] == "x"


def test_the_mouse_works_in_a_terminal_with_no_size_in_pixels(monkeypatch):
    monkeypatch.setattr(XTermParser, "parse_mouse_code", textual_internals._mouse)
    _, click = XTermParser().feed("\x1b[48;24;80;0;0t\x1b[<0;5;3M")
    assert (click.x, click.y) == (4, 2)


def shows(terminal, text):
    return text in "\n".join(terminal.screen.display)


def test_escape_then_space_abandons_nothing_at_any_gap():
    with Terminal(*NEW) as terminal:
        terminal.wait_for("Boost off")
        for gap in GAPS_MS:
            terminal.send(":abandon\r")
            terminal.wait_for(QUESTION)
            if gap:
                terminal.send("\x1b")
                time.sleep(gap / 1000)
                terminal.send(" ")
            else:
                terminal.send("\x1b ")
            terminal.until(lambda: not shows(terminal, QUESTION))
            assert shows(terminal, "explore"), gap
        terminal.send("\x03")
        assert terminal.exit_status() == 0
    assert reopen().view().ending is None


def test_a_lone_escape_does_not_wait_for_the_driver_s_next_look():
    """The driver is made to look only when there is input, so Esc comes by our means or never."""
    never_looks = (
        "import selectors, sys; look = selectors.SelectSelector.select; "
        "selectors.SelectSelector.select = lambda self, timeout: look(self); "
        "from game.cli.main import main; sys.exit(main())"
    )
    with Terminal("-c", never_looks, *NEW[2:]) as terminal:
        terminal.wait_for("Boost off")
        terminal.send(":abandon\r")
        terminal.wait_for(QUESTION)
        terminal.send("\x1b")
        terminal.until(lambda: not shows(terminal, QUESTION))
