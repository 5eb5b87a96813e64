"""The one queue of reactions, drained after each action."""

from collections.abc import Callable
from typing import Any

from game.engine import facts
from game.engine.reactions import ground, triggers
from game.engine.sim import Sim

# Reactions to reactions stop this deep, or after this many, so that no content can loop for ever.
# A creature dies only once, so deaths are answered at any depth: a row of kegs burns to its end.
LONGEST_CHAIN = 6
MOST_REACTIONS = 2000

# Facts are answered in the order in which they happened, each by these in this order.
REACTIONS: dict[type[facts.Fact], tuple[Callable[[Sim, Any], None], ...]] = {
    facts.Hit: (triggers.on_hit, triggers.when_hit),
    facts.Died: (triggers.on_death,),
    facts.Felled: (triggers.on_kill,),
    facts.TurnBegan: (triggers.each_turn, ground.underfoot),
    facts.Moved: (ground.on_arrival,),
    facts.TrapSprung: (ground.trap,),
    facts.HourStruck: (triggers.starvation,),
}


def react(sim: Sim) -> None:
    happened, chain, answers = sim.facts, 0, 0
    while sim.answered < len(happened):
        batch, sim.answered = happened[sim.answered :], len(happened)
        chain += 1
        if chain > LONGEST_CHAIN:
            batch = [fact for fact in batch if isinstance(fact, facts.Died | facts.Felled)]
        for fact in batch:
            for reaction in REACTIONS.get(type(fact), ()):
                answers += 1
                if sim.run.ending or answers > MOST_REACTIONS:
                    sim.answered = len(happened)
                    return
                reaction(sim, fact)
