"""Keeping the names of those who have travelled with the hero, for the epilogue."""

from game.engine import facts
from game.engine.queries.comrades import lasting_companions
from game.engine.sim import Sim
from game.world.factions import PARTY
from game.world.story import Comrade


def on_leaving(sim: Sim, leaving: facts.Leaving) -> None:
    for entity in lasting_companions(sim):
        sim.run.story.comrades[entity] = Comrade(sim.world.creature[entity].name)


def on_death(sim: Sim, death: facts.Died) -> None:
    entity, comrades = death.who.entity, sim.run.story.comrades
    figure = sim.departed.get(entity)
    if entity in comrades or (figure and figure.faction == PARTY and not figure.is_conjured):
        comrades[entity] = Comrade(death.who.name, has_died=True)
