"""Which turns of a recording are worth a look, and the game as the hero knew it on each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from game.api.commands import Command
from game.core.grid import Pos
from game.play.imagining import as_known
from game.play.live_game import LiveGame
from game.replay.fights import close_calls, played_after
from game.replay.film import Film
from game.saves.verify import replaying

# Where a monster was seen is forgotten after this many commands.
REMEMBERED_FOR = 200


@dataclass(eq=False)
class Position:
    """The start of one of the hero's turns."""

    # How many commands had been given.
    commands: int
    game: LiveGame
    last_seen: dict[int, Pos]
    # All that the player did in that turn.
    played: tuple[Command, ...]
    # What nearly killed the hero, if this is before the last fight.
    close_call: str = ""

    @property
    def turn(self) -> int:
        return self.game.view().turn

    @cached_property
    def known(self) -> LiveGame:
        return as_known(self.game, self.last_seen)


def positions(film: Film, fight: list[int], may_skip: bool) -> Iterator[Position | None]:
    """For each command that is proved: a position at close calls and each turn of the `fight`."""
    wanted = close_calls(film, fight[0] if fight else 0) | dict.fromkeys(fight, "")
    stretches = [range(index - REMEMBERED_FOR, index + 1) for index in sorted(wanted)]
    watched = {each for stretch in stretches for each in stretch}
    only = [*stretches, range(len(film) - 1, len(film))] if may_skip else None
    sightings: dict[int, tuple[int, Pos]] = {}
    # Nothing is scored by a review, so the run's own content will do, whatever is shipped by now.
    for index, game in replaying(film.recording, "reviewed", only, checks_claims=False):
        if index in watched and (scene := game.outline().scene):
            sightings |= {entity: (index, row[0]) for entity, row in scene.creatures.items()}
        if index in wanted:
            since = index - REMEMBERED_FOR
            seen = {entity: at for entity, (when, at) in sightings.items() if when >= since}
            played = played_after(film, index)
            yield Position(index + 1, game.copy(), seen, played, wanted[index])
        else:
            yield None
