"""Effects that give, take and change items."""

from functools import partial
from typing import Annotated, ClassVar

from game.api.details import Intent
from game.api.events import Refused
from game.core.clock import HOUR
from game.core.ecs import Entity
from game.core.text import listed
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import CreatureEffect, Effect, Inapplicable
from game.engine.effects.describing import explained, grants_text
from game.engine.mechanics import items, minds
from game.engine.mechanics.endings import end_run, is_prize_that_wins
from game.engine.queries import formulas
from game.engine.queries.naming import what
from game.engine.queries.wording import slot_text
from game.engine.sim import Sim
from game.mapgen.caches import Cache
from game.mapgen.loot import FLOORS_PER_QUALITY
from game.packs.fields import CategoryOrAny, ItemId, PropertyId, SlotWord
from game.packs.language import Amount, Expression, RollText, formula, negated
from game.world.components import Item
from game.world.components.things import STRAIN_PER_WEAR
from game.world.run import HERO, Fate

HIGHEST_PLUS = 7
FLIGHT_AFTER_THEFT = 15


def _bestow(use: Activation, item: Item) -> None:
    """What comes unasked must not overload the hero."""
    sim = use.sim
    if use.cause.kind in ("rule", "trait", "status") and sim.world.floor.id:
        items.hand_over_what_fits(sim, item)
    else:
        items.hand_over(sim, items.create(sim, item))


class Give(Effect):
    """Gives the hero an item. Gear is made as well as the depth's usual."""

    keyword: ClassVar[str] = "give"
    intent: ClassVar[Intent] = "gain"
    item: ItemId
    count: Annotated[Amount, formula(1, 100)] = 1

    def act(self, use: Activation) -> None:
        sim, kind = use.sim, use.sim.content.items[self.item]
        if use.subject.is_conjured or items.is_floor_full(sim):
            sim.emit(facts.FoundNothing())
            return
        # A siege keeps its prize from winning when it is picked up, and not when a mod hands it out.
        if is_prize_that_wins(sim, kind.id) and sim.world.floor.id:
            end_run(sim, Fate("won"))
            return
        items.make_known(sim, kind)
        plus = sim.world.floor.danger // FLOORS_PER_QUALITY if kind.has_quality else 0
        count = use.number(self.count)
        for size in [count] if kind.stacks and count else [1] * count:
            _bestow(use, Item(kind.id, size, plus))

    def phrase(self, use: Activation) -> str:
        return f"gives {use.voice.things(self.count, use.sim.content.items[self.item].name)}"


class Loot(Effect):
    """Gives the hero random items, fixed by the seed and the place."""

    keyword: ClassVar[str] = "loot"
    intent: ClassVar[Intent] = "gain"
    category: CategoryOrAny = "any"
    count: Annotated[Amount, formula(1, 10)] = 1

    def act(self, use: Activation) -> None:
        sim = use.sim
        if use.subject.is_conjured or items.is_floor_full(sim):
            sim.emit(facts.FoundNothing())
            return
        floor, luck = sim.world.floor, sim.rules.vitals.capabilities(HERO).luck
        cache = Cache(sim.run.setup.seed, floor.key, floor.danger, use.at, self.category)
        count, allows = use.number(self.count), partial(formulas.allows_here, sim)
        upgrade = luck.upgrade if luck else 0
        for item in cache.items(sim.content, count, allows, sim.rules.id, upgrade):
            _bestow(use, item)

    def phrase(self, use: Activation) -> str:
        if self.category == "gold":
            return "gives gold"
        text = f"gives {use.voice.amount(self.count, 'random item')}"
        category = use.sim.content.word_name("category", self.category)
        return text if self.category == "any" else f"{text} ({category})"


class Feed(CreatureEffect):
    """Puts off the hero's hunger."""

    keyword: ClassVar[str] = "feed"
    intent: ClassVar[Intent] = "gain"
    hours: Annotated[Amount, formula(-100, 100)]
    """A negative number brings hunger nearer."""

    def affect(self, use: Activation, target: Entity) -> None:
        if target == HERO:
            run = use.sim.run
            run.fed_until = max(run.fed_until, run.turn) + use.number(self.hours) * HOUR
            run.fed_until = max(run.fed_until, run.turn)

    def phrase(self, use: Activation) -> str:
        if lost := negated(self.hours):
            return f"costs you {use.voice.amount(lost, 'hour')} of food"
        return f"feeds you for {use.voice.amount(self.hours, 'hour')}"


class Take(CreatureEffect):
    """The target hands the hero gold from its own purse, and perhaps all it carries."""

    keyword: ClassVar[str] = "take"
    intent: ClassVar[Intent] = "gain"
    gold: RollText | None = None
    """If left out, all of it."""
    items: bool = False

    def affect(self, use: Activation, target: Entity) -> None:
        sim, purse = use.sim, use.sim.world.inventory[target]
        if target == HERO:
            return
        gold = purse.gold
        if self.gold:
            asked = formulas.unscaled_dice(use.scope(target), self.gold).roll(sim.run.dice)
            gold = max(0, min(gold, asked))
        purse.gold -= gold
        sim.world.inventory[HERO].gold += gold
        goods = list(purse.items) if self.items else []
        if gold or not goods:
            sim.emit(facts.GoldTaken(sim.who(target), gold))
        for item in goods:
            items.hand_over(sim, items.take_out(sim, target, item))

    def phrase(self, use: Activation) -> str:
        asked = (
            use.voice.formula(self.gold.tree) if isinstance(self.gold, Expression) else self.gold
        )
        if self.items and str(asked) == "0":
            return "gets you the target's goods"
        gold = f"{asked} of the target's gold" if asked else "the target's gold"
        return f"gets you {gold} and goods" if self.items else f"gets you {gold}"


class Steal(CreatureEffect):
    """A monster robs the hero and runs."""

    keyword: ClassVar[str] = "steal"
    resisted_as: ClassVar[str] = "the theft"
    intent: ClassVar[Intent] = "hinder"

    def affect(self, use: Activation, target: Entity) -> None:
        sim, thief = use.sim, use.user
        if thief is None or thief in (HERO, target):
            return
        if items.rob(sim, thief, target) and sim.world.is_hostile(thief):
            minds.take_flight(sim, thief, FLIGHT_AFTER_THEFT)

    def benefit(self, use: Activation, target: Entity) -> float:
        return -0.15

    def phrase(self, use: Activation) -> str:
        return "steals gold and a small item, and runs"


class Corrode(CreatureEffect):
    """Wears the target's gear. Two doses cost a point of quality."""

    keyword: ClassVar[str] = "corrode"
    resisted_as: ClassVar[str] = "the corrosion"
    is_risk: ClassVar[bool] = True
    intent: ClassVar[Intent] = "hinder"
    slot: SlotWord = "body"

    def affect(self, use: Activation, target: Entity) -> None:
        if (item := use.sim.world.inventory[target].worn.get(self.slot)) is not None:
            kind = use.sim.world.kind_of(item)
            use.sim.emit(facts.ItemHandled(facts.What(kind.id, kind.name), "corroded"))
            items.strain(use.sim, item, STRAIN_PER_WEAR // 2)

    def phrase(self, use: Activation) -> str:
        return f"corrodes the {slot_text(use.sim.content, self.slot)}"


class GearEffect(Effect):
    """Acts on the item that a deed picked, or else on what the hero has in `slots`."""

    intent: ClassVar[Intent] = "gain"
    slots: list[SlotWord] = ["hand", "ranged", "body"]

    def change(self, sim: Sim, item: Item) -> None:
        raise NotImplementedError

    def _gear(self, use: Activation) -> list[Entity]:
        world, worn = use.sim.world, use.sim.world.inventory[HERO].worn
        chosen = (
            [worn[slot] for slot in self.slots if slot in worn]
            if use.subject.item is None
            else [use.subject.item]
        )
        return [each for each in chosen if each in world.item and world.kind_of(each).has_quality]

    def check(self, use: Activation) -> None:
        if not self._gear(use):
            if use.subject.item is not None:
                raise Inapplicable
            raise Refused("You have nothing in use that it would work on.")

    def act(self, use: Activation) -> None:
        for entity in self._gear(use):
            items.rework(use.sim, entity, partial(self.change, use.sim))

    def subject(self, use: Activation) -> str:
        return (
            "your " + listed(slot_text(use.sim.content, slot) for slot in self.slots)
            if use.subject.item is None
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
        if (
            use.subject.item is not None
            and use.sim.world.kind_of(use.subject.item).slot not in slots
        ):
            raise Inapplicable
        super().check(use)

    def change(self, sim: Sim, item: Item) -> None:
        if sim.content.items[item.kind].slot in sim.content.properties[self.property].slots:
            item.property = self.property

    def phrase(self, use: Activation) -> str:
        made = use.sim.content.properties[self.property]
        meaning = "" if use.brief else grants_text(use.sim, made, use.strength.level, deep=False)
        return explained(f"makes {self.subject(use)} {made.name}", meaning)


class Conceal(Effect):
    """Hides the picked item where no thief will find it."""

    keyword: ClassVar[str] = "conceal"

    def act(self, use: Activation) -> None:
        sim, item = use.sim, use.subject.item
        if item is not None and item in sim.world.item:
            sim.tables.concealed[item] = True
            sim.emit(facts.ItemHandled(what(sim, item), "concealed"))

    def phrase(self, use: Activation) -> str:
        return "hides it from thieves"
