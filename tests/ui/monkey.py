"""A seeded monkey. Run as a module, this is the game with chance and time taken out of it."""

import random
import sys
from functools import partialmethod
from pathlib import Path

import pytest

from game.saves import player_runs
from game.ui.modes import controller, flow, watch, working
from game.ui.modes.menu import Menu
from game.ui.modes.title import Title
from game.ui.shell import Shell
from tests.ui.terminal import Terminal

SEQUENCES = {
    "up": "\x1b[A",
    "down": "\x1b[B",
    "right": "\x1b[C",
    "left": "\x1b[D",
    "enter": "\r",
    "tab": "\t",
    "backspace": "\x7f",
    "space": " ",
    "escape": "\x1b[27u",
    "f1": "\x1bOP",
    "f5": "\x1b[15~",
    "pagedown": "\x1b[6~",
    "shift+left": "\x1b[1;2D",
    "ctrl+right": "\x1b[1;5C",
}
KEYS = [
    *SEQUENCES,
    *"abcdefghijklmnopqrstuvwxyzACDFGHILMPQWE.<>/:?%*+-[]15é",
    *["enter", "tab", "o", "space"] * 4,
    *["escape"] * 14,
]
SIZES = [(80, 24), (120, 40), (100, 30), (200, 60), (81, 25), (40, 10)]


def rigged_shell(patch, note):
    """Notes each key with the mode that got it. Whatever would quit goes to the title."""
    patch.setattr(controller, "TRIP_SLICE", 999)
    patch.setattr(working, "SLICE_SECONDS", 999)
    patch.setattr(watch.Watch, "seconds_to_tick", lambda self: None)
    patch.setattr(player_runs, "random_seed", lambda: "1")
    patch.setattr(player_runs, "NAMES", ("Kit",))

    class Noting(Shell):
        def press(self, key):
            mode = type(self.mode).__name__
            super().press(key)
            self.stay(key != "ctrl+c")
            note(f"{key} {mode}")

        def click(self, x, y, button):
            super().click(x, y, button)
            self.stay(True)

        def stay(self, wanted):
            if wanted and not self.modes:
                flow.to_title(self)

    def pick_and_stay(mode, index, button, pick):
        pick(mode, index, button)
        mode.shell.stay(True)

    for kind in (Menu, Title):
        patch.setattr(kind, "pick", partialmethod(pick_and_stay, pick=kind.pick))
    shell = Noting()
    flow.to_title(shell)
    return shell


def let_loose(folder, count, seed, keys_only):
    """Sends input in bursts. Returns the keys sent, and the "key mode" of each that arrived."""
    chance, trace, sent = random.Random(seed), folder / "trace", []
    folder.mkdir(exist_ok=True)
    trace.touch()
    home = {"EVERDELVE_HOME": str(folder / "home")}
    with Terminal("-m", "tests.ui.monkey", trace, environment=home, reads_screen=False) as terminal:
        terminal.until(lambda: b"New run" in terminal.output)

        def has_caught_up():
            return (
                trace.read_bytes().count(b"\n") >= len(sent) or terminal.process.poll() is not None
            )

        events = 0
        while events < count:
            burst = ""
            for _ in range(chance.randint(1, 60)):
                events += 1
                if not keys_only and chance.random() < 0.1:
                    place = f"{chance.choice([0, 0, 2])};{chance.randint(1, 90)};{chance.randint(1, 30)}"
                    burst += f"\x1b[<{place}M\x1b[<{place}m"
                else:
                    # Now and then, the keys that lead from the title into a new run.
                    new_run = [
                        "escape",
                        "escape",
                        "n",
                        chance.choice("ab"),
                        "enter",
                        "b",
                        "down",
                        "*",
                    ]
                    keys = new_run if not sent or chance.random() < 0.01 else [chance.choice(KEYS)]
                    sent += keys
                    burst += "".join(SEQUENCES.get(key, key) for key in keys)
            terminal.send(burst)
            if not keys_only and chance.random() < 0.2:
                terminal.resize(*chance.choice(SIZES))
                events += 1
            terminal.until(has_caught_up)
            assert terminal.process.poll() is None, terminal.output[-3000:].decode(errors="replace")
        terminal.send("\x03")
        assert terminal.exit_status() == 0 and terminal.is_restored
    return sent, trace.read_text(encoding="utf-8").splitlines()[:-1]


def at_leisure(folder, keys):
    """Where the same keys go when they are pressed one at a time."""
    trace = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVERDELVE_HOME", str(folder))
        shell = rigged_shell(patch, trace.append)
        for key in keys:
            shell.press(key)
            shell.describe()
            shell.draw()
    return trace


if __name__ == "__main__":
    from game.ui.app import run

    with Path(sys.argv[1]).open("w", encoding="utf-8", buffering=1) as file:
        sys.exit(run(rigged_shell(pytest.MonkeyPatch(), lambda line: print(line, file=file))))
