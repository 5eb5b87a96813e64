"""What one use of a list of effects would do, as things stand."""

from collections.abc import Iterator

from game.core.ecs import Entity
from game.core.text import listed
from game.engine.effects.activation import Activation
from game.engine.effects.base import Step
from game.engine.effects.lists import EffectList, worth_of
from game.engine.queries.strikes import check_spares_charmer


class Prospect:
    """Its steps are worked out once for all its questions, so it must not outlast any change."""

    def __init__(self, effects: EffectList, use: Activation) -> None:
        self.effects = effects
        self.use = use
        self._steps: list[Step] | None = None

    def steps(self) -> list[Step]:
        if self._steps is None:
            self._steps = self.effects.steps(self.use)
        return self._steps

    def check(self) -> None:
        if not self.effects.can_refuse:
            return
        for step in self.steps():
            if step.chance == 1 and not (step.effect.is_a_bonus and self._does_other_good()):
                step.effect.check(step.use)

    def _does_other_good(self) -> bool:
        """Never so of a picked item, which is offered only if there is something to do to it."""
        others = (step.effect for step in self.steps() if not step.effect.is_a_bonus)
        return self.use.subject.item is None and any(
            each.intent_in(self.use.sim.content) in ("heal", "help", "restore") for each in others
        )

    def worth(self) -> float:
        return worth_of(self.use, self.steps())

    def _endangered(self) -> Iterator[Entity]:
        for step in self.steps():
            yield from step.effect.endangers(step.use)

    def check_charm(self) -> None:
        """Refuse if the hero is charmed, and can tell that this would harm the charmer."""
        check_spares_charmer(self.use.sim, self._endangered())

    def friendly_fire(self) -> str | None:
        """The question to ask before the hero does harm to anyone who is no foe."""
        sim = self.use.sim
        victims = [each for each in set(self._endangered()) if not sim.world.is_hostile(each)]
        if not victims:
            return None
        return f"That would hit {listed(str(sim.noun(each)) for each in sorted(victims))}. Go on?"
