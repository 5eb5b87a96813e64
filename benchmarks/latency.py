"""Launch and key-to-frame times in a real pseudo-terminal at 120x40, with Crawl's if it is installed.

python -m benchmarks.latency
"""

import os
import select
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

from game.bots.careful import CarefulBot
from game.core import paths
from game.modding import content_cache
from tests.running import new_run
from tests.ui.terminal import Terminal

KEYS, ROUNDS, LAUNCHES, ESCAPES, LATE_FLOOR, IDLE_SECONDS = 300, 3, 5, 7, 8, 2
GAME = (sys.executable, "-m", "game")
# A frame is over after this long with no output.
SILENCE = 0.02
CRAWL = (
    "-name",
    "P",
    "-species",
    "Mi",
    "-background",
    "Be",
    "-seed",
    "42",
    "-extra-opt-last",
    "weapon=hand axe",
)


def last_byte(terminal, patience):
    """When the next burst of output ended, and what it held."""
    ended, burst = None, b""
    while select.select([terminal.master], [], [], SILENCE if burst else patience)[0]:
        burst += os.read(terminal.master, 1 << 16)
        ended = time.perf_counter()
    return ended, burst


def processor_seconds(terminal):
    """Unlike the clock, this hardly depends on what else the machine is doing."""
    threads = Path(f"/proc/{terminal.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


def settle(terminal):
    while last_byte(terminal, 0.3)[0]:
        pass


@contextmanager
def launched(command, home):
    """A terminal that shows the map, and the seconds that took."""
    environment = {"HOME": home, "EVERDELVE_HOME": home, "COLORTERM": "truecolor"}
    started, seen = time.perf_counter(), b""
    with Terminal(
        *command[1:], program=command[0], size=(120, 40), environment=environment
    ) as terminal:
        while b"@" not in seen:
            ended, burst = last_byte(terminal, 30)
            assert ended, seen
            seen += burst
        yield terminal, ended - started


def milliseconds(terminal, key):
    """From the key to the last byte of its picture."""
    pressed = time.perf_counter()
    terminal.send(key)
    ended, _ = last_byte(terminal, 5)
    assert ended, f"{key!r} changed nothing on the screen"
    return 1000 * (ended - pressed)


def steps(terminals):
    """The programs take turns, so that a busy spell of the machine falls on all of them."""
    times, used = {name: [] for name in terminals}, dict.fromkeys(terminals, 0.0)
    for _ in range(ROUNDS):
        for name, terminal in terminals.items():
            before = processor_seconds(terminal)
            times[name] += [milliseconds(terminal, "hl"[n % 2]) for n in range(KEYS // ROUNDS)]
            used[name] += processor_seconds(terminal) - before
    return {
        name: {
            "median ms": statistics.median(each),
            "p99 ms": statistics.quantiles(each, n=100)[-1],
            "cpu ms": 1000 * used[name] / KEYS,
        }
        for name, each in times.items()
    }


def idle(terminal):
    settle(terminal)
    busy, written = processor_seconds(terminal), last_byte(terminal, IDLE_SECONDS)[1]
    status = Path(f"/proc/{terminal.process.pid}/status").read_text()
    return {
        "idle bytes": len(written),
        "idle cpu ms": 1000 * (processor_seconds(terminal) - busy),
        "peak MB": int(status.partition("VmHWM:")[2].split()[0]) / 1024,
    }


def escape(terminal):
    """A lone Esc byte, which has to be told from the start of a sequence, closes the pack."""
    times = []
    for _ in range(ESCAPES):
        milliseconds(terminal, "i")
        settle(terminal)
        times.append(milliseconds(terminal, "\x1b"))
        settle(terminal)
    return {"median ms": statistics.median(times), "slowest ms": max(times)}


def quiet_run(home, depth):
    """A bot's run, quit on this floor in open ground, with most of the floor explored."""
    os.environ["EVERDELVE_HOME"] = home
    for seed in range(100):
        run = new_run("fighter", str(seed), f"Late {seed}")
        bot, arrived = CarefulBot(run, "1"), 0
        while not run.view().ending:
            bot.play_one()
            scene = run.view().scene
            arrived += run.view().depth >= depth
            x, y = scene.hero.at
            roomy = all(
                (look := scene.map.terrain((x + dx, y))) and look.cost == 1 for dx in (-1, 0, 1)
            )
            if (
                arrived > 250
                and run.view().depth == depth
                and roomy
                and not (scene.creatures or run.view().choice)
            ):
                run.close()
                return


def show(label, result):
    print(
        f"{label:24}",
        "  ".join(f"{name} {value:.3g}" for name, value in result.items()),
        flush=True,
    )


def timed(command):
    started = time.perf_counter()
    subprocess.run(command, check=True)
    return time.perf_counter() - started


def launch(scratch, is_first=False):
    """The first launch after an install or a change has to load and check the shipped packs."""
    pairs = []
    for _ in range(LAUNCHES):
        new = (*GAME, "new", "--class", "fighter", "--seed", "42")
        if is_first:
            (paths.cache() / content_cache.FILE_NAME).unlink(missing_ok=True)
        with launched(new, tempfile.mkdtemp(dir=scratch)) as (_, seconds):
            pass
        pairs.append((seconds, timed([sys.executable, "-c", "import textual.app, tcod"])))
    seconds, floor = map(statistics.median, zip(*pairs, strict=True))
    return {"s": seconds, "imports alone s": floor, "ratio": seconds / floor}


def main():
    subprocess.run([sys.executable, "-m", "compileall", "-q", "game"], check=True)
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        show("first launch to map", launch(scratch, is_first=True))
        show("launch to map", launch(scratch))
        programs = {}
        if crawl := shutil.which("crawl", path=f"{os.environ['PATH']}:/usr/games"):
            programs["Crawl"] = ((crawl, *CRAWL), scratch)
        for depth in (1, LATE_FLOOR):
            quiet_run(f"{scratch}/floor{depth}", depth)
            programs[f"floor {depth}"] = ((*GAME, "continue"), f"{scratch}/floor{depth}")
        terminals = {name: stack.enter_context(launched(*how))[0] for name, how in programs.items()}
        for terminal in terminals.values():
            settle(terminal)
        results = steps(terminals)
        for name, result in results.items():
            show(f"step, {name}", result | idle(terminals[name]))
            if crawl and name != "Crawl":
                ratios = {
                    part.removesuffix(" ms"): result[part] / results["Crawl"][part]
                    for part in ("median ms", "cpu ms")
                }
                show("  times Crawl's", ratios)
        show("Esc", escape(terminals["floor 1"]))


if __name__ == "__main__":
    main()
