"""The mode machine. Each key is handled to the end before the next, whatever the screen shows."""

from __future__ import annotations

from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Literal

from game.core.errors import GameError
from game.saves.player_runs import player_home
from game.saves.run import Run
from game.saves.settings import Settings
from game.ui.ink import ACCENT, DIM, centred, key_hints, plain
from game.ui.keymap import Keymap
from game.ui.layout import SMALLEST, Frame

Hints = list[tuple[str, str]]
Button = Literal["left", "right"]
CLOSE_KEYS = ("escape", "backspace")


class Mode(ABC):
    # A mode that does not cover the screen is drawn over the one beneath it.
    covers_screen = False

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def draw(self, frame: Frame) -> None: ...

    @abstractmethod
    def hints(self) -> Hints: ...

    def click(self, x: int, y: int, button: Button) -> None:
        if button == "right":
            self.press("escape")

    def seconds_to_tick(self) -> float | None:
        """When it next wants `tick`, if it has anything to do by itself."""
        return None

    def tick(self) -> None:
        raise NotImplementedError

    def close(self) -> None:
        if self in self.shell.modes:
            del self.shell.modes[self.shell.modes.index(self) :]


class Shell:
    def __init__(self) -> None:
        self.home = player_home()
        self.settings = Settings.load(self.home.root)
        self.keymap = Keymap(self.settings)
        self.modes: list[Mode] = []
        self.size = SMALLEST
        # The run whose lock this window holds.
        self.run: Run | None = None
        self.tips_seen = list(self.settings.values.tips_seen)

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def is_cramped(self) -> bool:
        return self.size[0] < SMALLEST[0] or self.size[1] < SMALLEST[1]

    def push(self, mode: Mode) -> None:
        self.modes.append(mode)

    def press(self, key: str) -> None:
        if key == "ctrl+c":
            self.modes.clear()
        elif self.modes and not self.is_cramped:
            self.mode.press(key)

    def click(self, x: int, y: int, button: Button) -> None:
        if self.modes and not self.is_cramped:
            # What is under the pointer depends on the picture, which may not be painted yet.
            self.draw()
            self.mode.click(x, y, button)

    def tick(self) -> None:
        if self.mode.seconds_to_tick() is not None:
            self.mode.tick()

    def pause(self) -> None:
        """The player has stopped for a moment."""
        if self.run:
            self.run.pause()

    def close_run(self) -> None:
        run, self.run = self.run, None
        if run:
            run.close()

    def finish(self) -> None:
        self.close_run()
        if self.tips_seen != self.settings.values.tips_seen:
            # Tips shown twice are no reason to trouble a player who is leaving.
            with suppress(GameError):
                self.settings.change(tips_seen=self.tips_seen)

    def draw(self) -> Frame:
        frame = Frame(*self.size)
        if self.is_cramped:
            texts = (
                "Everdelve needs {}×{}.".format(*SMALLEST),
                "This window is {}×{}.".format(*self.size),
            )
            notice = [
                centred(plain(text, ink), frame.width)
                for text, ink in zip(texts, (ACCENT, DIM), strict=True)
            ]
            frame.show("page", [()] * max(0, frame.height // 2 - 1) + notice)
            frame.show("hints", [key_hints([("Ctrl+C", "save and quit")], frame.width)])
        elif self.modes:
            base = max(
                number for number, mode in enumerate(self.modes) if mode.covers_screen or not number
            )
            for mode in dict.fromkeys((self.modes[base], self.mode)):
                mode.draw(frame)
            frame.show("hints", [key_hints(self.mode.hints(), frame.width)])
        return frame
