"""The `replay` commands and their flags."""

from pathlib import Path

from game.cli.options import Commands, command


def add_replay_commands(commands: Commands) -> None:
    replay = commands.add_parser("replay", help="watch, verify or export a recording")
    replays = replay.add_subparsers(required=True, metavar="ACTION")
    command(
        replays, "watch", "play:watch", "watch a recording, and take it over if you like"
    ).add_argument("file", type=Path)
    verify = command(
        replays, "verify", "replay:verify", "play recordings again and check every frame"
    )
    verify.add_argument("files", type=Path, nargs="+", metavar="file")
    export = command(replays, "export", "replay:export", "print a recording in another form")
    export.add_argument("file", type=Path)
    export.add_argument(
        "--format", type=str.casefold, choices=("cast", "rolls", "morgue"), required=True
    )
