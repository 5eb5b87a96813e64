"""A list of effects as the ruleset in play has it: how it is run, described and weighed."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import cast

from game.api.details import Intent
from game.core.ecs import Entity
from game.core.text import listed
from game.engine.effects.activation import Activation
from game.engine.effects.base import Effect
from game.engine.mechanics.minds import provoke
from game.engine.queries.strikes import check_spares_charmer
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.schemas.base import EffectData

# Worths are rounded to this many places, so that no choice hangs on a float's last bit.
WORTH_PLACES = 6


class EffectList:
    def __init__(self, content: Content, ruleset: str, written: Sequence[EffectData]) -> None:
        # Held so that the list outlives this, which is found by the list's identity.
        self._written = written
        self.effects = [cast(Effect, each) for each in written if each.exists_under(ruleset)]
        intents = (each.intent_in(content) for each in self.effects)
        self.intent: Intent = next((intent for intent in intents if intent != "other"), "other")
        self.is_hostile = any(each.is_hostile(content) for each in self.effects)
        self.takes_potency = any(each.takes_potency(content) for each in self.effects)
        self.can_refuse = any(type(each).check is not Effect.check for each in self.effects)
        self._kinds = {type(each) for each in self.effects}
        self.is_risk = any(each.is_risk for each in self.effects)

    def __iter__(self) -> Iterator[Effect]:
        return iter(self.effects)

    def __bool__(self) -> bool:
        return bool(self.effects)

    def has(self, kind: type[Effect]) -> bool:
        return kind in self._kinds

    def check(self, use: Activation) -> None:
        for effect in self.effects:
            effect.check(use)

    def run(self, use: Activation) -> None:
        for effect in self.effects:
            if use.sim.run.ending is None:
                effect.apply(use)
            if effect.scales:
                use.strength.potency = 0

    def offend(self, use: Activation, culprit: Entity) -> None:
        """Whoever an attack was aimed at takes it badly, even unhurt."""
        if self.is_hostile:
            for target in use.targets:
                if target not in use.swayed:
                    provoke(use.sim, target, culprit)

    def describe(self, use: Activation) -> str:
        return "; ".join(filter(None, (effect.describe(use) for effect in self.effects)))

    def worth(self, use: Activation) -> float:
        return round(fsum([effect.worth(use) for effect in self.effects]), WORTH_PLACES)

    def _endangered(self, use: Activation) -> Iterator[Entity]:
        for effect in self.effects:
            yield from effect.endangers(use)

    def check_charm(self, use: Activation) -> None:
        """Refuse if the hero is charmed, and can tell that this would harm the charmer."""
        check_spares_charmer(use.sim, self._endangered(use))

    def friendly_fire(self, use: Activation) -> str | None:
        """The question to ask before the hero does harm to anyone who is no foe."""
        sim = use.sim
        caught = set(self._endangered(use))
        victims = [each for each in caught if not sim.world.is_hostile(each)]
        if not victims:
            return None
        return f"That would hit {listed(str(sim.noun(each)) for each in sorted(victims))}. Go on?"


@per_content
def _lists(content: Content, ruleset: str) -> dict[int, EffectList]:
    return {}


def live(sim: Sim, written: Sequence[EffectData]) -> EffectList:
    """`written` must belong to the content, since what is made of it is kept for as long."""
    lists = _lists(sim.content, sim.rules.id)
    found = lists.get(id(written))
    if found is None:
        found = lists[id(written)] = EffectList(sim.content, sim.rules.id, written)
    return found
