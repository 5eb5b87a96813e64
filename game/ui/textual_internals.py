"""All that reaches into Textual's private parts. Tested with Textual 8.2.8.

Its parser takes Esc and a key close behind it for one Alt chord, and for most keys then forgets the
Alt, so that Esc then Space arrives as a bare Space. It also looks at its escape delay only every
100 ms, and raises at the parts of the kitty keyboard protocol that it did not ask for.
`tests/ui/test_escape.py` tries these mends.

Its driver makes a task of each key and hands each write to a thread, which together cost a good
part of a step. `tests/ui/test_terminal.py` plays without either.
"""

import re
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
from textual.content import Content
from textual.driver import Driver
from textual.drivers._writer_thread import WriterThread
from textual.events import Key
from textual.geometry import Offset, Region
from textual.keys import Keys
from textual.message import Message
from textual.widget import Widget

ESC = "\x1b"
CTRL_C = "\x03"
# After Esc, these begin the sequence of an arrow, a function key or a report.
INTRODUCERS = "[O"
_KITTY_KEY = re.compile(r"\x1b\[([\d:;]*)([u~ABCDEFHPQRS])")
# The kitty protocol's event type for a key let go, and its bits for Shift and for the two locks.
RELEASE, SHIFT, LOCKS = "3", 1, 64 | 128

_textual_keys = XTermParser._sequence_to_key_events
_textual_feed = XTermParser.feed
_textual_mouse = XTermParser.parse_mouse_code


def _escape() -> Key:
    # Under its own name, the parser would turn it into "^".
    return Key("alt+escape", None)


def _without_subfields(sequence: str) -> str:
    """A kitty key in the form that Textual asks for, without alternate keys and event types."""
    match = _KITTY_KEY.fullmatch(sequence)
    if match is None:
        return sequence
    fields, end = match.groups()
    keys, state, text = f"{fields};;".split(";")[:3]
    key, shifted = f"{keys}:".split(":")[:2]
    modifiers, event = f"{state}:".split(":")[:2]
    if event == RELEASE:
        raise ValueError("a release is no key")
    if ":" not in keys + state:
        return sequence
    if modifiers and (int(modifiers) - 1) & ~LOCKS == SHIFT:
        text = text or shifted
    return f"{ESC}[{key};{modifiers};{text}".rstrip(";") + end


def _keys(parser: XTermParser, sequence: str, alt: bool = False) -> Iterable[Key]:
    """An Esc that begins no sequence is always an Esc.

    A key that is merged with it is dropped, since an Alt chord looks the same and must do nothing.
    """
    if sequence == ESC + CTRL_C:
        return [_escape(), *_textual_keys(parser, CTRL_C)]
    is_chord = len(sequence) == 2 and sequence[0] == ESC and sequence[1] not in INTRODUCERS
    if alt or is_chord or sequence == ESC:
        return [_escape()]
    try:
        return list(_textual_keys(parser, _without_subfields(sequence)))
    except (ValueError, OverflowError):
        # Also a number that is no character. An empty list would have it typed out as text.
        return [Key(Keys.Ignore, None)]


def _feed(parser: XTermParser, data: str) -> Iterable[Message]:
    """Sit out the escape delay here, since the driver looks at it as soon as this returns."""
    yield from _textual_feed(parser, data)
    deadline = parser._timeout_time
    # Windows cannot select on a console, so there Esc keeps Textual's own pace.
    if data and deadline is not None and sys.platform != "win32" and sys.__stdin__:
        select.select([sys.__stdin__], [], [], max(0.0, deadline - get_time()))


def _mouse(parser: XTermParser, code: str) -> Message | None:
    """A terminal that does not know its size in pixels reports 0, which Textual divides by."""
    # A Size is false if either side is 0.
    if not (parser.terminal_size and parser.terminal_pixel_size):
        parser.mouse_pixels = False
    return _textual_mouse(parser, code)


def mend_parser() -> None:
    XTermParser.parse_mouse_code = _mouse  # type: ignore[method-assign, assignment]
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


def set_footer(widget: Widget, text: str) -> None:
    """Setting `border_subtitle` would draw the whole widget again, and all that lies on it."""
    widget._border_subtitle = Content(text) if text else None
    (width, height), (left, top) = widget.outer_size, widget.content_offset
    widget.refresh(Region(-left, height - 1 - top, width, 1))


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
