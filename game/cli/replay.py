"""`everdelve replay verify` and `everdelve replay export`."""

import sys
from argparse import Namespace

from game.cli.common import progress, warn
from game.core.errors import GameError
from game.core.text import printable
from game.replay import recording
from game.replay.export import EXPORTS
from game.replay.film import Film
from game.saves import verify as verifier


def verify(options: Namespace) -> int:
    status = 0
    for path in options.files:
        try:
            recorded = recording.read(path)
            with progress("Verifying", len(recorded.lines)) as report:
                verdict = verifier.verify(recorded, report)
        except GameError as error:
            warn([error])
            status = 1
            continue
        print(
            printable(f"{path}: {verdict.text}"),
            file=sys.stdout if verdict.state == "verified" else sys.stderr,
        )
        status |= verdict.state != "verified"
    return status


def export(options: Namespace) -> int:
    # Made whole before any is printed, so that a damaged file gives no half of an export.
    lines = list(EXPORTS[options.format](Film(recording.read(options.file))))
    sys.stdout.writelines(line + "\n" for line in lines)
    return 0
