"""What spells cost and need, and how they are resisted (M4, M8, M11, M15)."""

from functools import lru_cache

from game.api.events import Refused
from game.core.dice import Dice
from game.core.ecs import Entity
from game.core.text import capital
from game.packs.frozen import all_defaults
from game.packs.schemas.powers import Power, Spell
from game.rules.arms import arm_used_by, arms
from game.rules.interface import Magic
from game.rules.mugen.checks import save_check
from game.rules.mugen.names import SKILLS
from game.rules.mugen.schema import SCHEMA, AbilityNumbers, SpellNumbers
from game.rules.mugen.scores import Part, Scores, least_cost
from game.rules.mugen.weapons import handling
from game.rules.shared import total
from game.rules.terms import Check, Cost, Obstacle, Potency, Spellcraft
from game.world.profile import per_profile
from game.world.run import HERO

# What points in Personal Magic do for its spells, besides adding to their dice and difficulty.
POINTS_PER_ATTACK = 10
POINTS_PER_PERCENT_SAVED = 5
MOST_SAVED = 50
_USUAL_SPELL = all_defaults(SpellNumbers)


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


def _ability_price(scores: Scores, entity: Entity, power: Power) -> Cost:
    own = scores.world.content.all(AbilityNumbers).get(power.id)
    if own is None:
        return _with_attacks(scores, entity, power, scores.numbers.ability_ap, 0)
    ap = own.ap
    if own.plus and (held := arms(scores.world, entity)):
        ap += handling(scores, entity, held[0 if own.plus == "close" else -1]).full_ap
    cost = _with_attacks(scores, entity, power, ap, 0)
    return (
        cost._replace(label=f"{cost.label}, ends turn", ends_turn=True) if own.ends_turn else cost
    )


def _price(scores: Scores, entity: Entity, power: Power, scroll: bool) -> Cost:
    content, numbers = scores.world.content, scores.numbers
    if not isinstance(power, Spell):
        return _ability_price(scores, entity, power)
    own = content.all(SpellNumbers).get(power.id) or _USUAL_SPELL
    magic = max(0, numbers.spell_magic(power.level)) if own.magic is None else own.magic
    if scroll:
        magic = 0
    if entity != HERO:
        return _with_attacks(scores, entity, power, own.ap or numbers.spell_ap, magic)
    skill = scores.spell_skill(HERO, power)
    mastery = scores.points(HERO, skill) if skill == "personal_magic" else 0  # M15
    magic -= magic * min(MOST_SAVED, mastery // POINTS_PER_PERCENT_SAVED) // 100
    critical_from = scores.threshold(HERO, "frtn")  # M4
    craft = Spellcraft(
        SKILLS[skill].name, critical_from, magic, mastery // POINTS_PER_ATTACK, longer=mastery
    )
    untrained = None if scroll else _untrained(scores, power)
    cost = _with_attacks(scores, HERO, power, own.ap or numbers.spell_ap, magic)
    return cost._replace(
        obstacle=Obstacle("rule", untrained) if untrained else None, spellcraft=craft
    )


def _with_attacks(scores: Scores, entity: Entity, power: Power, ap: int, magic: int) -> Cost:
    """Each attack that a power makes takes at least half its AP (M11), and all its magic (M14)."""
    world, least_ap = scores.world, 0
    for effect in power.effects:
        if effect.exists_under(SCHEMA.id) and (arm := arm_used_by(world, entity, effect)):
            held = handling(scores, entity, arm)
            least_ap += least_cost(held.full_ap)
            magic += held.magic
    return ap_and_magic(max(least_ap, scores.reduced(entity, ap)), magic)


@lru_cache(maxsize=512)
def ap_and_magic(ap: int, magic: int) -> Cost:
    return Cost(f"{ap} AP, {magic} magic" if magic else f"{ap} AP", ap, power=magic)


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
