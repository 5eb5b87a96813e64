"""Rewrites the files that are made from content and schemas: `python -m tests.refresh [--examples]`."""

import json
import shutil
import sys
import tempfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.bots.finale import wants_the_prize, way_to_finish
from game.cli.catalog import floor_entry
from game.cli.simulate import Job, play_seed
from game.core import paths
from game.engine.pack_format import FORMAT
from game.mapgen.generate import generate
from game.modding.inspection import vocabulary
from game.modding.library import shipped_content
from game.packs.reference import reference
from game.play.heroes import find_build
from game.saves.carried import RELEASED, digest_of, released_digests

ROOT = Path(__file__).parent.parent
CATALOGUE = ROOT / "tests" / "play" / "seed_catalogue.txt"
REFERENCE = ROOT / "docs" / "pack-reference.md"
# With the Stone in hand: carry it out, break it or turn it.
WAYS = 3
MOST_SEEDS = 200


def catalogue_text():
    lines = []
    for seed in ("0", "42", "the everdelve"):
        for depth in range(1, 13):
            floor = floor_entry(generate(shipped_content(), seed, depth))
            monsters = sorted({each["id"].partition(":")[2] for each in floor["monsters"]})
            digest = zlib.crc32(json.dumps(floor).encode())
            lines.append(
                f"{seed} {depth} {digest:08x} {floor['start']} {floor['goal']} {' '.join(monsters)}"
            )
    return "\n".join(lines) + "\n"


def reference_text():
    return "\n".join(reference(FORMAT, *vocabulary(shipped_content()))).rstrip() + "\n"


class Example(NamedTuple):
    name: str
    hero_class: str
    bot: str
    ending: str
    # What the bot must do with the prize, as `way_to_finish` counts; None if it leaves it lying.
    way: int | None

    def suits(self, seed):
        """The seed sets which ending the bot makes for, so most need not be played."""
        return self.way == (way_to_finish(seed, WAYS) if wants_the_prize(seed) else None)


EXAMPLES = (
    Example("mugen-minstrel-win", "minstrel", "careful", "core:shift_ended", None),
    Example("endurance-mystic-win", "mystic", "careful", "core:stone_turned", 2),
    Example("mugen-vanguard-stone-broken", "vanguard", "careful", "core:stone_broken", 1),
    Example("endurance-fighter-bloodless", "fighter", "bloodless", "core:stone_carried", 0),
)


def first_win(example, job):
    for seed in filter(example.suits, map(str, range(1, MOST_SEEDS))):
        run = play_seed(job, seed)
        if run.ending == example.ending and (example.bot != "bloodless" or not run.kills):
            return seed
    sys.exit(f"No seed below {MOST_SEEDS} gives {example.name}.")


def example_wins():
    """A bot's first win by each ending. Recording is slow, so only the win is played again for it."""
    for example in EXAMPLES:
        build = find_build(shipped_content(), None, example.hero_class, {})
        job = Job((), build, example.bot, 100_000, None)
        seed = first_win(example, job)
        with tempfile.TemporaryDirectory() as folder:
            recorded = play_seed(replace(job, folder=Path(folder)), seed).recording
            shutil.copy(recorded, paths.EXAMPLE_SAVES / f"{example.name}.replay")
        print(f"{example.name}: seed {seed}")


def note_content():
    digest = digest_of(shipped_content().dump())
    if digest not in released_digests():
        with RELEASED.open("a", encoding="utf-8") as file:
            file.write(f"{digest} unreleased\n")


if __name__ == "__main__":
    note_content()
    if "--examples" in sys.argv:
        example_wins()
    CATALOGUE.write_text(catalogue_text(), encoding="utf-8")
    REFERENCE.write_text(reference_text(), encoding="utf-8")
