"""Stances, and turning one pool into the other (E8-E10)."""

from functools import lru_cache
from typing import NamedTuple

from game.api.commands import Feat
from game.api.details import Amount, Mending, Offer, Upkeep
from game.api.events import Refused
from game.rules.endurance.repertoire import STUDY, Repertoire
from game.rules.endurance.scores import ACTION, CLASS_SKILL, FEAT_PRICE, Part
from game.rules.interface import Feats
from game.rules.terms import FREE, Cost, FeatPlan
from game.world.run import HERO


class Order(NamedTuple):
    """A standing order: a field of Stance, and the values that its key steps through."""

    field: str
    name: str
    cycle: tuple[int, ...]
    highest: int
    unit: str
    detail: str
    # What each use spends, where {} is the stance's value.
    price: str = ""

    def shown(self, value: int) -> str:
        if not value:
            return f"{self.name} off"
        text = f"{self.name} {self.unit}" + (f" ({self.price})" if self.price else "")
        return text.replace("{}", str(value))


ORDERS = (
    Order(
        "boost",
        "Boost",
        (0, 1, 2, 3, 5),
        99,
        "+{}",
        "1 PEP buys +1 on each attack and {} roll.",
        "{} PEP",
    ),
    Order(
        "extra_attack",
        "Extra attack",
        (0, 1),
        1,
        "on",
        "2 PEP buy a second attack each turn.",
        f"{FEAT_PRICE} PEP",
    ),
    Order(
        "reroll_from",
        "Reroll",
        (0, 4, 6, 9, 12, 16),
        99,
        "{}+ dmg",
        "2 PEP make a foe who would deal this much roll again. The new roll stands.",
        f"{FEAT_PRICE} PEP",
    ),
    Order(
        "reserve",
        "Keep",
        (1, 5, 10, 15, 20),
        99,
        "{} PEP",
        "Boosts, extra attacks and rerolls never take PEP below this.",
    ),
    Order(
        "focus",
        "Focus",
        (0, 1, 2, 3, 5),
        99,
        "+{}",
        "1 MEP buys +1 on each Knowledge and Communication roll.",
        "{} MEP",
    ),
)
CONVERSIONS = {
    "PEP": "One for one. Sleep restores MEP at 1 an hour, so this is how sleep heals.",
    "MEP": "One for one. PEP comes back at only 2 a day, or by healing.",
}
# The conversion on offer leaves this much in the pool it draws on; the player may ask for more.
PRUDENT_REMAINDER = 6


def orders_of(path: str) -> tuple[Order, ...]:
    return {"fighter": ORDERS[:-1], "rogue": ORDERS}.get(path, ())


@lru_cache(maxsize=64)
def stances_in_words(path: str, values: tuple[int, ...]) -> tuple[str, ...]:
    """`values` has one for each of ORDERS."""
    return tuple(order.shown(int(n)) for order, n in zip(orders_of(path), values, strict=False))


@lru_cache(maxsize=256)
def _order_offer(order: Order, path: str, value: int, upkeep: Upkeep | None) -> Offer:
    following = next((step for step in order.cycle if step > value), order.cycle[0])
    amount = Amount("amount", order.cycle[0], order.highest, order.name.lower())
    return Offer(
        Feat(order.field, following),
        order.shown(value),
        detail=order.detail.format(CLASS_SKILL[path].title()),
        amounts=(amount,) if order.highest > 1 else (),
        attack_bonus=upkeep,
    )


class EnduranceFeats(Part, Feats):
    def _orders(self) -> tuple[Order, ...]:
        return orders_of(self.scores.hero_path.path)

    def _value(self, order: Order) -> int:
        return int(getattr(self.tables.stance[HERO], order.field))

    def _upkeep(self, order: Order) -> Upkeep | None:
        if order.field != "boost":
            return None
        return Upkeep(FEAT_PRICE, 2) if self.tables.stance[HERO].extra_attack else Upkeep(0, 1)

    def offers(self) -> list[Offer]:
        path = self.scores.hero_path.path
        offers = [
            _order_offer(order, path, self._value(order), self._upkeep(order))
            for order in self._orders()
        ]
        source, sink, held, room = self._conversion()
        most, gain = max(1, min(held, room)), 1 if sink == "PEP" else -1
        return [
            *offers,
            Offer(
                Feat("convert", max(1, min(held - PRUDENT_REMAINDER, room))),
                f"Turn {source} into {sink}",
                "a turn",
                CONVERSIONS[sink],
                amounts=(Amount("amount", 1, most, source),),
                intent="restore" if sink == "MEP" else "heal",
                mending=Mending(gain, gain, amount="amount", least=1),
            ),
            *Repertoire(self.scores).offers(),
        ]

    def _conversion(self) -> tuple[str, str, int, int]:
        pools, scores = self.pools[HERO], self.scores
        if scores.path(HERO) == "mystic":
            return "PEP", "MEP", pools.pep, scores.max_mep(HERO) - pools.mep
        return "MEP", "PEP", pools.mep, scores.max_pep(HERO) - pools.pep

    def plan(self, feat: Feat) -> FeatPlan:
        if feat.key == STUDY:
            return Repertoire(self.scores).plan_study()
        if feat.key == "convert":
            return self._plan_conversion(feat.amount)
        order = next((order for order in self._orders() if order.field == feat.key), None)
        if order is None:
            raise Refused("Your path has no such stance.")
        if not order.cycle[0] <= feat.amount <= order.highest:
            raise Refused(f"{order.name} runs from {order.cycle[0]} to {order.highest}.")

        def run() -> str:
            value = bool(feat.amount) if order.highest == 1 else feat.amount
            setattr(self.tables.stance[HERO], order.field, value)
            return f"Stance: {order.shown(feat.amount)}."

        return FeatPlan(FREE, run)

    def _plan_conversion(self, amount: int) -> FeatPlan:
        source, sink, held, room = self._conversion()
        if not room:
            raise Refused(f"Your {sink} is full.")
        if not held:
            raise Refused(f"You have no {source} left.")
        if not 1 <= amount <= min(held, room):
            raise Refused(f"You can turn 1 to {min(held, room)} {source} into {sink}.")
        cost = Cost(time=ACTION)
        if source == "MEP":
            cost = self.scores.spending_mep(HERO, cost, amount, pep_gained=amount)

        def run() -> str:
            pools = self.pools[HERO]
            if source == "MEP":
                pools.pep += amount
                self.scores.lose_mep(HERO, amount)
            else:
                pools.pep -= amount
                pools.mep += amount
            return f"You turn {amount} {source} into {sink}."

        return FeatPlan(cost, run)
