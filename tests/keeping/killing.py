"""Kills a process that is playing, at random moments, and checks what is left."""

import os
import random
import signal
import time

from game.api.commands import Abandon, Insist
from game.bots.careful import CarefulBot
from game.core.errors import GameError
from game.modding.library import shipped_content
from game.replay import recording
from game.saves import player_runs
from game.saves import run as run_module
from game.saves.verify import verify
from game.world.run import Setup


def _play_until_killed(pipe, number):
    """Reports the number of commands after each, as the screen would show its result."""
    run_module.SNAPSHOT_EVERY = 7  # so that many kills land inside a save
    home = player_runs.player_home()
    while True:
        try:
            run = player_runs.resume(home, player_runs.find_run(home, None))
        except GameError:
            rules = ("endurance", "mugen")[len(home.records()) % 2]
            run = player_runs.start(home, shipped_content(), Setup("Kit", rules, str(number)))
        bot = CarefulBot(run, "1")
        # Short runs, so that kills also land in creation and in filing an ending away.
        while not run.view().ending:
            if run.recorder.count > 150:
                run.submit(Insist(Abandon()))
            else:
                bot.play_one()
            os.write(pipe, f"{run.key} {run.recorder.count} {bool(run.view().ending)}\n".encode())


def kill_repeatedly(kills, seed):
    """Returns how many commands were shown and checked. Fails if any was lost."""
    chance, shown = random.Random(seed), {}
    shipped_content()
    for number in range(kills):
        reading, writing = os.pipe()
        child = os.fork()
        if not child:
            try:
                _play_until_killed(writing, number)
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading) as reports:
            # Most kills wait for play to begin; the rest land while a run is being opened.
            first = reports.readline() if chance.random() < 0.8 else ""
            time.sleep(chance.uniform(0, 0.25))
            os.kill(child, signal.SIGKILL)
            assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
            for line in filter(None, (first, *reports)):
                key, count, ended = line.split()
                shown[key] = (int(count), ended == "True")
        home = player_runs.player_home()
        records = {record.key: record.summary for record in home.records()}
        assert not home.notices
        for key, (count, ended) in shown.items():
            assert records[key].commands >= count, f"kill {number} lost commands of {key}"
            assert not ended or records[key].state != "active", f"kill {number} undid an ending"
    for record in player_runs.player_home().records():
        assert verify(recording.read(record.recording)).state == "verified"
    return sum(count for count, _ in shown.values())
