"""The mode machine. Each key is handled to the end before the next, whatever the screen shows."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple

from game.api.view import View
from game.core.errors import GameError
from game.saves.player_runs import player_home
from game.saves.run import Run
from game.saves.settings import Settings
from game.ui.drawing.log import Log
from game.ui.ink import ACCENT, DIM, centred, key_hints, plain
from game.ui.keymap import Keymap
from game.ui.layout import SMALLEST, Frame
from game.ui.parts import Dialog

Hints = list[tuple[str, str]]
Button = Literal["left", "right"]
CLOSE_KEYS = ("escape", "backspace")


class Situation(NamedTuple):
    """The run that a mode has on its map."""

    log: Log
    view: View


class Mode(ABC):
    """It holds state, takes keys, and says what it shows. It knows nothing of Textual."""

    # A mode that does not cover the screen is shown over the one beneath it.
    covers_screen = False

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        # What opens again the list that this was opened from.
        self.way_back: Callable[[], object] | None = None

    @abstractmethod
    def press(self, key: str) -> None: ...

    @abstractmethod
    def hints(self) -> Hints: ...

    def describe(self) -> Dialog | None:
        return None

    def describe_aloud(self) -> Dialog | None:
        """For a player who cannot see the map."""
        return self.describe()

    def situation(self) -> Situation | None:
        return None

    def draw(self, frame: Frame) -> None:
        """The map and what goes with it, if it covers the screen."""
        return

    def paste(self, text: str) -> None:
        """Only a field takes it. Pasted text is never played as keys."""
        return

    def focus_on(self, index: int) -> None:
        """Go to this line of its list, or this field of its form."""
        return

    def reveal(self, key: str) -> None:
        """If its list leaves out a line with this key, put that in."""
        return

    def set_number(self, number: int) -> None:
        """Of the line with the focus, in a list that takes numbers."""
        return

    def turn_to(self, tab: int) -> None:
        return None

    def pick(self, index: int, button: Button) -> None:
        """A click on this line of its list."""
        if button == "right":
            self.press("escape")
        else:
            self.focus_on(index)

    def click(self, x: int, y: int, button: Button) -> None:
        """A click on any other cell."""
        if button == "right":
            self.press("escape")

    @property
    def is_busy(self) -> bool:
        """It has work in hand, which ticks will finish."""
        return False

    def seconds_to_tick(self) -> float | None:
        """When it next wants `tick`, if it has anything to do by itself."""
        return None

    def tick(self) -> None:
        raise NotImplementedError

    def work_ahead(self) -> bool:
        """In a pause, do one piece of what a key may ask for later. False if none was left."""
        return False

    def close(self) -> None:
        if self in self.shell.modes:
            del self.shell.modes[self.shell.modes.index(self) :]

    def go_back(self) -> None:
        self.close()
        if self.way_back:
            self.way_back()


class Shell:
    def __init__(self) -> None:
        self.home = player_home()
        self.settings = Settings.load(self.home.root)
        self.keymap = Keymap(self.settings)
        self.modes: list[Mode] = []
        self.size = SMALLEST
        self._docked = 0
        # It is being played as lines of text.
        self.is_plain = False
        # The run whose lock this window holds.
        self.run: Run | None = None
        self.tips_seen = list(self.settings.values.tips_seen)

    @property
    def mode(self) -> Mode:
        return self.modes[-1]

    @property
    def base(self) -> Mode:
        """The mode that is drawn behind any dialog."""
        return next((each for each in self.modes[::-1] if each.covers_screen), self.modes[0])

    @property
    def has_map(self) -> bool:
        situation = self.base.situation()
        return situation is not None and situation.view.scene is not None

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

    def paste(self, text: str) -> None:
        if self.modes and not self.is_cramped:
            self.mode.paste(text)

    def click(self, x: int, y: int, button: Button) -> None:
        if self.modes and not self.is_cramped:
            # What is under the pointer depends on the picture, which may not be painted yet.
            self.draw(self._docked)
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

    def describe(self) -> Dialog | None:
        return self.mode.describe() if self.modes and not self.is_cramped else None

    def draw(self, docked: int = 0) -> Frame:
        """All that is outside the dialog, which takes this many rows at the bottom."""
        self._docked = docked
        frame = Frame(*self.size, docked)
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
            if docked < frame.page.height:
                self.base.draw(frame)
            frame.show("hints", [key_hints(self.mode.hints(), frame.width)])
        return frame
