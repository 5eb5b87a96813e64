"""Effects that give, take and change items."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from game.api.details import Intent
from game.api.events import Refused
from game.core.clock import HOUR
from game.core.ecs import Entity
from game.core.rng import Stream
from game.core.text import capital, counted, listed, with_article, your
from game.mapgen.loot import is_common, random_item
from game.packs.fields import Count, DiceText, ItemId, PropertyId
from game.packs.schemas.items import Category, Slot
from game.systems import belongings
from game.systems.effects.base import Activation, CreatureEffect, Effect, Inapplicable
from game.systems.grants_text import grants_text
from game.systems.naming import an_item, your_item
from game.systems.sim import Sim
from game.world.components import Item
from game.world.state import HERO
from game.world.world import STRAIN_PER_WEAR

HIGHEST_PLUS = 7
FLIGHT_AFTER_THEFT = 15
NOTHING_LEFT = "There is nothing worth keeping."


def hand_over(sim: Sim, item: Entity) -> None:
    sim.say(f"You get {an_item(sim, item)}.", "good")
    belongings.stow(sim, HERO, item)


def rob(sim: Sim, thief: Entity, victim: Entity) -> bool:
    """Take half the gold and one small thing that is not hidden. It drops when the thief dies."""
    world, pack = sim.world, sim.world.inventory[victim]
    loose = [e for e in pack.items if world.kind_of(e).slot is None and not world.item[e].concealed]
    spoils = []
    if gold := pack.gold // 2:
        pack.gold -= gold
        world.inventory[thief].gold += gold
        spoils.append(f"{gold} gold")
    if loose:
        item = belongings.take_out(sim, victim, sim.run.dice.pick(loose), 1)
        spoils.append(an_item(sim, item))
        belongings.stow(sim, thief, item)
    if spoils and victim == HERO:
        sim.say(f"{sim.noun(thief).does('steal')} {' and '.join(spoils)}!", "warning")
    return bool(spoils)


class Give(Effect):
    """Gives the hero an item. Gear is made as well as the depth's usual."""

    keyword: ClassVar[str] = "give"
    intent: ClassVar[Intent] = "gain"
    item: ItemId
    count: Annotated[int, Field(ge=1, le=100)] = 1

    def act(self, use: Activation) -> None:
        sim, kind = use.sim, use.sim.content.items[self.item]
        if use.barren:
            sim.say(NOTHING_LEFT)
            return
        if kind.id not in sim.run.identified:
            sim.run.identified.append(kind.id)
            sim.world.touch(HERO)
        for _ in range(1 if kind.stacks else self.count):
            item = Item(
                kind.id, self.count if kind.stacks else 1, sim.run.depth // 3 * kind.has_quality
            )
            hand_over(sim, belongings.create(sim, item))

    def phrase(self, use: Activation) -> str:
        name = use.sim.content.items[self.item].name
        return f"gives {with_article(name) if self.count == 1 else counted(self.count, name)}"


class Loot(Effect):
    """Gives the hero random items, fixed by the seed and the place."""

    keyword: ClassVar[str] = "loot"
    intent: ClassVar[Intent] = "gain"
    category: Category | Literal["any"] = "any"
    count: Annotated[int, Field(ge=1, le=10)] = 1

    def act(self, use: Activation) -> None:
        sim = use.sim
        if use.barren:
            sim.say(NOTHING_LEFT)
            return
        stream = Stream.named(sim.run.setup.seed, "cache", sim.run.depth, *use.at, self.category)
        for _ in range(self.count):
            item = random_item(
                sim.content,
                stream,
                min(sim.run.depth + 1, sim.content.last_depth),
                lambda kind: is_common(kind) and self.category in ("any", kind.category),
                sim.rules.id,
            )
            if item:
                luck, is_gear = sim.rules.growth.luck(), sim.content.items[item.kind].has_quality
                item.plus += stream.percent(luck.upgrade if luck else 0) and is_gear
                hand_over(sim, belongings.create(sim, item))

    def phrase(self, use: Activation) -> str:
        if self.category == "gold":
            return "gives gold"
        return f"gives {counted(self.count, 'random item')}" + f" ({self.category})" * (
            self.category != "any"
        )


class Feed(CreatureEffect):
    """Puts off the hero's hunger."""

    keyword: ClassVar[str] = "feed"
    intent: ClassVar[Intent] = "gain"
    hours: Count

    def affect(self, use: Activation, target: Entity) -> None:
        if target == HERO:
            run = use.sim.run
            run.fed_until = max(run.fed_until, run.turn) + self.hours * HOUR

    def phrase(self, use: Activation) -> str:
        return f"feeds you for {counted(self.hours, 'hour')}"


class Take(CreatureEffect):
    """The target hands the hero gold from its own purse, and perhaps all it carries."""

    keyword: ClassVar[str] = "take"
    intent: ClassVar[Intent] = "gain"
    gold: DiceText | None = None
    """If left out, all of it."""
    items: bool = False

    def affect(self, use: Activation, target: Entity) -> None:
        sim, purse = use.sim, use.sim.world.inventory[target]
        if target == HERO:
            return
        gold = min(purse.gold, max(0, self.gold.roll(sim.run.dice))) if self.gold else purse.gold
        purse.gold -= gold
        sim.world.inventory[HERO].gold += gold
        if gold:
            sim.say(f"You get {gold} gold.", "good")
        elif not (self.items and purse.items):
            sim.tell(target, "have nothing to give")
        for item in list(purse.items) if self.items else ():
            hand_over(sim, belongings.take_out(sim, target, item))

    def phrase(self, use: Activation) -> str:
        gold = f"{self.gold} of its gold" if self.gold else "its gold"
        return f"gets you {gold}" + " and goods" * self.items


class Steal(CreatureEffect):
    """A monster robs the hero and runs."""

    keyword: ClassVar[str] = "steal"
    intent: ClassVar[Intent] = "hinder"

    def affect(self, use: Activation, target: Entity) -> None:
        thief = use.user
        if thief is not None and thief != HERO and thief != target and rob(use.sim, thief, target):
            mind = use.sim.world.mind[thief]
            if use.sim.world.side(thief) == "hostile":
                mind.mood, mind.patience = "fleeing", FLIGHT_AFTER_THEFT

    def benefit(self, use: Activation, target: Entity, saved: bool) -> float:
        return -0.15

    def phrase(self, use: Activation) -> str:
        return "steals gold and a small item, and runs"


class Corrode(CreatureEffect):
    """Wears the target's gear. Two doses cost a point of quality."""

    keyword: ClassVar[str] = "corrode"
    intent: ClassVar[Intent] = "hinder"
    slot: Slot = "body"

    def affect(self, use: Activation, target: Entity) -> None:
        if (item := use.sim.world.inventory[target].worn.get(self.slot)) is not None:
            use.sim.say(f"{capital(your(use.sim.world.kind_of(item).name))} is eaten at.", "bad")
            belongings.strain(use.sim, item, STRAIN_PER_WEAR // 2)

    def phrase(self, use: Activation) -> str:
        return f"corrodes {'armour' if self.slot == 'body' else 'the weapon'}"


class GearEffect(Effect):
    """Acts on the item that a deed picked, or else on what the hero has in `slots`."""

    intent: ClassVar[Intent] = "gain"
    slots: list[Slot] = ["hand", "ranged", "body"]

    def change(self, sim: Sim, item: Item) -> None:
        raise NotImplementedError

    def _gear(self, use: Activation) -> list[Entity]:
        world, worn = use.sim.world, use.sim.world.inventory[HERO].worn
        chosen = (
            [worn[slot] for slot in self.slots if slot in worn] if use.item is None else [use.item]
        )
        return [each for each in chosen if each in world.item and world.kind_of(each).has_quality]

    def check(self, use: Activation) -> None:
        if not self._gear(use):
            raise Refused("You have nothing in use that it would work on.")

    def act(self, use: Activation) -> None:
        sim = use.sim
        for entity in self._gear(use):
            self.change(sim, sim.world.item[entity])
            sim.changed(HERO)
            sim.say(f"You now have {an_item(sim, entity)}.", "good")

    def subject(self, use: Activation) -> str:
        names = {"hand": "weapon", "ranged": "ranged weapon", "body": "armour"}
        return (
            "your " + listed(names.get(slot, slot) for slot in self.slots)
            if use.item is None
            else "it"
        )


class Repair(GearEffect):
    """Takes all wear off gear."""

    keyword: ClassVar[str] = "repair"

    def change(self, sim: Sim, item: Item) -> None:
        item.strain = 0

    def phrase(self, use: Activation) -> str:
        return f"mends {self.subject(use)}"


class Improve(GearEffect):
    """Raises the quality of gear by 1."""

    keyword: ClassVar[str] = "improve"

    def change(self, sim: Sim, item: Item) -> None:
        item.plus = max(item.plus, min(HIGHEST_PLUS, item.plus + 1))

    def phrase(self, use: Activation) -> str:
        return f"gives {self.subject(use)} +1, up to +{HIGHEST_PLUS}"


class Imbue(GearEffect):
    """Gives gear a property, in place of any it had."""

    keyword: ClassVar[str] = "imbue"
    property: PropertyId

    def check(self, use: Activation) -> None:
        slots = use.sim.content.properties[self.property].slots
        if use.item is not None and use.sim.world.kind_of(use.item).slot not in slots:
            raise Inapplicable
        super().check(use)

    def change(self, sim: Sim, item: Item) -> None:
        if sim.content.items[item.kind].slot in sim.content.properties[self.property].slots:
            item.property = self.property

    def phrase(self, use: Activation) -> str:
        made = use.sim.content.properties[self.property]
        meaning = "" if use.brief else grants_text(use.sim, made, use.level, deep=False)
        return f"makes {self.subject(use)} {made.name}" + f" [{meaning}]" * bool(meaning)


class Conceal(Effect):
    """Hides the picked item where no thief will find it."""

    keyword: ClassVar[str] = "conceal"

    def act(self, use: Activation) -> None:
        if use.item is not None and use.item in use.sim.world.item:
            use.sim.world.item[use.item].concealed = True
            use.sim.say(f"No thief will find {your_item(use.sim, use.item)}.", "good")

    def phrase(self, use: Activation) -> str:
        return "hides it from thieves"
