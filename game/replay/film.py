"""Showing a recording from its frames alone, with no rules code."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from game.api.details import Section
from game.api.events import Event, Milestone, Rolled, Said
from game.api.view import View
from game.core.errors import UsageError
from game.replay import rows
from game.replay.frames import KEYFRAME_EVERY, Frame
from game.replay.picture import Picture
from game.replay.recording import LONGEST_LINE, Bookmark, Recording

# These bound what a stranger's file can make the viewer hold, and are far above any real run.
MOST_MARKERS = 10_000
LONGEST_CACHED_LINE = 2000


@dataclass(frozen=True)
class Marker:
    index: int
    turn: int
    milestone: Milestone


def apply_line(picture: Picture, recording: Recording, index: int, frame: Frame) -> None:
    try:
        picture.apply(frame, len(recording.lines[index]))
    except ValueError as error:
        raise recording.damage_at(index, error) from None


class Film:
    """Frame `n` is what was seen after the command at index `n`.

    Making one checks every frame, and raises Unreadable for the first that is damaged.
    """

    def __init__(self, recording: Recording, start: int = 0) -> None:
        """With `start`, only the lines from that keyframe on are read."""
        self.recording = recording
        self.turns = array("q")
        # Which of the run's commands each frame follows, from 1.
        self.numbers = array("q")
        # At the keyboard, or None if no time was recorded.
        self.milliseconds: int | None = None
        self.markers: list[Marker] = []
        # Enough for every floor.
        self.width = self.height = 0
        self._start = start
        self._keyframes = array("q")
        # The frames that hold events.
        self._eventful = array("q")
        self._picture, self._shown = Picture(), -1
        self._recent_frame = lru_cache(2 * KEYFRAME_EVERY)(lambda n: recording.entry(n).frame)
        for index in range(len(recording.lines) - start):
            entry = recording.entry(start + index)
            self._note(index, entry.frame)
            self.numbers.append(entry.number or start + index + 1)
            if entry.milliseconds is not None:
                self.milliseconds = (self.milliseconds or 0) + entry.milliseconds

    def __len__(self) -> int:
        return len(self.turns)

    def _note(self, index: int, frame: Frame) -> None:
        picture = self._picture
        apply_line(picture, self.recording, self._start + index, frame)
        self._shown = index
        self.turns.append(picture.turn)
        if frame.is_key:
            self._keyframes.append(index)
        if frame.ground:
            self.width = max(self.width, picture.width)
            self.height = max(self.height, picture.height)
        if frame.events:
            self._eventful.append(index)
        for row in frame.events:
            if isinstance(row, rows.MarkRow) and len(self.markers) < MOST_MARKERS:
                milestone = Milestone(row.kind, row.text[: rows.LONGEST_NAME])
                self.markers.append(Marker(index, picture.turn, milestone))

    def _size(self, index: int) -> int:
        return len(self.recording.lines[self._start + index])

    def _frame(self, index: int) -> Frame:
        if self._size(index) <= LONGEST_CACHED_LINE:
            return self._recent_frame(self._start + index)
        return self.recording.entry(self._start + index).frame

    def picture(self, index: int) -> Picture:
        """It holds only until another frame is asked for."""
        start = self._keyframes[bisect_right(self._keyframes, index) - 1]
        first = self._shown + 1 if start <= self._shown <= index else start
        for each in range(first, index + 1):
            self._picture.apply(self._frame(each), self._size(each))
        self._shown = index
        return self._picture

    def view(self, index: int) -> View:
        return self.picture(index).view()

    def sheet(self, index: int) -> tuple[Section, ...]:
        return self.picture(index).sheet()

    def events(self, index: int) -> list[Event]:
        return [rows.event_of(row) for row in self._frame(index).events]

    def messages(self, index: int) -> list[Said | Rolled]:
        return [event for event in self.events(index) if isinstance(event, Said | Rolled)]

    def all_events(self) -> Iterator[Event]:
        for index in self._eventful:
            yield from self.events(index)

    def messages_until(self, index: int, count: int) -> list[Said | Rolled]:
        found: list[Said | Rolled] = []
        place, size = bisect_right(self._eventful, index), 0
        while place and len(found) < count and size < LONGEST_LINE:
            place -= 1
            found[:0] = self.messages(self._eventful[place])
            size += self._size(self._eventful[place])
        return found[-count:]

    def index_of_turn(self, turn: int) -> int:
        return min(len(self) - 1, bisect_left(self.turns, turn))

    def index_of_command(self, number: int) -> int:
        return min(len(self) - 1, bisect_left(self.numbers, number))

    def check_turn(self, turn: int) -> None:
        last = self.turns[-1] if self.turns else 0
        if turn > last:
            raise UsageError(f"There is no turn {turn}: this recording ends on turn {last}.")

    def between(self, first: int | None, last: int | None) -> range:
        """The frames from one turn to another, both included, and the one on show as they begin."""
        self.check_turn(first or 0)
        start = bisect_left(self.turns, first or 0)
        if start and first is not None and self.turns[start] > first:
            start -= 1
        return range(start, len(self) if last is None else bisect_right(self.turns, last))

    def until(self, stop: int) -> "Film":
        """As the run stood after this many frames."""
        if stop == len(self):
            return self
        return Film(replace(self.recording, lines=self.recording.lines[: self._start + stop]))

    def bookmarks(self, marks: Iterable[Bookmark]) -> dict[int, str]:
        """The note of each, by its frame."""
        last = self.numbers[-1] if self.numbers else -1
        return {self.index_of_command(number): note for number, note in marks if number <= last}
