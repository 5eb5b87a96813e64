"""Throughput through the command line alone, so that two versions can be timed in turn."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from statistics import median
from typing import NamedTuple

from benchmarks.engine.inputs import last_boss
from benchmarks.engine.program import Program
from benchmarks.engine.timing import seconds
from game.cli.common import print_table

# A warrior and a caster of each ruleset.
HEROES = {"Endurance": ("fighter", "mystic"), "Mugen": ("stalker", "arcanist")}
FIGHTS = 200
# As many for each version, so that launching weighs on both alike.
SEEDS_VERIFIED = (1, 2, 3)

_recording, _first = cache(Program.record), cache(Program.record_first)


class Rate(NamedTuple):
    work: str
    unit: str
    # Two versions play a seed differently, so it gives work done a second, and never bare time.
    measure: Callable[[Program], float]


def rates() -> Iterator[Rate]:
    for rules, heroes in HEROES.items():
        warrior = heroes[0]
        yield Rate(f"careful bot, {rules}", "commands", partial(_bot, "careful", heroes, "1-2"))
        yield Rate(f"random bot, {rules}", "commands", partial(_bot, "random", heroes, "1-6"))
        for cores, one_core in (("one core", True), ("all cores", False)):
            verify = partial(_verify, warrior, one_core)
            yield Rate(f"replay verify on {cores}, {rules}", "commands", verify)
        yield Rate(f"asciicast of a win, {rules}", "commands", partial(_asciicast, warrior))
        yield Rate(f"duel with the last boss, {rules}", "fights", partial(_duel, warrior))


def _bot(bot: str, heroes: tuple[str, ...], seeds: str, program: Program) -> float:
    reports = [program.simulate(hero, seeds, "--bot", bot) for hero in heroes]
    commands = sum(run["commands"] for report in reports for run in report["runs"])
    return float(commands / sum(report["seconds"] for report in reports))


def _verify(hero: str, one_core: bool, program: Program) -> float:
    recorded = [_recording(program, hero, seed) for seed in SEEDS_VERIFIED]
    files = [each.path for each in recorded]
    took = seconds(lambda: program.run("replay", "verify", *files, one_core=one_core))
    return sum(each.commands for each in recorded) / took


def _asciicast(hero: str, program: Program) -> float:
    win = _first(program, "won", hero)
    words = ("replay", "export", win.path, "--format", "cast")
    return win.commands / seconds(lambda: program.run(*words, one_core=True))


def _duel(hero: str, program: Program) -> float:
    words = ("duel", "--class", hero, "--level", 12, "--monster", last_boss(), "--fights", FIGHTS)
    return FIGHTS / seconds(lambda: program.run(*words))


def print_rates(chosen: list[Rate], own: Program, other: Program | None, repeats: int) -> None:
    programs = [own, other] if other else [own]
    heading = ["Work", "A second", "This version"]
    if other:
        heading += ["The other", "Times as fast", "Range"]
    rows = [heading]
    for rate in chosen:
        found: dict[Program, list[float]] = {program: [] for program in programs}
        for _ in range(repeats):
            for program in programs:
                found[program].append(rate.measure(program))
            # So that a machine that is warming or slowing favours neither.
            programs.reverse()
        row = [rate.work, rate.unit, f"{median(found[own]):,.1f}"]
        if other:
            ratios = [ours / theirs for ours, theirs in zip(found[own], found[other], strict=True)]
            row += [f"{median(found[other]):,.1f}", f"{median(ratios):.2f}"]
            row.append(f"{min(ratios):.2f} to {max(ratios):.2f}")
        rows.append(row)
    print_table(rows)
