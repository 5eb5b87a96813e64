"""The Textual application: it feeds input to the shell and shows the frames that come back."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from textual import events
from textual.app import App, ComposeResult
from textual.filter import LineFilter
from textual.geometry import Offset

from game.core.paths import ASSETS
from game.ui.keys import key_name
from game.ui.layout import PANELS, Frame
from game.ui.panel import Panel
from game.ui.parts import Dialog, TextField
from game.ui.shell import Button, Shell
from game.ui.sitting import see_through
from game.ui.textual_internals import mend_parser, put_cursor, shorten_driver
from game.ui.theme import Depth, Theme
from game.ui.widgets.dialog import DialogPanel
from game.ui.widgets.themes import AsciiOnly, textual_theme

GARBAGE_THRESHOLD = 5000
# With no new command for this long, the player has paused, and the run takes a snapshot.
PAUSE_SECONDS = 0.3
# A pause is also used to make ready what is slow to open, in pieces that keys can come between.
PIECE_SECONDS = 0.02
USUAL_PARTS = (
    Dialog(""),
    Dialog("", fields=(TextField("", "", 0),)),
    Dialog("", tabs=("",) * 5),
)
DEPTHS: dict[str, Depth] = {"truecolor": "full", "256": "256"}


class Everdelve(App[None], inherit_bindings=False):
    CSS_PATH = ASSETS / "everdelve.tcss"
    TITLE = "Everdelve"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, shell: Shell) -> None:
        super().__init__(ansi_color=True)
        self.shell = shell
        # What went wrong, to be told once the terminal is restored.
        self.failure: Exception | None = None
        self._look: tuple[str, bool] | None = None
        self._theme = self._current_theme()
        self.animation_level = "none"
        self._dialog = DialogPanel()
        self._ascii_only = AsciiOnly()
        self._map_cursor = Offset()
        self._shows_cursor: bool | None = None
        self._panels = {name: Panel(name, self._theme) for name in PANELS}
        self._paint_is_due = False
        self._ticker: asyncio.TimerHandle | None = None
        self._pause: asyncio.TimerHandle | None = None
        # The run and its count of commands when the wait for a pause began.
        self._last_played: object = None
        self._parts_to_mount = list(USUAL_PARTS)

    def _current_theme(self) -> Theme:
        values = self.shell.settings.values
        if (values.theme, values.ascii) != self._look:
            self._look = (values.theme, values.ascii)
            depth = DEPTHS.get(self.console.color_system or "", "sixteen")
            no_unicode = "utf" not in (getattr(sys.__stdout__, "encoding", None) or "utf").lower()
            self._theme = Theme(
                values.theme,
                "none" if os.environ.get("NO_COLOR") else depth,
                values.ascii or no_unicode,
            )
            self.register_theme(textual_theme(f"everdelve-{values.theme}", self._theme))
            self.theme = f"everdelve-{values.theme}"
        return self._theme

    def compose(self) -> ComposeResult:
        yield from self._panels.values()

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, self._ascii_only] if self._theme.ascii_only else filters

    async def on_mount(self) -> None:
        # These signals would otherwise skip every `finally` and leave the terminal raw.
        for name in ("SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)
        self.shell.size = (self.size.width, self.size.height)
        await self._paint()
        self.app_resume_signal.subscribe(self, self._forget_cursor)
        # All that exists now is here to stay, so collections between keys need not look at it.
        gc.freeze()
        gc.set_threshold(GARBAGE_THRESHOLD)

    async def on_event(self, event: events.Event) -> None:
        shell = self.shell
        if isinstance(event, events.Key):
            key = key_name(event)
            if key == "ctrl+z":
                self.action_suspend_process()
            elif key:
                is_last = not self.message_queue_size
                self._guarded(partial(shell.press, key), then_paint=not is_last)
                if is_last:
                    await self._paint()
        elif isinstance(event, events.Paste):
            self._guarded(partial(shell.paste, event.text))
        elif isinstance(event, events.MouseDown):
            button: Button = "right" if event.button == 3 else "left"
            self._guarded(partial(self._click, event.screen_x, event.screen_y, button))
        elif isinstance(event, events.MouseMove) and event.button == 1:
            self._guarded(partial(self._drag, event.screen_x, event.screen_y))
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            up = isinstance(event, events.MouseScrollUp)
            self._guarded(lambda: shell.press("wheel_up" if up else "wheel_down"))
        elif not isinstance(event, events.InputEvent):
            await super().on_event(event)
            if isinstance(event, events.Resize):
                shell.size = (event.size.width, event.size.height)
                self._guarded(lambda: None)

    def _click(self, x: int, y: int, button: Button) -> None:
        # After a burst of keys, the dialog on the screen may be that of a mode which has gone.
        if not (self._dialog.mode is self.shell.mode and self._dialog.click(x, y, button)):
            self.shell.click(x, y, button)

    def _drag(self, x: int, y: int) -> None:
        if self._dialog.mode is self.shell.mode:
            self._dialog.click(x, y, "left", is_drag=True)

    def _guarded(self, work: Callable[[], object], then_paint: bool = True) -> None:
        if self.failure or not self.shell.modes:
            return
        try:
            work()
        except Exception as error:
            self.failure = error
        if self.failure or not self.shell.modes:
            self.exit()
        elif then_paint and not self._paint_is_due:
            # Queued behind any keys that are waiting, so a burst is painted once.
            self._paint_is_due = True
            self.call_later(self._paint)

    async def _paint(self) -> None:
        self._paint_is_due = False
        if self.failure or not self.shell.modes:
            return
        try:
            if dialog := self.shell.describe():
                # Keys wait in the queue meanwhile, so the mode stays as it was described.
                await self._prepare(dialog)
            self._show(dialog)
        except Exception as error:
            self.failure = error
            self.exit()

    async def _prepare(self, dialog: Dialog) -> None:
        if not self._dialog.is_attached:
            await self.mount(self._dialog)
        await self._dialog.prepare(dialog)

    def _show(self, dialog: Dialog | None) -> None:
        shell, theme, docked = self.shell, self._current_theme(), 0
        if dialog:
            docked = self._dialog.follow(
                shell.mode, dialog, Frame(*shell.size), shell.has_map, theme
            )
        else:
            self._dialog.hide()
        frame = shell.draw(docked)
        self._map_cursor = Offset(*frame.cursor or (0, 0))
        if not dialog:
            self.cursor_position = self._map_cursor
        for name, panel in self._panels.items():
            if name in frame.panels:
                panel.show(*frame.panels[name], theme)
            else:
                panel.hide()
        if self._ticker:
            self._ticker.cancel()
        mode = self.shell.mode
        seconds = None if self.shell.is_cramped else mode.seconds_to_tick()
        if seconds is not None:
            self._ticker = self._after(seconds, self.shell.tick)
        self._wait_for_pause()
        if dialog:
            self.call_after_refresh(self.post_display_hook)

    def post_display_hook(self) -> None:
        """The terminal's cursor follows the focus, for screen readers and braille displays."""
        cell, dialog = self._dialog.focus_cell, self._dialog.dialog
        cell = self._map_cursor if cell is None else cell
        is_shown = self.shell.settings.values.cursor or bool(dialog and dialog.fields)
        if is_shown != self._shows_cursor or cell != self.cursor_position:
            self._shows_cursor, self.cursor_position = is_shown, cell
            put_cursor(self, cell, is_shown)

    def _forget_cursor(self, _: object) -> None:
        self._shows_cursor = None

    def _wait_for_pause(self) -> None:
        run = self.shell.run
        if run and (run, run.recorder.count) != self._last_played:
            self._last_played = (run, run.recorder.count)
            if self._pause:
                self._pause.cancel()
            self._pause = self._after(PAUSE_SECONDS, self._use_pause, then_paint=False)

    def _use_pause(self) -> None:
        self.shell.pause()
        self._work_ahead_soon()

    def _work_ahead_soon(self) -> None:
        loop = asyncio.get_running_loop()
        self._pause = loop.call_later(PIECE_SECONDS, self.call_later, self._work_ahead)

    async def _work_ahead(self) -> None:
        if self._parts_to_mount:
            await self._prepare(self._parts_to_mount.pop(0))
            self._work_ahead_soon()
            return
        # Nobody has asked for this yet. Whoever does will meet the same fault, and be told.
        with suppress(Exception):
            if self.shell.base.work_ahead():
                self._work_ahead_soon()

    def _after(
        self, seconds: float, work: Callable[[], object], then_paint: bool = True
    ) -> asyncio.TimerHandle:
        """Textual's own timer never fires if it starts late, which would stall a walk or a replay."""
        loop = asyncio.get_running_loop()
        return loop.call_later(seconds, self.call_later, self._guarded, work, then_paint)


def run(shell: Shell) -> int:
    """Raises GameError, with the terminal restored, if the game could not go on."""
    mend_parser()
    shorten_driver()
    app = Everdelve(shell)

    def play() -> Exception | None:
        app.run()
        return app.failure

    see_through(shell, play)
    return app.return_code or 0
