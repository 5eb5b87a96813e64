"""Timing a piece of work, and listing timings with the worst first."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from game.cli.common import print_table


class Broken(Exception):
    """The work failed, or did something other than what was to be timed."""


@dataclass(frozen=True)
class Case:
    """One kind of work on one input."""

    work: str
    input: str
    # Sets itself up afresh, and returns the seconds that each named step took.
    measure: Callable[[], dict[str, float]]


class Timing(NamedTuple):
    seconds: float
    work: str
    input: str


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def time_cases(cases: Iterable[Case], repeats: int) -> tuple[list[Timing], list[str]]:
    """The best time of each step, since noise only ever adds; and what went wrong with the rest."""
    timings, faults = [], []
    for case in cases:
        try:
            tries = [case.measure() for _ in range(repeats)]
        except Broken as error:
            faults.append(f"{case.work} ({case.input}): {error}")
            continue
        for step in tries[0]:
            work = f"{case.work}: {step}" if step else case.work
            timings.append(Timing(min(each[step] for each in tries), work, case.input))
    return timings, faults


def print_timings(timings: list[Timing]) -> None:
    """The last column shows work that grows with its input."""
    rows = [("Milliseconds", "Work", "Input", "Times its cheapest input")]
    for timing in sorted(timings, reverse=True):
        cheapest = min(each.seconds for each in timings if each.work == timing.work)
        growth = f"{timing.seconds / cheapest:.1f}" if timing.seconds > cheapest else ""
        rows.append((f"{1000 * timing.seconds:12,.2f}", timing.work, timing.input, growth))
    print_table(rows)
