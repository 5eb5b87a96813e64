"""Effects that change what a creature is, or end it."""

from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field

from game.api.details import Intent
from game.core.dice import Distribution
from game.core.ecs import Entity
from game.core.text import listed, with_article
from game.engine.effects.activation import Activation
from game.engine.effects.base import CreatureEffect
from game.engine.effects.wounds import KILL_BONUS
from game.engine.mechanics.damage import slay
from game.engine.mechanics.forms import transform
from game.engine.mechanics.growth import overcome
from game.engine.mechanics.spawning import dismiss
from game.packs.content import Content
from game.packs.fields import MonsterId, as_list
from game.world.run import HERO

# What a change of form is worth, as a share of a life: by itself, and for each level gained or lost.
USUAL_CHANGE, PER_LEVEL = 0.2, 0.1


class Transform(CreatureEffect):
    """Turns a monster into another. It keeps its side, statuses, goods, variables and share of life."""

    keyword: ClassVar[str] = "transform"

    into: Annotated[list[MonsterId], Field(max_length=16), BeforeValidator(as_list)] = []
    """One monster, or several to pick from. If left out, what it was at first."""
    whole: bool = False
    """It has the full life of its new form."""

    def intent_in(self, content: Content) -> Intent:
        return "help" if self.on == "self" or not self.into else "hinder"

    def _forms(self, use: Activation, target: Entity) -> list[str]:
        first, kind = use.sim.tables.first_form.get(target), use.sim.world.creature[target].kind
        forms = self.into or ([first] if first else [])
        return [] if target == HERO else [each for each in forms if each != kind]

    def affect(self, use: Activation, target: Entity) -> None:
        if forms := self._forms(use, target):
            into = use.sim.content.monsters[use.sim.run.dice.pick(forms)]
            transform(use.sim, target, into, self.whole)

    def benefit(self, use: Activation, target: Entity) -> float:
        levels = [use.sim.content.monsters[each].level for each in self._forms(use, target)]
        if not levels:
            return 0.0
        if target == use.source:
            return USUAL_CHANGE
        gained = sum(levels) / len(levels) - use.sim.world.creature[target].level
        return max(-1.0, min(1.0, PER_LEVEL * gained))

    def phrase(self, use: Activation) -> str:
        names = (with_article(use.sim.content.monsters[each].name) for each in self.into)
        return (
            f"turns the target into {listed(names, 'or')}"
            if self.into
            else "restores the target's first form"
        )


class Slay(CreatureEffect):
    """Kills outright, whatever would resist damage."""

    keyword: ClassVar[str] = "slay"
    resisted_as: ClassVar[str] = "death"
    intent: ClassVar[Intent] = "harm"
    is_risk: ClassVar[bool] = True

    def affect(self, use: Activation, target: Entity) -> None:
        slay(use.sim, target, use.cause)

    def benefit(self, use: Activation, target: Entity) -> float:
        return -use.sim.rules.vitals.life(target) - KILL_BONUS

    def outcomes(self, use: Activation, target: Entity, saved: bool) -> Distribution:
        return {0 if saved else use.sim.rules.vitals.remaining(target): 1.0}

    def phrase(self, use: Activation) -> str:
        return "kills outright"


class Vanish(CreatureEffect):
    """Takes a monster out of the world with no death, corpse or experience."""

    keyword: ClassVar[str] = "vanish"
    intent: ClassVar[Intent] = "hinder"

    with_goods: bool = False
    """What it carries goes with it, and is not left where it stood."""
    beaten: bool = False
    """It counts as overcome, and so gives its experience. The log leaves the telling to you."""

    @property
    def overcomes(self) -> bool:
        return self.beaten

    def affect(self, use: Activation, target: Entity) -> None:
        if target == HERO:
            return
        if self.beaten:
            overcome(use.sim, target)
        dismiss(use.sim, target, not self.with_goods, self.beaten)

    def benefit(self, use: Activation, target: Entity) -> float:
        return 0.0 if target == HERO else -use.sim.rules.vitals.life(target)

    def phrase(self, use: Activation) -> str:
        if self.beaten:
            return "the target is gone for good" + (", goods and all" if self.with_goods else "")
        return "makes the target vanish" + (", goods and all" if self.with_goods else "")
