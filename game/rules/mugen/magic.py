"""What spells cost and need, and how they are resisted (M8, M11, M15)."""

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
from game.rules.terms import Check, Cost, Obstacle, Potency
from game.world.profile import per_profile
from game.world.run import HERO


@per_profile
def _prices(scores: Scores, entity: Entity) -> dict[tuple[str, bool], Cost]:
    return {}


def power_cost(scores: Scores, entity: Entity, power: Power, scroll: bool = False) -> Cost:
    """Whether or not it can be paid now."""
    prices = _prices(scores, entity)
    if (power.id, scroll) not in prices:
        prices[power.id, scroll] = _price(scores, entity, power, scroll)
    return prices[power.id, scroll]


def _untrained(scores: Scores, spell: Spell) -> str | None:
    skill, needed = scores.spell_skill(HERO, spell), scores.numbers.spell_points(spell.level)
    if spell.is_taught and skill != "personal_magic" and scores.points(HERO, skill) < needed:
        return f"{capital(spell.name)} needs {needed} points in {SKILLS[skill].name}."
    return None


def _price(scores: Scores, entity: Entity, power: Power, scroll: bool) -> Cost:
    content, numbers = scores.world.content, scores.numbers
    if not isinstance(power, Spell):
        ability = content.all(AbilityNumbers).get(power.id)
        ap = scores.reduced(entity, ability.ap if ability else numbers.ability_ap)
        return Cost(f"{ap} AP", ap)
    own = content.all(SpellNumbers).get(power.id) or SpellNumbers()
    ap = scores.reduced(entity, own.ap or numbers.spell_ap)
    magic = max(0, numbers.spell_magic(power.level)) if own.magic is None else own.magic
    if scroll:
        return Cost(f"{ap} AP", ap)
    untrained = _untrained(scores, power) if entity == HERO else None
    obstacle = Obstacle("rule", untrained) if untrained else None
    return Cost(f"{ap} AP, {magic} magic", ap, power=magic, obstacle=obstacle)


class MugenMagic(Part, Magic):
    def check_learner(self, spell: Spell) -> None:
        if reason := _untrained(self.scores, spell):
            raise Refused(reason)

    def cost(
        self, entity: Entity, power: Power, enhancement: int = 0, scroll: bool = False
    ) -> Cost:
        cost = power_cost(self.scores, entity, power, scroll)
        if enhancement:
            obstacle = Obstacle("rule", "Spells cannot be enhanced under these rules.")
            return cost._replace(obstacle=obstacle)
        return cost if cost.obstacle else self.scores.against_pools(entity, cost)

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
