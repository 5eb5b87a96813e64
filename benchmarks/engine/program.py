"""An installed Everdelve, known only through its command line."""

import json
import os
import subprocess
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.engine.timing import Broken

MOST_SEEDS_TRIED = 60


@dataclass(frozen=True)
class Recorded:
    path: Path
    commands: int
    outcome: str


@dataclass(frozen=True)
class Program:
    command: tuple[str, ...]
    home: Path

    def run(self, *words: object, one_core: bool = False, status: int = 0) -> bytes:
        pin = None
        if one_core:
            pin = partial(os.sched_setaffinity, 0, {max(os.sched_getaffinity(0))})
        done = subprocess.run(
            [*self.command, *map(str, words)],
            env=os.environ | {"EVERDELVE_HOME": str(self.home)},
            capture_output=True,
            preexec_fn=pin,
        )
        if done.returncode != status:
            said = done.stderr.decode(errors="replace").strip()[-300:]
            raise Broken(f"{self.command[0]} failed at {words[0]}: {said}")
        return done.stdout

    def simulate(self, hero_class: str, seeds: object, *words: object) -> Any:
        fixed = ("simulate", "--class", hero_class, "--seeds", seeds, "--jobs", 1, "--json")
        return json.loads(self.run(*fixed, *words, one_core=True))

    def record(self, hero_class: str, seed: int) -> Recorded:
        run = self.simulate(hero_class, seed, "--record", self.home / "recorded")["runs"][0]
        return Recorded(Path(run["recording"]), run["commands"], run["outcome"])

    def record_first(self, outcome: str, hero_class: str) -> Recorded:
        """The careful bot's first, from seed 1 on."""
        for seed in range(1, MOST_SEEDS_TRIED + 1):
            if (recorded := self.record(hero_class, seed)).outcome == outcome:
                return recorded
        raise Broken(f"{self.command[0]} left no {hero_class} {outcome} in {seed} seeds")
