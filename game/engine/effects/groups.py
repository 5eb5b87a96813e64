"""Effects that are made of other effects."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field, model_validator

from game.core.text import percent
from game.engine.effects.activation import Activation
from game.engine.effects.aiming import located, passing
from game.engine.effects.base import Effect, Step
from game.engine.effects.lists import live, run_effect
from game.packs.schemas.base import EffectData, Effects


class Compound(Effect):
    is_group: ClassVar[bool] = True
    effects: Annotated[Effects, Field(min_length=1)]

    @model_validator(mode="after")
    def _leaves_saves_to_its_parts(self) -> "Compound":
        if self.save or self.only:
            raise ValueError("put `save` and `only` on the effects inside")
        return self

    def inner_effects(self) -> list[EffectData]:
        return self.effects

    def _located(self, use: Activation) -> list[Activation]:
        if self.on == "self":
            use = replace(use, targets=[] if use.source is None else [use.source])
        return located(self, use, is_for_a_spot=False)


class Group(Compound):
    """Gives several effects one `if`, `chance`, `times` or place."""

    keyword: ClassVar[str] = "group"

    otherwise: Effects = []
    """These act where `if` does not hold. It is asked once, before any of them."""

    @model_validator(mode="after")
    def _has_two_ways(self) -> "Group":
        if self.otherwise and not self.condition:
            raise ValueError("`otherwise` needs an `if`")
        return self

    def inner_effects(self) -> list[EffectData]:
        return [*self.effects, *self.otherwise]

    def uses(self, use: Activation) -> list[Activation]:
        return self._located(use)

    def _branches(self, use: Activation) -> list[tuple[list[EffectData], Activation]]:
        ways = ((self.effects, True), (self.otherwise, False))
        taken = ((part, passing(self.condition, use, wanted)) for part, wanted in ways if part)
        return [(part, each) for part, each in taken if each]

    def act(self, use: Activation) -> None:
        for part, each in self._branches(use):
            live(use.sim, part).run(each)

    def steps(self, use: Activation) -> Iterator[Step]:
        for whole in self.uses(use):
            for part, each in self._branches(whole):
                for step in live(use.sim, part).steps(each):
                    yield step.within(whole.number(self.times), self.chance / 100)

    def phrase(self, use: Activation) -> str:
        return live(use.sim, self.effects).describe_as_one(use)

    def describe(self, use: Activation) -> str:
        text, notes = self.phrase(use), self.notes(use)
        other = live(use.sim, self.otherwise).describe_as_one(use)
        if other and not text and self.condition:
            return f"if {use.voice.condition(self.condition.tree, is_true=False)}: {other}"
        text = f"{notes}: {text}" if text and notes else text
        return f"{text}; otherwise: {other}" if other else text


class OneOf(Compound):
    """Picks one of its effects at random."""

    keyword: ClassVar[str] = "one_of"

    weights: list[Annotated[int, Field(ge=1, le=1000)]] = []
    """One for each effect. If left out, all are as likely."""

    @model_validator(mode="after")
    def _weighs_each(self) -> "OneOf":
        if self.weights and len(self.weights) != len(self.effects):
            raise ValueError("there is one weight for each effect")
        return self

    def uses(self, use: Activation) -> list[Activation]:
        return list(filter(None, (passing(self.condition, each) for each in self._located(use))))

    def _options(self, use: Activation) -> list[tuple[Effect, int]]:
        pairs = zip(self.effects, self.weights or [1] * len(self.effects), strict=True)
        ruleset = use.sim.rules.id
        return [(e, n) for e, n in pairs if isinstance(e, Effect) and e.exists_under(ruleset)]

    def _chances(self, use: Activation) -> list[tuple[Effect, float]]:
        total = sum(weight for _, weight in self._options(use))
        return [(effect, weight / total) for effect, weight in self._options(use)]

    def act(self, use: Activation) -> None:
        if options := self._options(use):
            run_effect(use.sim.run.dice.weighted(options), use)

    def steps(self, use: Activation) -> Iterator[Step]:
        for each in self.uses(use):
            for effect, chance in self._chances(each):
                for step in effect.steps(each):
                    yield step.within(each.number(self.times), chance * self.chance / 100)

    def phrase(self, use: Activation) -> str:
        options = [(effect.describe(use), chance) for effect, chance in self._chances(use)]
        told = (f"{percent(chance)} of the time, {text or 'nothing'}" for text, chance in options)
        return "; or ".join(told) if any(text for text, _ in options) else ""
