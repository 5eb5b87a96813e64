"""A run or a file that cannot be opened is told of, and the game goes on."""

from collections.abc import Callable

from game.core.errors import GameError
from game.ui.modes.dialogs import notice
from game.ui.shell import Shell


def guarded(shell: Shell, work: Callable[[], object]) -> None:
    try:
        work()
    except GameError as error:
        notice(shell, "That cannot be opened", str(error).split("\n"))
