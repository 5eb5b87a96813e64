"""Casting (E9, E10) and the Magical Defense Check (rule E13)."""

from game.api.details import Amount
from game.api.events import Refused
from game.core.dice import Dice
from game.core.ecs import Entity
from game.core.text import capital
from game.packs.schemas.powers import Power, Spell
from game.rules.endurance.scores import ACTION, Part
from game.rules.interface import Magic
from game.rules.terms import Check, Cost, Potency
from game.world.state import HERO


class EnduranceMagic(Part, Magic):
    def check_learner(self, spell: Spell) -> None:
        if self.scores.path(HERO) != "mystic":
            raise Refused("Only a Mystic learns spells (rule E10).")
        if spell.level > (highest := self.numbers.spell_level(self.scores.level(HERO))):
            name = capital(spell.name)
            raise Refused(f"{name} is a level {spell.level} spell; you can learn up to {highest}.")

    def cost(self, entity: Entity, power: Power, enhancement: int, scroll: bool) -> Cost:
        path = self.scores.path(entity)
        if enhancement and (path != "mystic" or not isinstance(power, Spell)):
            raise Refused("Only a Mystic's spells can be enhanced (rule E10).")
        if not isinstance(power, Spell):
            return Cost(time=ACTION)
        if path == "fighter":
            raise Refused("Fighters cannot cast, even from scrolls (rule E9).")
        if path == "rogue" and not scroll:
            raise Refused("Rogues cast only from scrolls (rule E9).")
        price = power.level + 1 + enhancement
        question = self.scores.check_mep(entity, price)
        return Cost(f"{price} MEP", ACTION, power=price, question=question)

    def price_tag(self, entity: Entity, power: Power, scroll: bool) -> str:
        return f"{power.level + 1} MEP" if isinstance(power, Spell) else ""

    def enhancements(self, spell: Spell, scales: bool, resisted: bool) -> tuple[Amount, ...]:
        spare = self.pools[HERO].mep - spell.level - 1
        if self.scores.path(HERO) != "mystic" or spare < 1:
            return ()
        potency = Amount("potency", 0, spare, "MEP for damage or healing")
        difficulty = Amount("difficulty", 0, spare, "MEP for difficulty")
        return (potency,) * scales + (difficulty,) * resisted

    def resistance(self, caster: Entity, spell: Spell, target: Entity, extra: int) -> Check:
        scores = self.scores
        difficulty = scores.level(caster) - spell.level + scores.attribute(caster, "awr") + 10
        modifiers = (("awr", scores.attribute(target, "awr")), ("level", scores.level(target)))
        return Check("save", "Magical Defense", modifiers, difficulty + extra, must_exceed=True)

    def scaled(self, dice: Dice, potency: Potency) -> Dice:
        if potency.spell is None or potency.caster is None:
            return dice
        caster = potency.caster
        return dice.plus(
            self.numbers.spell_bonus(self.scores.level(caster))
            + self.scores.attribute(caster, "awr")
        )

    def allowance(self, power_paid: int) -> int | None:
        return power_paid  # E16: otherwise E10 is an endless well.
