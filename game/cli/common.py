"""What several commands share: the hero they were asked for, and ways to print."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from rich.cells import cell_len

from game.core.errors import UsageError
from game.core.text import printable
from game.modding.library import content_and_clashes
from game.packs.content import Content
from game.play.heroes import Build, create, find_build, named_build
from game.play.live_game import LiveGame
from game.world.run import Setup

SECONDS_BETWEEN_REDRAWS = 0.1


_loaded_once = cache(content_and_clashes)


def content_once(mods: tuple[str, ...]) -> Content:
    """For tasks, which name their mods so that each worker process loads them once."""
    return _loaded_once(mods)[0]


def chosen_content(options: Namespace, for_tasks: bool = False) -> Content:
    """With the mods named. Their clashes are told here, and so never by a worker."""
    load = _loaded_once if for_tasks else content_and_clashes
    content, clashes = load(tuple(options.mod))
    warn(clashes)
    return content


def chosen_build(options: Namespace, content: Content | None = None) -> tuple[Content, Build]:
    content = content or chosen_content(options)
    if options.build is not None:
        rules, name = options.rules, options.hero_class
        return content, named_build(content, rules, name, options.build, options.attr)
    if options.hero_class is None:
        raise UsageError("Name a hero with --class or --build.")
    return content, find_build(content, options.rules, options.hero_class, options.attr)


def legal_build(options: Namespace, content: Content | None = None) -> tuple[Content, Build]:
    """As `chosen_build`, once it is known to obey the rules of creation."""
    content, build = chosen_build(options, content)
    if build.attributes:
        create(LiveGame.begin(content, Setup("Hero", build.rules, "0")), build)
    return content, build


def print_json(data: object) -> None:
    print(json.dumps(data))


def print_table(rows: Sequence[Sequence[object]]) -> None:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        )
        print("  ".join(padded).rstrip())


def warn(notices: Sequence[object]) -> None:
    for notice in notices:
        print(printable(str(notice)), file=sys.stderr)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes how much is done. The bar shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(label, total=total)
        next_redraw = 0.0

        def report(done: int) -> None:
            nonlocal next_redraw
            # Drawing the bar takes longer than a short task does.
            if time.monotonic() >= next_redraw:
                bar.update(task, completed=done, refresh=True)
                next_redraw = time.monotonic() + SECONDS_BETWEEN_REDRAWS

        yield report
