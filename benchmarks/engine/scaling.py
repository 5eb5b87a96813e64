"""How the cost of the engine grows with a crowd, with content and with the length of a run."""

import random
from collections.abc import Iterator
from functools import partial
from statistics import fmean, median

from benchmarks import internals
from benchmarks.engine.inputs import CONTENTS, Inputs
from benchmarks.engine.timing import Case, seconds
from game.api.commands import Command, Wait
from game.api.events import Outcome
from game.assist import routes
from game.bots.careful import CarefulBot
from game.core.fields import UNREACHABLE, tiles_of
from game.modding.library import load_packs
from game.replay import recording
from game.replay.film import Film
from game.saves.run import SNAPSHOT_EVERY
from tests.running import drop_dead, new_engine, new_run, reopen
from tests.stage import content_plus

LONG_RUN, STRETCH, LAST_FLOOR = 30_000, 3000, 9
TURNS, SEEKS = 300, 200
DAMAGE = "slash pierce blunt fire cold shock poison acid decay light mind"
UNKILLABLE = "[patch.race.dwarf.resist]\n" + "".join(f"{kind} = 100\n" for kind in DAMAGE.split())


def cases(inputs: Inputs) -> Iterator[Case]:
    for times in (1, 10):
        roles = "".join(
            f"[patch.role.{role}]\ngroups = {times * groups}\n"
            for role, groups in (("minion", 3), ("soldier", 5), ("brute", 1))
        )
        count = internals.monster_count(new_engine("fighter", "1", content_plus(roles)))
        yield Case("a turn", f"{count} monsters", partial(_turn, roles))
    for content in CONTENTS:
        yield Case("loading the packs", content, partial(_loading, inputs, content))
    for kept in (0, 10):
        yield Case("floor 11", f"{kept} floors left behind", partial(_floors_left, inputs, kept))
    yield Case("a long run", f"{LONG_RUN:,} commands", partial(_long_run, inputs))


def _turn(roles: str) -> dict[str, float]:
    game = new_engine("fighter", "1", content_plus(UNKILLABLE + roles))
    return {"": seconds(lambda: [game.submit(Wait()) for _ in range(TURNS)]) / TURNS}


def _loading(inputs: Inputs, content: str) -> dict[str, float]:
    return {"": seconds(partial(load_packs, inputs.mods(content)))}


def _floors_left(inputs: Inputs, kept: int) -> dict[str, float]:
    inputs.enter()
    run = new_run("fighter", "1", content=content_plus(UNKILLABLE))
    internals.go_down(run.engine, 11, kept)
    run.submit(Wait())
    commands, pauses, saves = [], [], []
    for _ in range(TURNS):
        commands.append(seconds(partial(run.submit, Wait())))
        pauses.append(seconds(run.pause))
        saves.append(pauses[-1] + seconds(run.save))
    run.close()
    return {
        "a command, journal included": median(commands),
        "taking a snapshot": median(pauses),
        "a snapshot, until it is on disk": median(saves),
    }


def _long_run(inputs: Inputs) -> dict[str, float]:
    """A hero who cannot be hurt plays down to a deep floor, and then walks about on it."""
    inputs.enter()
    run = new_run("fighter", "1", content=content_plus(UNKILLABLE))
    bot, chance, untimed = CarefulBot(run, "1"), random.Random(1), run.submit
    costs: list[float] = []

    def submit(command: Command) -> Outcome:
        outcomes: list[Outcome] = []
        took = seconds(lambda: outcomes.append(untimed(command)))
        if outcomes[0].refusal is None:
            costs.append(took)
        return outcomes[0]

    run.submit = submit
    while len(costs) < LONG_RUN:
        view = run.view()
        if view.depth < LAST_FLOOR or view.choice or view.scene.threats or not bot.explored:
            bot.play_one()
            continue
        goal = chance.choice(tiles_of(routes.reach(view.scene) < UNREACHABLE))
        for tile in routes.route_to(view.scene, goal) or ():
            scene = run.view().scene
            if scene.threats or submit(routes.step_to(scene, tile)).refusal:
                break
    megabytes = len(recording.packed(run.recording_path.read_bytes())) / 1e6
    print(f"The replay of {len(costs):,} commands takes {megabytes:.2f} MB.")
    steps = {
        f"a command of the first {STRETCH:,}, journal included": fmean(costs[:STRETCH]),
        f"a command of the last {STRETCH:,}, journal included": fmean(costs[-STRETCH:]),
        "opening it to watch": seconds(lambda: Film(recording.read(run.recording_path))),
    }
    film = Film(recording.read(run.recording_path))
    seeks = [seconds(partial(_seek, film, chance.randrange(len(film)))) for _ in range(SEEKS)]
    steps[f"the slowest of {SEEKS} seeks"] = max(seeks)
    run.save()
    for _ in range(SNAPSHOT_EVERY - 1):
        untimed(Wait())
    drop_dead(run)
    steps["continuing after a kill, just before a snapshot"] = seconds(reopen)
    return steps


def _seek(film: Film, place: int) -> None:
    film.view(place)
    film.messages_until(place, 30)
