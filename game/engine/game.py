"""Playing one command."""

from functools import partial

from game.api.commands import Abandon, Answer, Back, Command, Insist, Plain, flaw_in
from game.api.events import Refused
from game.engine import scheduler
from game.engine.actions.answer import pending_choice, plan_answer, plan_back
from game.engine.actions.dialogue import keeps_talk_open
from game.engine.actions.plan import Plan
from game.engine.actions.verbs import plan_command
from game.engine.facts import Fact, KnockedOut
from game.engine.mechanics.endings import end_run
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.rules.terms import FREE
from game.world.run import HERO, Fate

# Raise this with any change that makes the same content, seed and commands play out differently.
RULES_VERSION = 2


class Question(Refused):
    """The command would go ahead if it were insisted on."""


def play(sim: Sim, command: Command) -> list[Fact]:
    """Returns all that happened until the hero has something to decide. Raises Refused."""
    if isinstance(command, Insist):
        plan = _plan(sim, command.command)
    else:
        plan = _plan(sim, command)
        if plan.question or plan.cost.question:
            raise Question(" ".join(filter(None, (plan.question, plan.cost.question))))
    if sim.run.story.talk and not keeps_talk_open(sim, command):
        sim.run.story.talk = None
    if plan.cost is not FREE:
        sim.rules.pacing.pay(HERO, plan.cost)
    plan.run()
    react(sim)
    if plan.cost.question and sim.is_out(HERO) and not sim.run.ending:
        sim.emit(KnockedOut(sim.who(HERO), None))
    if sim.world.has_hero:
        scheduler.advance(sim)
    return sim.take_facts()


def _plan(sim: Sim, command: Plain) -> Plan:
    if flaw := flaw_in(command):
        raise Refused(flaw)
    if sim.run.ending:
        raise Refused("This run is over.")
    if isinstance(command, Abandon):
        return Plan(FREE, partial(end_run, sim, Fate("abandoned")), "Abandon this run for good?")
    if isinstance(command, Back):
        return plan_back(sim)
    if (choice := pending_choice(sim)) is None:
        return plan_command(sim, command)
    if not isinstance(command, Answer):
        raise Refused(f"First: {choice.title.lower()}.")
    return plan_answer(sim, choice, command)
