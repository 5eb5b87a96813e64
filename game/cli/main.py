"""The entry point: dispatch, and the one place where a failure becomes a message and a status."""

import atexit
import errno
import gc
import os
import sys
from importlib import import_module

from game.cli.parser import build_parser
from game.cli.slim_imports import put_off_most_of_tcod
from game.cli.streams import OutputLost, guarded_streams
from game.core.errors import GameError, UsageError, reason
from game.core.text import printable

INTERRUPTED = 130
STARTUP_OBJECTS = 400_000


def main(argv: list[str] | None = None) -> int:
    # Starting up makes many objects and no garbage, so frequent collections would only slow it.
    gc.set_threshold(STARTUP_OBJECTS)
    # Python would otherwise sweep every object as it exits, for memory that nothing will use.
    atexit.register(gc.freeze)
    # No arithmetic here is big enough for threads, and starting them takes time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # pydantic would otherwise read every installed package's metadata, looking for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    put_off_most_of_tcod()
    with guarded_streams():
        try:
            return _run(argv)
        except KeyboardInterrupt:
            return INTERRUPTED
        except UsageError as error:
            return _fail(str(error), status=2)
        except GameError as error:
            return _fail(str(error))
        except OutputLost as error:
            # A reader such as `head` has had all that it wants.
            if error.errno == errno.EPIPE:
                return 1
            return _fail(f"Cannot write the output: {reason(error)}.")
        except OSError as error:
            if error.filename is None:
                return _fail(f"Cannot go on: {reason(error)}.")
            return _fail(f"Cannot use {error.filename}: {reason(error)}.")
        except MemoryError:
            return _fail("Cannot go on: out of memory.")


def _run(argv: list[str] | None) -> int:
    try:
        options = build_parser().parse_args(argv)
        # Each command imports only what it needs; Textual alone takes a quarter of a second.
        module, _, function = options.handler.partition(":")
        status: int = getattr(import_module(f"game.cli.{module}"), function)(options)
        return status
    finally:
        # `--help` leaves by SystemExit, and its text may not fit either.
        sys.stdout.flush()


def _fail(message: str, status: int = 1) -> int:
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)
    return status
