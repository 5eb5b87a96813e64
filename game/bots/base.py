"""What every bot is, and the loop that lets one play."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Literal

from game.api.commands import Command, Wait
from game.api.events import Outcome
from game.api.game import Game
from game.api.view import Scene

# A floor takes a few hundred commands; this many without a new one means that it will find none.
STUCK_AFTER = 12_000
Result = Literal["won", "lost", "dead", "stuck", "stopped"]


class Bot(ABC):
    # Whether going nowhere counts as being stuck.
    has_a_purpose = True

    def __init__(self, game: Game, seed: str) -> None:
        self.game = game
        self.seed = seed

    @abstractmethod
    def wishes(self, scene: Scene) -> Iterator[Command]:
        """Commands in order of preference. The first that is not refused is played."""

    def answers(self) -> Iterator[Command]:
        if choice := self.game.view().choice:
            yield choice.recommended

    def submit(self, command: Command) -> Outcome:
        return self.game.submit(command)

    def play_one(self) -> None:
        view = self.game.view()
        commands = self.answers() if view.choice or not view.scene else self.wishes(view.scene)
        for command in commands:
            if self.submit(command).refusal is None:
                return
        self.game.submit(Wait())


def play(bot: Bot, most_commands: int) -> tuple[Result, int]:
    """Returns how it ended and how many commands were played."""
    floors, arrived = set[str](), 0
    for played in range(most_commands + 1):
        view = bot.game.view()
        if view.ending:
            return "dead" if view.ending.state == "abandoned" else view.ending.state, played
        if view.floor not in floors:
            floors.add(view.floor)
            arrived = played
        if bot.has_a_purpose and played - arrived > STUCK_AFTER:
            return "stuck", played
        if played < most_commands:
            bot.play_one()
    return "stopped", most_commands
