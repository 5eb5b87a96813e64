"""What spells cost and need, and how they are resisted (M8, M11, M15)."""

from game.api.details import Amount
from game.api.events import Refused
from game.core.dice import Dice
from game.core.ecs import Entity
from game.core.text import capital
from game.packs.schemas.powers import Power, Spell
from game.rules.interface import Magic
from game.rules.mugen.checks import save_check
from game.rules.mugen.names import SKILLS
from game.rules.mugen.schema import AbilityNumbers, SpellNumbers
from game.rules.mugen.scores import Part, Scores
from game.rules.shared import total
from game.rules.terms import Check, Cost, Potency
from game.world.state import HERO


def power_cost(scores: Scores, entity: Entity, power: Power, scroll: bool = False) -> Cost:
    memo, key = scores.world.profile(entity).memo, f"cost {power.id} {scroll}"
    if key not in memo:
        memo[key] = _price(scores, entity, power, scroll)
    cost: Cost = memo[key]
    return cost


def _price(scores: Scores, entity: Entity, power: Power, scroll: bool) -> Cost:
    content, numbers = scores.world.content, scores.numbers
    if not isinstance(power, Spell):
        ability = content.all(AbilityNumbers).get(power.id)
        ap = scores.reduced(entity, ability.ap if ability else numbers.ability_ap)
        return Cost(f"{ap} AP", ap)
    own = content.all(SpellNumbers).get(power.id) or SpellNumbers()
    ap = scores.reduced(entity, own.ap or numbers.spell_ap)
    magic = max(0, numbers.spell_magic(power.level)) if own.magic is None else own.magic
    return Cost(f"{ap} AP", ap) if scroll else Cost(f"{ap} AP, {magic} magic", ap, power=magic)


class MugenMagic(Part, Magic):
    def check_learner(self, spell: Spell) -> None:
        skill, needed = self.scores.spell_skill(HERO, spell), self.numbers.spell_points(spell.level)
        if (
            spell.is_taught
            and skill != "personal_magic"
            and self.scores.points(HERO, skill) < needed
        ):
            raise Refused(f"{capital(spell.name)} needs {needed} points in {SKILLS[skill].name}.")

    def cost(self, entity: Entity, power: Power, enhancement: int, scroll: bool) -> Cost:
        if enhancement:
            raise Refused("Spells cannot be enhanced under these rules.")
        if entity == HERO and isinstance(power, Spell) and not scroll:
            self.check_learner(power)
        cost = power_cost(self.scores, entity, power, scroll)
        self.scores.check_magic(entity, cost.power)
        self.scores.check_ap(entity, cost.time)
        return cost

    def price_tag(self, entity: Entity, power: Power, scroll: bool) -> str:
        return power_cost(self.scores, entity, power, scroll).label

    def enhancements(self, spell: Spell, scales: bool, resisted: bool) -> tuple[Amount, ...]:
        return ()

    def resistance(self, caster: Entity, spell: Spell, target: Entity, extra: int) -> Check:
        scores = self.scores
        practice = scores.points(caster, scores.spell_skill(caster, spell)) // 10
        return save_check(scores, target, "fort", 10 + scores.modifier(caster, "int")[1] + practice)

    def scaled(self, dice: Dice, potency: Potency) -> Dice:
        spell, caster = potency.spell, potency.caster
        scale = self.numbers.spell_scale if spell else self.numbers.effect_scale
        share = max(0, scale(potency.level))
        count = max(min(1, dice.count), (dice.count * share + 50) // 100)
        bonus = dice.bonus * share // 100
        if spell and caster is not None:
            bonus += total(self.scores.skill_terms(caster, self.scores.spell_skill(caster, spell)))
        return Dice(count, dice.sides, bonus)

    def allowance(self, power_paid: int) -> int | None:
        return None  # M17 limits magical healing between camps instead.
