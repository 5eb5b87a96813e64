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
from game.saves.carried import vetted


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
        if verdict.state == "verified":
            print(printable(f"{path}: {verdict.text}"))
        else:
            warn([f"{path}: {verdict.text}"])
            status = 1
    return status


def export(options: Namespace) -> int:
    # Making the film checks every frame, so a damaged file gives no half of an export.
    film = Film(vetted(recording.read(options.file)))
    sys.stdout.writelines(line + "\n" for line in EXPORTS[options.format](film))
    return 0
