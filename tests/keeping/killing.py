"""Kills a process that is playing, at random moments, and checks what is left."""

import os
import random
import shutil
import signal
import tempfile
import time
from itertools import takewhile

import pytest

from game.api.commands import Abandon, Insist
from game.bots.careful import CarefulBot
from game.core.errors import GameError
from game.engine import game as engine_game
from game.modding.library import shipped_content
from game.replay import recording
from game.saves import player_runs
from game.saves import run as run_module
from game.saves.verify import verify
from game.world.run import Setup
from tests.running import drop_dead, reopen, upgrade_rules

PAUSED = "paused\n"


def _play_until_killed(pipe, number, pauses_after):
    """Reports the number of commands after each, as the screen would show its result."""
    # Often, so that many kills land inside a save; but then only the pause may have made one.
    run_module.SNAPSHOT_EVERY = 7 if pauses_after is None else 400
    home, played = player_runs.player_home(), 0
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
            played += 1
            if played == pauses_after:
                run.pause()
                run._folder.wait_for_snapshot()
                os.write(pipe, PAUSED.encode())
                signal.pause()


def _play_and_kill(number, chance, pauses):
    """Returns what was reported."""
    pauses_after = chance.randint(1, 120) if pauses else None
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        try:
            _play_until_killed(writing, number, pauses_after)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as reports:
        if pauses:
            heard = list(takewhile(lambda line: line != PAUSED, reports))
        else:
            # Most kills wait for play to begin; the rest land while a run is being opened.
            heard = [reports.readline()] if chance.random() < 0.8 else []
            time.sleep(chance.uniform(0, 0.25))
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
        return [*heard, *reports]


def kill_repeatedly(kills, seed):
    """Every other kill follows a pause, and is followed by an upgrade of the rules.

    Returns how many commands were shown and checked. Fails if any was lost.
    """
    chance, shown = random.Random(seed), {}
    shipped_content()
    with pytest.MonkeyPatch.context() as patch:
        for number in range(kills):
            pauses = number % 2 == 1
            for line in _play_and_kill(number, chance, pauses):
                key, count, ended = line.split()
                shown[key] = (int(count), ended == "True")
            if pauses:
                _verify_all()
                upgrade_rules(patch)
            _check_all(shown, f"kill {number}")
    return sum(count for count, _ in shown.values())


def _verify_all():
    """Those that were begun under today's rules."""
    for record in player_runs.player_home().records():
        recorded = recording.read(record.recording)
        if recorded.header.rules_version == engine_game.RULES_VERSION:
            assert verify(recorded).state == "verified"


def _check_all(shown, when):
    """On a copy, so that the next process finds just what the kill left."""
    root = player_runs.player_home().root
    with tempfile.TemporaryDirectory() as copy, pytest.MonkeyPatch.context() as patch:
        if root.exists():
            shutil.copytree(root, copy, dirs_exist_ok=True)
        patch.setenv("EVERDELVE_HOME", copy)
        home = player_runs.player_home()
        records = {record.key: record.summary for record in home.records()}
        assert not home.notices
        for key, (count, ended) in shown.items():
            assert not ended or records[key].state != "active", f"{when} undid an ending"
            kept = records[key].commands
            if records[key].state == "active":
                run = reopen(key)
                assert not run.notices, f"{when}: {run.notices}"
                kept = run.recorder.count
                drop_dead(run)
            assert kept >= count, f"{when} lost commands of {key}"
