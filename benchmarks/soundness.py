"""The long versions of the seeded fault tests. Each raises on the first fault.

python -m benchmarks.soundness floors|roads|commands|kills|monkey|mutations|formulas
"""

import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from game.bots.random_bot import RandomBot
from game.core.rng import Stream
from game.packs.schemas.vaults import Machine
from tests.engine.invariants import check_invariants
from tests.engine.kit import CONTENT
from tests.engine.test_fuzz import BUILDS, boosted, restock_and_move
from tests.keeping.killing import kill_repeatedly
from tests.packs.test_language_trials import try_a_language_mutation, try_random_triggers
from tests.packs.test_mutations import try_a_mutation
from tests.roads.trials import LAPS, Tour, check_dug_floor
from tests.ui import monkey


def floors(_):
    keys, met = list(CONTENT.floors), set()
    for number in range(10_000):
        seed, index = divmod(number, len(keys))
        met |= check_dug_floor(CONTENT, f"soundness {seed}", keys[index])
    machines = {key for key, each in CONTENT.all(Machine).items() if each.frequency}
    assert machines <= met, machines - met
    print(
        f"10,000 floors of {len(keys)} kinds, with all {len(machines)} machines: every exit is "
        "safely reachable, and no key's bearer is behind a lock"
    )


def roads(_):
    """Every deed on every floor, four times over, with the stairs and a night between."""
    worked, deeds = Counter(), 0
    for seed in range(24):
        tour = Tour(("fighter", "vanguard")[seed % 2], f"soundness {seed}")
        worked.update(tour.go_down(CONTENT.floors))
        deeds += tour.deeds_done
    print(
        f"{worked.total()} floors of {len(worked)} kinds, {deeds:,} deeds and {LAPS * worked.total():,} "
        "nights: every exit stays safely reachable, and nothing pays without end"
    )


def commands(_):
    """Level 12 heroes with every power, on every floor, restocked and moved about as they go."""
    played = runs = 0
    while played < 1_000_000:
        runs += 1
        engine = boosted(
            BUILDS[runs % len(BUILDS)], str(runs), runs // len(BUILDS) % CONTENT.last_depth + 1
        )
        engine.in_words = False
        bot, stream = RandomBot(engine, str(runs)), Stream.named(str(runs))
        for number in range(1000):
            if engine.view().ending:
                break
            if number % 50 == 0 and not engine.view().choice:
                restock_and_move(engine, stream)
            bot.play_one()
            played += 1
            if number % 10 == 0:
                check_invariants(engine)
    print(f"{played:,} random commands in {runs:,} runs: no exception, and no invariant broken")


def kills(_):
    print(
        "200 kills, 100 of them after a pause and before an upgrade of the rules: "
        f"none of the {kill_repeatedly(200, seed=2):,} commands shown was lost"
    )


def keys(scratch):
    sent, arrived = monkey.let_loose(scratch / "mixed", 20_000, seed=3, keys_only=False)
    assert [line.split()[0] for line in arrived] == sent
    sent, arrived = monkey.let_loose(scratch / "keys", 20_000, seed=4, keys_only=True)
    assert arrived == monkey.at_leisure(scratch / "calm", sent)
    print(
        "20,000 keys, clicks and resizes: no crash, no key lost. 20,000 keys: each reached its screen"
    )


def mutations(scratch):
    outcomes = [try_a_mutation(scratch, seed) for seed in range(100, 500)]
    print(
        f"400 mutated packs: {outcomes.count('refused')} refused with a line, "
        f"{outcomes.count('played')} played"
    )
    mutations_of_the_language(scratch)


def mutations_of_the_language(scratch):
    for trial in (try_a_language_mutation, try_random_triggers):
        tally = Counter()
        for seed in range(100, 400):
            trial(scratch, seed, tally)
        heard = sum(key.startswith("heard") for key in tally)
        print(
            f"{trial.__name__}: {tally['refused']} packs refused with a line, {tally['played']} "
            f"played for {tally['commands']:,} commands, {heard} sorts of event heard"
        )


def formulas(_):
    command = [sys.executable, "-m", "pytest", "-q", "tests/packs/test_expression_fuzz.py"]
    subprocess.run(command, env={**os.environ, "FORMULA_CASES": "5000"}, check=True)
    print("5,000 cases for each property of the formula language: all hold")


if __name__ == "__main__":
    trials = {
        "floors": floors,
        "roads": roads,
        "commands": commands,
        "kills": kills,
        "monkey": keys,
        "mutations": mutations,
        "formulas": formulas,
    }
    for name in sys.argv[1:] or trials:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["EVERDELVE_HOME"] = folder
            trials[name](Path(folder))
