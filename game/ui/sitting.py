"""The end of a sitting, on the full screen or in plain text."""

from collections.abc import Callable
from contextlib import suppress

from game.core.errors import GameError
from game.ui.shell import Shell


def see_through(shell: Shell, play: Callable[[], Exception | None]) -> None:
    """`play` returns what went wrong, if anything. Either way the run is saved and let go."""
    try:
        failure = play()
        if failure and shell.run and not isinstance(failure, GameError):
            raise shell.run.crash_report(failure)
        if failure:
            raise failure
    except BaseException:
        with suppress(GameError):
            shell.finish()
        raise
    kept = shell.run
    shell.finish()
    if kept and not kept.view().ending:
        command = "everdelve continue --plain" if shell.is_plain else "everdelve continue"
        with suppress(OSError):  # The terminal may be gone.
            print(f"{kept.header.run_name} is saved. `{command}` takes up the run.", flush=True)
