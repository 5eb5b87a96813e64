"""Buying, selling and shoplifting. Each acts on the item that a deed picked."""

from typing import Annotated, ClassVar

from game.api.details import Intent
from game.api.events import Refused
from game.core.ecs import Entity
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import Effect, Inapplicable
from game.engine.mechanics import items
from game.engine.queries.naming import is_known, what
from game.engine.queries.packs import has_room, is_bound
from game.engine.sim import Sim
from game.packs.language import Amount, formula
from game.world.components.things import quality
from game.world.run import HERO

# The best offer stays below the lowest price, so no round of trades can profit.
LOWEST_PRICE, BEST_OFFER, USUAL_OFFER = 55, 45, 30


def value_of(sim: Sim, entity: Entity) -> int:
    item, kind = sim.world.item[entity], sim.world.kind_of(entity)
    if not is_known(sim, kind):
        # One price for all that look alike, or the price would tell them apart.
        alike = [
            each.value for each in sim.content.items.values() if each.category == kind.category
        ]
        return sum(alike) // len(alike)
    extra = sim.content.properties[item.property].value if item.property else 0
    return max(1, kind.value + extra + 35 * quality(item))


def _markup(use: Activation) -> int:
    return sum(use.sim.world.profile(each).total("price") for each in (HERO, *use.targets))


def has_deal(use: Activation) -> bool:
    return use.subject.item is not None and bool(use.targets) and use.targets[0] != HERO


def _deal(use: Activation) -> tuple[Entity, Entity]:
    if use.subject.item is None or not has_deal(use):
        raise Inapplicable
    return use.targets[0], use.subject.item


class Pay(Effect):
    """A deed's price, as a formula. Put it first: the deed is refused to a hero who has too little."""

    keyword: ClassVar[str] = "pay"

    gold: Annotated[Amount, formula(0, 100_000)]

    def price(self, use: Activation) -> str:
        return f"{use.number(self.gold)} gold"

    def check(self, use: Activation) -> None:
        if (price := use.number(self.gold)) > (gold := use.sim.world.inventory[HERO].gold):
            raise Refused(f"That costs {price} gold and you have {gold}.")

    def act(self, use: Activation) -> None:
        purse = use.sim.world.inventory[HERO]
        purse.gold -= min(purse.gold, use.number(self.gold))

    def phrase(self, use: Activation) -> str:
        return ""


class Trade(Effect):
    def holder(self, trader: Entity) -> Entity:
        return trader

    def exchange(self, use: Activation, trader: Entity, item: Entity) -> None:
        raise NotImplementedError

    def act(self, use: Activation) -> None:
        trader = next(
            (each for each in use.targets if each != HERO and use.sim.is_alive(each)), None
        )
        if trader is None or use.subject.item is None:
            return
        holder = self.holder(trader)
        if use.subject.item in use.sim.world.inventory[holder].items:
            self.exchange(use, trader, use.subject.item)

    def phrase(self, use: Activation) -> str:
        return ""


class Buy(Trade):
    """The hero buys one of the target's wares."""

    keyword: ClassVar[str] = "buy"
    intent: ClassVar[Intent] = "buy"

    def asking(self, use: Activation) -> int:
        # Rounded up, so that even the cheapest thing costs more than it sells for.
        share = max(LOWEST_PRICE, 100 + _markup(use))
        return max(1, -(-value_of(use.sim, _deal(use)[1]) * share // 100))

    def price(self, use: Activation) -> str:
        return f"{self.asking(use)} gold" if has_deal(use) else ""

    def check(self, use: Activation) -> None:
        if self.asking(use) > (gold := use.sim.world.inventory[HERO].gold):
            raise Refused(f"That costs {self.asking(use)} gold and you have {gold}.")
        if not has_room(use.sim, use.sim.world.kind_of(_deal(use)[1])):
            raise Refused("Your pack is full.")

    def exchange(self, use: Activation, trader: Entity, item: Entity) -> None:
        purses = use.sim.world.inventory
        price = min(self.asking(use), purses[HERO].gold)
        purses[HERO].gold -= price
        purses[trader].gold += price
        items.hand_over(use.sim, items.take_out(use.sim, trader, item, 1))


class Sell(Trade):
    """The target buys one of the hero's goods, out of its own purse."""

    keyword: ClassVar[str] = "sell"
    intent: ClassVar[Intent] = "sell"

    def _offer(self, use: Activation) -> int:
        share = max(0, min(BEST_OFFER, USUAL_OFFER - _markup(use) // 3))
        return value_of(use.sim, _deal(use)[1]) * share // 100

    def holder(self, trader: Entity) -> Entity:
        return HERO

    def price(self, use: Activation) -> str:
        return f"+{self._offer(use)} gold" if has_deal(use) else ""

    def check(self, use: Activation) -> None:
        if not self._offer(use):
            raise Inapplicable
        if is_bound(use.sim, _deal(use)[1]):
            raise Refused("It is cursed, and will not leave you.")
        if self._offer(use) > use.sim.world.inventory[_deal(use)[0]].gold:
            raise Refused(f"{use.sim.noun(use.targets[0]).does('have')} too little gold.")

    def exchange(self, use: Activation, trader: Entity, item: Entity) -> None:
        sim, purses = use.sim, use.sim.world.inventory
        price = min(self._offer(use), purses[trader].gold)
        purses[trader].gold -= price
        purses[HERO].gold += price
        sim.emit(facts.Sold(what(sim, item, 1), price))
        items.stow(sim, trader, items.take_out(sim, HERO, item, 1))


class Pilfer(Trade):
    """The hero takes one of the target's wares without paying."""

    keyword: ClassVar[str] = "pilfer"
    intent: ClassVar[Intent] = "steal"

    def exchange(self, use: Activation, trader: Entity, item: Entity) -> None:
        items.hand_over(use.sim, items.take_out(use.sim, trader, item, 1))

    def phrase(self, use: Activation) -> str:
        return "it is yours for nothing"
