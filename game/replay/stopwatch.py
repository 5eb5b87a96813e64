"""Time at the keyboard."""

import time

# A longer wait between two commands is a break, and counts as this many milliseconds.
LONGEST_THOUGHT = 60_000


class Stopwatch:
    def __init__(self) -> None:
        self._last = self._now()

    @staticmethod
    def _now() -> int:
        return time.monotonic_ns() // 1_000_000

    def lap(self) -> int:
        """The milliseconds since the last lap."""
        last, self._last = self._last, self._now()
        return min(LONGEST_THOUGHT, self._last - last)


def clock_time(milliseconds: int) -> str:
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
