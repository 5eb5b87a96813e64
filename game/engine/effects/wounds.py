"""Effects that take or give life and magic."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import model_validator

from game.api.details import Intent
from game.api.events import Refused, Terms
from game.core.dice import Dice, Distribution
from game.core.ecs import Entity
from game.core.grid import Pos, distance
from game.core.odds import mapped
from game.core.text import capital, percent, your
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import CreatureEffect, Step
from game.engine.effects.lists import live
from game.engine.mechanics import windups
from game.engine.mechanics.combat import attack, land_if_thrown
from game.engine.mechanics.damage import heal, hurt
from game.engine.mechanics.terrain import expose
from game.engine.queries.scaling import resistances
from game.engine.queries.strikes import is_powered, strike_of
from game.packs.content import Content
from game.packs.fields import DamageType, Percent
from game.packs.language import Amount, RollText, formula, negated
from game.packs.schemas.base import MOST_TIMES, EffectData, Effects
from game.rules.arms import arm_used_by
from game.rules.shared import nonzero, total
from game.rules.terms import FREE, Arm, Cost, Strike
from game.world.profile import after_resistances
from game.world.run import HERO

# A kill is worth more than the life it takes, since the foe stops fighting.
KILL_BONUS = 0.15
# A whole pool of magic, as a share of a life.
WORTH_OF_MAGIC = 0.4


def _mend(use: Activation, target: Entity, roll: facts.HealingRoll) -> None:
    strength = use.strength
    healed = heal(use.sim, target, roll, strength.magical, strength.allowance)
    if strength.allowance is not None:
        strength.allowance -= healed


class Damage(CreatureEffect):
    """Deals damage, and sets off the reactions of the ground it covers."""

    keyword: ClassVar[str] = "damage"
    is_risk: ClassVar[bool] = True
    intent: ClassVar[Intent] = "harm"
    scales: ClassVar[bool] = True
    dice: RollText
    """At Endurance's scale, where a new hero has about 40 to lose. Other rulesets scale all of
    it but what is reckoned in life, such as `life / 3` or `amount`."""
    type: DamageType = "blunt"
    drain: Percent = 0
    """How much of the damage heals its user, unless the target is on its user's side."""

    def apply(self, use: Activation) -> None:
        world = use.sim.world
        # One roll of `chance` decides for a creature and for the ground under it.
        is_struck: dict[Pos, bool] = {}
        for target in self.targets(use):
            at = world.position[target]
            is_struck[at] = self.happens(use)
            if is_struck[at]:
                self.land_on(use, target)
        if self.on == "self":
            return
        for tile in use.tiles:
            if tile not in is_struck and self.type in world.terrain(tile).reacts:
                is_struck[tile] = self.happens(use)
            if is_struck.get(tile):
                expose(use.sim, tile, self.type, use.cause.author)

    def affect(self, use: Activation, target: Entity) -> None:
        self._deal(use, target, halved=False)

    def threat(self, content: Content) -> str:
        return f"the worst of the {content.word_name('damage_type', self.type)} damage"

    def affect_despite_save(self, use: Activation, target: Entity) -> None:
        self._deal(use, target, halved=True)

    def _absorbed(self, use: Activation, target: Entity) -> int:
        return use.sim.rules.vitals.capabilities(target).absorbs.get(self.type, 0)

    def _after_armor(self, use: Activation, target: Entity, rolled: int, halved: bool) -> int:
        damage = max(0, rolled) // 2 if halved else max(0, rolled)
        return max(min(1, damage), damage - self._absorbed(use, target))

    def _deal(self, use: Activation, target: Entity, halved: bool) -> None:
        sim, dice, user = use.sim, use.dice(self.dice, target), use.user
        if not isinstance(self.dice, Dice) and not dice.count and dice.bonus <= 0:
            return
        roll = facts.DamageRoll(dice, dice.roll(sim.run.dice), halved, self._absorbed(use, target))
        damage = self._after_armor(use, target, roll.rolled, halved)
        # Feeding on one's own summons would be an endless well.
        feeds = self.drain and user is not None and not sim.world.are_friends(user, target)
        lost = hurt(sim, target, damage, self.type, use.cause, roll)
        use.strength.dealt += lost
        if feeds and not halved and use.user is not None:
            drained = facts.HealingRoll(lost * self.drain // 100, share=self.drain, drained=lost)
            _mend(use, use.user, drained)

    def outcomes(self, use: Activation, target: Entity, halved: bool) -> Distribution:
        terms = resistances(use.sim, target, self.type, use.cause)
        return mapped(
            use.dice(self.dice, target).distribution(),
            lambda rolled: after_resistances(self._after_armor(use, target, rolled, halved), terms),
        )

    def mean_benefit(self, use: Activation, target: Entity, saves: float) -> float:
        sim, rolled, mean = use.sim, use.usual(self.dice, target), 0.0
        terms = resistances(sim, target, self.type, use.cause)
        left, capacity = sim.rules.vitals.remaining(target), sim.rules.vitals.capacity(target)
        for halved, chance in ((False, 1 - saves), (True, saves)):
            damage = after_resistances(self._after_armor(use, target, rolled, halved), terms)
            if damage >= left:
                mean -= chance * (left / capacity + KILL_BONUS)
            elif damage:
                mean -= chance * (damage / capacity + windups.flinch(sim, target))
        return mean

    def phrase(self, use: Activation) -> str:
        kind = use.sim.content.word_name("damage_type", self.type)
        text = f"deals {use.dice_text(self.dice)} {kind} damage"
        return f"{text}, and {self.drain}% of it heals its user" if self.drain else text


class Heal(CreatureEffect):
    """Heals by dice, or by a share of the target's health."""

    keyword: ClassVar[str] = "heal"
    intent: ClassVar[Intent] = "heal"
    scales: ClassVar[bool] = True
    dice: RollText | None = None
    share: Annotated[Amount, formula(0, 100)] = 0
    """Percent of the target's full health."""

    @model_validator(mode="after")
    def _has_one_amount(self) -> "Heal":
        if bool(self.dice) == bool(self.share):
            raise ValueError("heal needs either dice or share")
        return self

    def _of_body(self, use: Activation, target: Entity) -> int:
        share = use.number(self.share, target)
        return (
            max(min(1, share), use.sim.rules.vitals.body(target) * share // 100)
            + use.strength.potency
        )

    def affect(self, use: Activation, target: Entity) -> None:
        if not use.sim.rules.vitals.wounds(target, use.strength.magical):
            return
        if self.dice:
            dice = use.dice(self.dice, target)
            _mend(use, target, facts.HealingRoll(dice.roll(use.sim.run.dice), dice))
        else:
            share = use.number(self.share, target)
            _mend(use, target, facts.HealingRoll(self._of_body(use, target), share=share))

    def usual(self, use: Activation, target: Entity) -> int:
        """What it heals on average, given wounds enough."""
        return max(0, use.usual(self.dice, target)) if self.dice else self._of_body(use, target)

    def benefit(self, use: Activation, target: Entity) -> float:
        vitals, amount = use.sim.rules.vitals, self.usual(use, target)
        amount = min(amount, amount if use.strength.allowance is None else use.strength.allowance)
        return min(amount, vitals.wounds(target, use.strength.magical)) / vitals.capacity(target)

    def phrase(self, use: Activation) -> str:
        share = f"{use.voice.amount(self.share)}% of full health"
        amount = use.dice_text(self.dice) if self.dice else share
        spell, user = use.strength.spell, use.user
        if spell and user is not None and use.sim.rules.magic.cost(user, spell).healing_limit:
            return f"heals {amount}, but no more than was paid for it"
        return f"heals {amount}"


class Restore(CreatureEffect):
    """Refills magic, or with a negative share drains it, under rulesets that let anything do so."""

    keyword: ClassVar[str] = "restore"
    intent: ClassVar[Intent] = "restore"
    share: Annotated[Amount, formula(-100, 100)]

    def intent_in(self, content: Content) -> Intent:
        return "restore" if negated(self.share) is None else "hinder"

    def benefit(self, use: Activation, target: Entity) -> float:
        share, meters = use.number(self.share, target), use.sim.rules.sheets.meters(target)
        has_magic = any(meter.role == "power" and meter.value for meter in meters)
        is_drained = share < 0 and has_magic and use.sim.rules.vitals.lets_magic_be_restored
        return WORTH_OF_MAGIC * share / 100 if is_drained else 0.0

    def affect(self, use: Activation, target: Entity) -> None:
        if restored := use.sim.rules.vitals.restore(target, use.number(self.share, target)):
            use.sim.emit(facts.Restored(use.sim.who(target), restored))

    def phrase(self, use: Activation) -> str:
        if not use.sim.rules.vitals.lets_magic_be_restored:
            return ""
        if drained := negated(self.share):
            return f"drains {use.voice.amount(drained)}% of magic"
        return f"restores {use.voice.amount(self.share)}% of magic"


class WeaponStrike(CreatureEffect):
    """Its user attacks each target with the weapon that reaches it."""

    keyword: ClassVar[str] = "strike"
    intent: ClassVar[Intent] = "harm"
    bonus: Annotated[Amount, formula(-20, 20)] = 0
    ranged: bool = False
    """It is made with the ranged weapon."""
    throws: bool = False
    """With `ranged`, a thrown weapon will do, and lands by the target."""
    on_hit: Effects = []
    """These act on each target that it hits."""

    def inner_effects(self) -> list[EffectData]:
        return self.on_hit

    def resistance(self, use: Activation, target: Entity) -> None:
        """The attack roll is the target's chance."""

    def arm(self, use: Activation) -> Arm | None:
        return None if use.user is None else arm_used_by(use.sim.world, use.user, self)

    def attacks_with(self) -> Literal["close", "ranged"]:
        return "ranged" if self.ranged else "close"

    def _terms(self, use: Activation) -> Terms:
        craft = use.strength.spellcraft
        skill = (craft.skill, craft.attack) if craft else ("", 0)
        return nonzero(((use.cause.name, use.number(self.bonus)), skill))

    def _is_paid_for(self, use: Activation) -> bool:
        """A power's price covers the first use of each attack in its own list."""
        if use.cause.kind != "power" or any(each is self for each in use.attacks_made):
            return False
        return any(effect is self for effect in use.sim.content.powers[use.cause.id].effects)

    def apply(self, use: Activation) -> None:
        super().apply(use)
        use.attacks_made.append(self)

    def _pays(self, use: Activation, user: Entity, arm: Arm) -> bool:
        """Any other attack must feed its gun, and takes time too, but for one answer out of turn."""
        pacing, struck_back = use.sim.rules.pacing, use.sim.limits.struck_back
        is_answer = use.cause.kind != "power" and use.sim.run.queue[:1] != [user]
        cost = pacing.further_attack_cost(user, arm)
        if is_answer and user not in struck_back:
            struck_back.add(user)
            cost = FREE
        if cost.obstacle or not is_powered(use.sim, user, arm):
            return False
        pacing.pay(user, Cost(time=cost.time, power=pacing.attack_cost(user, arm).power))
        return True

    def steps(self, use: Activation) -> Iterator[Step]:
        """With no more repeats than would fit in a whole turn."""
        sim, arm, most = use.sim, self.arm(use), MOST_TIMES
        if arm and use.user is not None and use.cause.kind == "power" and use.cause.id:
            price = sim.rules.magic.cost(use.user, sim.content.powers[use.cause.id]).time
            spare = max(0, sim.rules.vitals.capabilities(use.user).turn_size - price)
            if each := sim.rules.pacing.further_attack_cost(use.user, arm).time:
                most = 1 + spare // each
        for step in super().steps(use):
            yield Step(self, step.use, min(step.times, most), step.chance)
            for target in self.targets(step.use) if self.on_hit else ():
                if strike := self._strike(step.use, target):
                    chance = sim.rules.attacks.hit_chance(strike) * self.chance / 100
                    for rider in live(sim, self.on_hit).steps(step.use.narrowed_to(target)):
                        yield rider.within(min(step.times, most), chance)

    def _strike(self, use: Activation, target: Entity) -> Strike | None:
        arm, user = self.arm(use), use.user
        if arm is None or user is None or user == target:
            return None
        return strike_of(use.sim, user, target, arm, self._terms(use))

    def odds(self, use: Activation, target: Entity) -> str:
        attacks, strike = use.sim.rules.attacks, self._strike(use, target)
        if strike is None:
            return ""
        return f"{percent(attacks.hit_chance(strike))} to hit for {attacks.mean_damage(strike):.1f}"

    def check(self, use: Activation) -> None:
        arm = self.arm(use)
        if arm is None or (arm.weapon and arm.weapon.family == "thrown" and not self.throws):
            raise Refused(f"{capital(use.cause.name)} needs a bow or a gun.")
        if not is_powered(use.sim, HERO, arm):
            raise Refused(f"{capital(your(arm.name))} has no power.")

    def affect(self, use: Activation, target: Entity) -> None:
        arm, user, places = self.arm(use), use.user, use.sim.world.position
        if not arm or user is None or user == target or use.sim.is_out(user):
            return
        if distance(places[user], places[target]) > arm.range:
            return
        if not (self._is_paid_for(use) or self._pays(use, user, arm)):
            return
        on_target, at = use.narrowed_to(target), places[target]
        if (lost := attack(use.sim, user, target, arm, self._terms(use))) is not None:
            use.strength.dealt += lost
            live(use.sim, self.on_hit).run(on_target)
        if self.throws:
            land_if_thrown(use.sim, user, arm, at)

    def benefit(self, use: Activation, target: Entity) -> float:
        sim, strike = use.sim, self._strike(use, target)
        if strike is None:
            return 0.0
        damage = min(sim.rules.attacks.mean_damage(strike), sim.rules.vitals.remaining(target))
        broken = windups.flinch(sim, target)
        broken = broken and broken * sim.rules.attacks.hit_chance(strike)
        return -damage / sim.rules.vitals.capacity(target) - broken

    def phrase(self, use: Activation) -> str:
        riders = live(use.sim, self.on_hit).describe_as_one(use)
        return f"{self._blow(use)}, and on a hit: {riders}" if riders else self._blow(use)

    def _blow(self, use: Activation) -> str:
        verb = "shoots" if self.ranged else "attacks"
        if not isinstance(self.bonus, int):
            return f"{verb} at +{use.voice.amount(self.bonus)}"
        bonus = total(self._terms(use))
        return f"{verb} at {bonus:+}" if bonus else verb
