"""Moving items between the ground, packs and hands, and changing them."""

from collections.abc import Callable
from dataclasses import replace

from game.core.ecs import Entity
from game.core.grid import Pos
from game.engine.facts import Identified, ItemHandled, Robbed, VirtuesLearned, What
from game.engine.mechanics import letters, memory
from game.engine.mechanics.endings import end_run, is_winning_prize
from game.engine.queries.naming import is_known, look, what
from game.engine.queries.packs import displaced_by, first_of, has_room
from game.engine.queries.virtues import is_unstudied, known_virtues
from game.engine.sim import Sim
from game.packs.schemas.items import ItemKind
from game.world.components import Item
from game.world.components.things import wear
from game.world.run import HERO, Fate

# Effects make no more on a floor that has this many, counting those in packs. A stack is one.
MOST_ITEMS = 1000


def is_floor_full(sim: Sim) -> bool:
    return len(sim.world.item) >= MOST_ITEMS


def create(sim: Sim, item: Item) -> Entity:
    entity = sim.world.spawn()
    sim.world.item[entity] = item
    kind = sim.content.items[item.kind]
    if kind.charges:
        sim.tables.charges[entity] = kind.charges
    if kind.cursed or (item.property and sim.content.properties[item.property].cursed):
        sim.tables.cursed[entity] = True
    return entity


def stow(sim: Sim, owner: Entity, entity: Entity) -> Entity | None:
    """Put a loose item in a pack, or at the hero's feet if that is full. Returns its stack."""
    world = sim.world
    item, kind, pack = world.item[entity], world.kind_of(entity), world.inventory[owner]
    world.lift(entity)
    memory.forget(sim, entity)
    sim.tables.discarded.pop(entity, None)
    if kind.category == "gold":
        pack.gold += item.count
        world.destroy(entity)
        return None
    if owner == HERO and is_winning_prize(sim, kind.id) and world.floor.id:
        world.destroy(entity)
        end_run(sim, Fate("won"))
        return None
    if owner == HERO and not has_room(sim, kind):
        sim.emit(ItemHandled(what(sim, entity), "spilled"))
        world.place(entity, world.position[HERO])
        return None
    if kind.stacks and (stack := first_of(sim, owner, kind.id)) is not None:
        world.item[stack].count += item.count
        world.destroy(entity)
        entity = stack
    else:
        pack.items.append(entity)
        if owner == HERO:
            letters.assign(sim, entity)
    sim.pack_changed(owner, kind.id)
    return entity


def hand_over(sim: Sim, entity: Entity) -> None:
    """Give the hero a loose item."""
    sim.emit(ItemHandled(what(sim, entity), "received"))
    stow(sim, HERO, entity)


def hand_over_what_fits(sim: Sim, item: Item) -> None:
    """Give the hero as much of a new item as can be borne. The rest is left underfoot."""
    weight, fits = sim.content.items[item.kind].weight, item.count
    spare = sim.rules.vitals.capabilities(HERO).spare_load
    while fits and weight and round(fits * weight - spare, 2) > 0:
        fits -= 1
    if fits:
        hand_over(sim, create(sim, replace(item, count=fits)))
    if fits < item.count:
        rest = create(sim, replace(item, count=item.count - fits))
        sim.emit(ItemHandled(what(sim, rest), "too_heavy"))
        put_down(sim, rest, sim.world.position[HERO])


def take_out(sim: Sim, owner: Entity, entity: Entity, count: int | None = None) -> Entity:
    """Take some or all of a stack out of a pack, as a loose item."""
    pack, item = sim.world.inventory[owner], sim.world.item[entity]
    is_in_use = entity in pack.worn.values()
    if count is not None and count < item.count:
        item.count -= count
        entity = create(sim, replace(item, count=count))
    else:
        if owner == HERO:
            letters.release(sim, entity)
            if is_in_use:
                sim.emit(ItemHandled(what(sim, entity), "gone_from_use"))
        pack.items.remove(entity)
        pack.worn = {slot: worn for slot, worn in pack.worn.items() if worn != entity}
        sim.tables.concealed.pop(entity, None)
    if is_in_use:
        sim.changed(owner)
    else:
        sim.pack_changed(owner, item.kind)
    return entity


def use_up(sim: Sim, owner: Entity, entity: Entity, count: int = 1) -> None:
    sim.world.destroy(take_out(sim, owner, entity, count))


def spend(sim: Sim, entity: Entity) -> None:
    """One use of an item of the hero's: a charge, or else the item itself."""
    if entity in sim.tables.charges:
        sim.tables.charges[entity] -= 1
        sim.changed(HERO)
    else:
        use_up(sim, HERO, entity)


def recharge(sim: Sim, entity: Entity, by: int) -> None:
    old, most = sim.tables.charges[entity], sim.world.kind_of(entity).charges
    new = sim.tables.charges[entity] = max(0, min(most, old + by))
    if new != old:
        sim.changed(HERO)
        sim.emit(ItemHandled(what(sim, entity), "recharged" if new > old else "drained"))


def set_cursed(sim: Sim, entity: Entity, is_cursed: bool) -> None:
    if (entity in sim.tables.cursed) == is_cursed:
        return
    sim.tables.cursed.pop(entity, None)
    sim.emit(ItemHandled(what(sim, entity), "cursed" if is_cursed else "cleansed"))
    if is_cursed:
        sim.tables.cursed[entity] = True
    sim.changed(HERO)


def put_down(sim: Sim, entity: Entity, at: Pos) -> None:
    world = sim.world
    item = world.item[entity]
    pile = next((e for e in world.items_at(at) if world.item[e].kind == item.kind), None)
    if pile is not None and world.kind_of(entity).stacks:
        world.item[pile].count += item.count
        world.destroy(entity)
    else:
        world.place(entity, at)


def drop_everything(sim: Sim, owner: Entity) -> None:
    """For a monster that is about to leave the world."""
    pack, at = sim.world.inventory[owner], sim.world.position[owner]
    for item in pack.items:
        put_down(sim, item, at)
    coins = next((kind for kind in sim.content.items.values() if kind.category == "gold"), None)
    if pack.gold and coins:
        put_down(sim, create(sim, Item(coins.id, pack.gold)), at)
    pack.items, pack.gold = [], 0


def put_on(sim: Sim, entity: Entity) -> None:
    """Quietly, as for the starting kit, but for saying what had to come off."""
    kind, worn = sim.world.kind_of(entity), sim.world.inventory[HERO].worn
    for slot in displaced_by(sim, kind):
        sim.emit(ItemHandled(what(sim, worn.pop(slot)), "put_away"))
    worn[str(kind.slot)] = entity
    sim.changed(HERO)


def change_into(sim: Sim, entity: Entity) -> None:
    put_on(sim, entity)
    sim.emit(ItemHandled(what(sim, entity), "put_on"))
    if entity in sim.tables.cursed:
        identify(sim, sim.world.kind_of(entity))


def take_off(sim: Sim, entity: Entity) -> None:
    del sim.world.inventory[HERO].worn[str(sim.world.kind_of(entity).slot)]
    sim.changed(HERO)
    sim.emit(ItemHandled(what(sim, entity), "put_away"))


def rework(sim: Sim, entity: Entity, change: Callable[[Item], None]) -> None:
    """Mend, improve or imbue a piece of the hero's gear."""
    change(sim.world.item[entity])
    sim.changed(HERO)
    sim.emit(ItemHandled(what(sim, entity), "reworked"))


def strain(sim: Sim, entity: Entity | None, blows: int = 1) -> None:
    """Wear the hero's gear a little."""
    if entity is None or entity not in sim.world.item:
        return
    item, kind = sim.world.item[entity], sim.world.kind_of(entity)
    if not kind.has_quality:
        return
    before = wear(item)
    item.strain += blows
    if wear(item) > before:
        sim.emit(ItemHandled(What(kind.id, kind.name), "worn_down"))
        sim.changed(HERO)


def rob(sim: Sim, thief: Entity, victim: Entity) -> bool:
    """Take half the gold and one small thing that is not hidden. It drops when the thief dies."""
    world, pack = sim.world, sim.world.inventory[victim]
    small = [each for each in pack.items if world.kind_of(each).slot is None]
    loose = [e for e in small if e not in sim.tables.concealed and e not in sim.tables.cursed]
    gold, stolen = pack.gold // 2, None
    pack.gold -= gold
    world.inventory[thief].gold += gold
    if loose:
        item = take_out(sim, victim, sim.run.dice.pick(loose), 1)
        stolen = what(sim, item)
        stow(sim, thief, item)
    if gold or stolen:
        sim.emit(Robbed(sim.who(thief), sim.who(victim), gold, stolen))
    return bool(gold or stolen)


def make_known(sim: Sim, kind: ItemKind) -> None:
    """Quietly, for what the hero has never seen in disguise."""
    if kind.id not in sim.run.identified:
        sim.run.identified.append(kind.id)
        sim.world.touch(HERO)


def study(sim: Sim, kind: str) -> None:
    """Learn the virtues of an ingredient."""
    if is_unstudied(sim, kind):
        sim.run.studied.append(kind)
        names = tuple(each.name for each in known_virtues(sim, kind))
        sim.emit(VirtuesLearned(look(sim, sim.content.items[kind]).name, names))


def identify(sim: Sim, kind: ItemKind) -> None:
    if not is_known(sim, kind):
        sim.emit(Identified(kind.id, look(sim, kind).name))
        make_known(sim, kind)
