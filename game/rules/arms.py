"""What each creature has to attack with."""

from game.core.ecs import Entity
from game.rules.terms import Arm
from game.world.world import World, quality

FISTS = Arm("fists", "punch", "blunt")


def arm_of(world: World, item: Entity) -> Arm | None:
    kind = world.kind_of(item)
    if kind.weapon is None or kind.slot is None:
        return None
    weapon, made = kind.weapon, quality(world.item[item])
    return Arm(kind.name, weapon.verb, weapon.type, weapon.range, kind, item, made, kind.slot)


def arms(world: World, entity: Entity) -> list[Arm]:
    """Its close attack first, and then its ranged one if it has one."""
    memo = world.profile(entity).memo
    if "arms" not in memo:
        memo["arms"] = _find_arms(world, entity)
    found: list[Arm] = memo["arms"]
    return found


def _find_arms(world: World, entity: Entity) -> list[Arm]:
    if monster := world.monster(entity):
        attack = monster.attack
        return [Arm(attack.verb, attack.verb, attack.type, attack.range)] if attack.damage else []
    worn = world.inventory[entity].worn
    close = arm_of(world, worn["hand"]) if "hand" in worn else None
    ranged = arm_of(world, worn["ranged"]) if "ranged" in worn else None
    return [close or FISTS, *filter(None, [ranged])]


def attack_bonuses(world: World, entity: Entity, arm: Arm) -> tuple[tuple[str, int], ...]:
    """What statuses, perks and the weapon's own property add to an attack with it."""
    profile = world.profile(entity)
    if arm.item is None or arm.kind is None:
        return profile.terms("attack")
    made = world.item[arm.item].property
    parts = [arm.kind, *([world.content.properties[made]] if made else [])]
    own = tuple((part.name, part.bonus["attack"]) for part in parts if "attack" in part.bonus)
    return profile.terms("attack") + own
