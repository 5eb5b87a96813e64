"""Effects that start and end statuses."""

from math import fsum
from typing import Annotated, ClassVar

from game.api.details import Intent
from game.core.clock import HOUR
from game.core.ecs import Entity
from game.core.text import counted, listed
from game.engine.effects.activation import Activation
from game.engine.effects.base import CreatureEffect
from game.engine.effects.describing import explained, status_text
from game.engine.mechanics import statuses, windups
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.fields import StatusId
from game.packs.language import Amount, formula
from game.world.components import Condition

# What a status is worth, as a share of a life: any at all, and those that take a foe out.
USUAL_WORTH = 0.14
FLAG_WORTH = {
    "charmed": 0.7,
    "helpless": 0.55,
    "encased": 0.4,
    "stunned": 0.3,
    "afraid": 0.3,
    "confused": 0.25,
    "blind": 0.22,
}
# A status counts in full when it lasts this long.
TELLING_TURNS = 3


def span(turns: int) -> str:
    return counted(turns // HOUR, "hour") if turns >= HOUR else counted(turns, "turn")


class StartStatus(CreatureEffect):
    """Gives a status."""

    keyword: ClassVar[str] = "status"
    is_risk: ClassVar[bool] = True
    status: StatusId
    turns: Annotated[Amount, formula(1, 100_000)] | None = None
    """If not the status's own."""

    def intent_in(self, content: Content) -> Intent:
        return "hinder" if content.statuses[self.status].harmful else "help"

    def threat(self, content: Content) -> str:
        name = content.statuses[self.status].name
        return name if name.endswith("ing") else f"being {name}"

    def takes_potency(self, content: Content) -> bool:
        """Paying more lets a status that heals go on healing."""
        return any(effect.do == "heal" for effect in content.statuses[self.status].each_turn)

    def _turns(self, use: Activation, target: Entity | None = None) -> int:
        status, craft = use.sim.content.statuses[self.status], use.strength.spellcraft
        turns = use.number(self.turns or status.turns, target)
        if craft and not status.harmful:
            turns += turns * craft.longer // 100
        return use.lasting(turns)

    def affect(self, use: Activation, target: Entity) -> None:
        if not (turns := self._turns(use, target)):
            return
        condition = Condition(self.status, turns, use.strength.level, use.cause.author)
        condition.magical = use.strength.magical
        status = use.sim.content.statuses[self.status]
        if use.strength.allowance is not None:
            # Whatever the spell may still heal passes to the status that goes on healing.
            triggers = (*status.each_turn, *status.on_hit, *status.when_hit, *status.on_kill)
            condition.allowance = use.strength.allowance if triggers or status.triggers else 0
            use.strength.allowance -= condition.allowance
        statuses.start(use.sim, target, condition)

    def benefit(self, use: Activation, target: Entity) -> float:
        sim, status = use.sim, use.sim.content.statuses[self.status]
        if statuses.find(sim, target, self.status) or sim.world.profile(target).is_immune(
            status.id
        ):
            return 0.0
        size = max([USUAL_WORTH, *(FLAG_WORTH.get(flag, 0.0) for flag in status.flags)])
        if status.worth is not None:
            size = status.worth / 100
        size *= min(1.0, self._turns(use, target) / TELLING_TURNS)
        if status.breaks_windups:
            size += windups.stake(sim, target)
        return -size if status.harmful else size

    def breaks_windup(self, use: Activation, target: Entity) -> bool:
        status = use.sim.content.statuses[self.status]
        return status.breaks_windups and not use.sim.profile(target).is_immune(status.id)

    def phrase(self, use: Activation) -> str:
        status = use.sim.content.statuses[self.status]
        meaning = "" if use.brief else status_text(use.sim, status, use.strength.level)
        is_fixed = self.turns is None or isinstance(self.turns, int)
        time = span(self._turns(use)) if is_fixed else use.voice.amount(self.turns or 0, "turn")
        return explained(f"{status.name} for {time}", meaning)


class Cure(CreatureEffect):
    """Ends statuses."""

    keyword: ClassVar[str] = "cure"
    intent: ClassVar[Intent] = "help"
    statuses: list[StatusId] = []
    """If left out, every harmful status but starvation."""

    def _cured(self, sim: Sim, target: Entity) -> list[Condition]:
        held = [each for each in sim.world.conditions[target] if not each.is_kept]
        if self.statuses:
            return [each for each in held if each.status in self.statuses]
        harmful = (each for each in held if statuses.status_of(sim, each).harmful)
        return [each for each in harmful if each.status != sim.content.dungeon.starving]

    def affect(self, use: Activation, target: Entity) -> None:
        for condition in self._cured(use.sim, target):
            statuses.end(use.sim, target, condition)

    def benefit(self, use: Activation, target: Entity) -> float:
        cured = (statuses.status_of(use.sim, each) for each in self._cured(use.sim, target))
        return fsum(USUAL_WORTH if status.harmful else -USUAL_WORTH for status in cured)

    def ended(self, sim: Sim, target: Entity) -> list[str]:
        """The names of the statuses that it would end now."""
        return [statuses.status_of(sim, each).name for each in self._cured(sim, target)]

    def phrase(self, use: Activation) -> str:
        names = [use.sim.content.statuses[status].name for status in self.statuses]
        return f"no longer {listed(names, 'or')}" if names else "ends harmful statuses"
