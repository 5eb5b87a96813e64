"""Driving the shell with keys, and reading what it would show."""

from game.play.bestiary import Bestiary
from game.ui.ink import fit, text_of
from game.ui.layout import PANELS
from game.ui.modes.play import Play
from game.ui.modes.tips import MOMENTS
from game.ui.parts import Item, Listing, lines_of, words_of
from game.ui.shell import Shell


def shell_on(stage, size=(80, 24)):
    """The interface over a staged room."""
    shell = Shell()
    shell.size = size
    shell.tips_seen = list(MOMENTS)
    bestiary = Bestiary(stage.sim.content, stage.sim.rules.id)
    shell.push(Play(shell, stage.engine, bestiary, shell.modes.clear, lambda mode: None))
    return shell


def press(shell, *keys):
    for key in keys:
        shell.press(key)
        while shell.modes and isinstance(shell.mode, Play) and shell.mode.controller.trip:
            shell.tick()
    return shell


def dialog_lines(dialog):
    """All that it holds, a line each and unwrapped. test_widgets.py tries what is really drawn."""
    listing = dialog.listing or Listing((), 0, 0, 0)
    lines = [dialog.title, *dialog.tabs, *map(words_of, lines_of(dialog.above))]
    lines += [f"{each.label} {each.text or each.placeholder}" for each in dialog.fields]
    for line in listing.lines:
        is_item = isinstance(line, Item)
        lines.append(
            " ".join((line.key, words_of(line), *line.cells)) if is_item else words_of(line)
        )
    lines += map(words_of, lines_of([*dialog.figures, *dialog.detail]))
    return [f"│ {line}" for line in (*lines, "" if listing.total else listing.empty, dialog.footer)]


def screen(shell):
    dialog = shell.describe()
    is_page = dialog and (dialog.place == "page" or (dialog.listing and dialog.listing.is_document))
    frame = shell.draw(shell.size[1] - 1 if is_page else 0)
    grid = [[" "] * frame.width for _ in range(frame.height)]
    for name in PANELS:
        if name not in frame.panels:
            continue
        box, rows = frame.panels[name]
        for y, row in enumerate(rows[: box.height]):
            grid[box.y + y][box.x : box.x + box.width] = text_of(fit(row, box.width))
    return "\n".join([*map("".join, grid), *(dialog_lines(dialog) if dialog else ())])


def mode_name(shell):
    return type(shell.mode).__name__
