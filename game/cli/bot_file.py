"""Loading a bot that the user wrote. Only `simulate --bot` reaches this: no pack or recording can."""

import os
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from typing import NamedTuple

import game
from game.bots.registry import BOTS
from game.bots.user import Bot
from game.core.errors import GameError
from game.core.text import has_control_characters, listed

MODULE = "everdelve_bot"
LONGEST_NAME = 20
MOST_FRAMES = 12


class UserBot(NamedTuple):
    name: str
    kind: type[Bot]


@contextmanager
def output_to_stderr() -> Iterator[None]:
    """Also of libraries in C and of child processes, which write past `sys.stdout`."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        if sys.__stdout__:
            sys.__stdout__.flush()
        os.dup2(kept, 1)
        os.close(kept)


def told(error: BaseException) -> str:
    """The error, under the calls that led to it from the user's own first one."""
    frames = traceback.extract_tb(error.__traceback__)
    ours = (str(Path(game.__file__).parent) + os.sep, "<frozen", runpy.__file__)
    while frames and frames[0].filename.startswith(ours):
        del frames[0]
    lines = traceback.format_list(frames[-MOST_FRAMES:]) + traceback.format_exception_only(error)
    return "".join(lines).rstrip()


@cache
def load_bot(path: Path) -> UserBot:
    """Runs the file, once in each process."""
    if not path.is_file():
        raise GameError(f"There is no file {path}.")
    # Last, so that the bot can import its neighbours and none of them hides a library.
    sys.path.append(str(path.parent))
    try:
        with output_to_stderr():
            names = runpy.run_path(str(path), run_name=MODULE)
    except (Exception, SystemExit) as error:
        raise GameError(f"Cannot load {path}:\n{told(error)}") from None
    kind = _only_bot(path, names)
    name = kind.name or path.stem[:LONGEST_NAME]
    if not isinstance(name, str) or has_control_characters(name) or len(name) > LONGEST_NAME:
        raise GameError(f"The name in {path} must be text of at most {LONGEST_NAME} characters.")
    # Its figures must not pass for those of a built-in bot.
    return UserBot(f"{name}.py" if name.strip().casefold() in BOTS else name, kind)


def _only_bot(path: Path, names: dict[str, object]) -> type[Bot]:
    classes = (each for each in names.values() if isinstance(each, type))
    own = {each for each in classes if issubclass(each, Bot) and each.__module__ == MODULE}
    final = [each for each in own if own.isdisjoint(each.__subclasses__())]
    if not final:
        raise GameError(
            f"{path} defines no bot. It needs `from game.bots.user import Bot`, "
            "and a subclass of Bot with a method act(self, scene)."
        )
    if len(final) > 1:
        found = listed(sorted(each.__name__ for each in final))
        raise GameError(f"{path} defines {found}. Keep one bot in a file.")
    if final[0].act is Bot.act:
        raise GameError(f"{final[0].__name__} in {path} needs a method act(self, scene).")
    return final[0]
