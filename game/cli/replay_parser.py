"""The `replay` commands and their flags."""

import re
from argparse import ArgumentTypeError
from pathlib import Path

from game.cli import arguments as types
from game.cli.options import Commands, command, jobs_option, json_option, plain_option
from game.core.text import printable

SMALLEST_CLIP, LARGEST_CLIP = (40, 12), (300, 300)
SLOWEST, FASTEST = 0.1, 1000
_turn = types.number(0, 999_999_999)


def _size(text: str) -> tuple[int, int]:
    if pair := re.fullmatch(r"\s*([0-9]{1,3})\s*[xX×]\s*([0-9]{1,3})\s*", text):
        size = int(pair[1]), int(pair[2])
        if all(SMALLEST_CLIP[axis] <= size[axis] <= LARGEST_CLIP[axis] for axis in (0, 1)):
            return size
    limits = "{}x{} to {}x{}".format(*SMALLEST_CLIP, *LARGEST_CLIP)
    raise ArgumentTypeError(f"give columns and rows from {limits}, not '{printable(text)}'")


def _speed(text: str) -> float:
    if re.fullmatch(r"\s*[0-9]*\.?[0-9]+\s*", text) and SLOWEST <= float(text) <= FASTEST:
        return float(text)
    raise ArgumentTypeError(f"give a number from {SLOWEST} to {FASTEST}, not '{printable(text)}'")


def _add_export(replays: Commands) -> None:
    export = command(replays, "export", "replay:export", "print a recording in another form")
    export.add_argument("file", type=Path)
    export.add_argument(
        "--format",
        type=str.casefold,
        choices=("cast", "rolls", "morgue", "replay"),
        required=True,
        help="a replay is the recording itself, with your bookmarks in it",
    )
    export.add_argument(
        "--from", dest="first", type=_turn, metavar="TURN", help="start a cast or the rolls here"
    )
    export.add_argument("--to", dest="last", type=_turn, metavar="TURN", help="stop after this")
    export.add_argument(
        "--size", type=_size, metavar="80x24", help="of a cast; by default, the whole floor"
    )
    export.add_argument(
        "--speed", type=_speed, metavar="N", help="of a cast, in commands a second (12.5)"
    )


def add_replay_commands(commands: Commands) -> None:
    replay = commands.add_parser("replay", help="watch, verify, review, compare or clip recordings")
    replays = replay.add_subparsers(required=True, metavar="ACTION")
    watch = command(
        replays, "watch", "play:watch", "watch a recording, and take it over if you like"
    )
    watch.add_argument("file", type=Path)
    watch.add_argument("--turn", type=_turn, metavar="N", help="open paused on this turn")
    plain_option(watch)
    verify = command(
        replays, "verify", "replay:verify", "play recordings again and check every frame"
    )
    verify.add_argument("files", type=Path, nargs="+", metavar="file")
    jobs_option(verify)
    review = command(
        replays, "review", "replay_review:main", "let a bot estimate how a death could be escaped"
    )
    review.add_argument("file", type=Path)
    json_option(review)
    compare = command(replays, "compare", "replay:compare", "set two runs side by side")
    compare.add_argument("files", type=Path, nargs=2, metavar="file")
    json_option(compare)
    take_in = command(
        replays, "import", "replay:take_in", "add others' finished runs to your history and scores"
    )
    take_in.add_argument("files", type=Path, nargs="+", metavar="file")
    jobs_option(take_in)
    _add_export(replays)
