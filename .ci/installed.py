"""Run with the Python of an environment that has only the wheel installed."""

import os
import re
import sys
from pathlib import Path

os.environ.pop("EVERDELVE_HOME", None)

from game.cli.main import main
from game.core import paths
from game.modding.library import example_replays
from game.ui.app import Everdelve
from game.ui.drawing.chart import LineChart
from game.ui.modes import flow
from game.ui.shell import Shell


def try_the_commands():
    assert paths.CONTENT.is_relative_to(sys.prefix), paths.CONTENT
    assert not paths.home().is_relative_to(sys.prefix), paths.home()
    assert main(["simulate", "--class", "fighter", "--seeds", "1", "--max-commands", "200"]) == 0
    assert main(["mod", "new", "trial"]) == main(["mod", "check", "trial", "lantern_moth"]) == 0
    assert main(["seeds", "--in", "1-2", "--find", "item:gold@1", "--jobs", "1"]) == 0
    assert main(["completion", "bash"]) == 0
    assert "▀" in LineChart([(1, 1), (2, 1)], 0, 1, "run").draw(20, 5).plain

    manual = (paths.DOCS / "bots.md").read_text(encoding="utf-8")
    Path("plodder.py").write_text(
        re.search(r"```python\n(.*?)```", manual, re.S)[1], encoding="utf-8"
    )
    short_run = ["simulate", "--class", "fighter", "--seeds", "1", "--max-commands", "60"]
    assert main([*short_run, "--bot", "plodder.py", "--record", "runs"]) == 0
    recorded = str(next(Path("runs").iterdir()))
    assert main(["replay", "compare", recorded, str(example_replays()[0])]) == 0
    assert main(["replay", "verify", recorded]) == 0
    assert main(["replay", "export", recorded, "--format", "cast", "--from", "2", "--to", "9"]) == 0
    rash_run = ["simulate", "--class", "mystic", "--seeds", "1", "--bot", "reckless"]
    assert main([*rash_run, "--record", "deaths"]) == 0
    assert main(["replay", "review", str(next(Path("deaths").iterdir()))]) == 0


def try_the_screen():
    shell = Shell()
    flow.to_title(shell)

    async def press_keys(pilot):
        await pilot.press("n", "enter", "enter", "enter", "*", "o", "o", "?")
        assert shell.run.view().depth == 1
        await pilot.press("ctrl+c")

    app = Everdelve(shell)
    app.run(headless=True, size=(80, 24), auto_pilot=press_keys)
    assert app.failure is None and app.return_code == 0, app.failure
    shell.finish()


# Worker processes import this file again.
if __name__ == "__main__":
    try_the_commands()
    try_the_screen()
    print("The installed wheel plays.")
