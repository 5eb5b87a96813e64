"""Run with the Python of an environment that has only the wheel installed."""

import os
import sys

os.environ.pop("EVERDELVE_HOME", None)

from game.cli.main import main
from game.core import paths
from game.modding.library import example_replays
from game.ui.app import Everdelve
from game.ui.modes import flow
from game.ui.shell import Shell

assert paths.CONTENT.is_relative_to(sys.prefix), paths.CONTENT
assert not paths.home().is_relative_to(sys.prefix), paths.home()
assert main(["simulate", "--class", "fighter", "--seeds", "1", "--max-commands", "200"]) == 0
assert main(["mod", "new", "trial"]) == main(["mod", "check", "trial", "lantern_moth"]) == 0
assert example_replays()

shell = Shell()
flow.to_title(shell)


async def press_keys(pilot):
    await pilot.press("n", "enter", "enter", "*", "o", "o", "?")
    assert shell.run.view().depth == 1
    await pilot.press("ctrl+c")


app = Everdelve(shell)
app.run(headless=True, size=(80, 24), auto_pilot=press_keys)
assert app.failure is None and app.return_code == 0, app.failure
shell.finish()
print("The installed wheel plays.")
