"""The log of messages, and the few lines of it under the map."""

from bisect import bisect_left
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from game.api.events import Event, Roll, Rolled, Said, Tone
from game.ui.ink import DIM, TEXT, TONES, Row, Span, fit, plain, text_of, width_of, wrap
from game.ui.layout import Box

KEPT = 10_000
# More lines than this could never fit under the map, even run together.
MOST_SHOWN = 40


@dataclass
class LogLine:
    text: str
    tone: Tone
    working: str
    roll: Roll | None
    # Which of the player's keys it answers.
    beat: int
    times: int = 1

    @property
    def shown(self) -> str:
        return f"{self.text} ×{self.times}" if self.times > 1 else self.text


class Log:
    def __init__(self) -> None:
        self.entries: deque[LogLine] = deque(maxlen=KEPT)
        self.beat = 0
        self.revision = 0
        # The newest lines, which answer keys that did nothing.
        self._idle_lines = 0

    def add(self, events: Iterable[Event]) -> None:
        self._idle_lines = 0
        for event in events:
            if isinstance(event, Rolled) and event.sums_up:
                self._hush_last_blow()
            if isinstance(event, Said | Rolled):
                self._write(
                    event.text,
                    event.tone,
                    event.working,
                    event.roll if isinstance(event, Rolled) else None,
                )

    def _hush_last_blow(self) -> None:
        """It stays in the full log, with its arithmetic."""
        for entry in reversed(self.entries):
            if entry.roll and entry.roll.kind == "attack":
                entry.tone = "quiet"
                return

    def recall(self, events: Iterable[Event]) -> None:
        """Older messages, each on a line of its own: they answer no key of this sitting."""
        for event in events:
            self.add([event])
            self.beat += 1

    def say(self, text: str, tone: Tone = "plain") -> None:
        """Said again with nothing played between, it moves down, so refusals cannot bury the news."""
        if not text:
            return
        for back in range(1, min(self._idle_lines, len(self.entries)) + 1):
            if (entry := self.entries[-back]).text == text:
                del self.entries[-back]
                self.entries.append(entry)
                break
        else:
            self._idle_lines = min(self._idle_lines + 1, MOST_SHOWN)
        self._write(text, tone, "", None)

    def _write(self, text: str, tone: Tone, working: str, roll: Roll | None) -> None:
        last = self.entries[-1] if self.entries else None
        self.revision += 1
        if last and (last.text, last.working) == (text, working):
            last.times, last.beat = last.times + 1, self.beat
        elif text:
            self.entries.append(LogLine(text, tone, working, roll, self.beat))

    def recent(self, count: int) -> list[LogLine]:
        """All of the newest beat, and this many before it."""
        found: list[LogLine] = []
        for entry in (entry for entry in reversed(self.entries) if entry.tone != "quiet"):
            found.append(entry)
            if entry.beat != found[0].beat:
                count -= 1
            if not count or len(found) >= MOST_SHOWN:
                break
        return found[::-1]


def _lines(entry: LogLine, width: int, arithmetic: bool, is_new: bool) -> list[Row]:
    message = plain(f" {entry.shown}", TONES[entry.tone] if is_new else DIM)
    if not (arithmetic and entry.working):
        return wrap(message, width, 1)
    whole = (*message, (f"  {entry.working}", DIM))
    return wrap(whole, width, 3) if is_new or width_of(whole) <= width else wrap(message, width, 1)


def _newest_that_fit(messages: Row, box: Box, note: Span) -> list[Row]:
    """Run together, after a note if any are left out. No more is wrapped than could fill the box."""
    first, cells = len(messages) - 1, width_of(messages[-1:])
    # Each line's end may swallow a space.
    while first > 0 and cells <= (box.width + 1) * box.height:
        first -= 1
        cells += width_of(messages[first : first + 1])
    if first == 0:
        rows = wrap(messages, box.width, 1)
        if len(rows) <= box.height or len(messages) == 1:
            return rows

    def from_message(start: int) -> list[Row]:
        return wrap((note, *messages[start:]), box.width, 1)

    last = len(messages) - 1
    starts = range(max(1, first), last)
    too_long = bisect_left(starts, True, key=lambda start: len(from_message(start)) <= box.height)
    return from_message(starts[too_long] if too_long < len(starts) else last)


def _start_of(rows: list[Row], box: Box) -> list[Row]:
    """One message that overflows the box loses its end, since an end alone makes no sense."""
    if len(rows) <= box.height:
        return rows
    last, (indent, *beyond) = rows[box.height - 1 : box.height + 1]
    gap = () if text_of(last).endswith(" ") else (indent,)
    return [*rows[: box.height - 1], fit((*last, *gap, *beyond), box.width)]


def log_panel(log: Log, box: Box, arithmetic: bool, log_key: str) -> list[Row]:
    """What just happened gets the room: first with its arithmetic, else run together without."""
    entries = log.recent(box.height)
    new = [entry for entry in entries if entry.beat == entries[-1].beat]
    is_fresh = bool(new) and new[-1].beat == log.beat
    rows = [row for entry in new for row in _lines(entry, box.width, arithmetic, is_fresh)]
    if len(rows) > box.height:
        run_on = tuple((f" {entry.shown}", TONES[entry.tone] if is_fresh else DIM) for entry in new)
        rows = _start_of(_newest_that_fit(run_on, box, (f" ({log_key} for more)", DIM)), box)
    older = [
        row
        for entry in entries[: len(entries) - len(new)]
        for row in _lines(entry, box.width, arithmetic, False)
    ]
    return ([plain("", TEXT)] * box.height + older + rows)[-box.height :]
