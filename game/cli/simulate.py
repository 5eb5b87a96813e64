"""`everdelve simulate`."""

import math
import random
import shlex
import sys
import time
from argparse import Namespace
from collections import Counter
from contextlib import closing
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

from game.api.commands import Command
from game.bots.base import play
from game.bots.registry import BOTS
from game.bots.user import BotFailed, Driver
from game.cli.bot_file import load_bot, output_to_stderr, told
from game.cli.common import (
    content_for_tasks,
    content_once,
    legal_build,
    print_json,
    warn,
    warn_of_runaways,
)
from game.cli.workers import results_of, uninterrupted
from game.core import paths
from game.core.clock import DAY
from game.core.files import saving, write_new
from game.core.text import counted
from game.packs.content import bare
from game.packs.difficulties import find_difficulty
from game.play.heroes import Build, create
from game.play.live_game import LiveGame
from game.play.tally import Tally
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
# The `outcome` of a run in which the user's bot raised an exception.
FAILED = "error"
FAILURES_FOLDER = "bot-errors"
# A bot that fails on every seed would otherwise fill the disk with recordings.
MOST_FAILURES = 10
# Rough, and only for judging how many workers pay for themselves.
SECONDS_A_RUN = 2.0
SECONDS_A_COMMAND = 0.001


@dataclass(frozen=True)
class Job:
    mods: tuple[str, ...]
    build: Build
    # A key of BOTS, or the path of the user's file.
    bot: str
    most_commands: int
    folder: Path | None
    difficulty: str = ""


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
    bot: str
    difficulty: str | None
    days: int
    streets_lost: int
    kills: int
    gold_found: int
    gold_left: int
    # What the user's bot raised.
    error: str | None


def _bot_name(job: Job) -> str:
    return job.bot if job.bot in BOTS else load_bot(Path(job.bot)).name


def _begin(job: Job, seed: str) -> LiveGame:
    setup = Setup(f"{_bot_name(job)} bot", job.build.rules, seed, job.difficulty)
    return LiveGame.begin(content_once(job.mods), setup)


def _save(job: Job, recorded: RecordedGame, folder: Path) -> Path:
    engine = recorded.engine
    first = recording.header_line(header_for(engine, scored=False), engine.content.as_json)
    name = f"{bare(job.build.class_id)} {_bot_name(job)}"
    data = recording.packed(b"\n".join([first, *recorded.lines, b""]))
    with uninterrupted():
        stem = f"{slug(name)}-{slug(engine.setup.seed)}"
        return write_new(folder.absolute(), stem, REPLAY_SUFFIX, data)


def _save_failure(job: Job, seed: str, commands: list[Command]) -> Path:
    """It is played again, since recording every run in case it failed would slow them all."""
    recorded, folder = RecordedGame(_begin(job, seed)), paths.home() / FAILURES_FOLDER
    create(recorded, job.build)
    for command in commands:
        recorded.submit(command)
    with saving(folder):
        folder.mkdir(parents=True, exist_ok=True)
    return _save(job, recorded, folder)


def _play_users_bot(job: Job, driver: Driver, most_commands: int) -> tuple[str, str | None]:
    """How it ended, and what the bot raised."""
    kind = load_bot(Path(job.bot)).kind
    # So that a bot which uses this plays alike whichever process has the seed.
    random.seed(driver.seed)
    with output_to_stderr():
        try:
            driver.seat(kind)
            return play(driver, most_commands)[0], None
        except BotFailed as failure:
            return FAILED, told(failure.__cause__ or failure)


def play_seed(job: Job, seed: str) -> Result:
    engine = _begin(job, seed)
    engine.in_words = job.bot not in BOTS
    recorded = RecordedGame(engine) if job.folder else None
    create(recorded or engine, job.build)
    tally, creation = Tally(engine), len(engine.world.run.answers)
    most_commands = max(0, job.most_commands - creation)
    outcome: str
    path = error = None
    if job.bot in BOTS:
        outcome, played = play(BOTS[job.bot](recorded or engine, seed), most_commands)
    else:
        driver = Driver(recorded or engine, seed)
        outcome, error = _play_users_bot(job, driver, most_commands)
        played = len(driver.commands)
        if error and not recorded:
            path = _save_failure(job, seed, driver.commands)
    if recorded and job.folder:
        path = _save(job, recorded, job.folder)
    view, run, build = engine.view(), engine.world.run, hero_build(engine.world)
    return Result(
        seed=seed,
        outcome=outcome,
        depth=view.depth,
        level=view.scene.hero.level if view.scene else 0,
        commands=creation + played,
        killer=view.ending.killer if view.ending else None,
        recording=str(path) if path else None,
        build=bare(build.id) if build else None,
        ending=(run.ending.ending if run.ending else None)
        or (BY_PRIZE if outcome == "won" else None),
        route=tuple(engine.route),
        runaways=tuple(engine.runaways),
        bot=_bot_name(job),
        difficulty=bare(job.difficulty) or None,
        days=run.turn // DAY + 1,
        streets_lost=len(run.story.siege.lost),
        kills=tally.kills,
        gold_found=tally.gold_found,
        gold_left=tally.gold_left,
        error=error,
    )


def wilson_interval(wins: int, runs: int) -> tuple[float, float]:
    spread = Z_95 * math.sqrt(wins * (runs - wins) / runs + Z_95**2 / 4)
    low, high = ((wins + Z_95**2 / 2 + side * spread) / (runs + Z_95**2) for side in (-1, 1))
    return max(0.0, low), min(1.0, high)


def _report(job: Job, results: list[Result], seconds: float) -> None:
    outcomes = Counter(result.outcome for result in results)
    low, high = wilson_interval(outcomes["won"], len(results))
    print(
        f"The {_bot_name(job)} bot won {outcomes['won']} of {counted(len(results), 'run')} as a "
        f"{bare(job.build.class_id)}: {outcomes['won'] / len(results):.0%} "
        f"(95% interval {low:.0%} to {high:.0%})."
    )
    commands = sum(result.commands for result in results)
    tally = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.items())
    print(f"{tally}; {commands:,} commands in {seconds:.1f} s.")
    print(
        f"On average: {fmean(result.days for result in results):.1f} days, "
        f"{fmean(result.streets_lost for result in results):.1f} streets lost, "
        f"{fmean(result.kills for result in results):.0f} kills, "
        f"{fmean(result.gold_found for result in results):,.0f} gold found and "
        f"{fmean(result.gold_left for result in results):,.0f} left."
    )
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


def _report_failures(failures: list[Result], left_out: int) -> None:
    for error in dict.fromkeys(str(result.error) for result in failures):
        warn(["", f"The {failures[0].bot} bot raised an exception:", *error.split("\n")])
        warn(
            [
                f"Seed {result.seed}, after {counted(result.commands, 'command')}: "
                f"everdelve replay watch {shlex.quote(str(result.recording))}"
                for result in failures
                if result.error == error
            ]
        )
    if left_out:
        warn([f"Stopped after {len(failures)} exceptions, with {counted(left_out, 'seed')} to go."])


def main(options: Namespace) -> int:
    content, mods = content_for_tasks(options)
    _, build = legal_build(options, content)
    difficulty = find_difficulty(content, options.difficulty)
    job = Job(mods, build, options.bot, options.max_commands, options.record, difficulty)
    # A file that cannot be loaded is told of once, and before any worker starts.
    _bot_name(job)
    if job.folder:
        with saving(job.folder):
            job.folder.mkdir(parents=True, exist_ok=True)
    seconds_each = min(SECONDS_A_RUN, job.most_commands * SECONDS_A_COMMAND)
    started = time.perf_counter()
    results, failures = list[Result](), list[Result]()
    playing = results_of(
        partial(play_seed, job), options.seeds, "Playing", options.jobs, seconds_each
    )
    with closing(playing):
        for result in playing:
            results.append(result)
            if result.error:
                failures.append(result)
            if len(failures) == MOST_FAILURES:
                break
    seconds = time.perf_counter() - started
    warn_of_runaways(place for result in results for place in result.runaways)
    if options.json:
        print_json({"runs": [asdict(result) for result in results], "seconds": seconds})
    else:
        _report(job, results, seconds)
    sys.stdout.flush()
    _report_failures(failures, len(options.seeds) - len(results))
    return 1 if failures else 0
