import os
import re
import signal

import pytest

from game.saves import player_runs
from tests.running import reopen
from tests.ui import monkey
from tests.ui.terminal import Terminal

NEW = ("-m", "game", "new", "--class", "fighter", "--seed", "1")


def commands_kept():
    return player_runs.player_home().records()[0].summary.commands


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGHUP, "ctrl+c"])
def test_what_reached_the_screen_is_kept_however_the_game_ends(how):
    with Terminal(*NEW) as terminal:
        terminal.wait_for("Boost off")
        terminal.send("Q")
        terminal.wait_for("Stance: Boost +1")
        terminal.send("\x03") if how == "ctrl+c" else terminal.process.send_signal(how)
        status = terminal.exit_status()
        assert how == signal.SIGKILL or (status == 0 and terminal.is_restored)
    assert reopen().view().scene.hero.stances[0] == "Boost +1 (1 PEP)"


def test_a_key_merged_with_escape_closes_the_menu_and_never_moves_the_hero():
    with Terminal(*NEW) as terminal:
        terminal.wait_for("Boost off")
        before = commands_kept()
        for merged in "lbf":
            terminal.send("i")
            terminal.wait_for("Pack")
            terminal.send("\x1b" + merged)
            terminal.until(lambda: "Pack" not in "".join(terminal.screen.display))
        terminal.send("\x1b[57441u" + "c")  # A bare Shift, as the kitty protocol reports it.
        terminal.wait_for("Attributes")
        assert commands_kept() == before


def test_paste_the_cursor_suspending_and_ctrl_c_on_a_cyrillic_layout():
    with Terminal("-m", "game") as terminal:
        screen = terminal.screen
        terminal.wait_for("New run")
        terminal.send("na\t\x1b[200~kettle 77\x1b[201~\x1b[D")
        terminal.wait_for("kettle 77")
        terminal.until(
            lambda: screen.display[screen.cursor.y][screen.cursor.x - 8 :][:9] == "kettle 77"
        )
        terminal.send("\r\r*")
        terminal.wait_for("Boost off")
        terminal.until(lambda: screen.display[screen.cursor.y][screen.cursor.x] == "@")
        terminal.send("\x1a")
        assert os.WIFSTOPPED(os.waitpid(terminal.process.pid, os.WUNTRACED)[1])
        terminal.until(lambda: terminal.is_restored)
        terminal.process.send_signal(signal.SIGCONT)
        terminal.until(lambda: not terminal.is_restored)
        terminal.send("Q")
        terminal.wait_for("Stance: Boost +1")
        # Ctrl with the Cyrillic letter on the C key, as the kitty protocol reports it.
        terminal.send("\x1b[1089;5u")
        assert terminal.exit_status() == 0


def test_no_color_sends_no_colours():
    with Terminal(*NEW, environment={"NO_COLOR": "1"}) as terminal:
        terminal.wait_for("Boost off")
        codes = {
            code
            for found in re.findall(rb"\x1b\[([0-9;]*)m", terminal.output)
            for code in found.split(b";")
        }
        assert codes <= {b"", b"0", b"1", b"2", b"4", b"7", b"39", b"49"}


def test_an_unexpected_error_restores_the_terminal_and_keeps_the_run(home):
    fault = "from game.ui.modes import offers; offers.pack_menu = lambda table: 1 / 0"
    with Terminal(
        "-c", f"import sys; {fault}; from game.cli.main import main; sys.exit(main())", *NEW[2:]
    ) as terminal:
        terminal.wait_for("Boost off")
        terminal.send("Qi")
        assert terminal.exit_status() == 1 and terminal.is_restored
        assert b"Your run is kept" in terminal.output and b"Traceback" not in terminal.output
    assert list(home.glob("reports/*/error.txt"))
    assert reopen().view().scene.hero.stances[0] == "Boost +1 (1 PEP)"


def test_keys_in_bursts_go_where_they_would_one_at_a_time(tmp_path):
    sent, arrived = monkey.let_loose(tmp_path / "pty", 1200, seed=1, keys_only=True)
    assert arrived == monkey.at_leisure(tmp_path / "calm", sent)
    assert len({line.split()[1] for line in arrived}) > 5


def test_keys_clicks_and_resizes_in_bursts_crash_nothing_and_lose_no_key(tmp_path):
    sent, arrived = monkey.let_loose(tmp_path, 1200, seed=2, keys_only=False)
    assert [line.split()[0] for line in arrived] == sent
