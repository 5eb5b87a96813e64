"""Things to read during a run: the morgue and the bestiary."""

import re
from functools import partial

from game.play.bestiary import Bestiary
from game.replay.export import morgue_parts
from game.replay.film import Film
from game.ui.ink import TEXT, Ink, plain
from game.ui.modes.dialogs import Page
from game.ui.modes.menu import Menu, MenuItem
from game.ui.parts import Block, Prose
from game.ui.shell import Shell


def _morgue_line(line: str) -> Prose:
    """Prose is wrapped; the map, which has no run of letters, is not."""
    if not re.search("[a-z]{4}", line):
        return Prose(plain(line), wraps=False)
    return Prose(plain(line.lstrip()), "  " if line.startswith(" ") else "")


def show_morgue(shell: Shell, film: Film) -> None:
    blocks: list[Block] = []
    for part in morgue_parts(film):
        blocks += map(_morgue_line, part.split("\n")) if isinstance(part, str) else [part]
    shell.push(Page(shell, "Morgue", blocks))


def show_bestiary(shell: Shell, bestiary: Bestiary) -> None:
    def read(monster: str) -> None:
        shell.push(Page(shell, "Bestiary", bestiary.page(monster)))

    entries = [
        MenuItem(
            ((f"{each.glyph} ", Ink(each.color, bold=True)), (each.name, TEXT)),
            partial(read, each.id),
            "any level" if each.scales else f"level {bestiary.levels[each.id]}",
            partial(bestiary.page, each.id),
        )
        # Townsfolk and others of any level come after the foes.
        for each in sorted(bestiary.monsters, key=lambda e: (e.scales, bestiary.levels[e.id]))
    ]
    shell.push(
        Menu(
            shell,
            "Bestiary",
            lambda: entries,
            searches=True,
            stays=True,
            detail_lines=9,
            keeps_map=False,
        )
    )
