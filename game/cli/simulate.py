"""`everdelve simulate`."""

import math
import time
from argparse import Namespace
from collections import Counter
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from game.bots.base import play
from game.bots.registry import BOTS
from game.cli.common import (
    content_for_tasks,
    content_once,
    legal_build,
    print_json,
    warn_of_runaways,
)
from game.cli.workers import results_of, uninterrupted
from game.core.files import saving, write_new
from game.core.text import counted
from game.packs.content import bare
from game.play.heroes import Build, create
from game.play.live_game import LiveGame
from game.replay import recording
from game.replay.recorded_game import RecordedGame, header_for
from game.rules.builds import hero_build
from game.saves.storage.home import REPLAY_SUFFIX, slug
from game.world.run import Setup

CHART_WIDTH = 40
TOP_KILLERS = 6
Z_95 = 1.96
# The `ending` of a run that is won by the prize. No entry's id can be this, since it has no pack.
BY_PRIZE = "prize"
# Rough, and only for judging how many workers pay for themselves.
SECONDS_A_RUN = 2.0
SECONDS_A_COMMAND = 0.001


@dataclass(frozen=True)
class Job:
    mods: tuple[str, ...]
    build: Build
    bot: str
    most_commands: int
    folder: Path | None


@dataclass(frozen=True)
class Result:
    seed: str
    outcome: str
    depth: int
    level: int
    commands: int
    killer: str | None
    recording: str | None
    build: str | None
    ending: str | None
    route: tuple[str, ...]
    runaways: tuple[str, ...]


def play_seed(job: Job, seed: str) -> Result:
    engine = LiveGame.begin(content_once(job.mods), Setup(f"{job.bot} bot", job.build.rules, seed))
    engine.in_words = False
    recorded = RecordedGame(engine) if job.folder else None
    create(recorded or engine, job.build)
    creation = len(engine.world.run.answers)
    outcome, played = play(
        BOTS[job.bot](recorded or engine, seed), max(0, job.most_commands - creation)
    )
    path = None
    if recorded and job.folder:
        first = recording.header_line(header_for(engine, scored=False), engine.content.dump())
        name = f"{bare(job.build.class_id)} {job.bot}"
        data = recording.packed(b"\n".join([first, *recorded.lines, b""]))
        with uninterrupted():
            path = write_new(
                job.folder.absolute(), f"{slug(name)}-{slug(seed)}", REPLAY_SUFFIX, data
            )
    view = engine.view()
    killer = view.ending.killer if view.ending else None
    level = view.scene.hero.level if view.scene else 0
    build = hero_build(engine.world)
    fate = engine.world.run.ending
    ending = (fate.ending if fate else None) or (BY_PRIZE if outcome == "won" else None)
    return Result(
        seed,
        outcome,
        view.depth,
        level,
        creation + played,
        killer,
        str(path) if path else None,
        bare(build.id) if build else None,
        ending,
        tuple(engine.route),
        tuple(engine.runaways),
    )


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    spread = Z_95 * math.sqrt(wins * (runs - wins) / runs + Z_95**2 / 4)
    low, high = ((wins + Z_95**2 / 2 + side * spread) / (runs + Z_95**2) for side in (-1, 1))
    return max(0.0, low), min(1.0, high)


def _report(job: Job, results: list[Result], seconds: float) -> None:
    outcomes = Counter(result.outcome for result in results)
    low, high = wilson_interval(outcomes["won"], len(results))
    print(
        f"The {job.bot} bot won {outcomes['won']} of {counted(len(results), 'run')} as a "
        f"{bare(job.build.class_id)}: {outcomes['won'] / len(results):.0%} "
        f"(95% interval {low:.0%} to {high:.0%})."
    )
    commands = sum(result.commands for result in results)
    tally = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
    print(f"{tally}; {commands:,} commands in {seconds:.1f} s.")
    endings = Counter(result.ending for result in results if result.ending)
    if endings.keys() - {BY_PRIZE}:
        print("\nEndings")
        for ending, count in endings.most_common():
            print(f"{count:9} {ending}")
    deaths = [result for result in results if result.outcome == "dead"]
    if deaths:
        by_depth = Counter(result.depth for result in deaths)
        print("\nDeaths by floor")
        for depth in range(1, max(result.depth for result in results) + 1):
            bar = "#" * math.ceil(CHART_WIDTH * by_depth[depth] / max(by_depth.values()))
            print(f"{depth:4} {by_depth[depth]:4} {bar}".rstrip())
        print("\nTop killers")
        for killer, count in Counter(result.killer for result in deaths).most_common(TOP_KILLERS):
            print(f"{count:9} {killer}")
    if job.folder:
        print(f"\nThe recordings are in {job.folder}.")


def main(options: Namespace) -> int:
    content, mods = content_for_tasks(options)
    _, build = legal_build(options, content)
    job = Job(mods, build, options.bot, options.max_commands, options.record)
    if job.folder:
        with saving(job.folder):
            job.folder.mkdir(parents=True, exist_ok=True)
    seconds_each = min(SECONDS_A_RUN, job.most_commands * SECONDS_A_COMMAND)
    started = time.perf_counter()
    results = list(
        results_of(partial(play_seed, job), options.seeds, "Playing", options.jobs, seconds_each)
    )
    seconds = time.perf_counter() - started
    warn_of_runaways(place for result in results for place in result.runaways)
    if options.json:
        print_json({"runs": [asdict(result) for result in results], "seconds": seconds})
    else:
        _report(job, results, seconds)
    return 0
