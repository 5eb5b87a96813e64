"""Choosing how to recover: what to convert or cast, and how long to sleep."""

from game.api.commands import Cast, Do
from game.api.game import Game
from game.api.view import Scene
from game.assist.recover_forecast import Forecast, Remedy
from game.core.clock import HOUR

# Hours of food that are never slept away.
FOOD_RESERVE = 4
# Where an empty power meter is a knockout, this much of it is kept, or a third if that is more.
POWER_KEPT = 6
# Wounds under this share of life are not slept for while anything else can be done.
SCRATCH = 0.03
# A companion below this share of life is slept for: this many hours for a whole life lost.
COMPANION_HURT = 0.75
COMPANION_HOURS = 4


class Planner:
    def __init__(self, game: Game, scene: Scene, is_patient: bool = True) -> None:
        """Only the patient use a spell that heals on the side, which takes many casts and waits."""
        sleep, *offers = game.remedies()
        assert sleep.camp is not None
        self._scene, self._camp, self._refusal = scene, sleep.camp, sleep.refusal
        self._power = scene.hero.meter("power")
        if not is_patient:
            offers = [o for o in offers if o.intent == "heal" or not isinstance(o.command, Cast)]
        remedies = [Remedy(offer, offer.mending) for offer in offers if offer.mending]
        healing = [each for each in remedies if each.mending.life > 0]
        self._tending = [each for each in healing if isinstance(each.offer.command, Do)]
        self._healing = max(
            (each for each in healing if each not in self._tending and self._is_repaid(each)),
            key=lambda each: (each.mending.life / max(1, each.mending.power), -each.mending.power),
            default=None,
        )
        self._rousing = next((each for each in remedies if each.mending.life < 0), None)
        self._kept = min(self._power.maximum, max(POWER_KEPT, self._power.maximum // 3))

    def _is_repaid(self, remedy: Remedy) -> bool:
        if self._power.is_vital:
            return remedy.mending.life >= remedy.mending.power
        comes_back = self._camp.regain.power_trickle.points > 0
        return comes_back and remedy.mending.power <= self._power.maximum

    @property
    def _most_hours(self) -> int:
        spare = self._scene.hero.food_hours - FOOD_RESERVE
        return 0 if self._refusal else max(0, spare // self._camp.appetite)

    def full(self) -> Forecast:
        """The shortest plan that does all the good that the food allows."""
        best = self.within(self._most_hours)
        while best.hours:
            shorter = self.within(best.hours - 1)
            is_as_good = shorter.life >= best.life and shorter.power >= best.power
            is_needed = not is_as_good or best.hours <= self._companion_hours()
            if is_needed and best.food_left >= FOOD_RESERVE:
                break
            best = shorter
        return best

    def choices(self) -> dict[str, Forecast]:
        """The full plan first, and then the shorter ones that are worth offering."""
        full, awake = self.full(), self.within(0)
        is_well = awake.wounds < SCRATCH * awake.most_life and awake.power == awake.most_power
        if awake.stages and is_well and not self._companion_hours():
            return {"Full": awake}
        plans = {"Full": full}
        if (brief := self.before_the_fall(full)) and brief.hours:
            plans["Up in time"] = brief
        elif full.hours > 1:
            plans["Half"] = self.within(full.hours // 2)
        if full.hours and awake.stages:
            plans["No sleep"] = awake
        return plans

    def before_the_fall(self, plan: Forecast) -> Forecast | None:
        """If a siege would take something during this plan, the longest one that ends before."""
        hours = self._camp.hours_before_fall
        return None if hours is None or plan.hours <= hours else self.within(hours)

    def shortfall(self, plan: Forecast) -> str:
        """Why the full plan leaves the hero less than whole, if it does."""
        if not plan.wounds and plan.power == plan.most_power:
            return ""
        if self._hours_of_use(plan):
            if not plan.hours and self._most_hours > 1:
                return "Only sleep would heal the rest."
            longer = "any longer" if plan.hours else "now"
            return self._refusal or f"You have too little food to sleep {longer}."
        meter = self._scene.hero.meter("life" if plan.wounds else "power")
        return f"You have no quick way to regain {meter.name}."

    def within(self, hours: int) -> Forecast:
        """The best that can be done with no more sleep than this."""
        plan = Forecast(self._scene.hero, self._camp)
        for remedy in self._tending:
            if plan.wounds:
                plan.once(remedy)
        if hours:
            self._rouse(plan)
        while True:
            self._mend(plan, hours - plan.hours)
            own = self._hours_of_use(plan)
            wanted = own or max(0, self._companion_hours() - plan.hours)
            nap = min(wanted, hours - plan.hours, self._camp.longest)
            if not nap:
                break
            plan.sleep(nap)
            plan.is_for_companion = not own
        plan.refill()
        return plan

    def _hours_of_use(self, plan: Forecast) -> int:
        """Until sleep has filled what it fills, or it pays to wake and cast again."""
        regain, hours = self._camp.regain, 0
        if regain.power_hourly:
            hours = -((plan.power - plan.most_power) // regain.power_hourly)
        if regain.life_hourly:
            hours = max(hours, -(-plan.wounds // regain.life_hourly))
        if self._healing and (limit := regain.allowance) and limit.hourly:
            hours = min(hours, -(-limit.most // limit.hourly))
        return hours

    def _companion_hours(self) -> int:
        lives = (each.life for each in self._scene.creatures if each.is_companion)
        worst = min(lives, default=1.0)
        return round(COMPANION_HOURS * (1 - worst)) if worst < COMPANION_HURT else 0

    def _rouse(self, plan: Forecast) -> None:
        """Borrow from life so as not to lie down near a knockout, if healing can pay it back."""
        points = min(self._kept - plan.power, plan.life - plan.most_life // 2)
        if self._rousing and self._healing and points > 0:
            plan.once(self._rousing, points - 1)

    def _mend(self, plan: Forecast, hours_left: int) -> None:
        if self._healing is None:
            return
        if not self._power.is_vital:
            if plan.curable > 0:
                plan.heal(self._healing)
            return
        mending = self._healing.mending
        # A caster must get up with enough to fight with.
        on_rising = plan.most_power * 2 // 3 if self._scene.hero.has_powers else 0
        repaid = hours_left * self._camp.regain.power_hourly
        spare = plan.power - max(self._kept, on_rising - repaid)
        # What the clock will heal during the sleep that is still to come need not be paid for.
        ahead = min(hours_left, plan.wounds + plan.most_power - plan.power)
        wounds = plan.wounds - plan.life_by_the_clock(ahead * HOUR)
        if hours_left > ahead and plan.power == plan.most_power:
            wounds = plan.wounds
        while wounds >= mending.life and spare >= mending.power:
            extra = min(wounds - mending.life, spare - mending.power) if mending.amount else 0
            plan.once(self._healing, extra)
            wounds, spare = wounds - mending.life - extra, spare - mending.power - extra
