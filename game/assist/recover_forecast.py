"""The steps of a recovery, and where they would leave the hero."""

from typing import NamedTuple

from game.api.details import Camp, Mending, Offer, Trickle
from game.api.view import HeroView
from game.core.clock import HOUR, MINUTE


class Remedy(NamedTuple):
    offer: Offer
    mending: Mending


class Once(NamedTuple):
    """Use a remedy one time, trading this many points more than its least."""

    remedy: Remedy
    extra: int = 0


class HealTo(NamedTuple):
    """Cast until the life meter shows this much, however the dice fall."""

    remedy: Remedy
    life: int


class Nap(NamedTuple):
    hours: int


class Refill(NamedTuple):
    """Wait until the power meter is full."""


Stage = Once | HealTo | Nap | Refill


def _due(trickle: Trickle, turns: int) -> int:
    return (trickle.waited + turns) // trickle.every * trickle.points


class Forecast:
    """Each method adds a stage, and moves the numbers as the game would."""

    def __init__(self, hero: HeroView, camp: Camp) -> None:
        life, power = hero.meter("life"), hero.meter("power")
        self.camp = camp
        self.life, self.most_life = life.value, life.maximum
        self.power, self.most_power = power.value, power.maximum
        self.stages: list[Stage] = []
        self.turns = 0
        self.hours = 0
        # Some of its sleep is of no use to the hero.
        self.is_for_companion = False
        self._is_power_vital = power.is_vital
        self._food_before = hero.food_hours
        self._allowance = camp.regain.allowance

    @property
    def wounds(self) -> int:
        return self.most_life - self.life

    @property
    def share_of_life(self) -> float:
        """Of all the harm that the hero can take."""
        if self._is_power_vital:
            return (self.life + self.power) / (self.most_life + self.most_power)
        return self.life / self.most_life

    @property
    def curable(self) -> int:
        """The wounds that spells could heal now."""
        return min(self.wounds, self._allowance.left) if self._allowance else self.wounds

    def _food_after(self, turns: int) -> int:
        eaten = turns + self.hours * (self.camp.appetite - 1) * HOUR
        return max(0, -((eaten - self.camp.food_turns) // HOUR))

    @property
    def food_left(self) -> int:
        return self._food_after(self.turns)

    @property
    def is_food_sure(self) -> bool:
        """Dice decide how many casts it takes, and those minutes may tip the count of hours."""
        if not any(isinstance(stage, HealTo) for stage in self.stages):
            return True
        doubt = (self.turns - self.hours * HOUR) // 2 + MINUTE
        return self._food_after(self.turns - doubt) == self._food_after(self.turns + doubt)

    @property
    def food_used(self) -> int:
        return self._food_before - self.food_left

    @property
    def wanderer(self) -> float:
        return 1 - (1 - self.camp.wanderer) ** self.hours

    def life_by_the_clock(self, turns: int) -> int:
        trickle = self.camp.regain.life_trickle
        return _due(trickle, self.turns + turns) - _due(trickle, self.turns)

    def _gain(self, life: int, power: int) -> None:
        self.life = min(self.most_life, self.life + life)
        self.power = min(self.most_power, self.power + power)

    def _pass(self, turns: int) -> None:
        trickle = self.camp.regain.power_trickle
        power = _due(trickle, self.turns + turns) - _due(trickle, self.turns)
        self._gain(self.life_by_the_clock(turns), power)
        self.turns += turns

    def _wait_for(self, power: int) -> None:
        trickle = self.camp.regain.power_trickle
        if self.power < power:
            times = -((self.power - power) // trickle.points)
            self._pass(times * trickle.every - (trickle.waited + self.turns) % trickle.every)

    def once(self, remedy: Remedy, extra: int = 0) -> None:
        mending = remedy.mending
        more = extra if mending.life > 0 else -extra
        self.stages.append(Once(remedy, extra))
        self._gain(mending.life + more, -mending.power - more)
        self._pass(mending.turns)

    def heal(self, remedy: Remedy) -> None:
        """All that spells can. Only for power that comes back by the clock."""
        mending, curable = remedy.mending, self.curable
        self.stages.append(HealTo(remedy, self.life + curable))
        for _ in range(-(-curable // mending.life)):
            self._wait_for(mending.power)
            self.power -= mending.power
            self._pass(mending.turns)
        self._gain(curable, 0)
        if self._allowance:
            self._allowance = self._allowance._replace(left=self._allowance.left - curable)

    def sleep(self, hours: int) -> None:
        regain = self.camp.regain
        self.stages.append(Nap(hours))
        self.hours += hours
        self._gain(hours * regain.life_hourly, hours * regain.power_hourly)
        # Waking ends the turn.
        self._pass(hours * HOUR + 1)
        if limit := self._allowance:
            left = min(limit.most, limit.left + hours * limit.hourly)
            self._allowance = limit._replace(left=left)

    def refill(self) -> None:
        if self.power < self.most_power and self.camp.regain.power_trickle.points:
            self.stages.append(Refill())
            self._wait_for(self.most_power)
