"""Effects that speak, remember, and move the story on."""

from typing import Annotated, ClassVar, Literal, cast

from pydantic import model_validator

from game.api.details import Intent
from game.core.expression import Term
from game.core.text import capital, is_proper
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import Effect
from game.engine.mechanics import exits, story
from game.engine.mechanics.endings import reach_ending
from game.engine.queries import formulas
from game.engine.queries.wording import filled
from game.mapgen.exits import floor_below
from game.packs.content import Content
from game.packs.fields import EndingId, ExitId, FactionId, FloorId, QuestId, Tag
from game.packs.language import (
    Amount,
    Expression,
    Roll,
    RollText,
    TemplateText,
    VariableText,
    formula,
    without_minus,
)
from game.world.run import HERO


class Say(Effect):
    """Writes a line in the log."""

    keyword: ClassVar[str] = "say"

    text: TemplateText
    """`{target}` or another subject in braces gives its name, with "the" if the text has no such word
    before it, and `{FORMULA}` a number."""
    tone: Literal["plain", "good", "bad", "warning", "danger"] = "plain"
    """A warning or a danger stops a walk."""
    always: bool = False
    """The hero is told even when the creature or feature that has it is out of sight."""

    def act(self, use: Activation) -> None:
        scope = use.scope()
        place = scope.place() if use.source is not None or scope.feature is not None else use.at
        if self.always or use.source == HERO or use.sim.sees_tile(place or use.at):
            use.sim.emit(facts.Told(capital(filled(scope, self.text)), self.tone))

    def phrase(self, use: Activation) -> str:
        return ""


class Set(Effect):
    """Changes a variable."""

    keyword: ClassVar[str] = "set"

    variable: VariableText
    """As a formula would read it: `heads` is its user's own, and `target.heads` each target's."""
    to: RollText | None = None
    add: RollText | None = None

    @model_validator(mode="after")
    def _has_one_amount(self) -> "Set":
        if (self.to is None) == (self.add is None):
            raise ValueError("set needs either `to` or `add`")
        return self

    @property
    def term(self) -> Term:
        return self.variable.terms[0]

    @property
    def amount(self) -> Roll:
        return cast(Roll, self.add if self.to is None else self.to)

    def act(self, use: Activation) -> None:
        scopes = map(use.scope, use.targets) if self.term.subject == "target" else [use.scope()]
        for scope in scopes:
            amount = formulas.unscaled_dice(scope, self.amount).roll(use.sim.run.dice)
            old = formulas.read(scope, self.term) if self.to is None else 0
            story.set_variable(scope, self.term, old + amount)

    def phrase(self, use: Activation) -> str:
        """A variable that players do not see is the pack's own business."""
        if not use.sim.content.variables[self.term.name].shown:
            return ""
        roll, name = self.amount, use.voice.counted_term(self.term)
        amount = use.voice.formula(roll.tree) if isinstance(roll, Expression) else str(roll)
        if self.to is not None:
            return f"sets {name} to {amount}"
        if isinstance(roll, Expression) and (lost := without_minus(roll.tree)):
            return f"takes {use.voice.formula(lost)} from {name}"
        if amount[1:].isdigit() and amount.startswith("-"):
            return f"takes {amount[1:]} from {name}"
        return f"adds {amount} to {name}"


class MoveQuest(Effect):
    """Begins a quest, or moves it to a stage. One that has ended stays so."""

    keyword: ClassVar[str] = "quest"
    intent: ClassVar[Intent] = "gain"

    quest: QuestId
    stage: Tag | None = None
    """If left out, its first, unless it has begun."""

    def intent_in(self, content: Content) -> Intent:
        is_lost = self.stage and content.quests[self.quest].outcome(self.stage) == "failed"
        return "other" if is_lost else "gain"

    def act(self, use: Activation) -> None:
        quest = use.sim.content.quests[self.quest]
        if self.stage or self.quest not in use.sim.run.story.quests:
            story.move_quest(use.sim, quest, self.stage or next(iter(quest.stage)))

    def phrase(self, use: Activation) -> str:
        quest = use.sim.content.quests[self.quest]
        if self.stage in (None, next(iter(quest.stage))):
            return f"begins “{quest.name}”"
        verb = {"done": "completes", "failed": "fails", None: "furthers"}[
            quest.outcome(str(self.stage))
        ]
        return f"{verb} “{quest.name}”"


class Standing(Effect):
    """Changes the hero's standing with a faction, which may make it hostile or peaceful."""

    keyword: ClassVar[str] = "standing"

    faction: FactionId
    by: Annotated[Amount, formula(-1000, 1000)]

    def intent_in(self, content: Content) -> Intent:
        return "gain" if isinstance(self.by, int) and self.by > 0 else "other"

    def is_risky(self, content: Content) -> bool:
        return self.intent_in(content) != "gain"

    def makes_enemies(self, use: Activation) -> bool:
        faction = use.sim.content.factions[self.faction]
        now = use.sim.run.story.standing.get(faction.id, 0)
        return faction.is_hostile_at(now + use.number(self.by)) and not faction.is_hostile_at(now)

    def act(self, use: Activation) -> None:
        story.change_standing(use.sim, use.sim.content.factions[self.faction], use.number(self.by))

    def phrase(self, use: Activation) -> str:
        by = f"{self.by:+}" if isinstance(self.by, int) else use.voice.amount(self.by)
        return f"{by} standing with {use.sim.content.factions[self.faction].name}"


class End(Effect):
    """Ends the run."""

    keyword: ClassVar[str] = "end"

    ending: EndingId

    def intent_in(self, content: Content) -> Intent:
        return "gain" if content.endings[self.ending].won else "other"

    def is_risky(self, content: Content) -> bool:
        return not content.endings[self.ending].won

    def act(self, use: Activation) -> None:
        reach_ending(use.sim, use.sim.content.endings[self.ending])

    def phrase(self, use: Activation) -> str:
        ending = use.sim.content.endings[self.ending]
        return f"{'wins' if ending.won else 'loses'} the run: {ending.name}"


def _exit_name(use: Activation, key: str) -> str:
    name = use.sim.content.exits[key].name
    return name if is_proper(name) else f"the {name}"


class Open(Effect):
    """Opens an exit, on every floor that has it."""

    keyword: ClassVar[str] = "open"
    intent: ClassVar[Intent] = "gain"

    exit: ExitId
    here: bool = False
    """It appears near the aim point, so no floor need list it."""

    def act(self, use: Activation) -> None:
        kind = use.sim.content.exits[self.exit]
        if self.here:
            exits.open_near(use.sim, kind, use.at)
        else:
            exits.set_open(use.sim, kind, True)

    def phrase(self, use: Activation) -> str:
        return f"opens {_exit_name(use, self.exit)}"


class Close(Effect):
    """Takes an exit out of the world until it is opened again."""

    keyword: ClassVar[str] = "close"
    is_risk: ClassVar[bool] = True

    exit: ExitId

    def act(self, use: Activation) -> None:
        exits.set_open(use.sim, use.sim.content.exits[self.exit], False)

    def phrase(self, use: Activation) -> str:
        return f"closes {_exit_name(use, self.exit)}"


class Travel(Effect):
    """Sends the hero, if a target, to another floor as the action ends. Near companions come too."""

    keyword: ClassVar[str] = "travel"
    intent: ClassVar[Intent] = "escape"
    is_risk: ClassVar[bool] = True

    to: FloorId | None = None
    """If left out, the next depth."""

    def act(self, use: Activation) -> None:
        sim, here = use.sim, use.sim.content.floors[use.sim.world.floor.id]
        floor = self.to or floor_below(sim.content, sim.run.setup.seed, here)
        is_heros = use.source == HERO if self.on == "self" else HERO in use.targets
        if is_heros and floor != here.id and floor in sim.content.played_floors:
            sim.bound_for = floor

    def phrase(self, use: Activation) -> str:
        return f"takes you to {use.voice.word('floor', self.to, True) if self.to else 'the floor below'}"
