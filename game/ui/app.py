"""The Textual application: it feeds input to the shell and shows the frames that come back."""

import asyncio
import gc
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from textual import events
from textual.app import App, ComposeResult

from game.core.errors import GameError
from game.core.paths import ASSETS
from game.ui.layout import PANELS
from game.ui.panel import Panel
from game.ui.shell import Shell
from game.ui.textual_internals import mend_escape
from game.ui.theme import Depth, Theme

GARBAGE_THRESHOLD = 5000
# With no new command for this long, the player has paused, and the run takes a snapshot.
PAUSE_SECONDS = 0.3
_NUMPAD = {
    "kp_enter": "enter",
    "kp_begin": "5",
    "kp_decimal": ".",
    "kp_page_up": "pageup",
    "kp_page_down": "pagedown",
}
_MODIFIERS = ("shift", "control", "alt", "super", "hyper", "meta", "lock")


def key_name(event: events.Key) -> str | None:
    """By the character typed where there is one, so that any keyboard layout works."""
    key = event.key
    if key.rpartition("+")[2].rpartition("_")[2] in _MODIFIERS:
        return None
    if key.startswith("alt+") or "+alt+" in key:
        return "escape"  # Esc with the next key merged into it; that key is dropped.
    if key.startswith("kp_"):
        return _NUMPAD.get(key, key.removeprefix("kp_"))
    if event.is_printable and event.character and not key.startswith("ctrl+"):
        return "space" if event.character == " " else event.character
    return key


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
        self._panels = {name: Panel(name, self._theme) for name in PANELS}
        self._paint_is_due = False
        self._ticker: asyncio.TimerHandle | None = None
        self._pause: asyncio.TimerHandle | None = None
        # The run and its count of commands when the wait for a pause began.
        self._last_played: object = None

    def _current_theme(self) -> Theme:
        values = self.shell.settings.values
        if (values.theme, values.ascii) != self._look:
            self._look = (values.theme, values.ascii)
            depth: Depth = (
                "full" if self.console.color_system in ("truecolor", "256") else "sixteen"
            )
            no_unicode = "utf" not in (getattr(sys.__stdout__, "encoding", None) or "utf").lower()
            self._theme = Theme(
                values.theme,
                "none" if os.environ.get("NO_COLOR") else depth,
                values.ascii or no_unicode,
            )
        return self._theme

    def compose(self) -> ComposeResult:
        yield from self._panels.values()

    def on_mount(self) -> None:
        # These signals would otherwise skip every `finally` and leave the terminal raw.
        for name in ("SIGTERM", "SIGHUP"):
            with suppress(AttributeError, NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(getattr(signal, name), self.exit)
        self.shell.size = (self.size.width, self.size.height)
        self._paint()
        # All that exists now is here to stay, so collections between keys need not look at it.
        gc.freeze()
        gc.set_threshold(GARBAGE_THRESHOLD)

    async def on_event(self, event: events.Event) -> None:
        shell = self.shell
        if isinstance(event, events.Key):
            if key := key_name(event):
                self._guarded(lambda: shell.press(key))
        elif isinstance(event, events.MouseDown):
            x, y, button = event.screen_x, event.screen_y, event.button
            self._guarded(lambda: shell.click(x, y, "right" if button == 3 else "left"))
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            up = isinstance(event, events.MouseScrollUp)
            self._guarded(lambda: shell.press("wheel_up" if up else "wheel_down"))
        elif not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
            if isinstance(event, events.Resize):
                shell.size = (event.size.width, event.size.height)
                self._guarded(lambda: None)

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
            self.call_later(self._guarded, self._paint, False)

    def _paint(self) -> None:
        self._paint_is_due = False
        frame, theme = self.shell.draw(), self._current_theme()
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

    def _wait_for_pause(self) -> None:
        run = self.shell.run
        if run and (run, run.recorder.count) != self._last_played:
            self._last_played = (run, run.recorder.count)
            if self._pause:
                self._pause.cancel()
            self._pause = self._after(PAUSE_SECONDS, self.shell.pause, then_paint=False)

    def _after(
        self, seconds: float, work: Callable[[], object], then_paint: bool = True
    ) -> asyncio.TimerHandle:
        """Textual's own timer never fires if it starts late, which would stall a walk or a replay."""
        loop = asyncio.get_running_loop()
        return loop.call_later(seconds, self.call_later, self._guarded, work, then_paint)


def run(shell: Shell) -> int:
    """Raises GameError, with the terminal restored, if the game could not go on."""
    mend_escape()
    app = Everdelve(shell)
    try:
        app.run()
        if app.failure and shell.run and not isinstance(app.failure, GameError):
            raise shell.run.crash_report(app.failure)
        if app.failure:
            raise app.failure
    except BaseException:
        with suppress(GameError):
            shell.finish()
        raise
    kept = shell.run
    shell.finish()
    if kept and not kept.view().ending:
        with suppress(OSError):  # The terminal may be gone.
            print(
                f"{kept.header.run_name} is saved. `everdelve continue` takes up the run.",
                flush=True,
            )
    return app.return_code or 0
