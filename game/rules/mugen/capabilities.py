"""What a creature's scores let it do: bear, carry, see and find (M5, M8, M12, M13)."""

from functools import partial

from game.core.ecs import Entity
from game.packs.schemas.items import ItemKind
from game.rules.mugen.names import SCHOOL_SKILLS, WEAPON_SKILLS
from game.rules.mugen.schema import WeaponNumbers
from game.rules.mugen.scores import Scores
from game.rules.shared import total
from game.rules.terms import Capabilities, Luck
from game.world.profile import per_profile
from game.world.run import HERO

AWARENESS_PER_TILE = 20
# A skill counts as one the hero cares about from this many points.
PRACTISED = 10


@per_profile
def capabilities(scores: Scores, entity: Entity) -> Capabilities:
    health, armor = scores.max_health(entity), max(0, total(scores.armor(entity)))
    shared = Capabilities(
        health,
        health,
        max(1, scores.max_ap(entity)),
        scores.stride(entity),
        absorbs=dict.fromkeys(scores.world.content.physical_damage, armor),
        punishes_leaving=True,
    )
    if entity != HERO:
        return shared
    fortune, numbers = scores.actual(HERO)["frtn"], scores.numbers
    return shared._replace(
        sight_bonus=scores.points(HERO, "awareness") // AWARENESS_PER_TILE,
        spare_load=scores.carry(HERO) - scores.load(HERO),
        luck=Luck(
            fortune * numbers.upgrade_chance, fortune * numbers.find_chance, partial(_suits, scores)
        ),
    )


def _suits(scores: Scores, kind: ItemKind) -> bool:
    content = scores.world.content
    if kind.weapon:
        own = content.all(WeaponNumbers).get(kind.id)
        is_gun = own and own.powered_by
        skills = ("mugen_guns",) if is_gun else WEAPON_SKILLS[kind.weapon.family]
    elif kind.teaches:
        skills = tuple(SCHOOL_SKILLS[content.spells[key].school] for key in kind.teaches)
    else:
        return content.category(kind.category).lucky
    return any(scores.points(HERO, skill) >= PRACTISED for skill in skills)
