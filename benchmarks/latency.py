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
from pathlib import Path

from game.bots.careful import CarefulBot
from tests.running import new_run
from tests.ui.terminal import Terminal

KEYS, LAUNCHES, LATE_FLOOR = 400, 7, 11
# A frame is over after this long with no output.
SILENCE = 0.03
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


def processor_seconds(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def play(command, home, keys):
    environment = {"HOME": home, "EVERDELVE_HOME": home, "COLORTERM": "truecolor"}
    started, seen = time.perf_counter(), b""
    with Terminal(
        *command[1:], program=command[0], size=(120, 40), environment=environment
    ) as terminal:
        while b"@" not in seen:
            ended, burst = last_byte(terminal, 20)
            seen += burst
        result = {"launch": ended - started}
        if not keys:
            return result
        while last_byte(terminal, 0.5)[0]:
            pass
        times = []
        for number in range(keys):
            pressed = time.perf_counter()
            terminal.send("hl"[number % 2])
            times += [ended - pressed] if (ended := last_byte(terminal, 0.2)[0]) else []
        last_byte(terminal, 0.5)
        pid, busy = terminal.process.pid, processor_seconds(terminal.process.pid)
        idle_bytes = len(last_byte(terminal, 3)[1])
        memory = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]
        return result | {
            "median ms": 1000 * statistics.median(times),
            "p99 ms": 1000 * statistics.quantiles(times, n=100)[-1],
            "frames": len(times),
            "idle bytes": idle_bytes,
            "idle cpu s": processor_seconds(pid) - busy,
            "peak MB": int(memory) / 1024,
        }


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


def main():
    game = (sys.executable, "-m", "game")
    new = (*game, "new", "--class", "fighter", "--seed", "42")
    subprocess.run([sys.executable, "-m", "compileall", "-q", "game"], check=True)
    with tempfile.TemporaryDirectory() as scratch:
        pairs = [
            (
                play(new, f"{scratch}/{n}", 0)["launch"],
                timed([sys.executable, "-c", "import textual.app, tcod"]),
            )
            for n in range(LAUNCHES)
        ]
        launch, floor = map(statistics.median, zip(*pairs, strict=True))
        show("launch to map", {"s": launch, "imports alone s": floor, "ratio": launch / floor})
        if crawl := shutil.which("crawl", path=f"{os.environ['PATH']}:/usr/games"):
            show("Crawl", play((crawl, *CRAWL), scratch, KEYS))
        for depth in (1, LATE_FLOOR):
            quiet_run(f"{scratch}/floor{depth}", depth)
            show(f"floor {depth}", play((*game, "continue"), f"{scratch}/floor{depth}", KEYS))


if __name__ == "__main__":
    main()
