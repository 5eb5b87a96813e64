"""A list of effects as the ruleset in play has it: how it is run, described and weighed."""

from collections.abc import Iterator, Sequence
from math import fsum
from typing import cast

from game.api.details import Intent
from game.core.ecs import Entity
from game.engine.effects.activation import Activation
from game.engine.effects.base import Effect, Step, flattened
from game.engine.facts import RanAway
from game.engine.mechanics.minds import provoke
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.language import Expression
from game.packs.schemas.base import EffectData

# Worths are rounded to this many places, so that no choice hangs on a float's last bit.
WORTH_PLACES = 6
# What one action and its reactions may do: each trigger, repeated effect and target counts 1.
MOST_WORK = 4000
TILES_PER_WORK = 10


def _has_work_left(use: Activation) -> bool:
    sim, limits = use.sim, use.sim.limits
    limits.work += 1 + len(use.targets) + len(use.tiles) // TILES_PER_WORK
    if limits.work > MOST_WORK and use.cause.id not in limits.stopped:
        limits.stopped.add(use.cause.id)
        owners = (
            table[use.cause.id] for table in sim.content.entry_tables() if use.cause.id in table
        )
        owner = next((each for each in owners if each.name in use.cause.name), None)
        sim.emit(RanAway(sim.content.place_of(owner) if owner else use.cause.name))
    return limits.work <= MOST_WORK


def run_effect(effect: Effect, use: Activation) -> None:
    for each in effect.uses(use):
        for _ in range(each.number(effect.times)):
            if use.sim.run.ending or not _has_work_left(each):
                return
            effect.apply(each)


class EffectList:
    def __init__(self, content: Content, ruleset: str, written: Sequence[EffectData]) -> None:
        # Held so that the list outlives this, which is found by the list's identity.
        self._written = written
        self.effects = [cast(Effect, each) for each in written if each.exists_under(ruleset)]
        # With the effects inside groups in place of the groups.
        self.parts = parts = list(flattened(self.effects, ruleset))
        intents = (each.intent_in(content) for each in parts)
        self.intent: Intent = next((intent for intent in intents if intent != "other"), "other")
        self.is_hostile = any(each.is_hostile(content) for each in parts)
        self.takes_potency = any(each.takes_potency(content) for each in parts)
        self.can_refuse = any(type(each).check is not Effect.check for each in parts)
        self._may_offend = any(type(e).makes_enemies is not Effect.makes_enemies for e in parts)
        self._kinds = {type(each) for each in parts}
        self.is_risk = any(each.is_risky(content) for each in parts)
        self.is_plain = all(each.is_plain for each in self.effects)
        values = (value for each in parts for value in vars(each).values())
        self.has_formulas = not self.is_plain or any(isinstance(v, Expression) for v in values)

    def __iter__(self) -> Iterator[Effect]:
        return iter(self.parts)

    def __bool__(self) -> bool:
        return bool(self.effects)

    def has(self, kind: type[Effect]) -> bool:
        return kind in self._kinds

    def steps(self, use: Activation) -> list[Step]:
        """What it would do as things stand, with conditions and groups worked out."""
        if self.is_plain:
            return [Step(effect, use) for effect in self.effects]
        return [step for effect in self.effects for step in effect.steps(use)]

    def run(self, use: Activation) -> None:
        for effect in self.effects:
            if use.sim.run.ending:
                return
            if effect.is_plain:
                effect.apply(use)
            else:
                run_effect(effect, use)
            if effect.scales:
                use.strength.potency = 0

    def offend(self, use: Activation, culprit: Entity) -> None:
        """Whoever an attack was aimed at takes it badly, even unhurt."""
        if self.is_hostile:
            for target in use.targets:
                if target not in use.swayed:
                    provoke(use.sim, target, culprit)

    def describe(self, use: Activation) -> str:
        return "; ".join(self._described(use))

    def describe_as_one(self, use: Activation) -> str:
        """For a list inside another, where a semicolon would seem to end it."""
        return ", and ".join(self._described(use))

    def _described(self, use: Activation) -> list[str]:
        return list(filter(None, (effect.describe(use) for effect in self.effects)))

    def worth(self, use: Activation) -> float:
        return worth_of(use, self.steps(use))

    def makes_enemies(self, use: Activation) -> bool:
        return self._may_offend and any(s.effect.makes_enemies(s.use) for s in self.steps(use))


def worth_of(use: Activation, steps: list[Step]) -> float:
    worths = [use.number(use.worth) / 100]
    for step in steps:
        worths.append(step.effect.worth(step.use) * step.times * step.chance)
    return round(fsum(worths), WORTH_PLACES)


def live(sim: Sim, written: Sequence[EffectData]) -> EffectList:
    """`written` must belong to the content, since what is made of it is kept for as long."""
    found: EffectList | None = sim.effect_lists.get(id(written))
    if found is None:
        found = sim.effect_lists[id(written)] = EffectList(sim.content, sim.rules.id, written)
    return found
