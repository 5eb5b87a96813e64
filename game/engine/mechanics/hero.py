"""Making the hero from the answers of creation."""

from functools import partial

from game.engine.mechanics import items
from game.engine.queries.packs import displaced_by
from game.engine.sim import Sim
from game.rules.builds import hero_build, hero_class
from game.world.components import Creature, Inventory, Item, Talents
from game.world.factions import PARTY
from game.world.run import HERO


def make_body(sim: Sim) -> None:
    tables = sim.tables
    tables.creature[HERO] = Creature(sim.run.setup.name, 1)
    tables.faction[HERO] = PARTY
    tables.talents[HERO] = Talents()
    tables.conditions[HERO] = []
    tables.inventory[HERO] = Inventory()


def make_hero(sim: Sim) -> None:
    calling = hero_class(sim.world)
    make_body(sim)
    sim.tables.talents[HERO].spells += calling.spells
    sim.world.inventory[HERO].gold = calling.gold
    if build := hero_build(sim.world):
        sim.tables.talents[HERO].boons += [("perk", perk) for perk in build.perks]
    sim.rules.creation.make_hero(sim.run.answers, partial(_equip, sim))


def _equip(sim: Sim) -> None:
    # The hero is nowhere yet, but a full pack has to spill somewhere.
    sim.world.place(HERO, (0, 0))
    for key, count in hero_class(sim.world).kit.items():
        kind = sim.content.items[key]
        items.make_known(sim, kind)
        sizes = [count] if kind.stacks and count else [1] * count
        for size in sizes:
            item = items.stow(sim, HERO, items.create(sim, Item(key, size)))
            is_wearable = kind.slot and not sim.rules.sheets.gear_refusal(kind)
            if item is not None and is_wearable and not displaced_by(sim, kind):
                items.put_on(sim, item)
