"""Sleeping, by whole hours."""

from collections.abc import Iterable
from functools import partial

from game.api.commands import Sleep
from game.api.details import Amount, Camp, Intent, Offer
from game.api.events import Refused
from game.core.clock import HOUR
from game.core.text import counted, percent
from game.engine.actions.passing_time import is_disturbed, pass_time
from game.engine.actions.plan import Plan, Request, Verb, priced
from game.engine.facts import Slept
from game.engine.mechanics.resting import camp_for_an_hour
from game.engine.mechanics.wanderers import CERTAIN, camp_check, wanderer_chance, wanderer_comes
from game.engine.queries.packs import food_hours
from game.engine.queries.threats import check_calm, festering, is_hunted
from game.engine.sim import Sim
from game.rules.terms import FREE, Rest
from game.world.run import HERO

LONGEST_SLEEP = 72
USUAL_SLEEP = 8


def longest_sleep(sim: Sim) -> int:
    return min(LONGEST_SLEEP, food_hours(sim) // sim.rules.vitals.rest(HERO).appetite)


def plan(sim: Sim, command: Sleep) -> Plan:
    check_calm(sim)
    longest = longest_sleep(sim)
    if not longest:
        raise Refused("You are too hungry to sleep.")
    if not 1 <= command.hours <= longest:
        raise Refused(f"You can sleep for 1 to {counted(longest, 'hour')}.")
    return Plan(FREE, partial(_sleep, sim, command.hours))


def _sleep(sim: Sim, hours: int) -> None:
    vitals, slept = sim.rules.vitals, 0
    while slept < hours:
        sim.run.fed_until -= (vitals.rest(HERO).appetite - 1) * HOUR
        # Sleep counts by whole hours, so a wanderer waits for the hour to be up.
        until, since = sim.run.turn + HOUR, len(sim.facts)
        pass_time(sim, HOUR, with_wanderers=False)
        if sim.run.ending:
            return
        if sim.run.turn < until:
            break
        slept += 1
        camp_for_an_hour(sim)
        if is_disturbed(sim, since) or wanderer_comes(sim):
            break
    sim.emit(Slept(slept, was_woken=slept < hours or is_hunted(sim)))
    sim.rules.pacing.end_turn(HERO)


def _camp(sim: Sim, rest: Rest) -> Camp:
    # The sidebar counts the hour that is being digested as a whole one.
    digested = -max(0, sim.run.fed_until - sim.run.turn) % HOUR
    siege = sim.run.story.siege
    return Camp(
        rest.regain,
        rest.appetite,
        wanderer_chance(sim) / CERTAIN * (1 - camp_check(sim).chance),
        food_hours(sim) * HOUR - digested,
        LONGEST_SLEEP,
        festering(sim, HERO) is not None,
        max(0, siege.due_on - sim.run.turn - 1) // HOUR if siege.standing else None,
    )


def offers_anywhere(sim: Sim, request: Request) -> Iterable[Offer]:
    rest, longest, detail = sim.rules.vitals.rest(HERO), max(1, longest_sleep(sim)), ""
    intent: Intent = "heal" if rest.hours_to_recover else "other"
    if not request.wants(intent):
        return ()
    camp = _camp(sim, rest)
    if request.in_words:
        detail = (
            f"Each hour {rest.hourly}, uses {counted(rest.appetite, 'hour')} of food, "
            f"and has a {percent(camp.wanderer)} chance of bringing a wanderer."
        )
    command = Sleep(min(longest, rest.hours_to_recover or USUAL_SLEEP))
    hours = Amount("hours", 1, longest, "hours")
    offer = Offer(command, "Sleep", detail=detail, amounts=(hours,), intent=intent, camp=camp)
    return priced(sim, offer, plan, request)


VERB = Verb(Sleep, plan, offers_anywhere=offers_anywhere)
