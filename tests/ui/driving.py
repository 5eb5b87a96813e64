"""Driving the shell with keys, and reading what it would show."""

from game.play.bestiary import Bestiary
from game.ui.ink import fit, text_of
from game.ui.layout import PANELS
from game.ui.modes.play import Play
from game.ui.modes.tips import MOMENTS
from game.ui.shell import Shell


def shell_on(stage, size=(80, 24)):
    """The interface over a staged room."""
    shell = Shell()
    shell.size = size
    shell.tips_seen = list(MOMENTS)
    bestiary = Bestiary(stage.content, stage.sim.rules.id)
    shell.push(Play(shell, stage.engine, bestiary, shell.modes.clear, lambda mode: None))
    return shell


def press(shell, *keys):
    for key in keys:
        shell.press(key)
        while shell.modes and isinstance(shell.mode, Play) and shell.mode.controller.trip:
            shell.tick()
    return shell


def screen(shell):
    frame = shell.draw()
    grid = [[" "] * frame.width for _ in range(frame.height)]
    for name in PANELS:
        if name not in frame.panels:
            continue
        box, rows = frame.panels[name]
        for y, row in enumerate(rows[: box.height]):
            grid[box.y + y][box.x : box.x + box.width] = text_of(fit(row, box.width))
    return "\n".join(map("".join, grid))


def mode_name(shell):
    return type(shell.mode).__name__
