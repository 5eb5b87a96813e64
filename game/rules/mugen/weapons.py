"""A weapon's skill, dice and cost under Mugen."""

from typing import NamedTuple

from game.api.events import Terms
from game.core.dice import Dice
from game.core.ecs import Entity
from game.packs.frozen import all_defaults
from game.rules.arms import attack_bonuses
from game.rules.mugen.names import SKILLS, WEAPON_SKILLS
from game.rules.mugen.schema import WeaponNumbers
from game.rules.mugen.scores import Scores
from game.rules.shared import nonzero, total
from game.rules.terms import Arm
from game.world.profile import per_profile

POINTS_PER_FIST_DIE = 15
USUAL_MONSTER_DICE = Dice(5, 10)
_USUAL_WEAPON = all_defaults(WeaponNumbers)


class Handling(NamedTuple):
    to_hit: Terms
    dice: Dice
    damage: Terms
    ap: int
    # What it costs before any reduction.
    full_ap: int
    magic: int = 0
    powered_by: str | None = None


@per_profile
def _handlings(scores: Scores, entity: Entity) -> dict[tuple[Entity | None, int], Handling]:
    return {}


def handling(scores: Scores, entity: Entity, arm: Arm) -> Handling:
    kept, key = _handlings(scores, entity), (arm.item, arm.quality)
    if key not in kept:
        work_out = _hero if entity in scores.tables.career else _monster
        kept[key] = work_out(scores, entity, arm)
    return kept[key]


def _hero(scores: Scores, entity: Entity, arm: Arm) -> Handling:
    numbers, world = scores.numbers, scores.world
    own = (arm.kind and world.content.all(WeaponNumbers).get(arm.kind.id)) or _USUAL_WEAPON
    if weapon := arm.weapon:
        sides = weapon.dice.sides
        heft = numbers.light if sides <= 6 else numbers.medium if sides <= 8 else numbers.heavy
        base = own.dice or Dice(heft.dice * weapon.dice.count, sides, weapon.dice.bonus)
        extra_dice, ap = arm.quality, own.ap or heft.ap
        skills = ("mugen_guns",) if own.powered_by else WEAPON_SKILLS[weapon.family]
    else:
        base, ap, skills = numbers.unarmed, numbers.unarmed_ap, ("unarmed",)
        extra_dice = scores.points(entity, "unarmed") // POINTS_PER_FIST_DIE
    skill = max(skills, key=lambda key: total(scores.skill_terms(entity, key)))
    return Handling(
        scores.skill_terms(entity, skill) + attack_bonuses(world, entity, arm),
        Dice(max(1, base.count + extra_dice), base.sides, base.bonus),
        (scores.modifier(entity, SKILLS[skill].attribute), *world.profile(entity).terms("damage")),
        scores.reduced(entity, ap),
        ap,
        own.magic,
        own.powered_by,
    )


def _monster(scores: Scores, entity: Entity, arm: Arm) -> Handling:
    world = scores.world
    monster = world.content.monsters[world.creature[entity].kind or ""]
    numbers, share = scores.monster_numbers(monster), monster.attack.damage
    dice, level = numbers.dice or USUAL_MONSTER_DICE, world.creature[entity].level
    change = nonzero((scores.change(entity, "vig" if arm.range == 1 else "dex"),))
    might = ("might", numbers.damage(level) * share // 100)
    return Handling(
        (("skill", numbers.to_hit(level)), *change, *attack_bonuses(world, entity, arm)),
        Dice(max(1, (dice.count * share + 50) // 100), dice.sides, dice.bonus),
        (might, *change, *world.profile(entity).terms("damage")),
        scores.reduced(entity, numbers.attack_ap),
        numbers.attack_ap,
    )
