"""Effects that take or give life and magic."""

from typing import Annotated, ClassVar

from pydantic import Field, model_validator

from game.api.details import Intent
from game.api.events import Refused
from game.core.dice import Distribution
from game.core.ecs import Entity
from game.core.grid import distance
from game.core.odds import mapped
from game.core.text import capital, your
from game.packs.fields import DamageType, DiceText, Percent
from game.rules.arms import arms
from game.rules.terms import Arm
from game.systems import ground
from game.systems.combat import attack, strike_of
from game.systems.effects.base import Activation, CreatureEffect
from game.systems.harm import hurt
from game.world.state import HERO

# A kill is worth more than the life it takes, since the foe stops fighting.
KILL_BONUS = 0.15


def mend(use: Activation, target: Entity, amount: int, working: str) -> None:
    sim = use.sim
    if use.allowance is not None and amount > use.allowance:
        amount, working = use.allowance, f"{working}, but no more than was paid for the spell"
    healed = sim.rules.vitals.heal(target, max(0, amount), use.magical)
    if use.allowance is not None:
        use.allowance -= healed
    if healed:
        sim.tell(
            target,
            f"recover {healed} {sim.rules.sheets.meters(target)[0].name}",
            sim.tone_for(target, True),
            working,
        )


class Damage(CreatureEffect):
    """Deals damage, and sets off the reactions of the ground it covers."""

    keyword: ClassVar[str] = "damage"
    intent: ClassVar[Intent] = "harm"
    scales: ClassVar[bool] = True
    dice: DiceText
    """At Endurance's scale, where a new hero has about 40 to lose. Other rulesets scale it."""
    type: DamageType = "blunt"
    drain: Percent = 0
    """How much of the damage heals its user, unless the target is on its user's side."""

    def apply(self, use: Activation) -> None:
        super().apply(use)
        for tile in use.tiles if self.on == "target" else ():
            ground.react(use.sim, tile, self.type)

    def affect(self, use: Activation, target: Entity) -> None:
        self._deal(use, target, halved=False)

    def affect_despite_save(self, use: Activation, target: Entity) -> None:
        self._deal(use, target, halved=True)

    def _after_armor(self, use: Activation, target: Entity, rolled: int, halved: bool) -> int:
        damage = max(0, rolled) // 2 if halved else max(0, rolled)
        return max(min(1, damage), damage - use.sim.rules.attacks.absorbed(target, self.type))

    def _deal(self, use: Activation, target: Entity, halved: bool) -> None:
        sim, dice = use.sim, use.dice(self.dice)
        rolled = dice.roll(sim.run.dice)
        damage = self._after_armor(use, target, rolled, halved)
        absorbed = sim.rules.attacks.absorbed(target, self.type)
        changes = ", halved" * halved + f", less Armor {absorbed}" * bool(absorbed)
        working = (
            f"{dice} = {rolled}{changes}" if dice.count else f"{rolled}{changes}" * bool(changes)
        )
        phrase = f"take {damage} {self.type} damage"
        phrase += f" from {use.name}" * (use.user is None)
        sim.tell(target, phrase, sim.tone_for(target, False), working)
        culprit = None if use.user == target else use.user
        # Feeding on one's own summons would be an endless well.
        is_prey = culprit is not None and sim.world.side(culprit) != sim.world.side(target)
        lost = hurt(sim, target, damage, self.type, culprit, use.name)
        if self.drain and is_prey and use.user is not None:
            mend(use, use.user, lost * self.drain // 100, f"{self.drain}% of {lost}")

    def outcomes(self, use: Activation, target: Entity, halved: bool) -> Distribution:
        profile = use.sim.world.profile(target)
        return mapped(
            use.dice(self.dice).distribution(),
            lambda rolled: profile.resisted(
                self._after_armor(use, target, rolled, halved), self.type
            ),
        )

    def benefit(self, use: Activation, target: Entity, saved: bool) -> float:
        vitals = use.sim.rules.vitals
        usual = self._after_armor(use, target, use.dice(self.dice).average, saved)
        damage, left = (
            use.sim.world.profile(target).resisted(usual, self.type),
            vitals.remaining(target),
        )
        return -min(damage, left) / vitals.capacity(target) - KILL_BONUS * (damage >= left)

    def phrase(self, use: Activation) -> str:
        text = f"deals {use.dice(self.dice)} {self.type} damage"
        return text + f", and {self.drain}% of it heals its user" * bool(self.drain)


class Heal(CreatureEffect):
    """Heals by dice, or by a share of the target's health."""

    keyword: ClassVar[str] = "heal"
    intent: ClassVar[Intent] = "heal"
    scales: ClassVar[bool] = True
    dice: DiceText | None = None
    share: Percent = 0
    """Percent of the target's full health."""

    @model_validator(mode="after")
    def _has_one_amount(self) -> "Heal":
        if bool(self.dice) == bool(self.share):
            raise ValueError("heal needs either dice or share")
        return self

    def _of_body(self, use: Activation, target: Entity) -> int:
        return max(1, use.sim.rules.vitals.body(target) * self.share // 100) + use.potency

    def affect(self, use: Activation, target: Entity) -> None:
        if not use.sim.rules.vitals.wounds(target, use.magical):
            return
        if self.dice:
            dice = use.dice(self.dice)
            rolled = dice.roll(use.sim.run.dice)
            mend(use, target, rolled, f"{dice} = {rolled}")
        else:
            mend(use, target, self._of_body(use, target), f"{self.share}% of full health")

    def benefit(self, use: Activation, target: Entity, saved: bool) -> float:
        vitals = use.sim.rules.vitals
        amount = use.dice(self.dice).average if self.dice else self._of_body(use, target)
        amount = min(amount, amount if use.allowance is None else use.allowance)
        return min(amount, vitals.wounds(target, use.magical)) / vitals.capacity(target)

    def phrase(self, use: Activation) -> str:
        amount = use.dice(self.dice) if self.dice else f"{self.share}% of full health"
        capped = use.spell is not None and use.sim.rules.magic.allowance(0) is not None
        return f"heals {amount}" + ", but no more than was paid for it" * capped


class Restore(CreatureEffect):
    """Refills magic, under rulesets that let anything do so."""

    keyword: ClassVar[str] = "restore"
    intent: ClassVar[Intent] = "restore"
    share: Annotated[int, Field(ge=1, le=100)]

    def affect(self, use: Activation, target: Entity) -> None:
        if restored := use.sim.rules.vitals.restore(target, self.share):
            use.sim.tell(target, f"regain {restored} magic", use.sim.tone_for(target, True))

    def phrase(self, use: Activation) -> str:
        return f"restores {self.share}% of magic"


class WeaponStrike(CreatureEffect):
    """Its user attacks each target with the weapon that reaches it."""

    keyword: ClassVar[str] = "strike"
    intent: ClassVar[Intent] = "harm"
    bonus: Annotated[int, Field(ge=-20, le=20)] = 0
    ranged: bool = False
    """It is made with the ranged weapon."""

    def resistance(self, use: Activation, target: Entity) -> None:
        """The attack roll is the target's chance."""

    def arm(self, use: Activation) -> Arm | None:
        held = arms(use.sim.world, use.user) if use.user is not None else []
        if self.ranged:
            held = [arm for arm in held if arm.range > 1 and arm is held[-1]]
        return held[0] if held else None

    def check(self, use: Activation) -> None:
        arm = self.arm(use)
        if arm is None or (arm.weapon and arm.weapon.family == "thrown"):
            raise Refused(f"{capital(use.name)} needs a bow or a gun.")
        if not use.sim.rules.pacing.is_powered(HERO, arm):
            raise Refused(f"{capital(your(arm.name))} has no power.")

    def affect(self, use: Activation, target: Entity) -> None:
        arm, user, places = self.arm(use), use.user, use.sim.world.position
        if not arm or user is None or user == target:
            return
        if distance(places[user], places[target]) <= arm.range:
            attack(use.sim, user, target, arm, ((use.name, self.bonus),) * bool(self.bonus))

    def benefit(self, use: Activation, target: Entity, saved: bool) -> float:
        arm, user, sim = self.arm(use), use.user, use.sim
        if arm is None or user is None or user == target:
            return 0.0
        strike = strike_of(sim, user, target, arm, ((use.name, self.bonus),))
        damage = min(sim.rules.attacks.mean_damage(strike), sim.rules.vitals.remaining(target))
        return -damage / sim.rules.vitals.capacity(target)

    def phrase(self, use: Activation) -> str:
        return ("shoots" if self.ranged else "attacks") + f" at {self.bonus:+}" * bool(self.bonus)
