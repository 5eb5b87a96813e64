"""Finding the last fight and the close calls in a recording, from its frames."""

from game.api.commands import Answer, Command
from game.replay.film import Film
from game.replay.recording import Recording

# A fight began after the last stretch of this many turns with no foe in sight and no harm taken.
LULL = 4
LONGEST_FIGHT = 80
MOST_CLOSE_CALLS = 3
# A turn longer than this is a rest, and no fight goes on across it.
LONGEST_TURN = 40
MOST_COMMANDS_A_TURN = 40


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
        if scene is None or (starts and film.turns[starts[-1]] - film.turns[index] > LONGEST_TURN):
            break
        quiet = 0 if scene.threats or scene.hero.life > life_after or not starts else quiet + 1
        starts.append(index)
        index, life_after = index - 1, scene.hero.life
    return starts[: len(starts) - quiet][::-1]


def close_calls(film: Film, before: int) -> dict[int, str]:
    """The turn after each of the last few, as the hero stood at the brink."""
    perils = [each for each in film.markers if each.milestone.kind == "peril"]
    return {
        each.index: each.milestone.text
        for each in [each for each in perils if each.index < before][-MOST_CLOSE_CALLS:]
        if not isinstance(_command(film.recording, each.index + 1), Answer)
    }


def played_after(film: Film, index: int) -> tuple[Command, ...]:
    commands = []
    for each in range(index + 1, min(len(film), index + 1 + MOST_COMMANDS_A_TURN)):
        commands.append(_command(film.recording, each))
        if film.turns[each] != film.turns[index]:
            break
    return tuple(commands)
