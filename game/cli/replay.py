"""`everdelve replay verify`, `import`, `compare` and `export`."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from game.cli.common import print_json, print_table, warn
from game.cli.verifying import verdict_on
from game.core.errors import GameError, UsageError
from game.core.text import printable
from game.replay import export as exports
from game.replay import recording, side_by_side
from game.replay.cast import SPEED, cast
from game.replay.film import Film
from game.replay.recording import Recording
from game.replay.side_by_side import Side
from game.replay.track import Stay
from game.saves.bookmarks import with_bookmarks
from game.saves.carried import check_content, vetted
from game.saves.player_runs import player_home


def _for_each(paths: Iterable[Path], work: Callable[[Recording], str]) -> int:
    """One file's fault does not stop the others."""
    status = 0
    for path in paths:
        try:
            print(printable(f"{path}: {work(recording.read(path))}"))
        except GameError as error:
            warn([error])
            status = 1
    return status


def _verified(jobs: int | None, recorded: Recording) -> str:
    verdict = verdict_on(recorded, jobs)
    if verdict.state != "verified":
        raise GameError(f"{recorded.path}: {verdict.text}")
    try:
        if player_home().note_verified(recorded):
            return f"{verdict.text}; your history now has it as verified"
    except GameError as error:
        warn([error])
    return verdict.text


def verify(options: Namespace) -> int:
    return _for_each(options.files, partial(_verified, options.jobs))


def _taken_in(jobs: int | None, recorded: Recording) -> str:
    verdict, home = verdict_on(recorded, jobs), player_home()
    if verdict.state == "diverged":
        raise GameError(f"{recorded.path}: {verdict.text}")
    path = home.take_in(recorded)
    if verdict.state == "verified":
        home.note_verified(recorded)
    return f"{verdict.text}. It is kept as {path}."


def take_in(options: Namespace) -> int:
    return _for_each(options.files, partial(_taken_in, options.jobs))


def _spent(side: Side, stay: Stay | None) -> dict[str, float | None] | None:
    if stay is None:
        return None
    time = side.time_of(stay)
    return {"turns": stay.turns, "seconds": None if time is None else time / 1000}


def compare(options: Namespace) -> int:
    a, b = (check_content(recording.read(path)) for path in options.files)
    found = side_by_side.compare(a, b)
    if not options.json:
        print_table(side_by_side.table(found))
        print(f"\n{side_by_side.conclusion(found)}")
        return 0
    floors = [
        {
            "id": each.id,
            "depth": each.depth,
            "a": _spent(found.a, each.a),
            "b": _spent(found.b, each.b),
        }
        for each in found.floors
    ]
    print_json(
        {"same_seed": found.same_seed, "first_difference": found.first_difference, "floors": floors}
    )
    return 0


def _check_flags(options: Namespace) -> None:
    if options.format != "cast" and (options.size or options.speed):
        raise UsageError("--size and --speed are for --format cast.")
    if options.first is None:
        return
    if options.format not in ("cast", "rolls"):
        raise UsageError(f"A {options.format} starts at the beginning, so it takes only --to.")
    if options.last is not None and options.first > options.last:
        raise UsageError(f"--from {options.first} comes after --to {options.last}.")


def _cast(film: Film, frames: range, options: Namespace) -> Iterator[str]:
    """A clip is drawn as in play. For a whole run that would be nearly three times the size."""
    from game.ui.drawing.map_stream import MapStream

    is_clip = (options.first, options.last, options.size) != (None, None, None)
    return cast(film, frames, options.size, options.speed or SPEED, MapStream if is_clip else None)


def export(options: Namespace) -> int:
    _check_flags(options)
    home = player_home()
    recorded = with_bookmarks(home, recording.read(options.file))
    warn(home.notices)
    # Making the film checks every frame, so a damaged file gives no half of an export.
    film = Film(vetted(recorded))
    frames = film.between(options.first, options.last)
    if options.format == "cast":
        lines = _cast(film, frames, options)
    elif options.format == "rolls":
        lines = exports.rolls(film, options.first, options.last)
    elif options.format == "morgue":
        lines = exports.morgue(film.until(frames.stop))
    else:
        sys.stdout.buffer.write(replace(recorded, lines=recorded.lines[: frames.stop]).journal)
        return 0
    sys.stdout.writelines(line + "\n" for line in lines)
    return 0
