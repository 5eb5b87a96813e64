"""Moving items between the ground, packs and hands."""

from dataclasses import replace

from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.text import capital, your
from game.packs.schemas.items import ItemKind
from game.systems.naming import your_item
from game.systems.sim import Sim
from game.world.components import Item
from game.world.state import HERO
from game.world.world import wear

PACK_SIZE = 26


def create(sim: Sim, item: Item) -> Entity:
    entity = sim.world.spawn()
    sim.world.item[entity] = item
    return entity


def stack_of(sim: Sim, owner: Entity, kind: str) -> Entity | None:
    world = sim.world
    return next((e for e in world.inventory[owner].items if world.item[e].kind == kind), None)


def count_of(sim: Sim, owner: Entity, kind: str) -> int:
    items = (sim.world.item[entity] for entity in sim.world.inventory[owner].items)
    return sum(item.count for item in items if item.kind == kind)


def has_room(sim: Sim, kind: ItemKind) -> bool:
    if kind.category == "gold" or len(sim.world.inventory[HERO].items) < PACK_SIZE:
        return True
    return kind.stacks and stack_of(sim, HERO, kind.id) is not None


def stow(sim: Sim, owner: Entity, entity: Entity) -> Entity | None:
    """Put a loose item in a pack, or at the hero's feet if that is full. Returns its stack."""
    world = sim.world
    item, kind, pack = world.item[entity], world.kind_of(entity), world.inventory[owner]
    world.lift(entity)
    world.floor.remembered.pop(entity, None)
    item.discarded = False
    if kind.category == "gold":
        pack.gold += item.count
        world.destroy(entity)
        return None
    if owner == HERO and not has_room(sim, kind):
        sim.say(f"Your pack is full; {your_item(sim, entity)} falls at your feet.")
        world.place(entity, world.position[HERO])
        return None
    if kind.stacks and (stack := stack_of(sim, owner, kind.id)) is not None:
        world.item[stack].count += item.count
        world.destroy(entity)
        entity = stack
    else:
        pack.items.append(entity)
    sim.changed(owner)
    return entity


def take_out(sim: Sim, owner: Entity, entity: Entity, count: int | None = None) -> Entity:
    """Take some or all of a stack out of a pack, as a loose item."""
    pack, item = sim.world.inventory[owner], sim.world.item[entity]
    if count is not None and count < item.count:
        item.count -= count
        entity = create(sim, replace(item, count=count, concealed=False))
    else:
        pack.items.remove(entity)
        pack.worn = {slot: worn for slot, worn in pack.worn.items() if worn != entity}
        item.concealed = False
    sim.changed(owner)
    return entity


def use_up(sim: Sim, owner: Entity, entity: Entity, count: int = 1) -> None:
    sim.world.destroy(take_out(sim, owner, entity, count))


def put_down(sim: Sim, entity: Entity, at: Pos) -> None:
    world = sim.world
    item = world.item[entity]
    pile = next((e for e in world.items_at(at) if world.item[e].kind == item.kind), None)
    if pile is not None and world.kind_of(entity).stacks:
        world.item[pile].count += item.count
        world.destroy(entity)
    else:
        world.place(entity, at)


def drop_gold(sim: Sim, amount: int, at: Pos) -> None:
    coins = next((kind for kind in sim.content.items.values() if kind.category == "gold"), None)
    if amount and coins:
        put_down(sim, create(sim, Item(coins.id, amount)), at)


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


def put_on(sim: Sim, entity: Entity) -> None:
    kind, worn = sim.world.kind_of(entity), sim.world.inventory[HERO].worn
    for slot in displaced_by(sim, kind):
        del worn[slot]
    worn[str(kind.slot)] = entity
    sim.changed(HERO)


def strain(sim: Sim, entity: Entity | None, blows: int = 1) -> None:
    """Wear the hero's gear a little."""
    if entity not in sim.world.item or entity is None or not sim.world.kind_of(entity).has_quality:
        return
    item = sim.world.item[entity]
    before = wear(item)
    item.strain += blows
    if wear(item) > before:
        sim.say(
            f"{capital(your(sim.world.kind_of(entity).name))} is the worse for wear.", "warning"
        )
        sim.changed(HERO)
