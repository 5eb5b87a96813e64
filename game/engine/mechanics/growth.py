"""The hero's experience, scores and spells."""

from game.api.choices import Choice
from game.api.commands import Answer
from game.core.ecs import Entity
from game.engine.facts import (
    AttributeRaised,
    CaughtUp,
    Chose,
    ExperienceGained,
    Fact,
    LevelGained,
    Overcame,
    SpellLearned,
)
from game.engine.mechanics import perks
from game.engine.queries.levels import experience_in
from game.engine.sim import Sim
from game.rules import shared
from game.world.run import HERO


def gain_experience(sim: Sim, amount: int, is_for_a_foe: bool = False) -> None:
    _gain(sim, amount, ExperienceGained(amount, is_for_a_foe))


def _gain(sim: Sim, amount: int, news: Fact) -> None:
    hero = sim.world.creature[HERO]
    level = hero.level
    sim.rules.growth.gain(amount)
    sim.emit(news)
    # Some rulesets raise the level the moment the experience is there.
    if hero.level > level:
        sim.changed(HERO)
        sim.emit(LevelGained(hero.level))


def overcome(sim: Sim, entity: Entity) -> bool:
    """Give the experience for a foe, however it was beaten, once."""
    world, monster = sim.world, sim.world.monster(entity)
    if entity not in sim.tables.bounty or monster is None or sim.run.ending:
        return False
    experience = experience_in(sim, entity)
    del sim.tables.bounty[entity]
    sim.emit(Overcame(entity, monster.id, world.is_boss(entity)))
    won_back = sim.rules.growth.won_back_with(experience)
    gain_experience(sim, experience, is_for_a_foe=True)
    if won_back:
        _gain(sim, won_back, CaughtUp(won_back))
    return True


def advance(sim: Sim, choice: Choice, answer: Answer) -> None:
    if choice.key == "perk":
        text = perks.pick(sim, answer.pick)
    else:
        text = sim.rules.growth.choose(choice, answer)
        sim.changed(HERO)
    if text:
        sim.emit(Chose(choice.key, text))


def raise_attribute(sim: Sim, attribute: str) -> None:
    name = sim.rules.growth.raise_attribute(attribute)
    sim.changed(HERO)
    sim.emit(AttributeRaised(name))


def learn(sim: Sim, spell: str) -> None:
    shared.learn(sim.world, spell)
    sim.emit(SpellLearned(spell))
