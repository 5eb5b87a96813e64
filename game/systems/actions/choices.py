"""Answering the choices of creation and advancement."""

from dataclasses import replace

from game.api.choices import Allot, Choice
from game.api.commands import Answer
from game.api.events import Refused
from game.rules.shared import hero_class
from game.rules.terms import FREE
from game.systems import belongings
from game.systems.floors import enter_floor
from game.systems.sim import Plan, Sim
from game.world.components import Creature, Inventory, Item
from game.world.state import HERO


def pending_choice(sim: Sim) -> Choice | None:
    if sim.run.ending:
        return None
    if sim.world.has_hero:
        return sim.rules.growth.pending_choice()
    return sim.rules.creation.next_choice(sim.run.answers)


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
            sim.say(sim.content.dungeon.description)
            enter_floor(sim, 1)

    return Plan(FREE, run)


def apply_answer(sim: Sim, choice: Choice, answer: Answer) -> None:
    if not sim.world.has_hero:
        sim.run.answers[choice.key] = answer
        return
    text = sim.rules.growth.choose(choice, answer)
    sim.changed(HERO)
    sim.say(text, "good")
    if choice.key == "advance":
        sim.mark("advance", text.removesuffix("."))


def plan_back(sim: Sim) -> Plan:
    if sim.world.has_hero or not sim.run.answers:
        raise Refused("There is nothing to take back.")

    def run() -> None:
        sim.run.draft = replace(sim.run.answers.popitem()[1], final=False)

    return Plan(FREE, run)


def make_body(sim: Sim) -> None:
    world = sim.world
    world.creature[HERO] = Creature(sim.run.setup.name, 1, "ally")
    world.conditions[HERO] = []
    world.inventory[HERO] = Inventory()


def make_hero(sim: Sim) -> None:
    world, calling = sim.world, hero_class(sim.world)
    make_body(sim)
    world.creature[HERO].spells = list(calling.spells)
    world.inventory[HERO].gold = calling.gold
    sim.rules.creation.make_hero(sim.run.answers)
    # The hero is nowhere yet, but a full pack has to spill somewhere.
    world.place(HERO, (0, 0))
    for key, count in calling.kit.items():
        kind = sim.content.items[key]
        sim.run.identified.append(key)
        for size in [count] * bool(count) if kind.stacks else [1] * count:
            item = belongings.stow(sim, HERO, belongings.create(sim, Item(key, size)))
            wearable = kind.slot and not sim.rules.sheets.gear_refusal(kind)
            if item is not None and wearable and not belongings.displaced_by(sim, kind):
                belongings.put_on(sim, item)
    sim.rules.creation.finish_hero()
