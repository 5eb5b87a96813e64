"""What every effect is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from game.api.details import Intent
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.text import listed
from game.engine.effects.activation import Activation
from game.engine.effects.aiming import aim_notes, located, passing
from game.engine.mechanics.rolls import attempt
from game.engine.queries.checks import FAIR, save_check
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.schemas.base import EffectData
from game.packs.schemas.powers import Spell
from game.rules.terms import Challenge, Check
from game.world.run import HERO


class Inapplicable(Refused):
    """The effect has nothing to do with this item or target, so it is not even offered."""

    def __init__(self) -> None:
        super().__init__("That cannot be done with this.")


@dataclass(slots=True)
class Step:
    """An effect as it would act, with how often, and the chance that the groups around it give it."""

    effect: "Effect"
    use: Activation
    times: int = 1
    chance: float = 1.0

    def within(self, times: int, chance: float) -> "Step":
        return Step(self.effect, self.use, self.times * times, self.chance * chance)


def flattened(effects: Iterable[EffectData], ruleset: str) -> Iterator["Effect"]:
    for effect in effects:
        if not (isinstance(effect, Effect) and effect.exists_under(ruleset)):
            continue
        if not effect.is_group:
            yield effect
        yield from flattened(effect.inner_effects(), ruleset)


class Effect(EffectData):
    """An effect on the place or on its user. It happens once."""

    keyword: ClassVar[str]
    intent: ClassVar[Intent] = "other"
    # Whether a spell's enhancement adds to it.
    scales: ClassVar[bool] = False
    # As the price of failing at a deed, it does harm or makes an enemy.
    is_risk: ClassVar[bool] = False
    # It acts on one spot, and so on each tile of a mark in turn.
    is_for_a_spot: ClassVar[bool] = False
    # It does nothing but through the effects inside it.
    is_group: ClassVar[bool] = False
    # With nothing to act on, it refuses a use only if no effect beside it would do any good.
    is_a_bonus: ClassVar[bool] = False

    @cached_property
    def is_plain(self) -> bool:
        """It acts once, on the use just as it is."""
        is_moved = self.at or self.within or self.on in ("other", "hero")
        return self.times == 1 and not (is_moved or self.condition or self.inner_effects())

    def uses(self, use: Activation) -> list[Activation]:
        """Where and on whom it would act, as things stand."""
        moved = located(self, use, self.is_for_a_spot)
        return list(filter(None, (passing(self.condition, each) for each in moved)))

    def steps(self, use: Activation) -> Iterator[Step]:
        return (Step(self, each, each.number(self.times)) for each in self.uses(use))

    @property
    def overcomes(self) -> bool:
        """It ends the fight with its target, and does it no harm."""
        return False

    def is_risky(self, content: Content) -> bool:
        return self.is_risk

    def makes_enemies(self, use: Activation) -> bool:
        """It would turn a faction that is at peace against the hero."""
        return False

    def act(self, use: Activation) -> None:
        raise NotImplementedError

    def phrase(self, use: Activation) -> str:
        """What it does, starting with a verb: "deals 2d6 fire damage"."""
        raise NotImplementedError

    def worth(self, use: Activation) -> float:
        """The good it does its user's side, where 1 is a whole life."""
        return 0.0

    def check(self, use: Activation) -> None:
        """Raise Refused if the hero can tell that this could not work."""

    def endangers(self, use: Activation) -> Iterable[Entity]:
        """Whom the hero can tell that it would harm or hinder."""
        return ()

    def odds(self, use: Activation, target: Entity) -> str:
        """The chance of its user's own roll, in words, if it makes one."""
        return ""

    def price(self, use: Activation) -> str:
        return ""

    def intent_in(self, content: Content) -> Intent:
        return self.intent

    def takes_potency(self, content: Content) -> bool:
        return self.scales

    def is_hostile(self, content: Content) -> bool:
        return self.on != "self" and self.intent_in(content) in ("harm", "hinder")

    def apply(self, use: Activation) -> None:
        if self.happens(use):
            self.act(use)

    def happens(self, use: Activation) -> bool:
        return self.chance == 100 or use.sim.run.dice.percent(self.chance)

    def notes(self, use: Activation) -> str:
        """Where, when and how surely it acts."""
        notes = aim_notes(self, use)
        if self.chance < 100:
            notes.append(f"{self.chance}% of the time")
        if self.only:
            notes.append(f"only {listed(self.only, 'or')}")
        if self.save and not use.strength.spell:
            save = use.sim.rules.checks.save(HERO, self.save, Challenge(FAIR, use.strength.level))
            notes.append(f"{save.label} {'halves' if self.scales else 'negates'}")
        return ", ".join(notes)

    def describe(self, use: Activation) -> str:
        text, notes = self.phrase(use), self.notes(use)
        return f"{text} ({notes})" if text and notes else text


class CreatureEffect(Effect):
    """An effect on each creature that was hit."""

    # It follows "You resist".
    resisted_as: ClassVar[str] = "the effect"

    def threat(self, content: Content) -> str:
        return self.resisted_as

    def affect(self, use: Activation, target: Entity) -> None:
        raise NotImplementedError

    def affect_despite_save(self, use: Activation, target: Entity) -> None:
        """A save negates, unless the effect says otherwise."""

    def benefit(self, use: Activation, target: Entity) -> float:
        """The good it does a target that does not resist, where 1 is its whole life."""
        return 0.0

    def mean_benefit(self, use: Activation, target: Entity, saves: float) -> float:
        """`saves` is the chance that it is resisted."""
        return (1 - saves) * self.benefit(use, target)

    def breaks_windup(self, use: Activation, target: Entity) -> bool:
        """Unless it is resisted."""
        return False

    def targets(self, use: Activation) -> Iterator[Entity]:
        candidates = [use.source] if self.on == "self" else use.targets
        for target in candidates:
            if target is not None and use.sim.is_alive(target) and self._fits(use.sim, target):
                yield target

    def endangers(self, use: Activation) -> Iterable[Entity]:
        return self.targets(use) if self.is_hostile(use.sim.content) else ()

    def _fits(self, sim: Sim, target: Entity) -> bool:
        if not self.only:
            return True
        monster = sim.world.monster(target)
        return monster is not None and not set(self.only).isdisjoint(monster.tags)

    def _is_unwelcome(self, sim: Sim, spell: Spell, caster: Entity, target: Entity) -> bool:
        """A target that resists a spell resists all of it, whatever each part is meant for."""
        if self.on == "self":
            return False
        if self.is_hostile(sim.content) or sim.world.are_foes(caster, target):
            return True
        is_a_kindness = self.intent_in(sim.content) in ("heal", "help", "restore")
        if not (is_a_kindness or sim.world.are_friends(caster, target)):
            return True
        return any(
            isinstance(part, CreatureEffect)
            and part.is_hostile(sim.content)
            and part._fits(sim, target)
            for part in flattened(spell.effects, sim.rules.id)
        )

    def resistance(self, use: Activation, target: Entity) -> Check | None:
        sim, user, spell = use.sim, use.user, use.strength.spell
        if spell and user is not None and self._is_unwelcome(sim, spell, user, target):
            return sim.rules.magic.resistance(user, spell, target, use.strength.difficulty)
        return save_check(sim, target, self.save, use.challenge()) if self.save else None

    def apply(self, use: Activation) -> None:
        for target in self.targets(use):
            if self.happens(use):
                self.land_on(use, target)

    def land_on(self, use: Activation, target: Entity) -> None:
        if self._is_resisted(use, target):
            self.affect_despite_save(use, target)
        else:
            self.affect(use, target)

    def _what_is_resisted(self, use: Activation) -> str:
        cause, content = use.cause, use.sim.content
        if cause.kind == "terrain":
            return f"the {cause.name}"
        return use.strength.spell.name if use.strength.spell else self.threat(content)

    def _is_resisted(self, use: Activation, target: Entity) -> bool:
        if use.strength.glancing and self.is_hostile(use.sim.content):
            return True
        if use.strength.spell and use.user is None:
            return True  # Its caster has died of it, and left nothing to roll against.
        if (check := self.resistance(use, target)) is None:
            return False
        key = (target, check.label)
        if key not in use.saves:
            against = self._what_is_resisted(use)
            use.saves[key] = attempt(use.sim, target, check, "resist", against=against)
        return use.saves[key]

    def worth(self, use: Activation) -> float:
        total, world = 0.0, use.sim.world
        for target in self.targets(use):
            check = self.resistance(use, target)
            benefit = self.mean_benefit(use, target, check.chance if check else 0.0)
            if self.on == "self" and target != HERO:
                # A monster pays whatever price its author wrote, up to its life.
                benefit = max(0.0, benefit)
            is_foe = use.source is not None and world.are_foes(use.source, target)
            # Hurting one's own side weighs double.
            total += -benefit if is_foe else min(benefit, 2 * benefit)
        return total * self.chance / 100
