"""A monster's turn: one action after another, each chosen by the state that it is in."""

from game.core.ecs import Entity
from game.engine.actions.release import hold_or_release
from game.engine.actions.step import plan_struggle
from game.engine.ai import states
from game.engine.ai.actor import Actor
from game.engine.ai.companions import serve
from game.engine.mechanics import minds, windups
from game.engine.reactions.queue import react
from game.engine.sim import Sim

MOST_ACTIONS = 40


def take_turn(sim: Sim, entity: Entity) -> None:
    if sim.is_incapacitated(entity):
        windups.lose(sim, entity)
        return
    actor = Actor(sim, entity)
    if actor.mind.mood in ("hunting", "fleeing"):
        minds.note_threat(sim, entity)
        minds.tire(sim, entity)
    for _ in range(MOST_ACTIONS):
        if not sim.rules.pacing.can_act(entity) or not _act(actor):
            return
        if not sim.is_alive(entity) or sim.run.ending:
            return
        if sim.is_incapacitated(entity) or entity in sim.tables.windup:
            return
        if actor.mind.mood == "hunting":
            minds.note_threat(sim, entity)


def _act(actor: Actor) -> bool:
    """Take one action. False ends the turn."""
    sim, entity = actor.sim, actor.entity
    if entity in sim.tables.windup:
        hold_or_release(sim, entity)
        react(sim)
        return False
    if "encased" in sim.profile(entity).flags:
        return actor.attempt(plan_struggle)
    attitude = sim.world.attitude_to_hero(entity)
    if attitude == "ally":
        return serve(actor)
    if attitude == "neutral":
        return states.keep_the_peace(actor)
    return states.OF_A_FOE[actor.mind.mood](actor)
