"""The bots' results on seeds that nothing was tuned on, as Markdown tables.

python -m benchmarks.balance [classes] [reckless] [builds]
"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.engine import CLASSES
from game.cli.simulate import wilson_interval
from game.modding.library import shipped_content
from game.play.heroes import find_build

SEEDS = {"endurance": "2001-2100", "mugen": "1001-1100"}
GROWTH = {
    "attributes first": ["cor"] * 3 + ["str"] * 4 + ["awr"] * 2 + ["level"] * 30,
    "levels only": ["level"],
    "alternating": [
        step for each in ["cor"] * 3 + ["str"] * 4 + ["awr"] * 2 for step in (each, "level")
    ],
}
BUILDS = {
    "Vanguard, 10 in Vigor, Fortitude and Dexterity": (
        "vanguard",
        "vig=10,fort=10,dex=10,cog=2,cha=1,int=4,frtn=3",
    ),
    "Stalker, 10 in Vigor, Fortitude and Dexterity": (
        "stalker",
        "vig=10,fort=10,dex=10,cog=2,cha=1,int=4,frtn=3",
    ),
    "Minstrel, 10 in Charisma and Fortune": (
        "minstrel",
        "cha=10,frtn=10,dex=7,fort=7,vig=2,cog=2,int=2",
    ),
}


def row(label, hero_class, *words):
    seeds = SEEDS[find_build(shipped_content(), None, hero_class, {}).rules]
    command = [sys.executable, "-m", "game", "simulate", "--seeds", seeds, "--json"]
    command += ["--class", hero_class, *words]
    runs = json.loads(subprocess.check_output(command))["runs"]
    outcomes = Counter(run["outcome"] for run in runs)
    low, high = wilson_interval(outcomes["won"], len(runs))
    first = sum(run["depth"] == 1 for run in runs)
    print(
        f"| {label} | {outcomes['won'] / len(runs):.0%} | {low:.0%} to {high:.0%} "
        f"| {first} | {outcomes['stuck']} |",
        flush=True,
    )
    return runs


def classes():
    runs = [run for each in CLASSES for run in row(each.title(), each)]
    deaths = [run for run in runs if run["outcome"] == "dead"]
    for key in ("depth", "killer"):
        shares = Counter(run[key] for run in deaths).most_common(12)
        print(
            f"{len(deaths)} deaths by {key}:",
            ", ".join(f"{name} {n / len(deaths):.0%}" for name, n in shares),
        )


def reckless():
    for each in CLASSES:
        row(f"{each.title()}, reckless", each, "--bot", "reckless")


def builds():
    for label, growth in GROWTH.items():
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "mod.toml").write_text(
                'id = "g"\nname = "g"\nversion = "1"\nrequires = ["endurance"]'
            )
            Path(folder, "g.toml").write_text(
                f"patch.class.fighter.endurance.growth = {json.dumps(growth)}"
            )
            row(f"Fighter, {label}", "fighter", "--mod", folder)
    for label, (hero_class, scores) in BUILDS.items():
        row(label, hero_class, "--attr", scores)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (classes, reckless, builds)}
    print("| Hero | Won | 95% interval | Ended on floor 1 | Stuck |\n|---|---|---|---|---|")
    for name in sys.argv[1:] or parts:
        parts[name]()
