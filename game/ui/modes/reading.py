"""Things to read during a run: the log, the surroundings, the bestiary and the manual."""

import re
from functools import partial
from itertools import groupby

from game.api.details import Section
from game.api.events import Roll
from game.api.view import Scene
from game.assist.explore import whereabouts
from game.assist.routes import way_down
from game.core.grid import distance, square
from game.core.paths import DOCS
from game.core.text import capital, counted
from game.play.bestiary import Bestiary
from game.replay.export import morgue
from game.replay.film import Film
from game.ui.drawing.log import Log, LogLine
from game.ui.drawing.sheets import sheet_rows
from game.ui.ink import (
    ACCENT,
    BOLD,
    DIM,
    KEY,
    TEXT,
    TONES,
    Ink,
    Row,
    paragraph,
    plain,
    rule,
    side_by_side,
    spread,
    wrap,
)
from game.ui.keymap import shown
from game.ui.modes.dialogs import Page
from game.ui.modes.menu import Menu, MenuItem
from game.ui.shell import Shell

MANUAL = ("playing.md", "rules-endurance.md", "rules-mugen.md", "skills.md")
SIGHT = 14


def _roll_rows(roll: Roll, width: int) -> list[Row]:
    verdict = "success" if roll.success else "failure"
    if roll.critical:
        verdict = f"critical {verdict}"
    terms = tuple(
        span for name, amount in roll.modifiers for span in ((f"  {amount:+} ", BOLD), (name, DIM))
    )
    dice = " + ".join(map(str, roll.dice))
    return [
        *wrap(((f"{capital(roll.label)}: ", TEXT), (f"rolled {dice}", BOLD), *terms), width, 2),
        *wrap(
            (
                (f"Total {roll.total} against {roll.target_name} {roll.target}: {verdict}", TEXT),
                (f"; {roll.working}" if roll.working else "", DIM),
            ),
            width,
        ),
    ]


def _log_detail(entry: LogLine, width: int) -> list[Row]:
    message = paragraph(entry.text, width, TONES[entry.tone])
    return message + (
        _roll_rows(entry.roll, width) if entry.roll else paragraph(entry.working, width, DIM)
    )


def show_log(shell: Shell, log: Log) -> None:
    entries = [
        MenuItem(
            plain(each.shown, TONES[each.tone]),
            None,
            f"d20 {'+'.join(map(str, each.roll.dice))}" if each.roll else "",
            partial(_log_detail, each),
        )
        for each in log.entries
    ]
    menu = Menu(shell, "Log", lambda: entries, searches=True, detail_lines=4)
    menu.cursor = max(0, len(entries) - 1)
    shell.push(menu)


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
    shell.push(
        Page(
            shell,
            "Morgue",
            lambda width: [row for line in lines for row in _morgue_rows(line, width)],
        )
    )


def _morgue_rows(line: str, width: int) -> list[Row]:
    return wrap(plain(line), width, 4) if re.search("[a-z]{4}", line) else [plain(line)]


def show_bestiary(shell: Shell, bestiary: Bestiary) -> None:
    def rows(monster: str, width: int) -> list[Row]:
        return sheet_rows(bestiary.page(monster), width)

    entries = [
        MenuItem(
            ((f"{each.glyph} ", Ink(each.color, bold=True)), (each.name, TEXT)),
            partial(shell.push, Page(shell, "Bestiary", partial(rows, each.id))),
            "any level" if each.scales else f"level {bestiary.levels[each.id]}",
            partial(rows, each.id),
        )
        for each in bestiary.monsters
    ]
    shell.push(Menu(shell, "Bestiary", lambda: entries, searches=True, stays=True, detail_lines=9))


def _key_rows(shell: Shell, width: int) -> list[Row]:
    column = min(44, (width - 3) // 2)

    def listing(*groups: str) -> list[Row]:
        actions = [
            each for each in shell.keymap.actions.values() if each.group in groups and each.keys
        ]
        actions = [each for each in actions if not each.id.startswith("stance_")]
        return [
            spread(plain(each.name), plain(" ".join(map(shown, each.keys)), KEY), column)
            for each in actions
        ]

    def first_keys(prefix: str) -> str:
        return " ".join(
            shown(each.keys[0])
            for key, each in shell.keymap.actions.items()
            if key.startswith(prefix) and each.keys
        )

    left = [
        *listing("travel", "act"),
        spread(plain("Change a stance"), plain(first_keys("stance_"), KEY), column),
    ]
    right = [*listing("look"), spread(plain("Save and quit"), plain("Ctrl+C", KEY), column), ()]
    right += paragraph(
        "Click to walk there; right-click to examine. The manual follows: / searches it.",
        column,
        DIM,
    )
    steps = [
        each
        for each in shell.keymap.actions.values()
        if each.group == "move" and not each.id.startswith("run_")
    ]
    moves = [
        spread(
            plain(capital(each.id.replace("_", "-"))),
            plain(" ".join(map(shown, each.keys)), KEY),
            column,
        )
        for each in steps
    ]
    return [
        *side_by_side(left, right, column, plain("   ")),
        (),
        *side_by_side(moves[:4], moves[4:], column, plain("   ")),
        spread(plain("Run"), plain(first_keys("run_"), KEY), column),
    ]


def _manual_rows(width: int) -> list[Row]:
    from rich.console import Console
    from rich.markdown import Markdown

    console, rows = Console(width=min(width, 100), color_system=None), list[Row]()
    for name in MANUAL:
        rows += [(), rule("", width)]
        text = (DOCS / name).read_text(encoding="utf-8")
        for line in console.render_lines(Markdown(text, hyperlinks=False), pad=False):
            rows.append(
                tuple(
                    (
                        part.text,
                        ACCENT
                        if part.style and (part.style.bold or part.style.underline)
                        else TEXT,
                    )
                    for part in line
                )
            )
    return rows


def show_help(shell: Shell, goal: tuple[Section, ...] = ()) -> None:
    """The goal is the run's own, so the manual does not state one."""

    def rows(width: int) -> list[Row]:
        opening = [*sheet_rows(goal, width), ()] if goal else []
        return opening + _key_rows(shell, width) + _manual_rows(width)

    shell.push(Page(shell, "Keys and manual", rows))
