"""What is in a creature's pack, and what would fit."""

from game.api.view import Lack
from game.core.clock import HOUR
from game.core.ecs import Entity
from game.engine.queries.naming import is_known
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.schemas.items import ItemKind
from game.world.components import Item
from game.world.profile import per_gear
from game.world.run import HERO

PACK_SIZE = 26
# Pack slots left free, so that the pack is not stuffed with odds and ends.
SPARE_SLOTS = 4
# Likewise of the weight that can be carried: three rations, or ten potions.
SPARE_LOAD = 3


def first_of(sim: Sim, owner: Entity, kind: str) -> Entity | None:
    world = sim.world
    return next((e for e in world.inventory[owner].items if world.item[e].kind == kind), None)


@per_gear
def _counts(sim: Sim, owner: Entity) -> dict[str, int]:
    counts: dict[str, int] = {}
    for entity in sim.world.inventory[owner].items:
        item = sim.world.item[entity]
        counts[item.kind] = counts.get(item.kind, 0) + item.count
    return counts


def count_of(sim: Sim, owner: Entity, kind: str) -> int:
    return _counts(sim, owner).get(kind, 0)


def has_room(sim: Sim, kind: ItemKind) -> bool:
    takes_no_slot = kind.category == "gold" or kind.id == sim.content.dungeon.prize
    if takes_no_slot or len(sim.world.inventory[HERO].items) < PACK_SIZE:
        return True
    return kind.stacks and count_of(sim, HERO, kind.id) > 0


def lack_for(sim: Sim, item: Item) -> Lack | None:
    """Why the hero would not pick this up unasked, however good it is."""
    kind, pack = sim.content.items[item.kind], sim.world.inventory[HERO]
    if kind.category == "gold":
        return None
    category, is_carried = sim.content.category(kind.category), count_of(sim, HERO, kind.id) > 0
    is_second_tool = kind.charges and is_carried
    is_essential = kind.slot or kind.teaches or (category.essential and not is_second_tool)
    joins_a_stack = kind.stacks and is_carried
    is_crowded = len(pack.items) >= PACK_SIZE - SPARE_SLOTS
    if not has_room(sim, kind) or (is_crowded and not (is_essential or joins_a_stack)):
        return "room"
    held = pack.worn.get(kind.slot or "")
    freed = sim.world.kind_of(held).weight if held is not None else 0
    # The true weight of an unknown thing would give it away.
    each = kind.weight if is_known(sim, kind) else _heaviest(sim.content, kind.category)
    excess = each * item.count - sim.rules.vitals.capabilities(HERO).spare_load
    if excess > 0:
        return "swap" if excess <= freed else "strength"
    is_odd = each and not (is_essential or category.read)
    return "room" if is_odd and excess > -SPARE_LOAD else None


@per_content
def _heaviest(content: Content, category: str) -> float:
    return max(kind.weight for kind in content.items.values() if kind.category == category)


def is_bound(sim: Sim, item: Entity) -> bool:
    """Whether a curse keeps it on the hero."""
    if item not in sim.tables.cursed:
        return False
    is_worn = item in sim.world.inventory[HERO].worn.values()
    return is_worn or sim.world.kind_of(item).slot is None


def displaced_by(sim: Sim, kind: ItemKind) -> list[str]:
    """The slots that must be emptied to put this on. Two hands leave none for a shield."""
    worn = sim.world.inventory[HERO].worn
    held = sim.world.kind_of(worn["hand"]).weapon if "hand" in worn else None
    slots = [kind.slot]
    if kind.weapon and kind.weapon.two_handed:
        slots.append("shield")
    if kind.slot == "shield" and held and held.two_handed:
        slots.append("hand")
    return [slot for slot in worn if slot in slots]


@per_gear
def _food_carried(sim: Sim, owner: Entity) -> int:
    return sum(sim.content.items[kind].food * count for kind, count in _counts(sim, owner).items())


def food_hours(sim: Sim) -> int:
    """In the pack and in the belly."""
    return _food_carried(sim, HERO) + -(-max(0, sim.run.fed_until - sim.run.turn) // HOUR)
