"""What several commands share: the hero they were asked for, and ways to print."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

from rich.cells import cell_len

from game.core.errors import UsageError
from game.core.text import listed, printable
from game.modding.campaigns import (
    Listing,
    Selection,
    find_campaign,
    how_to_play,
    implied_campaign,
    select,
)
from game.modding.library import content_and_clashes
from game.packs.content import Content, bare
from game.play.heroes import Build, create, find_build, named_build
from game.play.live_game import LiveGame
from game.world.run import Setup

SECONDS_BETWEEN_REDRAWS = 0.1
CAMPAIGN_FLAG = "--campaign"

_loaded_once = cache(content_and_clashes)


def content_once(names: tuple[str, ...]) -> Content:
    """For tasks, which name their mods and then any `--campaign ID`, so that a worker loads them once."""
    if CAMPAIGN_FLAG in names:
        return _loaded_once(names[:-2], names[-1])[0]
    return _loaded_once(names, "")[0]


def chosen_campaign(
    options: Namespace, mods: list[str], is_implied: bool = False
) -> Listing | None:
    """With `is_implied`, naming a campaign's pack is enough to choose it."""
    if options.campaign is not None:
        return find_campaign(options.campaign, mods)
    implied = implied_campaign(mods) if is_implied else []
    if len(implied) > 1:
        others = listed((bare(each.id) for each in implied[1:]), "or")
        warn([f"Using the campaign {bare(implied[0].id)}. For {others}, add --campaign."])
    return implied[0] if implied else None


def chosen_packs(options: Namespace, mods: list[str], is_implied: bool = False) -> Selection:
    chosen = select(mods, chosen_campaign(options, mods, is_implied))
    warn(how_to_play(chosen.passed_over))
    return chosen


def chosen_content(options: Namespace) -> Content:
    chosen = chosen_packs(options, options.mod)
    content, clashes = content_and_clashes(chosen.mods, chosen.campaign)
    warn(clashes)
    return content


def content_for_tasks(
    options: Namespace, is_implied: bool = False
) -> tuple[Content, tuple[str, ...]]:
    """With its names for `content_once`. Clashes are told here, and so never by a worker."""
    chosen = chosen_packs(options, options.mod, is_implied)
    content, clashes = _loaded_once(chosen.mods, chosen.campaign)
    warn(clashes)
    return content, (*chosen.mods, CAMPAIGN_FLAG, chosen.campaign)


def warn_of_runaways(places: Iterable[str]) -> None:
    warn(
        [
            f"warning: effects kept setting off effects, and were stopped at {place}."
            for place in dict.fromkeys(places)
        ]
    )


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

    # Rich would send what is printed meanwhile to its own console, even if it was meant for a file.
    with Progress(
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task(label, total=total)
        next_redraw = 0.0

        def report(done: int) -> None:
            nonlocal next_redraw
            # Drawing the bar takes longer than a short task does.
            if time.monotonic() >= next_redraw:
                bar.update(task, completed=done, refresh=True)
                next_redraw = time.monotonic() + SECONDS_BETWEEN_REDRAWS

        yield report
