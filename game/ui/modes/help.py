"""The keys, and the manual."""

from functools import partial

from game.api.details import Section
from game.core.paths import DOCS
from game.ui.ink import DIM, KEY, plain
from game.ui.keymap import Action, Keymap
from game.ui.modes.dialogs import Page
from game.ui.parts import Block, Heading, Line, table
from game.ui.shell import Shell

MANUAL = {
    "Playing": "playing.md",
    "Endurance": "rules-endurance.md",
    "Mugen": "rules-mugen.md",
    "Skills": "skills.md",
}
GROUPS = {
    "move": "Steps",
    "travel": "Getting about",
    "act": "Acting",
    "quick": "Quick slots",
    "look": "Looking",
    "run": "Running",
}


def _group_of(action: Action) -> str:
    """Eight ways to run would push exploring and fighting off the first screens."""
    return "run" if action.id.startswith("run_") else action.group


def _keys(keymap: Keymap, is_plain: bool) -> list[Block]:
    blocks: list[Block] = []
    for group, title in GROUPS.items():
        rows = [
            (plain(keys, KEY), (), plain(each.name))
            for each in keymap.actions.values()
            if _group_of(each) == group and (keys := keymap.keys(each.id))
        ]
        blocks += [Heading(title), *table(rows), ""]
    further = [plain(line, DIM) for line in keymap.FURTHER_HELP]
    # Read aloud, how to type a line has to come before sixty commands.
    return [*further, *blocks] if is_plain else [*blocks, *further]


def _chapter(name: str) -> list[Line]:
    from game.ui.manual import manual_lines

    return manual_lines((DOCS / name).read_text(encoding="utf-8"))


def show_help(shell: Shell, goal: tuple[Section, ...] = ()) -> None:
    """The goal is the run's own, so the manual does not state one."""
    opening: list[Block] = [*goal, ""] if goal else []
    chapters = {title: partial(_chapter, name) for title, name in MANUAL.items()}
    shell.push(
        Page(
            shell,
            "Keys and manual",
            tabs={"Keys": lambda: opening + _keys(shell.keymap, shell.is_plain), **chapters},
        )
    )
