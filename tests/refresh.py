"""Rewrites the files that are made from content and schemas: `python -m tests.refresh [--examples]`."""

import json
import shutil
import sys
import tempfile
import zlib
from itertools import count
from pathlib import Path

from game.cli.catalog import floor_entry
from game.cli.simulate import Job, play_seed
from game.core import paths
from game.engine.pack_format import FORMAT
from game.mapgen.generate import generate
from game.modding.inspection import vocabulary
from game.modding.library import shipped_content
from game.packs.reference import reference
from game.play.heroes import find_build

ROOT = Path(__file__).parent.parent
CATALOGUE = ROOT / "tests" / "play" / "seed_catalogue.txt"
REFERENCE = ROOT / "docs" / "pack-reference.md"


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


def example_wins():
    """The careful bot's first win with one class of each ruleset."""
    for hero_class in ("mystic", "minstrel"):
        with tempfile.TemporaryDirectory() as folder:
            build = find_build(shipped_content(), None, hero_class, {})
            job = Job((), build, "careful", 100_000, Path(folder))
            win = next(
                run for seed in count(1) if (run := play_seed(job, str(seed))).outcome == "won"
            )
            shutil.copy(
                win.recording, paths.EXAMPLE_SAVES / f"{build.rules}-{hero_class}-win.replay"
            )


if __name__ == "__main__":
    if "--examples" in sys.argv:
        example_wins()
    CATALOGUE.write_text(catalogue_text(), encoding="utf-8")
    REFERENCE.write_text(reference_text(), encoding="utf-8")
