"""A run in memory: commands in, events and the View out. It touches no files."""

import zlib
from copy import deepcopy
from dataclasses import dataclass, replace
from typing import Any

from game.api import commands
from game.api.commands import Answer, Command, Plain
from game.api.details import Aim, Matchup, Offer, Section
from game.api.events import Outcome, Refused
from game.api.view import Ending, View
from game.core.adapters import adapter
from game.core.ecs import Tables
from game.core.grid import Pos
from game.core.rng import Stream
from game.packs.content import Content
from game.rules.registry import RULESETS
from game.rules.terms import FREE
from game.systems import deeds, scheduler
from game.systems.actions import choices
from game.systems.actions.hero import plan_command
from game.systems.sim import Plan, Sim
from game.systems.viewing import aiming, danger, describing, odds, offers
from game.systems.viewing.scene import scene
from game.world.components import Components
from game.world.floor import Floor
from game.world.state import HERO, RunState, Setup
from game.world.world import World

# Raise this with any change that makes the same content, seed and commands play out differently.
RULES_VERSION = 2


@dataclass
class _Shared:
    run: RunState
    floor: Floor
    tables: Components


class LiveGame:
    """Implements `game.api.game.Game`."""

    def __init__(self, content: Content, shared: _Shared, own: Tables) -> None:
        self.content = content
        self.setup = shared.run.setup
        self.world = World(content, shared.run, shared.floor, shared.tables, own)
        self.sim = Sim(self.world, RULESETS[self.setup.rules].bind(self.world))
        # Bots turn this off to skip the wording of offers and previews.
        self.in_words = True
        self._view: View | None = None

    @classmethod
    def begin(cls, content: Content, setup: Setup) -> "LiveGame":
        shared = _Shared(RunState.begin(setup), Floor(), Components())
        return cls(content, shared, RULESETS[setup.rules].tables())

    @classmethod
    def restore(cls, content: Content, snapshot: Any) -> "LiveGame":
        """The reverse of `snapshot`. Raises ValueError if the data is not one."""
        try:
            shared = adapter(_Shared).validate_python(snapshot["shared"])
            own = adapter(RULESETS[shared.run.setup.rules].tables).validate_python(snapshot["own"])
            engine = cls(content, shared, own)
            engine.view()
        except (LookupError, TypeError, ArithmeticError) as error:
            raise ValueError(f"the snapshot does not fit its content ({error!r})") from error
        return engine

    def snapshot(self) -> dict[str, Any]:
        world = self.world
        shared, own = _Shared(world.run, world.floor, world.tables), world.ruleset_tables
        return {
            "shared": adapter(_Shared).dump_python(shared, mode="json"),
            "own": adapter(type(own)).dump_python(own, mode="json"),
        }

    def reseed(self, *purpose: object) -> None:
        """Give it fresh dice, so that one moment can be played out many ways."""
        run = self.world.run
        run.dice, run.whims = (Stream.named(self.setup.seed, *purpose, n) for n in range(2))

    def checksum(self) -> int:
        """A cheap sign that two plays of one run are still in step."""
        run, at = self.world.run, self.world.position.get(HERO)
        life = self.sim.rules.vitals.remaining(HERO) if self.world.has_hero else 0
        return (
            zlib.crc32(f"{run.dice.state} {run.whims.state} {run.turn} {at} {life}".encode())
            & 0xFFFF
        )

    def submit(self, command: Command) -> Outcome:
        sim, insisted = self.sim, isinstance(command, commands.Insist)
        try:
            plan = self._plan(command.command if isinstance(command, commands.Insist) else command)
        except Refused as refusal:
            return Outcome(refusal=str(refusal))
        if not insisted and (
            question := " ".join(filter(None, (plan.question, plan.cost.question)))
        ):
            return Outcome(refusal=question, is_question=True)
        self._view = None
        if plan.cost is not FREE:
            sim.rules.pacing.pay(HERO, plan.cost)
        plan.run()
        if plan.cost.question and sim.is_out(HERO) and not self.world.run.ending:
            sim.tell(HERO, "fall senseless", "danger")
        if self.world.has_hero:
            scheduler.advance(sim)
        events, sim.events = tuple(sim.events), []
        return Outcome(events)

    def _plan(self, command: Plain) -> Plan:
        if self.world.run.ending:
            raise Refused("This run is over.")
        if isinstance(command, commands.Abandon):
            return Plan(FREE, self._abandon, "Abandon this run for good?")
        if isinstance(command, commands.Back):
            return choices.plan_back(self.sim)
        if (choice := choices.pending_choice(self.sim)) is None:
            return plan_command(self.sim, command)
        if not isinstance(command, Answer):
            raise Refused(f"First: {choice.title.lower()}.")
        return choices.plan_answer(self.sim, choice, command)

    def settle(self) -> None:
        """Bring the View up to date after the world was changed by something other than a command."""
        self.sim.changed(HERO)
        scheduler.advance(self.sim)
        self._view = None

    def _abandon(self) -> None:
        run = self.world.run
        run.ending = Ending("abandoned", f"Gave up on floor {max(1, run.depth)}")
        self.sim.mark("end", run.ending.text)

    def view(self) -> View:
        if self._view is None:
            run, choice = self.world.run, choices.pending_choice(self.sim)
            self._view = View(
                run.turn,
                run.depth,
                scene(self.sim) if self.world.has_hero else None,
                choice and describing.explained(self.sim, choice),
                run.draft,
                run.ending,
            )
        return self._view

    def sheet(self) -> tuple[Section, ...]:
        return describing.hero_sheet(self.sim) if self.world.has_hero else ()

    def preview(self, answer: Answer) -> tuple[Section, ...]:
        world = self.world
        run, tables, own = deepcopy((world.run, world.tables, world.ruleset_tables))
        sim = LiveGame(self.content, _Shared(run, world.floor, tables), own).sim
        if (choice := choices.pending_choice(sim)) is None:
            return self.sheet()
        try:
            choice.check(replace(answer, final=False))
        except Refused:
            answer = choice.recommended
        choices.apply_answer(sim, choice, answer)
        if not world.has_hero:
            while rest := choices.pending_choice(sim):
                choices.apply_answer(sim, rest, rest.recommended)
            sim.world.floor = Floor()
            choices.make_hero(sim)
        return describing.hero_sheet(sim)

    @property
    def _is_playing(self) -> bool:
        return self.world.has_hero and not self.world.run.ending

    def powers(self) -> tuple[Offer, ...]:
        return offers.powers(self.sim, self.in_words) if self._is_playing else ()

    def feats(self) -> tuple[Offer, ...]:
        return offers.feats(self.sim) if self._is_playing else ()

    def deeds(self) -> tuple[Offer, ...]:
        return offers.here(self.sim, self.in_words) if self._is_playing else ()

    def item_offers(self, item: int) -> tuple[Offer, ...]:
        return offers.item_offers(self.sim, item, self.in_words) if self._is_playing else ()

    def describe_item(self, item: int) -> tuple[Section, ...]:
        """Something carried, or offered for sale here."""
        carried = self.world.has_hero and item in self.world.inventory[HERO].items
        offered = (
            self._is_playing
            and not carried
            and any(each.item == item for each in deeds.occasions(self.sim))
        )
        return describing.item_sheet(self.sim, item) if carried or offered else ()

    def examine(self, at: Pos) -> tuple[Section, ...]:
        return describing.tile_sheet(self.sim, at) if self._is_playing else ()

    def matchup(self, creature: int) -> Matchup | None:
        seen = self._is_playing and creature in self.world.mind and self.sim.sees(creature)
        return odds.matchup(self.sim, creature) if seen else None

    def danger(self) -> float:
        return danger.danger(self.sim) if self._is_playing else 0.0

    def aim(self, command: Plain) -> Aim:
        return aiming.aim(self.sim, command, self.in_words) if self._is_playing else Aim()
