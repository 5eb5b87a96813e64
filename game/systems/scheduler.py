"""The turn scheduler: rounds in the ruleset's order, until the hero has something to decide."""

from game.core.ecs import Entity
from game.core.grid import distance
from game.systems import clock, conditions, ground, perception
from game.systems.ai.turn import take_turn
from game.systems.awareness import is_hunted
from game.systems.harm import dismiss
from game.systems.sim import FARTHEST_SIGHT, Sim
from game.world.state import HERO

# However helpless the hero is, control comes back after this many rounds.
MOST_ROUNDS_UNASKED = 700


def advance(sim: Sim) -> None:
    run = sim.run
    rounds = 0
    while run.ending is None:
        if not run.queue:
            rounds += 1
            _begin_round(sim)
        elif run.queue[0] == HERO:
            helpless = sim.is_incapacitated(HERO)
            able = not helpless and sim.rules.pacing.can_act(HERO)
            run.hero_chances += able or helpless
            if able or rounds > MOST_ROUNDS_UNASKED:
                break
            _end_turn(sim, HERO)
        else:
            if sim.is_alive(run.queue[0]):
                take_turn(sim, run.queue[0])
            _end_turn(sim, run.queue[0])
    run.is_hunted = sim.world.in_combat and is_hunted(sim)
    perception.observe(sim)


def _begin_round(sim: Sim) -> None:
    world, run = sim.world, sim.run
    _skip_senseless_hour(sim)
    run.turn += 1
    if world.floor.covers:
        ground.tick(sim)
    clock.eat_if_hungry(sim)
    clock.strike_the_hour(sim)
    if is_hunted(sim):
        run.threatened_on = run.turn
    hero = world.position[HERO]
    run.queue = sim.rules.pacing.order([each for each in world.creature if _stirs(sim, each, hero)])
    _begin_turn(sim, run.queue[0])


def _stirs(sim: Sim, entity: Entity, hero: tuple[int, int]) -> bool:
    """A monster that is far off and has no reason to move is left out of the round."""
    world = sim.world
    mind = world.mind.get(entity)
    if mind is None or mind.mood not in ("asleep", "unaware", "waiting"):
        return True
    if (mind.mood == "unaware" and not mind.keeps_post) or world.conditions[entity]:
        return True
    at = world.position[entity]
    return distance(at, hero) <= FARTHEST_SIGHT or bool(world.terrain(at).effects)


def _skip_senseless_hour(sim: Sim) -> None:
    """Jump to the hero's waking, once nothing is left to happen turn by turn."""
    wakes_on = sim.rules.vitals.wakes_on(HERO)
    if wakes_on is None or sim.world.in_combat or conditions.festering(sim, HERO):
        return
    if not ground.harms(sim, HERO, sim.world.position[HERO]):
        clock.jump(sim, wakes_on - sim.run.turn - 1)


def _begin_turn(sim: Sim, entity: Entity) -> None:
    if not sim.is_alive(entity):
        return
    expires_on = sim.world.creature[entity].expires_on
    if expires_on is not None and expires_on <= sim.run.turn:
        dismiss(sim, entity)
        return
    was_out = sim.is_out(entity)
    sim.rules.vitals.catch_up(entity)
    if was_out and not sim.is_out(entity):
        sim.tell(entity, "come round", "warning")
    sim.rules.pacing.begin_turn(entity)
    conditions.begin_turn(sim, entity)
    if sim.is_alive(entity):
        ground.tread(sim, entity)
    if entity == HERO and sim.is_alive(HERO):
        perception.watch_for_lurkers(sim)


def _end_turn(sim: Sim, entity: Entity) -> None:
    if sim.is_alive(entity):
        sim.rules.pacing.end_turn(entity)
        if sim.world.conditions[entity]:
            conditions.end_turn(sim, entity)
    queue = sim.run.queue
    del queue[0]
    if queue:
        _begin_turn(sim, queue[0])
