"""The engine's speed on one core, and how it scales.

python -m benchmarks.engine
"""

import gc
import json
import os
import random
import re
import shutil
import tempfile
import time
from pathlib import Path

from game.api.commands import Wait
from game.assist import routes
from game.bots.base import play
from game.bots.careful import CarefulBot
from game.bots.registry import BOTS
from game.cli.main import STARTUP_OBJECTS
from game.core import paths
from game.core.fields import UNREACHABLE, tiles_of
from game.modding.library import load_packs, shipped_content
from game.packs.content import bare
from game.replay import recording
from game.replay.film import Film
from game.saves.verify import verify
from tests.running import drop_dead, new_engine, new_run, reopen
from tests.stage import content_plus

CLASSES = ("fighter", "rogue", "mystic", "vanguard", "stalker", "minstrel", "arcanist", "gunsage")
LONG_RUN = 30_000
DAMAGE = "slash pierce blunt fire cold shock poison acid decay light mind"
UNKILLABLE = "[patch.race.dwarf.resist]\n" + "".join(f"{kind} = 100\n" for kind in DAMAGE.split())


def seconds(work):
    started = time.perf_counter()
    result = work()
    return time.perf_counter() - started, result


def bot_speeds():
    for bot, seeds in (("careful", 1), ("random", 6)):
        spent = commands = 0
        for hero_class in CLASSES:
            for seed in map(str, range(seeds)):
                engine = new_engine(hero_class, seed)
                engine.in_words = False
                took, (_, played) = seconds(lambda: play(BOTS[bot](engine, seed), 5000))
                spent, commands = spent + took, commands + played
        print(f"{bot} bot: {commands / spent:,.0f} commands a second over {commands:,}")


def verify_speed():
    spent = commands = 0
    for path in sorted(paths.EXAMPLE_SAVES.glob("*.replay")):
        recorded = recording.read(path)
        took, verdict = seconds(lambda: verify(recorded))
        assert verdict.state == "verified", (
            f"{verdict.text}; run python -m tests.refresh --examples"
        )
        spent, commands = spent + took, commands + len(recorded.lines)
    print(f"replay verify: {commands / spent:,.0f} commands a second over {commands:,}")


def crowding():
    costs = []
    for times in (1, 10):
        roles = "".join(
            f"[patch.role.{role}]\ngroups = {times * n}\n"
            for role, n in (("minion", 3), ("soldier", 5), ("brute", 1))
        )
        engine = new_engine("fighter", "1", content_plus(UNKILLABLE + roles))
        costs.append(
            (
                len(engine.world.mind),
                seconds(lambda: [engine.submit(Wait()) for _ in range(300)])[0] / 300,
            )
        )
    print(
        "a turn: "
        + ", ".join(f"{1e3 * cost:.2f} ms with {count} monsters" for count, cost in costs)
    )


def long_run():
    """A hero who cannot be hurt plays to floor 9, and then walks about on it."""
    run = new_run("fighter", "1", content=content_plus(UNKILLABLE))
    bot, chance, costs, real = CarefulBot(run, "1"), random.Random(1), [], run.submit

    def submit(command):
        took, outcome = seconds(lambda: real(command))
        costs.extend([took] * (outcome.refusal is None))
        return outcome

    run.submit = submit
    while len(costs) < LONG_RUN:
        scene = run.view().scene
        if run.view().depth < 9 or run.view().choice or scene.threats or not bot.explored:
            bot.play_one()
            continue
        for tile in (
            routes.route_to(scene, chance.choice(tiles_of(routes.reach(scene) < UNREACHABLE))) or ()
        ):
            if run.view().scene.threats or submit(routes.step_to(run.view().scene, tile)).refusal:
                break
    first, last = (1e3 * sum(part) / len(part) for part in (costs[:3000], costs[-3000:]))
    print(
        f"{len(costs):,} commands: {first:.2f} ms each in the first 3,000, "
        f"{last:.2f} ms in the last, journal included"
    )
    print(f"  packed: {len(recording.packed(run.recording_path.read_bytes())) / 1e6:.2f} MB")
    opening, film = seconds(lambda: Film(recording.read(run.recording_path)))
    places = [chance.randrange(len(film)) for _ in range(200)]
    slowest = max(
        seconds(lambda: (film.view(place), film.messages_until(place, 30)))[0] for place in places
    )
    print(f"  opening it to watch: {opening:.2f} s; slowest of 200 seeks: {1e3 * slowest:.0f} ms")
    while run.recorder.count - run._snapshot_at[0] < 399:
        real(Wait())
    drop_dead(run)
    print(f"  continue after a kill, with 399 commands to play again: {seconds(reopen)[0]:.2f} s")


def content_scaling(scratch):
    """Nine more copies of all the shipped entries but terrain and the frame of the dungeon."""
    copies = []
    for number in range(9):
        folder = Path(scratch, f"copy{number}")
        shutil.copytree(
            paths.CONTENT / "core",
            folder,
            ignore=shutil.ignore_patterns("dungeon.toml", "terrain.toml"),
        )
        (folder / "mod.toml").write_text(
            f'id = "copy{number}"\nname = "Copy"\nversion = "1"\nrequires = ["core"]'
        )
        for file in folder.rglob("*.toml"):
            file.write_text(
                re.sub(r"(?ms)^\[terrain\..*?(?=^\[(?!terrain)|\Z)", "", file.read_text())
            )
        deeds = [bare(key) for key in shipped_content().deeds if key.startswith("core:")]
        (folder / "host.toml").write_text(
            f'feature.host = {{ glyph = "?", deeds = {json.dumps(deeds)} }}'
        )
        copies.append(folder)
    results = [
        min((seconds(lambda: load_packs(mods)) for _ in range(3)), key=lambda r: r[0])
        for mods in ([], copies)
    ]
    print(
        "loading: "
        + ", ".join(f"{took:.2f} s for {len(loaded.sources):,} entries" for took, loaded in results)
    )


def main():
    gc.set_threshold(STARTUP_OBJECTS)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["EVERDELVE_HOME"] = scratch
        bot_speeds()
        verify_speed()
        crowding()
        long_run()
        content_scaling(scratch)


if __name__ == "__main__":
    main()
