"""The one import of a bot that a user writes. docs/bots.md describes it."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Any, cast

from game.api.choices import Allot, Choice, Pick
from game.api.commands import (
    Abandon,
    Answer,
    Attack,
    Brew,
    Cast,
    Command,
    Descend,
    Design,
    Do,
    Drop,
    Equip,
    Feat,
    Insist,
    Order,
    PickUp,
    Sleep,
    Step,
    Throw,
    Unequip,
    Use,
    Wait,
    flaw_in,
    plain_of,
    with_fields,
)
from game.api.details import Intent, Offer
from game.api.events import Event, Flash, Milestone, Outcome, Rolled, Said
from game.api.game import Game
from game.api.view import Scene, View
from game.assist import routes
from game.assist.explore import Explorer
from game.assist.fight import fighting_move
from game.bots.careful import CarefulBot
from game.core.grid import Pos, distance

__all__ = [
    "Abandon",
    "Allot",
    "Answer",
    "Attack",
    "Bot",
    "Brew",
    "Cast",
    "Descend",
    "Design",
    "Do",
    "Drop",
    "Equip",
    "Feat",
    "Insist",
    "Milestone",
    "Offer",
    "Order",
    "Pick",
    "PickUp",
    "Rolled",
    "Said",
    "Scene",
    "Sleep",
    "Step",
    "Throw",
    "Unequip",
    "Use",
    "View",
    "Wait",
    "distance",
    "with_fields",
]

# More refusals in a row than this are a loop that would never end.
MOST_WISHES = 1000
QUERIES = tuple(name for name in vars(Game) if name[0] != "_" and name != "submit")
Wishes = Command | Iterable[Command | None] | None


class Bot:
    """Subclass it, and write `act`. Each run gets a new one, made with no arguments."""

    # By default, the name of its file.
    name = ""
    # These are set before `__init__` runs.
    game: Game
    random: Random
    _driver: "Driver"

    def act(self, scene: Scene) -> Wishes:
        """Return a command, or yield several. The first that is not refused is played."""
        raise NotImplementedError("A bot needs a method act(self, scene).")

    def answer(self, choice: Choice) -> Wishes:
        """As `act`, for a choice such as an advance."""
        return choice.recommended

    @property
    def view(self) -> View:
        return self.game.view()

    @property
    def facts(self) -> tuple[Event, ...]:
        """What the hero perceived while the last command played out."""
        return tuple(each for each in self._driver.played.events if not isinstance(each, Flash))

    @property
    def refusal(self) -> str | None:
        """Why the command that was just yielded was refused."""
        return self._driver.refusal

    def offers(self, *intents: Intent) -> list[Offer]:
        """All that the hero could do now with powers, feats, the surroundings and the pack."""
        game, wanted = self.game, intents or None
        offers = [*game.powers(wanted), *game.feats(), *game.deeds(wanted)]
        for item in self._scene.pack:
            offers += game.item_offers(item.entity, wanted)
        return [
            offer
            for offer in offers
            if not offer.refusal and (not intents or offer.intent in intents)
        ]

    def fight(self) -> Command | None:
        """A plain attack on a foe in sight, or a step toward one."""
        move = fighting_move(self.game, self._scene, self._scene.threats)
        return move.command if move else None

    def explore(self) -> Command | None:
        """Toward what is worth taking, and then what is unseen."""
        return self._driver.own_explorer.next_command(self._scene)

    def go_to(self, at: Pos) -> Command | None:
        """One step along a safe way over known ground."""
        scene = self._scene
        tiles = routes.route_to(scene, at) if scene.map.terrain(at) else None
        return routes.step_to(scene, tiles[0]) if tiles else None

    def go_down(self) -> Command | None:
        """Toward the way on, and then through it."""
        scene = self._scene
        goal = routes.way_down(scene)
        if goal != scene.hero.at:
            return goal and self.go_to(goal)
        prizes = (PickUp(each.entity) for each in scene.things if each.is_prize)
        return next(prizes, Insist(Descend()))

    def careful(self) -> Iterator[Command]:
        """What the careful bot would try, in its order of preference."""
        return CarefulBot.wishes(self._driver, self._scene)

    @property
    def _scene(self) -> Scene:
        scene = self.view.scene
        assert scene is not None
        return scene


class BotFailed(Exception):
    """The user's code raised the exception that is this one's cause."""


class _Queries:
    """The game without `submit`, so that every command is counted and can be played again."""

    def __init__(self, game: Game) -> None:
        for name in QUERIES:
            setattr(self, name, getattr(game, name))


class Driver(CarefulBot):
    """Plays what a user's bot asks for. The hero must have been made."""

    def __init__(self, game: Game, seed: str) -> None:
        super().__init__(game, seed)
        self.commands: list[Command] = []
        self.played = Outcome()
        self.refusal: str | None = None
        self.own_explorer, self._explored_floor = Explorer(), ""

    def seat(self, kind: type[Bot]) -> None:
        try:
            self._user = user = kind.__new__(kind)
            user.game, user.random = cast(Game, _Queries(self.game)), Random(self.seed)
            user._driver = self
            kind.__init__(user)
        except (Exception, SystemExit) as error:
            raise BotFailed from error

    def wishes(self, scene: Scene) -> Iterator[Command]:
        if (floor := self.game.view().floor) != self._explored_floor:
            self.own_explorer, self._explored_floor = Explorer(), floor
        yield from self._asked("act", scene)
        yield Wait()

    def answers(self) -> Iterator[Command]:
        choice = self.game.view().choice
        assert choice is not None
        yield from self._asked("answer", choice)
        yield choice.recommended

    def submit(self, command: Command) -> Outcome:
        outcome = super().submit(command)
        self.refusal = outcome.refusal
        if outcome.refusal is None:
            self.commands.append(command)
            self.played = outcome
        return outcome

    def _asked(self, method: str, about: object) -> Iterator[Command]:
        try:
            wishes: Any = getattr(self._user, method)(about)
            is_several = isinstance(wishes, Iterator | list) or type(wishes) is tuple
            for number, wish in enumerate(wishes if is_several else [wishes]):
                if number == MOST_WISHES:
                    raise RuntimeError(
                        f"{method} gave {MOST_WISHES:,} commands and none could be played. "
                        f"The last refusal: {self.refusal}"
                    )
                if wish is None:
                    continue
                if flaw := flaw_in(plain_of(wish)):
                    hint = " Give the offer's `command`." if isinstance(wish, Offer) else ""
                    raise TypeError(f"{method} gave {wish!r:.80}. {flaw}{hint}")
                yield wish
        except (Exception, SystemExit) as error:
            raise BotFailed from error
