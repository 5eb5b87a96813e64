"""What each creature has to attack with."""

from game.api.events import Terms
from game.core.ecs import Entity
from game.packs.content import Content
from game.packs.schemas.base import EffectData
from game.rules.terms import Arm
from game.world.components import Item
from game.world.components.things import quality
from game.world.profile import per_gear
from game.world.world import World

FISTS = Arm("fists", "punch", "blunt")


def arm_from(content: Content, item: Item, entity: Entity) -> Arm | None:
    kind = content.items[item.kind]
    if (weapon := kind.weapon) is None:
        return None
    return Arm(
        kind.name,
        weapon.verb,
        weapon.type,
        weapon.range,
        kind,
        entity,
        quality(item),
        item.property,
    )


def arm_of(world: World, item: Entity) -> Arm | None:
    return arm_from(world.content, world.item[item], item)


@per_gear
def arms(world: World, entity: Entity) -> list[Arm]:
    """Its close attack first, and then its ranged one if it has one."""
    if monster := world.monster(entity):
        attack = monster.attack
        return [Arm(attack.verb, attack.verb, attack.type, attack.range)] if attack.damage else []
    worn = world.inventory[entity].worn
    close = arm_of(world, worn["hand"]) if "hand" in worn else None
    ranged = arm_of(world, worn["ranged"]) if "ranged" in worn else None
    return [close or FISTS, ranged] if ranged else [close or FISTS]


def arm_used_by(world: World, entity: Entity, effect: EffectData) -> Arm | None:
    """None if the effect makes no attack, or the creature has no such weapon."""
    held, weapon = arms(world, entity), effect.attacks_with()
    if not held or weapon is None:
        return None
    if weapon == "close":
        return held[0]
    return held[-1] if held[-1].range > 1 else None


def attack_bonuses(world: World, entity: Entity, arm: Arm) -> Terms:
    """What statuses, perks and the weapon's own property add to an attack with it."""
    bonuses = world.profile(entity).terms("attack")
    imbued = world.content.properties[arm.imbued] if arm.imbued else None
    for part in (arm.kind, imbued):
        if part and "attack" in part.bonus:
            bonuses += ((part.name, part.bonus["attack"]),)
    return bonuses
