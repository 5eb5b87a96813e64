"""How long each panel takes to open and to answer a key, in a real terminal of 120x40.

    python -m benchmarks.panels

A time runs from the key's byte to the last byte of the picture, with 10,000 lines in the log.
Beside each is the processor time that the game used, which a busy machine hardly changes.
"""

import os
import select
import statistics
import sys
import tempfile
import time
from collections.abc import Iterable

from benchmarks.latency import processor_seconds
from game.api.events import Said
from game.ui.drawing.log import KEPT
from game.ui.modes import flow
from game.ui.modes.tips import MOMENTS
from game.ui.shell import Shell
from tests.running import new_run
from tests.ui.terminal import Terminal

ESC, UP, DOWN, PAGE_DOWN = "\x1b[27u", "\x1b[A", "\x1b[B", "\x1b[6~"
# The key that opens each, and keys to press in it.
PANELS = {
    "pack": ("i", [DOWN] * 4),
    "sheet": ("c", [DOWN, DOWN, PAGE_DOWN, UP]),
    "log": ("m", [UP, UP, "\x1b[5~", UP]),
    "log, searched": ("m", [*"lin", "\x7f"]),
    "journal": ("G", ["\t", "\t"]),
    "help": ("?", [DOWN, DOWN, PAGE_DOWN, UP]),
    "manual": ("?", ["\t", DOWN, PAGE_DOWN, DOWN]),
    "bestiary": ("M", [DOWN, DOWN, *"go"]),
    "options": ("=", [DOWN] * 4),
    "powers": ("a", [DOWN] * 4),
    "commands": (":", [DOWN, DOWN, *"st"]),
    "examine": ("x", [*"lhjk"]),
}
ROUNDS = 5
QUIET_SECONDS = 0.1


def _milliseconds(terminal: Terminal, key: str) -> tuple[float, float]:
    """By the clock, and of the processor."""
    used = processor_seconds(terminal)
    start = last = time.perf_counter()
    terminal.send(key)
    while select.select([terminal.master], [], [], QUIET_SECONDS)[0]:
        os.read(terminal.master, 1 << 16)
        last = time.perf_counter()
    return (last - start) * 1000, (processor_seconds(terminal) - used) * 1000


def _median(times: Iterable[tuple[float, float]]) -> tuple[float, float]:
    clock, processor = zip(*times, strict=True)
    return statistics.median(clock), statistics.median(processor)


def _play() -> int:
    from game.ui.app import run

    shell = Shell()
    shell.tips_seen = list(MOMENTS)
    lines = (Said(f"This is line {number} of a long log.") for number in range(KEPT))
    flow.play(shell, new_run("arcanist"), recalled=lines)
    return run(shell)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        environment = {"EVERDELVE_HOME": home, "COLORTERM": "truecolor"}
        with Terminal(
            "-m",
            "benchmarks.panels",
            "play",
            size=(120, 40),
            environment=environment,
            reads_screen=False,
        ) as terminal:
            terminal.until(lambda: b"explore" in terminal.output)
            terminal.read(1)
            headings = ("first open", "open", "key", "slowest key")
            print(f"{'ms (processor)':<15}", *(f"{each:>12}" for each in headings))
            for name, (opener, keys) in PANELS.items():
                opens, presses = [], []
                for _ in range(ROUNDS):
                    opens.append(_milliseconds(terminal, opener))
                    presses.append([_milliseconds(terminal, key) for key in keys])
                    _milliseconds(terminal, ESC)
                each = [_median(times) for times in zip(*presses, strict=True)]
                slowest = tuple(map(max, zip(*each, strict=True)))
                figures = (opens[0], _median(opens), _median(each), slowest)
                cells = (f"{clock:.0f} ({used:.0f})".rjust(12) for clock, used in figures)
                print(f"{name:<15}", *cells, flush=True)


if __name__ == "__main__":
    sys.exit(_play() if sys.argv[1:] == ["play"] else main())
