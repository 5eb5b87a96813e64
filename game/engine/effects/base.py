"""What every effect is."""

from collections.abc import Iterator
from typing import ClassVar

from game.api.details import Intent
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.text import listed
from game.engine.effects.activation import Activation
from game.engine.mechanics.rolls import attempt
from game.engine.queries.checks import FAIR
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.schemas.base import EffectData
from game.rules.terms import Challenge, Check
from game.world.run import HERO


class Inapplicable(Refused):
    """The effect has nothing to do with this item or target, so it is not even offered."""

    def __init__(self) -> None:
        super().__init__("That cannot be done with this.")


class Effect(EffectData):
    """An effect on the place or on its user. It happens once."""

    keyword: ClassVar[str]
    intent: ClassVar[Intent] = "other"
    # Whether a spell's enhancement adds to it.
    scales: ClassVar[bool] = False
    # As the price of failing at a deed, it does harm or makes an enemy.
    is_risk: ClassVar[bool] = False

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

    def price(self, use: Activation) -> str:
        return ""

    def intent_in(self, content: Content) -> Intent:
        return self.intent

    def takes_potency(self, content: Content) -> bool:
        return self.scales

    def is_hostile(self, content: Content) -> bool:
        return self.on == "target" and self.intent_in(content) in ("harm", "hinder")

    def apply(self, use: Activation) -> None:
        if self.happens(use):
            self.act(use)

    def happens(self, use: Activation) -> bool:
        return self.chance == 100 or use.sim.run.dice.percent(self.chance)

    def describe(self, use: Activation) -> str:
        notes = []
        if self.on == "self":
            notes.append("on its user")
        if self.chance < 100:
            notes.append(f"{self.chance}% of the time")
        if self.only:
            notes.append(f"only {listed(self.only, 'or')}")
        if self.save and not use.strength.spell:
            save = use.sim.rules.checks.save(HERO, self.save, Challenge(FAIR, use.strength.level))
            notes.append(f"{save.label} {'halves' if self.scales else 'negates'}")
        text = self.phrase(use)
        return f"{text} ({', '.join(notes)})" if text and notes else text


class CreatureEffect(Effect):
    """An effect on each creature that was hit."""

    def affect(self, use: Activation, target: Entity) -> None:
        raise NotImplementedError

    def affect_despite_save(self, use: Activation, target: Entity) -> None:
        """A save negates, unless the effect says otherwise."""

    def benefit(self, use: Activation, target: Entity, saved: bool) -> float:
        """The good it does the target, where 1 is its whole life."""
        return 0.0

    def targets(self, use: Activation) -> Iterator[Entity]:
        candidates = [use.source] if self.on == "self" else use.targets
        for target in candidates:
            if target is not None and use.sim.is_alive(target) and self._fits(use.sim, target):
                yield target

    def _fits(self, sim: Sim, target: Entity) -> bool:
        if not self.only:
            return True
        monster = sim.world.monster(target)
        return monster is not None and not set(self.only).isdisjoint(monster.tags)

    def resistance(self, use: Activation, target: Entity) -> Check | None:
        rules, user, spell = use.sim.rules, use.user, use.strength.spell
        if spell and user is not None and self.is_hostile(use.sim.content):
            return rules.magic.resistance(user, spell, target, use.strength.difficulty)
        return rules.checks.save(target, self.save, use.challenge()) if self.save else None

    def apply(self, use: Activation) -> None:
        for target in self.targets(use):
            if not self.happens(use):
                continue
            if self._is_resisted(use, target):
                self.affect_despite_save(use, target)
            else:
                self.affect(use, target)

    def _is_resisted(self, use: Activation, target: Entity) -> bool:
        if use.strength.glancing and self.is_hostile(use.sim.content):
            return True
        if (check := self.resistance(use, target)) is None:
            return False
        key = (target, check.label)
        if key not in use.saves:
            use.saves[key] = attempt(use.sim, target, check, "resist")
        return use.saves[key]

    def worth(self, use: Activation) -> float:
        total, world = 0.0, use.sim.world
        for target in self.targets(use):
            check = self.resistance(use, target)
            saves = check.chance if check else 0.0
            benefit = (1 - saves) * self.benefit(use, target, False)
            if saves and self.scales:
                benefit += saves * self.benefit(use, target, True)
            is_foe = use.source is not None and world.are_foes(use.source, target)
            # Hurting one's own side weighs double.
            total += -benefit if is_foe else min(benefit, 2 * benefit)
        return total * self.chance / 100
