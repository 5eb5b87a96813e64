"""The one queue of reactions, drained after each action."""

from collections.abc import Callable
from typing import Any

from game.engine import facts
from game.engine.effects.lists import MOST_WORK
from game.engine.mechanics import slipping
from game.engine.reactions import companions, ground, keeping, quests, scripts, siege, triggers
from game.engine.sim import LONGEST_COMMAND, Sim

# Content meets the limits in `limits` long before this many facts have been answered.
MOST_REACTIONS = 50_000

# Facts are answered in the order in which they happened, each by these in this order, and then by
# content's own triggers.
REACTIONS: dict[type[facts.Fact], tuple[Callable[[Sim, Any], None], ...]] = {
    facts.Hit: (triggers.on_hit, triggers.when_hit),
    facts.Died: (triggers.on_death, companions.on_death),
    facts.Felled: (triggers.on_kill,),
    facts.TurnBegan: (triggers.each_turn, ground.underfoot),
    facts.Moved: (ground.on_arrival,),
    facts.Collapsed: (ground.collapse,),
    facts.TrapSprung: (ground.trap,),
    facts.HourStruck: (triggers.starvation, siege.on_hour),
    facts.Leaving: (slipping.on_leaving, companions.on_leaving),
    facts.Entered: (siege.on_arrival,),
    facts.StakeLost: (siege.on_loss,),
    facts.QuestMoved: (quests.on_stage,),
}


def react(sim: Sim, has_time_passed: bool = False) -> None:
    """Conditions and timers are looked at once all else is answered, if anything has happened."""
    is_due = has_time_passed and sim.scripts.is_watchful
    if not is_due and sim.answered == len(sim.facts):
        return
    answers = 0
    while not sim.run.ending and answers < MOST_REACTIONS:
        if sim.answered < len(sim.facts):
            answers += _answer(sim, MOST_REACTIONS - answers)
            is_due = sim.scripts.is_watchful
        elif is_due and sim.world.floor.id:
            is_due = False
            keeping.keep_statuses(sim)
            scripts.look_again(sim)
            quests.move_on(sim)
        else:
            break
    sim.answered = len(sim.facts)
    limits = sim.limits
    limits.chain = 0
    if limits.work:
        limits.struck_back.clear()
        limits.spent += limits.work
        limits.work = MOST_WORK if limits.spent > LONGEST_COMMAND else 0


def _answer(sim: Sim, most: int) -> int:
    batch, sim.answered = sim.facts[sim.answered : sim.answered + most], len(sim.facts)
    sim.limits.chain += 1
    for fact in batch:
        for reaction in REACTIONS.get(type(fact), ()):
            if not sim.run.ending:
                reaction(sim, fact)
        if sim.scripts.heard:
            scripts.answer(sim, fact)
    return len(batch)
