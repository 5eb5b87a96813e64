"""Which turns of a recording are worth a look, and the game as the hero knew it on each."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from game.api.commands import Answer, Command
from game.core.grid import Pos
from game.play.imagining import as_known
from game.play.live_game import LiveGame
from game.replay.film import Film
from game.replay.recording import Recording
from game.saves.verify import replaying

# A fight began after the last stretch of this many turns with no foe in sight and no harm taken.
LULL = 4
LONGEST_FIGHT = 80
MOST_CLOSE_CALLS = 3
# Where a monster was seen is forgotten after this many commands.
REMEMBERED_FOR = 200
MOST_COMMANDS_A_TURN = 40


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


def _start_of_turn(film: Film, index: int) -> int:
    """The first frame of this frame's turn on which the hero was free to act."""
    first = index
    while first and film.turns[first - 1] == film.turns[index]:
        first -= 1
    while first < index and isinstance(_command(film.recording, first + 1), Answer):
        first += 1
    return max(first, index - MOST_COMMANDS_A_TURN)


def _command(recorded: Recording, index: int) -> Command:
    return recorded.command_of(index, recorded.move(index))


def last_fight(film: Film) -> list[int]:
    """The frame at the start of each of its turns. The last turn is among them, fight or none."""
    starts: list[int] = []
    index, life_after, quiet = len(film) - 2, 0.0, 0
    while index >= 0 and quiet < LULL and len(starts) < LONGEST_FIGHT:
        index = _start_of_turn(film, index)
        scene = film.view(index).scene
        if scene is None or (starts and film.turns[starts[-1]] - film.turns[index] > 10 * LULL):
            break
        quiet = 0 if scene.threats or scene.hero.life > life_after or not starts else quiet + 1
        starts.append(index)
        index, life_after = index - 1, scene.hero.life
    return starts[: len(starts) - quiet][::-1]


def _close_calls(film: Film, before: int) -> dict[int, str]:
    """The turn after each of the last few, as the hero stood at the brink."""
    perils = [each for each in film.markers if each.milestone.kind == "peril"]
    return {
        each.index: each.milestone.text
        for each in [each for each in perils if each.index < before][-MOST_CLOSE_CALLS:]
        if not isinstance(_command(film.recording, each.index + 1), Answer)
    }


def _played_after(film: Film, index: int) -> tuple[Command, ...]:
    commands = []
    for each in range(index + 1, min(len(film), index + 1 + MOST_COMMANDS_A_TURN)):
        commands.append(_command(film.recording, each))
        if film.turns[each] != film.turns[index]:
            break
    return tuple(commands)


def positions(film: Film) -> Iterator[tuple[int, Position | None]]:
    """Each index as it is proved, with a position at close calls and all through a fatal fight."""
    ending = film.view(len(film) - 1).ending if len(film) else None
    fight = last_fight(film) if ending and ending.state == "dead" else []
    wanted = _close_calls(film, fight[0] if fight else 0) | dict.fromkeys(fight, "")
    watched = {each for index in wanted for each in range(index - REMEMBERED_FOR, index + 1)}
    sightings: dict[int, tuple[int, Pos]] = {}
    for index, game in replaying(film.recording, "reviewed"):
        if index in watched and (scene := game.outline().scene):
            sightings |= {entity: (index, row[0]) for entity, row in scene.creatures.items()}
        if index in wanted:
            since = index - REMEMBERED_FOR
            seen = {entity: at for entity, (when, at) in sightings.items() if when >= since}
            played = _played_after(film, index)
            yield index, Position(index + 1, game.copy(), seen, played, wanted[index])
        else:
            yield index, None
