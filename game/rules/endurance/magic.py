"""Casting (E9, E10) and the Magical Defense Check (rule E13)."""

from game.api.details import Amount
from game.api.events import Refused
from game.core.dice import Dice
from game.core.ecs import Entity
from game.core.text import capital
from game.packs.schemas.powers import Power, Spell
from game.rules.endurance.repertoire import Repertoire
from game.rules.endurance.scores import ACTION, Part, Scores
from game.rules.interface import Magic
from game.rules.terms import Check, Cost, Obstacle, Potency
from game.world.run import HERO


def _barred(path: str | None, power: Power, enhancement: int, scroll: bool) -> str | None:
    if enhancement and (path != "mystic" or not isinstance(power, Spell)):
        return "Only a Mystic's spells can be enhanced (rule E10)."
    if isinstance(power, Spell) and path == "fighter":
        return "Fighters cannot cast, even from scrolls (rule E9)."
    if isinstance(power, Spell) and path == "rogue" and not scroll:
        return "Rogues cast only from scrolls (rule E9)."
    return None


class EnduranceMagic(Part, Magic):
    def __init__(self, scores: Scores) -> None:
        super().__init__(scores)
        self.repertoire = Repertoire(scores)

    def check_learner(self, spell: Spell) -> None:
        if self.scores.path(HERO) != "mystic":
            raise Refused("Only a Mystic learns spells (rule E10).")
        if spell.level > (highest := self.numbers.spell_level(self.scores.level(HERO))):
            name = capital(spell.name)
            raise Refused(f"{name} is a level {spell.level} spell; you can learn up to {highest}.")

    def cost(
        self, entity: Entity, power: Power, enhancement: int = 0, scroll: bool = False
    ) -> Cost:
        path, cost = self.scores.path(entity), Cost(time=ACTION)
        if isinstance(power, Spell):
            price = power.level + 1 + enhancement
            # E16: were a spell to heal more than it cost, E10 would be an endless well.
            cost = Cost(f"{price} MEP", ACTION, power=price, healing_limit=price)
            cost = self.scores.spending_mep(entity, cost, price)
            if path == "mystic" and not scroll and self.repertoire.is_set_aside(power):
                text = f"{capital(power.name)} is set aside. Ready it among your feats."
                return cost._replace(obstacle=Obstacle("unready", text))
            spare = self.pools[entity].mep - power.level - 1
            if path == "mystic" and spare > 0:
                cost = cost._replace(enhancement=Amount("", 0, spare, "MEP"))
        if barred := _barred(path, power, enhancement, scroll):
            return cost._replace(obstacle=Obstacle("rule", barred))
        return cost

    def resistance(self, caster: Entity, spell: Spell, target: Entity, extra: int) -> Check:
        scores = self.scores
        difficulty = scores.level(caster) - spell.level + scores.attribute(caster, "awr") + 10
        modifiers = (("awr", scores.attribute(target, "awr")), ("level", scores.level(target)))
        return Check("save", "Magical Defense", modifiers, difficulty + extra, must_exceed=True)

    def scaled(self, dice: Dice, potency: Potency) -> Dice:
        if potency.spell is None or potency.caster is None:
            return dice
        caster, scores = potency.caster, self.scores
        bonus = self.numbers.spell_bonus(scores.level(caster)) + scores.attribute(caster, "awr")
        if caster == HERO:
            bonus = -(-bonus * self.numbers.spell_share(potency.spell.level) // 100)
        return dice.plus(bonus)
