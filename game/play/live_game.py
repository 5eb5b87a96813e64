"""A run in memory: commands in, events and the View out. It touches no files."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import Any

from game.api.commands import Answer, Command, Plain, flaw_in
from game.api.details import Aim, Bench, Intent, Matchup, Offer, Section
from game.api.events import Outcome, Refused
from game.api.kinds import Burden, Find, ItemCategory
from game.api.outline import Outline
from game.api.roads import KnownFloor
from game.api.view import Ending, View
from game.core.grid import Pos
from game.core.rng import Stream
from game.engine import scheduler, state
from game.engine.actions import cast, deed, feat, verbs
from game.engine.actions.answer import pending_choice
from game.engine.actions.occasions import occasions
from game.engine.actions.plain_attacks import close_attack
from game.engine.actions.plan import Request
from game.engine.facts import Entered, Fact, RanAway
from game.engine.game import Question, play
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.packs.content import Content
from game.view import kinds, odds
from game.view.danger import danger
from game.view.narration.blows import Series
from game.view.narration.endings import ending_of
from game.view.narration.narrator import narrate, series_after
from game.view.outline import OutlineMaker
from game.view.roads import known_floors
from game.view.scene import SceneMaker
from game.view.sheets.choices import explained, sheet_after
from game.view.sheets.creatures import hero_sheet
from game.view.sheets.items import item_sheet
from game.view.sheets.journal import journal
from game.view.sheets.places import tile_sheet
from game.view.sheets.roads import roads_sheet
from game.view.watched import watched
from game.world.run import HERO, Setup


class LiveGame:
    """Implements `game.api.game.Game`."""

    def __init__(self, sim: Sim) -> None:
        self.sim = sim
        self.world = sim.world
        self.content = sim.content
        self.setup = sim.run.setup
        # Bots turn this off to skip the wording of offers and previews.
        self.in_words = True
        # Since this object was made: each floor arrived on, and each place where content ran away.
        self.route: list[str] = []
        self.runaways: list[str] = []
        # Is given the facts of each command that is played.
        self.listener: Callable[[Sequence[Fact]], None] | None = None
        self._outlines = OutlineMaker(sim)
        self._scenes = SceneMaker(sim, self._outlines)
        self._view: View | None = None
        self._series: Series = ()

    @classmethod
    def begin(cls, content: Content, setup: Setup) -> "LiveGame":
        return cls(state.begin(content, setup))

    @classmethod
    def restore(cls, content: Content, snapshot: Any) -> "LiveGame":
        """The reverse of `snapshot`. Raises ValueError if the data is not one."""
        game = cls(state.restore(content, snapshot))
        try:
            game.view()
        except Exception as error:
            raise ValueError(f"the snapshot does not fit its content ({error!r})") from error
        return game

    def copy(self) -> "LiveGame":
        """Quicker than a snapshot and its checks."""
        twin = type(self)(state.copy(self.sim))
        # A runaway is a fault of the content, in whichever copy it shows.
        twin.runaways = self.runaways
        return twin

    def snapshot(self) -> dict[str, Any]:
        return state.snapshot(self.sim)

    def checksum(self) -> int:
        return state.checksum(self.sim)

    def reseed(self, *purpose: object) -> None:
        """Give it fresh dice, so that one moment can be played out many ways."""
        run = self.sim.run
        run.dice, run.ai_rng = (Stream.named(self.setup.seed, *purpose, n) for n in range(2))

    def settle(self) -> Outcome:
        """Bring everything up to date after the world was changed by other means than a command."""
        sim = self.sim
        react(sim, has_time_passed=True)
        sim.world.reindex()
        sim.world.touch(HERO)
        sim.changed(HERO)
        scheduler.advance(sim)
        self._view, self._series = None, ()
        return Outcome(narrate=partial(narrate, self.content, (), sim.take_facts()))

    def set_experience(self, value: int, target: int) -> None:
        """Only if the hero's next advance is at that target."""
        rules = self.sim.rules
        for meter in rules.sheets.meters(HERO):
            if meter.role == "progress" and meter.maximum == target and meter.value != value:
                rules.growth.gain(value - meter.value)
                self._view = None

    def submit(self, command: Command) -> Outcome:
        try:
            facts = play(self.sim, command)
        except Refused as refusal:
            return Outcome(str(refusal), isinstance(refusal, Question))
        for fact in facts:
            if type(fact) is Entered:
                self.route.append(fact.floor)
            elif type(fact) is RanAway and fact.place not in self.runaways:
                self.runaways.append(fact.place)
        if self.listener:
            self.listener(facts)
        outcome = Outcome(narrate=partial(narrate, self.content, self._series, facts))
        self._view, self._series = None, series_after(self._series, facts)
        return outcome

    def view(self) -> View:
        if self._view is None:
            sim, run, floor = self.sim, self.sim.run, self.world.floor
            choice = pending_choice(sim)
            self._view = View(
                run.turn,
                floor.depth,
                self._scenes.scene() if self.world.has_hero else None,
                choice and explained(sim, choice),
                run.draft,
                self._ending(),
                floor.id,
            )
        return self._view

    def outline(self) -> Outline:
        """Far quicker to make than the View."""
        scene = self._outlines.outline() if self.world.has_hero else None
        return Outline(self.sim.run.turn, self.world.floor.depth, scene, self._ending())

    def _ending(self) -> Ending | None:
        fate = self.sim.run.ending
        return ending_of(self.content, fate, self.world.floor.depth) if fate else None

    def sheet(self) -> tuple[Section, ...]:
        return hero_sheet(self.sim) if self.world.has_hero else ()

    def journal(self) -> tuple[Section, ...]:
        return journal(self.sim) if self.world.has_hero else ()

    def roads(self, only_here: bool = False) -> tuple[KnownFloor, ...]:
        return known_floors(self.sim, only_here) if self.world.has_hero else ()

    def roads_sheet(self) -> tuple[Section, ...]:
        return roads_sheet(self.sim) if self.world.has_hero else ()

    def preview(self, answer: Answer) -> tuple[Section, ...]:
        choice = pending_choice(self.sim)
        if choice is None or flaw_in(answer):
            return self.sheet()
        return sheet_after(self.sim, choice, answer)

    @property
    def _is_playing(self) -> bool:
        return self.world.has_hero and not self.sim.run.ending

    def _sees(self, creature: int) -> bool:
        return self._is_playing and creature in self.world.mind and self.sim.sees(creature)

    def _request(self, intents: Collection[Intent] | None) -> Request:
        return Request(intents, self.in_words, wants_refused=intents is None)

    def powers(self, intents: Collection[Intent] | None = None) -> tuple[Offer, ...]:
        return tuple(cast.offers(self.sim, self._request(intents))) if self._is_playing else ()

    def feats(self) -> tuple[Offer, ...]:
        return tuple(feat.offers(self.sim, Request())) if self._is_playing else ()

    def deeds(
        self, intents: Collection[Intent] | None = None, only_here: bool = False
    ) -> tuple[Offer, ...]:
        request = self._request(intents)
        return verbs.offers_here(self.sim, request, only_here) if self._is_playing else ()

    def deeds_at(self, at: Pos, intents: Collection[Intent] | None = None) -> tuple[Offer, ...]:
        request = Request(intents, self.in_words)
        return tuple(deed.offers_here(self.sim, request, at)) if self._is_playing else ()

    def replies(self) -> tuple[Offer, ...]:
        return tuple(deed.replies(self.sim, self._request(None))) if self._is_playing else ()

    def remedies(self) -> tuple[Offer, ...]:
        return verbs.remedies(self.sim, self._request(None)) if self._is_playing else ()

    def item_offers(
        self, item: int, intents: Collection[Intent] | None = None
    ) -> tuple[Offer, ...]:
        request = self._request(intents)
        return verbs.item_offers(self.sim, item, request) if self._is_playing else ()

    def bench(self, command: Plain) -> Bench | None:
        return verbs.bench(self.sim, command) if self._is_playing and not flaw_in(command) else None

    def describe_item(self, item: int) -> tuple[Section, ...]:
        """Something carried, or offered for sale here."""
        if not self.world.has_hero:
            return ()
        if item not in self.world.inventory[HERO].items:
            on_sale = occasions(self.sim, lambda deed: deed.picks == "wares")
            if not self._is_playing or all(each.item != item for each in on_sale):
                return ()
        return item_sheet(self.sim, item)

    def find_of(self, item: int) -> Find | None:
        return kinds.find_of(self.sim, item) if self.world.has_hero else None

    def burden(self) -> Burden:
        return kinds.burden(self.sim)

    def item_categories(self) -> tuple[ItemCategory, ...]:
        return kinds.categories(self.sim) if self.world.has_hero else ()

    def examine(self, at: Pos) -> tuple[Section, ...]:
        return tile_sheet(self.sim, at) if self._is_playing else ()

    def matchup(self, creature: int) -> Matchup | None:
        return odds.matchup(self.sim, creature) if self._sees(creature) else None

    def mean_damage(self, creature: int, bonuses: Collection[int] = (0,)) -> tuple[float, ...]:
        return odds.mean_damage(self.sim, creature, bonuses) if self._sees(creature) else ()

    def mean_harm(self, creature: int) -> float:
        return odds.mean_harm(self.sim, creature) if self._sees(creature) else 0.0

    def close_attack(self, creature: int) -> Aim:
        return close_attack(self.sim, creature) if self._sees(creature) else Aim()

    def danger(self) -> float:
        return danger(self.sim) if self._is_playing else 0.0

    def watched(self) -> dict[Pos, float]:
        return watched(self.sim) if self._is_playing else {}

    def aim(self, command: Plain, even_if_refused: bool = True) -> Aim:
        if flaw := flaw_in(command):
            return Aim(refusal=flaw)
        if not self._is_playing:
            return Aim()
        return verbs.aim(self.sim, command, self.in_words, even_if_refused)
