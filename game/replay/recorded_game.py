"""An engine with a recorder attached."""

import secrets
from collections.abc import Collection
from datetime import UTC, datetime

from game import __version__
from game.api.commands import Answer, Command, Plain
from game.api.details import Aim, Bench, Intent, Matchup, Offer, Section
from game.api.events import Outcome
from game.api.kinds import Burden, Find, ItemCategory
from game.api.roads import KnownFloor
from game.api.view import View
from game.core.errors import GameError
from game.core.grid import Pos
from game.engine.game import RULES_VERSION
from game.play.honours import hardness
from game.play.live_game import LiveGame
from game.replay.recorder import Recorder
from game.replay.recording import LIMITS, Header, has_room
from game.replay.stopwatch import Stopwatch
from game.replay.summary import can_be_scored


def header_for(engine: LiveGame, scored: bool = True, daily: bool = False) -> Header:
    setup, mods = engine.setup, tuple(engine.content.mods)
    campaign, hard = engine.content.campaign, hardness(engine.content, setup.difficulty)
    return Header(
        name=setup.name,
        rules=setup.rules,
        seed=setup.seed,
        started=f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        game_version=__version__,
        rules_version=RULES_VERSION,
        mods=mods,
        scored=can_be_scored(scored, daily, mods),
        daily=daily,
        run_id=secrets.token_hex(8),
        run_name=setup.name,
        campaign=campaign.id if campaign else "",
        campaign_name=campaign.name if campaign else "",
        difficulty=hard.id,
        difficulty_name=hard.name,
        difficulty_rank=hard.rank,
    )


class RecordedGame:
    """Implements `game.api.game.Game`. It keeps its lines in memory; a Run keeps them on disk."""

    def __init__(self, engine: LiveGame, commands: int = 0) -> None:
        """`commands` is how many the run has had already."""
        self.engine = engine
        self.recorder = Recorder(engine, commands)
        self.lines: list[bytes] = []
        self._size = 0
        self._stopwatch: Stopwatch | None = None
        # What the last command took at the keyboard.
        self._lap: int | None = None

    def start_clock(self) -> None:
        """Someone has sat down at the keyboard."""
        self._stopwatch = Stopwatch()

    def keep(self, line: bytes) -> None:
        if not has_room(len(self.lines), self._size):
            raise GameError(f"This run is too long to record: {LIMITS}.")
        self.lines.append(line)
        self._size += len(line) + 1

    def submit(self, command: Command) -> Outcome:
        outcome = self.engine.submit(command)
        if outcome.refusal is None:
            self._lap = self._stopwatch.lap() if self._stopwatch else None
            checksum = self.engine.checksum()
            self.keep(self.recorder.line(command, checksum, outcome.events, self._lap))
        return outcome

    def view(self) -> View:
        return self.engine.view()

    def sheet(self) -> tuple[Section, ...]:
        return self.engine.sheet()

    def journal(self) -> tuple[Section, ...]:
        return self.engine.journal()

    def roads(self, only_here: bool = False) -> tuple[KnownFloor, ...]:
        return self.engine.roads(only_here)

    def roads_sheet(self) -> tuple[Section, ...]:
        return self.engine.roads_sheet()

    def preview(self, answer: Answer) -> tuple[Section, ...]:
        return self.engine.preview(answer)

    def powers(self, intents: Collection[Intent] | None = None) -> tuple[Offer, ...]:
        return self.engine.powers(intents)

    def feats(self) -> tuple[Offer, ...]:
        return self.engine.feats()

    def deeds(
        self, intents: Collection[Intent] | None = None, only_here: bool = False
    ) -> tuple[Offer, ...]:
        return self.engine.deeds(intents, only_here)

    def deeds_at(self, at: Pos, intents: Collection[Intent] | None = None) -> tuple[Offer, ...]:
        return self.engine.deeds_at(at, intents)

    def replies(self) -> tuple[Offer, ...]:
        return self.engine.replies()

    def remedies(self) -> tuple[Offer, ...]:
        return self.engine.remedies()

    def item_offers(
        self, item: int, intents: Collection[Intent] | None = None
    ) -> tuple[Offer, ...]:
        return self.engine.item_offers(item, intents)

    def bench(self, command: Plain) -> Bench | None:
        return self.engine.bench(command)

    def describe_item(self, item: int) -> tuple[Section, ...]:
        return self.engine.describe_item(item)

    def find_of(self, item: int) -> Find | None:
        return self.engine.find_of(item)

    def burden(self) -> Burden:
        return self.engine.burden()

    def item_categories(self) -> tuple[ItemCategory, ...]:
        return self.engine.item_categories()

    def examine(self, at: Pos) -> tuple[Section, ...]:
        return self.engine.examine(at)

    def matchup(self, creature: int) -> Matchup | None:
        return self.engine.matchup(creature)

    def mean_damage(self, creature: int, bonuses: Collection[int] = (0,)) -> tuple[float, ...]:
        return self.engine.mean_damage(creature, bonuses)

    def mean_harm(self, creature: int) -> float:
        return self.engine.mean_harm(creature)

    def close_attack(self, creature: int) -> Aim:
        return self.engine.close_attack(creature)

    def danger(self) -> float:
        return self.engine.danger()

    def watched(self) -> dict[Pos, float]:
        return self.engine.watched()

    def aim(self, command: Plain, even_if_refused: bool = True) -> Aim:
        return self.engine.aim(command, even_if_refused)
