"""What brewing, designing and deeds share: materials, a roll and the time that it takes."""

from collections.abc import Mapping

from game.api.events import Refused, Roll
from game.core.clock import HOUR, MINUTE
from game.core.text import counted, with_article
from game.engine.actions.passing_time import pass_time
from game.engine.facts import Work, WorkTried
from game.engine.mechanics import items
from game.engine.queries.packs import count_of, first_of, food_hours
from game.engine.queries.threats import check_calm, festering, is_hunted
from game.engine.sim import Sim
from game.rules.terms import Check
from game.world.run import HERO


def has_all(sim: Sim, needs: Mapping[str, int]) -> bool:
    return all(count_of(sim, HERO, key) >= count for key, count in needs.items())


def missing(sim: Sim, needs: Mapping[str, int]) -> str | None:
    for key, count in needs.items():
        if count_of(sim, HERO, key) < count:
            name = sim.content.items[key].name
            return with_article(name) if count == 1 else counted(count, name)
    return None


def check_ready(sim: Sim, needs: Mapping[str, int], minutes: int) -> None:
    if lack := missing(sim, needs):
        raise Refused(f"You need {lack}.")
    check_calm(sim)
    check_fed(sim, minutes)


def check_fed(sim: Sim, minutes: int) -> None:
    """Work is rewarded as it begins, so hunger would cut its price to the first hour."""
    turns = minutes * MINUTE
    if turns > HOUR and sim.content.dungeon.starvation and food_hours(sim) * HOUR < turns:
        raise Refused(f"You need food for {time_text(minutes)}.")


def use_up_all(sim: Sim, needs: Mapping[str, int]) -> None:
    for kind, count in needs.items():
        for _ in range(count):
            if (ingredient := first_of(sim, HERO, kind)) is not None:
                items.use_up(sim, HERO, ingredient)


def roll_for(sim: Sim, work: Work, check: Check) -> Roll:
    roll = check.roll(sim.run.dice)
    sim.emit(WorkTried(sim.who(HERO), work, sim.run.turn, roll))
    return roll


def spend_minutes(sim: Sim, minutes: int) -> None:
    if minutes and not (sim.run.ending or is_hunted(sim) or festering(sim, HERO)):
        pass_time(sim, minutes * MINUTE, with_wanderers=True)
        sim.rules.pacing.end_turn(HERO)


def needs_text(sim: Sim, needs: Mapping[str, int]) -> str:
    return ", ".join(counted(count, sim.content.items[key].name) for key, count in needs.items())


def time_text(minutes: int) -> str:
    hours, rest = divmod(minutes * MINUTE, HOUR)
    return f"{minutes} min" if rest or not hours else f"{hours} h"
