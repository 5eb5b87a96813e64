"""Things to read during a run: the surroundings, the morgue and the bestiary."""

import re
from functools import partial
from itertools import groupby

from game.api.view import Scene
from game.assist.explore import whereabouts
from game.assist.routes import way_down
from game.core.grid import distance, square
from game.core.text import capital, counted
from game.play.bestiary import Bestiary
from game.replay.export import morgue
from game.replay.film import Film
from game.ui.ink import TEXT, Ink, plain
from game.ui.modes.dialogs import Page
from game.ui.modes.log import show_log as show_log
from game.ui.modes.menu import Menu, MenuItem
from game.ui.parts import Prose
from game.ui.shell import Shell

SIGHT = 14


def surroundings(scene: Scene) -> list[str]:
    here, lines = scene.hero.at, []
    for each in scene.creatures:
        facts: list[str] = [each.attitude]
        # What an ally has been told to do is among its statuses.
        if each.mood != "following":
            facts.append(each.mood)
        facts += [f"{each.life:.0%} life", *(badge.text for badge in each.statuses)]
        if not each.in_sight:
            facts.append("sensed but not seen")
        lines.append(f"{capital(each.name)}, {whereabouts(scene, each.at)}: {', '.join(facts)}.")
    if here in scene.map.threatened:
        lines.insert(0, "A blow is about to land where you stand.")
    things = sorted(
        (t for t in scene.things if scene.map.in_sight(t.at)), key=lambda t: distance(here, t.at)
    )
    lines += [f"{capital(thing.name)}, {whereabouts(scene, thing.at)}." for thing in things]
    seen = [
        (look.name, at)
        for at in square(here, SIGHT)
        if scene.map.in_sight(at) and (look := scene.map.terrain(at))
    ]
    for name, group in groupby(sorted(seen), key=lambda pair: pair[0]):
        tiles = [at for _, at in group]
        nearest = min(tiles, key=lambda at: distance(here, at))
        lines.append(
            f"{capital(name)} ({counted(len(tiles), 'tile')}), nearest {whereabouts(scene, nearest)}."
        )
    if (exit_at := way_down(scene)) and not scene.map.in_sight(exit_at):
        lines.append(f"Out of sight, the way on is {whereabouts(scene, exit_at)}.")
    return lines


def show_morgue(shell: Shell, film: Film) -> None:
    lines = "\n".join(morgue(film)).split("\n")
    # Prose is wrapped; the map, which has no run of letters, is not.
    blocks = [Prose(plain(line), wraps=bool(re.search("[a-z]{4}", line))) for line in lines]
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
        for each in bestiary.monsters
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
