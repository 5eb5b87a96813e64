"""A long job, done a slice at a time so that the screen shows its progress and keys are heard."""

import time
from collections.abc import Callable, Generator
from typing import Generic, TypeVar

from game.ui.ink import bar
from game.ui.modes.guard import guarded
from game.ui.parts import Dialog, Drawing
from game.ui.shell import CLOSE_KEYS, Hints, Mode, Shell

Result = TypeVar("Result")
SLICE_SECONDS = 0.08
NEXT_SLICE_SECONDS = 0.001


class Working(Mode, Generic[Result]):
    """`steps` yields how much of `total` is done."""

    def __init__(
        self,
        shell: Shell,
        title: str,
        steps: Generator[int, None, Result],
        total: int,
        then: Callable[[Result], object],
    ) -> None:
        super().__init__(shell)
        self.title = title
        self.steps = steps
        self.total = total
        self.then = then
        self.done = 0

    def start(self) -> None:
        """A short job is over before anything is shown."""
        self.tick()

    @property
    def is_busy(self) -> bool:
        return True

    def seconds_to_tick(self) -> float | None:
        return NEXT_SLICE_SECONDS

    def tick(self) -> None:
        self.close()
        guarded(self.shell, self._work)

    def _work(self) -> None:
        deadline = time.monotonic() + SLICE_SECONDS
        try:
            self.done = next(self.steps)
            while time.monotonic() < deadline:
                self.done = next(self.steps)
        except StopIteration as finished:
            self.then(finished.value)
        else:
            self.shell.push(self)

    def press(self, key: str) -> None:
        if key in CLOSE_KEYS:
            self.close()

    def describe(self) -> Dialog:
        share = self.done / self.total
        text = f"{share:.0%}"
        drawing = Drawing(lambda width: [bar("", text, share, "progress", width)], text)
        return Dialog(self.title, above=[drawing])

    def hints(self) -> Hints:
        return [("Esc", "cancel")]
