"""Effects on what a siege takes, and when."""

from typing import Annotated, ClassVar

from game.api.details import Intent
from game.api.events import Refused
from game.core.clock import HOUR
from game.core.text import capital, counted
from game.engine.effects.activation import Activation
from game.engine.effects.base import Effect
from game.engine.mechanics import siege
from game.packs.content import Content
from game.packs.language import Amount, formula
from game.packs.schemas.sieges import Stake, StakeId

# What monsters and bots take a stake for, where 1 is a whole life.
STAKE_WORTH = 2.0


def _name(use: Activation, key: str) -> str:
    return use.sim.content.all(Stake)[key].name


def _check_any_stands(use: Activation) -> None:
    if not use.sim.run.story.siege.standing:
        raise Refused("There is nothing left to fall.")


class StakeEffect(Effect):
    stake: StakeId | None = None
    """If left out, the next to fall."""

    def standing(self, use: Activation) -> str | None:
        """Its stake, if that still stands."""
        order = use.sim.run.story.siege.standing
        return next((key for key in order if self.stake in (None, key)), None)

    def named(self, use: Activation) -> str:
        key = self.stake or self.standing(use)
        return _name(use, key) if key else "the next to fall"


class Shore(StakeEffect):
    """Sends a stake to the back of the line, so that another falls in its place."""

    keyword: ClassVar[str] = "shore"
    intent: ClassVar[Intent] = "help"

    def act(self, use: Activation) -> None:
        if key := self.standing(use):
            siege.shore_up(use.sim, key)

    def phrase(self, use: Activation) -> str:
        order, text = use.sim.run.story.siege.standing, f"{self.named(use)} will fall last"
        if len(order) > 1 and self.standing(use) == order[0]:
            return f"{text}, and {_name(use, order[1])} next"
        return text


class Fall(StakeEffect):
    """A stake falls at once. The clock runs on, for the one after it."""

    keyword: ClassVar[str] = "fall"
    is_risk: ClassVar[bool] = True

    def check(self, use: Activation) -> None:
        _check_any_stands(use)
        if not self.standing(use):
            raise Refused(f"{capital(self.named(use))} has already fallen.")

    def act(self, use: Activation) -> None:
        if key := self.standing(use):
            siege.lose(use.sim, key)

    def worth(self, use: Activation) -> float:
        return -STAKE_WORTH if self.standing(use) else 0.0

    def phrase(self, use: Activation) -> str:
        return f"{self.named(use)} falls at once"


class Reprieve(Effect):
    """Puts off the next fall, and so all that follow it."""

    keyword: ClassVar[str] = "reprieve"

    percent: Annotated[Amount, formula(-1000, 1000)] = 100
    """Of the span between two falls. A negative number brings it nearer."""

    def intent_in(self, content: Content) -> Intent:
        return "other" if isinstance(self.percent, int) and self.percent < 0 else "help"

    def is_risky(self, content: Content) -> bool:
        return self.intent_in(content) != "help"

    def _hours(self, use: Activation) -> int:
        return use.sim.run.story.siege.span // HOUR * use.number(self.percent) // 100

    def act(self, use: Activation) -> None:
        siege.put_off(use.sim, self._hours(use))

    def phrase(self, use: Activation) -> str:
        if not (hours := self._hours(use)):
            return "moves the next fall"
        when = "later" if hours > 0 else "sooner"
        return f"the next fall comes {counted(abs(hours), 'hour')} {when}"
