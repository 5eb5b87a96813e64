import json
import re
from pathlib import Path

from game.modding.campaigns import find_campaign, select
from game.ui.modes import flow
from game.ui.shell import Shell
from tests.running import cli

# Packs as they were written for 0.1.0. They are never edited.
FIXTURES = Path(__file__).parent / "fixtures"
GUIDE = Path(__file__).parents[2] / "docs" / "campaigns.md"

TOWER = """
[campaign.tower]
name = "the Tower"
description = "Up you go."
goal = "Fetch the bell."
prize = "bell"
{keys}

[item.bell]
extends = "delving_stone"
name = "the Bell"

[floor]
low = {{ depth = 1, region = "cellars" }}
high = {{ depth = 2, region = "cellars" }}

[patch.monster.goblin]
name = "tower goblin"
"""


def tower(keys="", more=""):
    return TOWER.format(keys=keys) + more


def wreck(parent):
    """The guide's example."""
    for name, text in re.findall(r"```toml (\S+)\n(.*?)```", GUIDE.read_text("utf-8"), re.DOTALL):
        (parent / name).parent.mkdir(parents=True, exist_ok=True)
        (parent / name).write_text(text, "utf-8")
    return parent / "wreck"


def content_of(campaign, *folders):
    names = [str(each) for each in folders]
    return select(names, find_campaign(campaign, names) if campaign else None).load().content


def as_json(capsys, *words):
    status, output, errors = cli(capsys, *words, "--json")
    assert status == 0, errors
    return json.loads(output)


def at_title():
    shell = Shell()
    shell.size = (80, 24)
    flow.to_title(shell)
    return shell
