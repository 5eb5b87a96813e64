"""A run against a friend's recording: splits at each floor, and their ghost."""

from game.api.details import Line, Section
from game.api.events import Said
from game.api.view import View
from game.core.grid import Pos
from game.core.text import counted
from game.replay.recording import Recording
from game.replay.stopwatch import clock_time
from game.replay.track import Stay, Track, track_of


def _lead(amount: int, words: str) -> str:
    return f"{words} {'ahead' if amount > 0 else 'behind'}"


class Race:
    """It tells nothing of a floor that the hero has not reached, nor of how the rival ended."""

    def __init__(self, rival: Recording) -> None:
        self.rival = rival
        self.name = rival.header.name
        self._theirs = track_of(rival)

    def ghost(self, own: Track, view: View) -> Pos | None:
        """Where the rival stood after as many moves on this floor, if the hero knows that ground."""
        if not (own.here and view.scene and (theirs := self._theirs.stay_like(own.here))):
            return None
        at, ground = theirs.place_after(own.here.moves), view.scene.map
        if at is None:
            return None
        # One that stood in what looks like rock would give a secret way away.
        look = ground.terrain(at)
        return at if look and look.cost and not ground.is_unseen(at) else None

    def _standing(self, own: Track, stay: Stay) -> str:
        if (theirs := self._theirs.stay_like(stay)) is None:
            return f"{self.name} never came here"
        turns = theirs.reached_on - stay.reached_on
        leads = [_lead(turns, counted(abs(turns), "turn")) if turns else "level on turns"]
        if own.is_timed and self._theirs.is_timed:
            time = theirs.reached_after - stay.reached_after
            leads.append(_lead(time, clock_time(abs(time))))
        return ", ".join(leads)

    def split(self, own: Track, stay: Stay) -> Said:
        """On first reaching a floor."""
        if len(own.stays) == 1:
            return Said(f"You race {self.name}, whose ghost is the faint @.", "good")
        return Said(f"Split at floor {stay.depth}: {self._standing(own, stay)}.", "good")

    def splits(self, own: Track) -> Section:
        lines = [
            Line(f"Floor {stay.depth}", f"turn {stay.reached_on}", self._standing(own, stay))
            for stay in list(own.stays.values())[1:]
        ]
        waiting = Line("", note="The first split comes on the next floor.")
        return Section(f"Race against {self.name}", tuple(lines or [waiting]))
