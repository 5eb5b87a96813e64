"""Through the real Textual application."""

import asyncio
import itertools
import time

import pytest
from textual import events

from game.saves import player_runs
from game.ui.app import Everdelve
from game.ui.modes import flow
from game.ui.shell import Shell
from tests.running import new_run
from tests.ui.driving import mode_name, screen


@pytest.mark.parametrize(
    ("ruleset_key", "class_keys"), [("a", ["down", "down"]), ("b", ["down"] * 3)]
)
def test_from_the_title_to_a_death_and_back(ruleset_key, class_keys):
    shell = Shell()
    flow.to_title(shell)

    async def play():
        app = Everdelve(shell)
        async with app.run_test(size=(80, 24)) as pilot:
            await pilot.press(
                "n", ruleset_key, *"Vi[/]", "tab", "4", "enter", "b", *class_keys, "asterisk"
            )
            assert "Vi[/]" in screen(shell) and "Floor 1" in screen(shell)
            # Wait for whatever comes without ever fighting back, and go looking when nothing does.
            for turn in range(4000):
                if shell.run.view().ending:
                    break
                scene = shell.run.view().scene
                hunted = any(each.mood == "hunting" for each in scene.threats)
                key = "." if hunted else "tab" if scene.threats else "o>."[turn % 3]
                key = {"Question": "space", "Choosing": "enter"}.get(mode_name(shell), key)
                await app.on_event(events.Key(key, key if len(key) == 1 else None))
            await pilot.pause()
            assert "You have died" in app.export_screenshot().replace("&#160;", " ")
            await pilot.press("space", "a")
            assert "Vi[/], level" in screen(shell)
            await pilot.press("escape", "d")
            while shell.mode.is_busy:
                shell.tick()
            assert mode_name(shell) == "Play" and not shell.run.header.scored
            await pilot.press("S", "s")
            assert "Vi[/]" in screen(shell)
        assert app.failure is None

    asyncio.run(play())
    assert [each.summary.state for each in player_runs.player_home().records()] == [
        "dead",
        "active",
    ]


def test_a_walk_goes_on_when_the_machine_is_too_busy_to_start_a_timer_on_time(monkeypatch):
    # A clock that jumped at every reading would keep Textual's repeating timers skipping for ever.
    lateness = itertools.accumulate(itertools.cycle((0.005, 0, 0)))
    monkeypatch.setattr("textual._time.get_time", lambda: time.monotonic() + next(lateness))
    monkeypatch.setattr("game.ui.modes.controller.TRIP_SLICE", 0.002)
    shell = Shell()
    run = new_run("fighter", "42")
    for entity in list(run.engine.world.mind):
        run.engine.world.destroy(entity)
    run.engine.world.run.queue[1:] = []
    flow.play(shell, run)

    async def play():
        async with Everdelve(shell).run_test(size=(80, 24)) as pilot:
            for _ in range(3000):
                if not shell.mode.controller.trip:
                    if run.view().turn > 10:
                        return
                    await pilot.press("o")
                await asyncio.sleep(0.01)
            pytest.fail("the walk stalled")

    asyncio.run(play())
    shell.finish()
