"""`everdelve seeds`."""

import time
from argparse import Namespace
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from game.cli.common import content_for_tasks, content_once, print_json, warn
from game.cli.workers import results_of
from game.core.errors import UsageError
from game.core.text import capital, counted, printable
from game.packs.content import Content
from game.play.rulesets import require_ruleset
from game.play.seeds.dungeon import SeedDungeon
from game.play.seeds.search import (
    Found,
    Want,
    entries_of,
    resolved,
    ruleset_for,
    search,
    why_hopeless,
)

MOST_WANTS = 10


@dataclass(frozen=True)
class Job:
    mods: tuple[str, ...]
    rules: str | None
    wants: tuple[Want, ...]
    keeps_to_main_road: bool
    only_sure: bool


def search_seed(job: Job, seed: str) -> list[Found]:
    dungeon = SeedDungeon(content_once(job.mods), seed, job.rules)
    floors = dungeon.main_road if job.keeps_to_main_road else dungeon.floors
    return search(dungeon, job.wants, floors, job.only_sure)


def _line(content: Content, find: Found) -> str:
    name = capital(entries_of(content, find.kind)[find.id].name)
    region = content.regions[content.floors[find.floor].region]
    parts = [
        f"{name} on floor {find.depth} ({region.name})",
        f"at {find.at[0]},{find.at[1]}",
        find.how,
        "" if find.sure else "if the run allows",
    ]
    return printable(", ".join(filter(None, parts)))


def main(options: Namespace) -> int:
    if len(options.find) > MOST_WANTS:
        raise UsageError(f"Give --find at most {MOST_WANTS} times.")
    content, mods = content_for_tasks(options)
    wants = tuple(resolved(content, Want(*each)) for each in options.find)
    rules = ruleset_for(content, wants, options.rules)
    require_ruleset(content, rules)
    if rules != options.rules:
        warn([f"Searching under {rules}, the only ruleset that has all of these."])
    warn([why for want in wants if (why := why_hopeless(content, want))])
    work = partial(search_seed, Job(mods, rules, wants, options.main_road, options.sure))
    matches: dict[str, list[Found]] = {}
    searched, started = 0, time.perf_counter()
    with closing(results_of(work, options.seeds, "Searching", options.jobs)) as results:
        for finds in results:
            seed, searched = options.seeds[searched], searched + 1
            if finds:
                matches[seed] = finds
            if finds and not options.json:
                # At once, so that a long search can be stopped when it has shown enough.
                lines = (f"  {_line(content, find)}" for find in finds)
                print("\n".join([f"Seed {seed}", *lines]), flush=True)
            if len(matches) == options.limit:
                break
    if options.json:
        print_json(
            [
                {"seed": seed, "finds": [find._asdict() for find in finds]}
                for seed, finds in matches.items()
            ]
        )
    else:
        seconds = time.perf_counter() - started
        print(f"{len(matches):,} of {counted(searched, 'seed')} matched, in {seconds:.1f} s.")
    return 0
