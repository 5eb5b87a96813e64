"""Where a hero went and how long it took, floor by floor. It needs frames and no rules code."""

from array import array
from bisect import bisect_right
from dataclasses import dataclass, field

from game.core.grid import Pos
from game.replay.film import apply_line
from game.replay.frames import WIDEST_MAP
from game.replay.picture import Picture
from game.replay.recording import Recording

# Far more than a run can visit, so that a stranger's file cannot fill the memory with them.
MOST_FLOORS = 1000


@dataclass
class Stay:
    """All the time spent on one floor, over however many visits."""

    # Empty in a recording of 0.1.0, which has one floor at each depth.
    id: str
    depth: int
    place: str
    # How far the run's two clocks had gone at the first arrival.
    reached_on: int
    reached_after: int
    turns: int = 0
    milliseconds: int = 0
    # Turns in which the hero acted. A night's sleep is one, so that it leaves no ghost behind.
    moves: int = 0
    # After each command: `moves`, and the hero's tile as one number.
    _moves: "array[int]" = field(default_factory=lambda: array("i"))
    _tiles: "array[int]" = field(default_factory=lambda: array("i"))

    def tread(self, at: Pos) -> None:
        self._moves.append(self.moves)
        self._tiles.append(at[1] * WIDEST_MAP + at[0])

    def place_after(self, moves: int) -> Pos | None:
        """None once the hero had left."""
        if moves > self._moves[-1]:
            return None
        y, x = divmod(self._tiles[bisect_right(self._moves, moves) - 1], WIDEST_MAP)
        return x, y


class Track:
    def __init__(self) -> None:
        # In the order of first arrival, by id or else by depth.
        self.stays: dict[str | int, Stay] = {}
        self.here: Stay | None = None
        self.turn = self.milliseconds = 0
        # Bots and 0.1.0 record no time.
        self.is_timed = False

    def spend(self, turn: int, milliseconds: int | None) -> None:
        """A command's time goes to the floor on which it was given."""
        turns, self.turn = max(0, turn - self.turn), turn
        self.is_timed |= milliseconds is not None
        self.milliseconds += milliseconds or 0
        if self.here:
            self.here.turns += turns
            self.here.moves += min(1, turns)
            self.here.milliseconds += milliseconds or 0

    def stand(self, floor: str, depth: int, place: str, at: Pos) -> Stay | None:
        """Returns the stay, if this is its beginning."""
        key, begun = floor or depth, None
        if key not in self.stays and len(self.stays) < MOST_FLOORS:
            begun = self.stays[key] = Stay(floor, depth, place, self.turn, self.milliseconds)
        self.here = self.stays.get(key)
        if self.here:
            self.here.tread(at)
        return begun

    def stay_like(self, other: Stay) -> Stay | None:
        """On the same floor. Where either run names no floors, that is the first of the depth."""
        if other.id in self.stays:
            return self.stays[other.id]
        alike = (each for each in self.stays.values() if each.depth == other.depth)
        return next((each for each in alike if not (each.id and other.id)), None)


def track_of(recording: Recording) -> Track:
    """Raises Unreadable for the first line that is damaged."""
    track, picture, floor = Track(), Picture(), ""
    for index in range(len(recording.lines)):
        entry = recording.entry(index)
        apply_line(picture, recording, index, entry.frame)
        if entry.frame.is_key:
            floor = entry.frame.floor_id
        track.spend(picture.turn, entry.milliseconds)
        if picture.hero:
            track.stand(floor, picture.depth, picture.place, picture.hero.at)
    return track
