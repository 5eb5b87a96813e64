"""All that reaches into Textual's private parts. Tested with Textual 8.2.5 and 8.2.8.

Its parser takes Esc and a key close behind it for one Alt chord, and for most keys then forgets the
Alt, so that Esc then Space arrives as a bare Space. It also looks at its escape delay only every
100 ms. `tests/ui/test_escape.py` tries both mends.

Its driver makes a task of each key and hands each write to a thread, which together cost a good
part of a step. `tests/ui/test_terminal.py` plays without either.
"""

import select
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from rich.console import Console
from rich.control import Control
from textual._compositor import CompositorUpdate
from textual._time import get_time
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.drivers._writer_thread import WriterThread
from textual.events import Key
from textual.geometry import Offset
from textual.message import Message

ESC = "\x1b"
CTRL_C = "\x03"
# After Esc, these begin the sequence of an arrow, a function key or a report.
INTRODUCERS = "[O"

_textual_keys = XTermParser._sequence_to_key_events
_textual_feed = XTermParser.feed


def _escape() -> Key:
    # Under its own name, the parser would turn it into "^".
    return Key("alt+escape", None)


def _keys(parser: XTermParser, sequence: str, alt: bool = False) -> Iterable[Key]:
    """An Esc that begins no sequence is always an Esc.

    A key that is merged with it is dropped, since an Alt chord looks the same and must do nothing.
    """
    if sequence == ESC + CTRL_C:
        return [_escape(), *_textual_keys(parser, CTRL_C)]
    is_chord = len(sequence) == 2 and sequence[0] == ESC and sequence[1] not in INTRODUCERS
    if alt or is_chord or sequence == ESC:
        return [_escape()]
    return _textual_keys(parser, sequence)


def _feed(parser: XTermParser, data: str) -> Iterable[Message]:
    """Sit out the escape delay here, since the driver looks at it as soon as this returns."""
    yield from _textual_feed(parser, data)
    deadline = parser._timeout_time
    # Windows cannot select on a console, so there Esc keeps Textual's own pace.
    if data and deadline is not None and sys.platform != "win32" and sys.__stdin__:
        select.select([sys.__stdin__], [], [], max(0.0, deadline - get_time()))


def mend_escape() -> None:
    XTermParser._sequence_to_key_events = _keys  # type: ignore[method-assign, assignment]
    XTermParser.feed = _feed  # type: ignore[method-assign, assignment]


def _send(driver: Driver, message: Message) -> None:
    driver._loop.call_soon_threadsafe(driver._app.post_message, message)


def _write(writer: WriterThread, text: str) -> None:
    # A terminal that has gone sends SIGHUP, and that ends the game.
    with suppress(OSError):
        writer._file.write(text)
        writer._file.flush()


def shorten_driver() -> None:
    Driver.send_message = _send  # type: ignore[method-assign, assignment]
    WriterThread.write = _write  # type: ignore[method-assign, assignment]


def put_cursor(app: App[None], cell: Offset, is_shown: bool) -> None:
    """Textual hides the terminal's cursor for good, and moves it only at the end of a repaint."""
    if app._driver is not None and not app.is_headless:
        app._driver.write(f"{Control.move_to(*cell)}{Control.show_cursor(is_shown)}")
        app._driver.flush()


class _Sequence(CompositorUpdate):
    def __init__(self, text: str) -> None:
        self.text = text

    def render_segments(self, console: Console) -> str:
        return self.text


def write_to_screen(app: App[Any], text: str) -> bool:
    """Send escape sequences past the compositor, and put the cursor back. False if it is too soon."""
    if app.is_headless or app._batch_count:
        return False
    app._display(app.screen, _Sequence(text))  # type: ignore[arg-type]
    return True
