"""What a monster does in each of its states. Each takes one action, and False ends the turn."""

from collections.abc import Callable

from game.api.view import Mood
from game.core.ecs import Entity
from game.core.grid import distance
from game.engine.ai import steering
from game.engine.ai.actor import Actor
from game.engine.ai.fighting import fight
from game.engine.mechanics import minds
from game.engine.queries.senses import perceives
from game.world.run import HERO

FLEES_BELOW = 0.35
FLIGHT = 6
AMBUSH_RANGE = 2


def sleep(actor: Actor) -> bool:
    minds.watch(actor.sim, actor.entity)
    return False


def idle(actor: Actor) -> bool:
    sim, entity, mind = actor.sim, actor.entity, actor.mind
    keeps_post = entity in sim.tables.keeps_post
    if keeps_post and entity in sim.tables.hidden and "ambusher" in actor.monster.tactics:
        return _lie_in_wait(actor)
    # Noticing takes the monster's turn, so the hero always gets to react.
    if minds.watch(sim, entity):
        return False
    if (rival := _rival(actor)) is not None:
        return fight(actor, rival)
    if keeps_post or sim.is_rooted(entity):
        return actor.leave_harm() or _return_to_post(actor)
    goal = mind.goal
    if goal is None or goal == actor.at:
        goal = sim.run.ai_rng.pick(sim.world.floor.waypoints)
        minds.head_for(sim, entity, goal)
    if not actor.walk_toward(goal):
        minds.head_for(sim, entity, None)
    return False


def _return_to_post(actor: Actor) -> bool:
    """A boss that has lost the hero goes back to the way that it guards, a step a turn."""
    goal = actor.mind.goal
    if goal and distance(actor.at, goal) > 1 and not actor.sim.is_rooted(actor.entity):
        actor.walk_toward(goal)
    elif goal:
        minds.head_for(actor.sim, actor.entity, None)
    return False


def _lie_in_wait(actor: Actor) -> bool:
    sim, hero = actor.sim, actor.sim.world.position[HERO]
    is_sprung = distance(actor.at, hero) <= AMBUSH_RANGE and perceives(sim, actor.entity, HERO)
    if is_sprung:
        minds.alert(sim, actor.entity, hero)
    return is_sprung


def _rival(actor: Actor) -> Entity | None:
    """A foe of its faction in sight. It is feuding for as long as there is one."""
    sim, entity = actor.sim, actor.entity
    has_rivals = sim.tables.faction[entity] in sim.world.feuding_factions
    rival = actor.nearest_foe(rivals_only=True) if has_rivals else None
    if rival is not None:
        minds.feud(sim, entity)
    elif actor.mind.mood == "feuding":
        minds.lose_interest(sim, entity)
    return rival


def keep_the_peace(actor: Actor) -> bool:
    rival = _rival(actor)
    return actor.leave_harm() if rival is None else fight(actor, rival)


def hunt(actor: Actor) -> bool:
    sim, entity, mind = actor.sim, actor.entity, actor.mind
    if _loses_heart(actor):
        minds.rout(sim, entity, FLIGHT)
    if mind.mood == "fleeing" or sim.has(entity, "afraid"):
        return _flee(actor)
    if (foe := actor.nearest_foe()) is not None:
        minds.keep_in_view(sim, entity, foe)
        return fight(actor, foe)
    # It goes to where its foe was last seen, and gives up on arriving or on losing patience.
    if mind.patience <= 0 or mind.goal is None or mind.goal == actor.at:
        minds.lose_interest(sim, entity)
        return False
    return actor.walk_toward(mind.goal)


def _loses_heart(actor: Actor) -> bool:
    sim, entity = actor.sim, actor.entity
    is_coward = "cowardly" in actor.monster.tactics and entity not in sim.tables.has_fled
    return is_coward and sim.rules.vitals.life(entity) < FLEES_BELOW


def _flee(actor: Actor) -> bool:
    sim, entity, mind, foe = actor.sim, actor.entity, actor.mind, actor.nearest_foe()
    if mind.mood == "fleeing" and mind.patience <= 0:
        if foe is None:
            minds.lose_interest(sim, entity)
        else:
            minds.rally(sim, entity)
        return False
    danger = mind.goal if foe is None else sim.world.position[foe]
    away = steering.step_away(sim, entity, danger) if danger else None
    if away is not None:
        return actor.walk(away)
    return foe is not None and actor.strike(foe)  # Cornered.


OF_A_FOE: dict[Mood, Callable[[Actor], bool]] = {
    "asleep": sleep,
    "unaware": idle,
    "feuding": idle,
    "hunting": hunt,
    "fleeing": hunt,
    # One that has just turned hostile is in one of these until it finds or loses its foe.
    "waiting": hunt,
    "following": hunt,
}
