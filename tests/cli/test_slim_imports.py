"""A launch leaves out what it does not need, and a player's own bot can still have it."""

import subprocess
import sys

PROGRAM = """
import sys
from game.cli.main import main
main(["sheet", "--class", "fighter"])
print({"tcod.path", "tcod.event"} & {*sys.modules})
import tcod
print(tcod.console.Console(3, 2).width)
"""


def test_most_of_tcod_is_imported_only_when_it_is_asked_for():
    output = subprocess.check_output([sys.executable, "-c", PROGRAM], text=True)
    assert output.splitlines()[-2:] == ["{'tcod.path'}", "3"]
