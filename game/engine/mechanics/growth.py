"""The hero's experience, scores and spells."""

from game.api.choices import Choice
from game.api.commands import Answer
from game.core.ecs import Entity
from game.engine.facts import (
    AttributeRaised,
    Chose,
    ExperienceGained,
    LevelGained,
    Overcame,
    SpellLearned,
)
from game.engine.sim import Sim
from game.rules import shared
from game.world.run import HERO


def gain_experience(sim: Sim, amount: int, is_for_a_foe: bool = False) -> None:
    hero = sim.world.creature[HERO]
    level = hero.level
    sim.rules.growth.gain(amount)
    sim.emit(ExperienceGained(amount, is_for_a_foe))
    # Some rulesets raise the level the moment the experience is there.
    if hero.level > level:
        sim.changed(HERO)
        sim.emit(LevelGained(hero.level))


def overcome(sim: Sim, entity: Entity) -> bool:
    """Give the experience for a foe, however it was beaten, once."""
    world, monster = sim.world, sim.world.monster(entity)
    if entity not in sim.tables.bounty or monster is None or sim.run.ending:
        return False
    del sim.tables.bounty[entity]
    sim.emit(Overcame(monster.id, world.is_boss(entity)))
    experience = sim.rules.growth.experience_for(monster, world.creature[entity].level)
    gain_experience(sim, experience, is_for_a_foe=True)
    return True


def advance(sim: Sim, choice: Choice, answer: Answer) -> None:
    text = sim.rules.growth.choose(choice, answer)
    sim.changed(HERO)
    sim.emit(Chose(choice.key, text))


def raise_attribute(sim: Sim, attribute: str) -> None:
    name = sim.rules.growth.raise_attribute(attribute)
    sim.changed(HERO)
    sim.emit(AttributeRaised(name))


def learn(sim: Sim, spell: str) -> None:
    shared.learn(sim.world, spell)
    sim.emit(SpellLearned(spell))
