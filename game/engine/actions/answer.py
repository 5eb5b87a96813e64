"""Answering the choices of creation and advancement, and taking an answer back."""

from dataclasses import replace

from game.api.choices import Allot, Choice
from game.api.commands import Answer
from game.api.events import Refused
from game.engine.actions.plan import Plan
from game.engine.facts import RunBegan
from game.engine.mechanics import growth, perks
from game.engine.mechanics.floors import enter_floor
from game.engine.mechanics.hero import make_hero
from game.engine.sim import Sim
from game.mapgen.exits import first_floor
from game.rules.builds import builds_of
from game.rules.shared import pick_entry
from game.rules.terms import FREE


def pending_choice(sim: Sim) -> Choice | None:
    if sim.run.ending:
        return None
    if sim.world.has_hero:
        # Perks come first, since they bear on what else is worth choosing.
        return perks.pending_pick(sim) or sim.rules.growth.pending_choice()
    answers = sim.run.answers
    if list(answers) == ["class"] and (builds := builds_of(sim.content, answers["class"].pick)):
        return pick_entry("build", "Choose a build", builds)
    return sim.rules.creation.next_choice(answers)


def plan_answer(sim: Sim, choice: Choice, answer: Answer) -> Plan:
    choice.check(answer)
    if isinstance(choice, Allot):
        answer = replace(answer, points=tuple(choice.values(answer).items()))

    def run() -> None:
        sim.run.draft = None if answer.final else answer
        if answer.final:
            apply_answer(sim, choice, answer)
        if not sim.world.has_hero and pending_choice(sim) is None:
            make_hero(sim)
            sim.emit(RunBegan())
            enter_floor(sim, first_floor(sim.content, sim.run.setup.seed))

    return Plan(FREE, run)


def apply_answer(sim: Sim, choice: Choice, answer: Answer) -> None:
    if sim.world.has_hero:
        growth.advance(sim, choice, answer)
    else:
        sim.run.answers[choice.key] = answer


def plan_back(sim: Sim) -> Plan:
    if sim.world.has_hero or not sim.run.answers:
        raise Refused("There is nothing to take back.")

    def run() -> None:
        sim.run.draft = replace(sim.run.answers.popitem()[1], final=False)

    return Plan(FREE, run)
