"""Long jobs are generators that yield how much is done, so that a screen can run them in slices."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")


def finish(steps: Generator[int, None, T], report: Callable[[int], None] | None = None) -> T:
    """All of the job at once."""
    while True:
        try:
            done = next(steps)
        except StopIteration as finished:
            result: T = finished.value
            return result
        if report:
            report(done)
