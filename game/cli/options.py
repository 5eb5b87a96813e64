"""What the parsers of several commands share."""

import argparse
from typing import TypeAlias

from game.cli import arguments as types

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def command(group: Commands, name: str, handler: str, text: str) -> argparse.ArgumentParser:
    added = group.add_parser(name, help=text, description=text[0].upper() + text[1:] + ".")
    added.set_defaults(handler=handler)
    return added


def json_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON and nothing else")


def jobs_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--jobs",
        type=types.number(1, 1024),
        metavar="N",
        help="how many processes; by default, one for each core that the work can keep busy",
    )


def plain_option(parser: argparse.ArgumentParser, default: object = argparse.SUPPRESS) -> None:
    # A command's own default would undo `everdelve --plain new`.
    parser.add_argument(
        "--plain",
        action="store_true",
        default=default,
        help="play in plain lines of text, as for a screen reader",
    )
