"""Playing on from a position, once, to see whether the hero lives."""

from collections.abc import Iterator
from typing import NamedTuple

from game.api.commands import Command, Descend, Insist, Wait
from game.api.events import Outcome
from game.api.game import Game
from game.api.view import Scene
from game.assist import routes
from game.bots.careful import CarefulBot
from game.play.imagining import imagined
from game.play.live_game import LiveGame
from game.review.openings import Opening

# A hero who is alive after either of these has survived, and so has one who is out of danger.
MOST_TURNS, MOST_COMMANDS = 30, 120
# A command with no foe in sight is one unit of work. These are about what a copy of the game, a new
# floor, and each foe that the bot must weigh at a command take.
WORK_OF_A_COPY, WORK_OF_A_FLOOR, WORK_OF_A_FOE = 3, 60, 1.5


class Trial(NamedTuple):
    has_survived: bool
    work: int
    first_turn: tuple[Command, ...]


class _Understudy(CarefulBot):
    """The careful bot, once it has played an opening."""

    def __init__(self, game: Game, opening: Opening) -> None:
        super().__init__(game, "review", rests=False)
        self.script, self.exit = list(opening.commands), opening.exit
        self.given: list[Command] = []
        self._turn = game.view().turn

    def wishes(self, scene: Scene) -> Iterator[Command]:
        # With other dice the turn may end sooner than it did, and the rest is then out of date.
        while self.script and self.game.view().turn == self._turn:
            command = self.script.pop(0)
            yield command if isinstance(command, Insist) else Insist(command)
        if self.exit == scene.hero.at:
            self.exit = None
            yield Insist(Descend())
        if self.exit and (tiles := routes.route_to(scene, self.exit)):
            yield Insist(routes.step_to(scene, tiles[0]))
            yield Wait()
        self.exit = None
        yield from super().wishes(scene)

    def submit(self, command: Command) -> Outcome:
        is_first_turn = self.game.view().turn == self._turn
        outcome = super().submit(command)
        if is_first_turn and outcome.refusal is None:
            self.given.append(command)
        return outcome


def _is_in_danger(scene: Scene, life_before: float) -> bool:
    hero = scene.hero
    return (
        bool(scene.threats)
        or hero.in_combat
        or hero.life < life_before
        or any(badge.harmful and badge.is_passing for badge in hero.statuses)
        or hero.at in scene.map.threatened
        or routes.is_harmful_ground(scene, hero.at)
    )


def try_out(known: LiveGame, opening: Opening, number: int) -> Trial:
    """Trials of one number have the same luck, so that openings are compared fairly."""
    game = imagined(known, number)
    bot, view = _Understudy(game, opening), game.view()
    # Those in which the hero acted, so that a long task does not use up the trial.
    turns = {view.turn}
    troubled, played, foes, life = view.turn, 0, 0, 0.0
    while view.scene and not view.ending and played < MOST_COMMANDS:
        if _is_in_danger(view.scene, life):
            troubled = view.turn
        elif view.turn > troubled:
            break
        turns.add(view.turn)
        if len(turns) > MOST_TURNS:
            break
        life = view.scene.hero.life
        foes += len(view.scene.threats)
        bot.play_one()
        played, view = played + 1, game.view()
    work = WORK_OF_A_COPY + played + int(WORK_OF_A_FOE * foes) + WORK_OF_A_FLOOR * len(game.route)
    return Trial(view.ending is None or view.ending.state == "won", work, tuple(bot.given))
