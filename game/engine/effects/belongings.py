"""Effects on what the hero carries: charges, curses, and losing things."""

from typing import Annotated, ClassVar

from game.api.details import Intent
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.text import plural, your
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import CreatureEffect, Effect, Inapplicable
from game.engine.mechanics import items
from game.engine.queries.naming import is_known, what
from game.engine.queries.packs import is_bound
from game.engine.queries.wording import slot_text
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.fields import ItemId, SlotWord
from game.packs.language import Amount, formula, negated
from game.world.run import HERO


class BelongingsEffect(Effect):
    """Acts on the item that a deed picked or a trigger is about, or else on all that the hero carries."""

    item: ItemId | None = None
    """Instead, on those of this kind that the hero carries."""
    all: bool = False
    """Instead, on all that the hero carries."""

    # What to say when the hero has nothing that it would change.
    lack: ClassVar[str]

    def changes(self, sim: Sim, item: Entity) -> bool:
        raise NotImplementedError

    def _is_about_one(self, use: Activation) -> bool:
        # A scroll or a rod that is used means other things, and not itself.
        is_its_own = use.describes_item or (use.own_item and use.cause.kind == "trait")
        has_one = use.subject.item is not None or bool(is_its_own)
        return not (self.item or self.all) and (has_one or use.happening.item is not None)

    def chosen(self, use: Activation) -> list[Entity]:
        world, candidates = use.sim.world, use.sim.world.inventory[HERO].items
        if self.item:
            candidates = [each for each in candidates if world.item[each].kind == self.item]
        elif self._is_about_one(use):
            thing = use.scope().item("item")
            candidates = [each for each in candidates if thing and each == thing.entity]
        return [each for each in candidates if self.changes(use.sim, each)]

    def check(self, use: Activation) -> None:
        if self.chosen(use):
            return
        raise Inapplicable if use.subject.item is not None else Refused(self.lack)

    def subject(self, use: Activation, all_of_them: str) -> str:
        if self.item:
            return your(use.sim.content.items[self.item].name)
        return "it" if self._is_about_one(use) else all_of_them


class Recharge(BelongingsEffect):
    """Gives charges back, or with a negative number drains them."""

    keyword: ClassVar[str] = "recharge"
    lack: ClassVar[str] = "You carry nothing whose charges it would change."

    by: Annotated[Amount, formula(-100, 100)] = 100
    """If left out, it fills them."""

    @property
    def drains(self) -> bool:
        return isinstance(self.by, int) and self.by < 0

    def intent_in(self, content: Content) -> Intent:
        return "other" if self.drains else "gain"

    def changes(self, sim: Sim, item: Entity) -> bool:
        left = sim.tables.charges.get(item)
        if left is None or not isinstance(self.by, int):
            return left is not None
        return left > 0 if self.drains else left < sim.world.kind_of(item).charges

    def act(self, use: Activation) -> None:
        for item in self.chosen(use):
            items.recharge(use.sim, item, use.number(self.by))

    def phrase(self, use: Activation) -> str:
        subject = self.subject(use, "all that you carry")
        if lost := negated(self.by):
            return f"drains {use.voice.amount(lost, 'charge')} from {subject}"
        if self.by == 100:
            return f"recharges {subject}"
        return f"gives {subject} back {use.voice.amount(self.by, 'charge')}"


class Curse(BelongingsEffect):
    """Curses gear that is in use, or the one item that it is about, so that it cannot be parted with."""

    keyword: ClassVar[str] = "curse"
    is_risk: ClassVar[bool] = True
    lack: ClassVar[str] = "You have nothing in use that it would curse."

    def changes(self, sim: Sim, item: Entity) -> bool:
        return item not in sim.tables.cursed and not sim.world.kind_of(item).stacks

    def act(self, use: Activation) -> None:
        worn, is_named = (
            use.sim.world.inventory[HERO].worn.values(),
            self.item or self._is_about_one(use),
        )
        for item in self.chosen(use):
            if is_named or item in worn:
                items.set_cursed(use.sim, item, True)

    def phrase(self, use: Activation) -> str:
        return f"curses {self.subject(use, 'your gear')}"


class Cleanse(BelongingsEffect):
    """Lifts curses. With none known the use is refused, unless it also heals or helps."""

    keyword: ClassVar[str] = "cleanse"
    intent: ClassVar[Intent] = "gain"
    is_a_bonus: ClassVar[bool] = True
    lack: ClassVar[str] = "You know of no curse on what you carry."

    def changes(self, sim: Sim, item: Entity) -> bool:
        return item in sim.tables.cursed

    def check(self, use: Activation) -> None:
        # Whether it can be used must not tell of a curse on something unknown.
        if not any(is_known(use.sim, use.sim.world.kind_of(each)) for each in self.chosen(use)):
            raise Inapplicable if use.subject.item is not None else Refused(self.lack)

    def act(self, use: Activation) -> None:
        for item in self.chosen(use):
            items.set_cursed(use.sim, item, False)

    def phrase(self, use: Activation) -> str:
        return f"lifts any curse from {self.subject(use, 'all that you carry')}"


class Consume(BelongingsEffect):
    """Takes an item from the hero for good, even a cursed one."""

    keyword: ClassVar[str] = "consume"
    is_risk: ClassVar[bool] = True
    lack: ClassVar[str] = "You carry nothing that it would take."

    count: Annotated[Amount, formula(1, 1000)] = 1
    """How many in all. With no item in question, they are picked at random."""

    def changes(self, sim: Sim, item: Entity) -> bool:
        return True

    def act(self, use: Activation) -> None:
        sim, wanted, chosen = use.sim, use.number(self.count), self.chosen(use)
        for item in chosen if self.item else sim.run.dice.shuffled(chosen):
            if count := min(wanted, sim.world.item[item].count):
                wanted -= count
                sim.emit(facts.ItemHandled(what(sim, item, count), "lost"))
                items.use_up(sim, HERO, item, count)

    def phrase(self, use: Activation) -> str:
        if self.count == 1:
            return f"takes {self.subject(use, 'one thing that you carry')} for good"
        name = plural(use.sim.content.items[self.item].name) if self.item else "things"
        return f"takes {use.voice.amount(self.count)} of your {name} for good"


class Disarm(CreatureEffect):
    """Knocks the hero's gear to the ground, unless it is cursed."""

    keyword: ClassVar[str] = "disarm"
    resisted_as: ClassVar[str] = "being disarmed"
    intent: ClassVar[Intent] = "hinder"
    is_risk: ClassVar[bool] = True

    slot: SlotWord = "hand"

    def _held(self, sim: Sim, target: Entity) -> Entity | None:
        item = sim.world.inventory[target].worn.get(self.slot)
        return None if item is None or is_bound(sim, item) else item

    def affect(self, use: Activation, target: Entity) -> None:
        sim = use.sim
        if (item := self._held(sim, target)) is not None:
            sim.emit(facts.ItemHandled(what(sim, item), "knocked_away"))
            items.put_down(sim, items.take_out(sim, target, item), sim.world.position[target])

    def benefit(self, use: Activation, target: Entity) -> float:
        return 0.0 if self._held(use.sim, target) is None else -0.2

    def phrase(self, use: Activation) -> str:
        return f"knocks your {slot_text(use.sim.content, self.slot)} to the ground"


class Gold(Effect):
    """Gives the hero gold, or with a negative number takes what there is of it."""

    keyword: ClassVar[str] = "gold"

    by: Annotated[Amount, formula(-100_000, 100_000)]

    def intent_in(self, content: Content) -> Intent:
        return "gain" if isinstance(self.by, int) and self.by > 0 else "other"

    def act(self, use: Activation) -> None:
        purse = use.sim.world.inventory[HERO]
        by = max(-purse.gold, use.number(self.by))
        if by < 0 or (by > 0 and not use.subject.is_conjured):
            purse.gold += by
            use.sim.emit(facts.GoldChanged(by))

    def phrase(self, use: Activation) -> str:
        if lost := negated(self.by):
            return f"costs you {use.voice.amount(lost)} gold"
        return f"gives you {use.voice.amount(self.by)} gold"
