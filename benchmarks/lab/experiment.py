"""Playing pairs until the answer is clear, the seeds run out or the time does."""

import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from statistics import fmean

from benchmarks.lab.pairs import Method, Pair, Task, play_pair
from benchmarks.lab.stopping import SignTest, TargetTest
from benchmarks.lab.watching import Trial
from game.cli.workers import results_of

ALL = "all"
# Rough, and only for judging how many workers pay for themselves.
SECONDS_A_PAIR = 2.0
# What a trial scores. More is better.
MEASURES: dict[str, Callable[[Trial], float]] = {
    "wins": lambda trial: trial.outcome == "won",
    "depth": lambda trial: trial.deepest + (trial.outcome == "won"),
    # A death costs a whole life more, or dying at once would look cheaper than a long win.
    "life": lambda trial: -trial.life_lost / max(1, trial.fights) - (trial.outcome == "dead"),
}


@dataclass(frozen=True)
class Question:
    method: Method
    classes: list[str]
    seeds: list[str]
    measure: str
    # With one side: the share of wins to tell it from.
    target: float | None
    # Stop when the answer is clear for "all" classes together, for "each", or only at the "end".
    until: str
    seconds: float


@dataclass
class Findings:
    question: Question
    pairs: list[Pair] = field(default_factory=list)
    # By class, and under ALL for all of them together.
    comparisons: dict[str, SignTest] = field(default_factory=dict)
    targets: dict[str, TargetTest] = field(default_factory=dict)
    # "clear", "time", "seeds" or "interrupt".
    stopped_by: str = "seeds"
    seconds: float = 0.0

    def add(self, pair: Pair) -> None:
        self.pairs.append(pair)
        if not pair.trials[0]:
            return
        question = self.question
        if len(pair.trials) == 2:
            # The fights of one run share a hero, so together they make a single flip.
            a, b = (fmean(map(MEASURES[question.measure], trials)) for trials in pair.trials)
            for key in (pair.hero_class, ALL):
                self.comparisons.setdefault(key, SignTest()).add(a, b)
        elif question.target is not None:
            test = self.targets.setdefault(pair.hero_class, TargetTest(question.target))
            test.add(pair.trials[0][0].outcome == "won")

    def verdict(self, key: str) -> str | None:
        test = self.comparisons.get(key) or self.targets.get(key)
        return test.verdict if test else None

    def is_settled(self, hero_class: str) -> bool:
        if self.question.until == "end":
            return False
        return self.verdict(ALL if self.question.until == "all" else hero_class) is not None


def _tasks(question: Question) -> Iterator[Task]:
    """Round after round of one seed for each class."""
    seeds, everyone = question.seeds, list(question.method.sides[0].content.classes)
    for number in range(len(seeds)):
        for hero_class in question.classes:
            # Classes that shared a dungeon would not be independent flips.
            first = everyone.index(hero_class) * len(seeds) // len(everyone)
            yield Task(hero_class, seeds[(first + number) % len(seeds)])


def investigate(question: Question, jobs: int | None) -> Findings:
    findings, started = Findings(question), time.monotonic()
    try:
        findings.stopped_by = _play(findings, jobs, started + question.seconds)
    except KeyboardInterrupt:
        findings.stopped_by = "interrupt"
    findings.seconds = time.monotonic() - started
    return findings


def _play(findings: Findings, jobs: int | None, deadline: float) -> str:
    """Pairs count in the order they were dealt, or quick deaths would crowd out slow wins."""
    question = findings.question
    work, waiting = partial(play_pair, question.method), deque(_tasks(question))
    while waiting:
        with closing(results_of(work, list(waiting), "Playing", jobs, SECONDS_A_PAIR)) as pairs:
            for pair in pairs:
                waiting.popleft()
                findings.add(pair)
                if all(map(findings.is_settled, question.classes)):
                    return "clear"
                if waiting and time.monotonic() >= deadline:
                    return "time"
                if findings.is_settled(pair.hero_class):
                    break
        waiting = deque(task for task in waiting if not findings.is_settled(task.hero_class))
    return "seeds"
