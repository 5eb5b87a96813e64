"""An engine with a recorder attached."""

from collections.abc import Collection
from datetime import UTC, datetime

from game import __version__
from game.api.commands import Answer, Command, Plain
from game.api.details import Aim, Intent, Matchup, MeanBlows, Offer, Section
from game.api.events import Outcome
from game.api.view import View
from game.core.grid import Pos
from game.engine.game import RULES_VERSION
from game.play.live_game import LiveGame
from game.replay.recorder import Recorder
from game.replay.recording import Header


def header_for(engine: LiveGame, scored: bool = True, daily: bool = False) -> Header:
    setup, started = engine.setup, f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    mods = tuple(engine.content.mods)
    return Header(
        setup.name,
        setup.rules,
        setup.seed,
        started,
        __version__,
        RULES_VERSION,
        mods,
        scored,
        daily,
    )


class RecordedGame:
    """Implements `game.api.game.Game`. It keeps its lines in memory; a Run keeps them on disk."""

    def __init__(self, engine: LiveGame, recorder: Recorder | None = None) -> None:
        self.engine = engine
        self.recorder = recorder or Recorder(engine)
        self.lines: list[bytes] = []

    def keep(self, line: bytes) -> None:
        self.lines.append(line)

    def submit(self, command: Command) -> Outcome:
        outcome = self.engine.submit(command)
        if outcome.refusal is None:
            self.keep(self.recorder.line(command, self.engine.checksum(), outcome.events))
        return outcome

    def view(self) -> View:
        return self.engine.view()

    def sheet(self) -> tuple[Section, ...]:
        return self.engine.sheet()

    def preview(self, answer: Answer) -> tuple[Section, ...]:
        return self.engine.preview(answer)

    def powers(self, intents: Collection[Intent] | None = None) -> tuple[Offer, ...]:
        return self.engine.powers(intents)

    def feats(self) -> tuple[Offer, ...]:
        return self.engine.feats()

    def deeds(self, intents: Collection[Intent] | None = None) -> tuple[Offer, ...]:
        return self.engine.deeds(intents)

    def item_offers(
        self, item: int, intents: Collection[Intent] | None = None
    ) -> tuple[Offer, ...]:
        return self.engine.item_offers(item, intents)

    def describe_item(self, item: int) -> tuple[Section, ...]:
        return self.engine.describe_item(item)

    def examine(self, at: Pos) -> tuple[Section, ...]:
        return self.engine.examine(at)

    def matchup(self, creature: int) -> Matchup | None:
        return self.engine.matchup(creature)

    def mean_blows(self, creature: int, bonus: int = 0) -> MeanBlows | None:
        return self.engine.mean_blows(creature, bonus)

    def danger(self) -> float:
        return self.engine.danger()

    def aim(self, command: Plain) -> Aim:
        return self.engine.aim(command)
