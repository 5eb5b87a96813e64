"""A recovery in words, before and after."""

from game.api.commands import Cast
from game.api.view import HeroView
from game.assist.recover_forecast import Forecast, Nap, Refill, Stage
from game.core.clock import HOUR, MINUTE
from game.core.text import capital, counted, listed


def span(turns: int) -> str:
    if turns >= HOUR:
        return counted(turns // HOUR, "hour")
    return counted(turns // MINUTE, "minute") if turns >= MINUTE else counted(turns, "turn")


def _doing(stage: Stage, hero: HeroView) -> str:
    if isinstance(stage, Nap):
        return "sleep"
    if isinstance(stage, Refill):
        return f"wait for {hero.meter('power').name}"
    offer = stage.remedy.offer
    label = offer.label[:1].lower() + offer.label[1:]
    return f"cast {label}" if isinstance(offer.command, Cast) else label


def outline(plan: Forecast, hero: HeroView) -> str:
    doings = [_doing(stage, hero) for stage in plan.stages]
    rounds = sum(isinstance(stage, Nap) for stage in plan.stages)
    if rounds > 1:
        last = f", then {doings.pop()}" if isinstance(plan.stages[-1], Refill) else ""
        return f"{capital(listed(dict.fromkeys(doings)))} in {rounds} rounds{last}."
    return f"{capital(', then '.join(doings))}."


def report(turns: int, before: HeroView, after: HeroView) -> str:
    changes = [
        f"{now.name} {now.value - then.value:+}"
        for then, now in ((before.meter(role), after.meter(role)) for role in ("life", "power"))
        if now.value != then.value
    ]
    if eaten := before.food_hours - after.food_hours:
        changes.append(f"food {-eaten:+} h")
    text = f"You rest for {span(turns)}"
    return f"{text}: {', '.join(changes)}." if changes else f"{text}."
