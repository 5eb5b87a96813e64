"""The turn scheduler: rounds in the ruleset's order, until the hero has something to decide."""

from game.core.ecs import Entity
from game.core.grid import bounds
from game.engine.actions.passing_time import pass_time
from game.engine.actions.take_exit import go_to
from game.engine.ai.turn import take_turn
from game.engine.facts import CameRound, RanAway, TurnBegan
from game.engine.mechanics import perception, statuses, time
from game.engine.mechanics.spawning import dismiss
from game.engine.queries.ground import harms
from game.engine.queries.threats import festering, is_hunted
from game.engine.queries.triggers import overhearing
from game.engine.reactions.queue import react
from game.engine.sim import FARTHEST_SIGHT, LOOKS_PER_WORK, Sim
from game.world.run import HERO

# However helpless the hero is, control comes back after this many rounds.
MOST_ROUNDS_UNASKED = 700
ROUNDS_PER_JOURNEY = 30


def advance(sim: Sim) -> None:
    run = sim.run
    rounds = 0
    while run.ending is None:
        if sim.bound_for:
            # Floors that send the hero to each other count as rounds, so they cannot go on for ever.
            rounds += ROUNDS_PER_JOURNEY
            floor, sim.bound_for = sim.bound_for, None
            if rounds <= MOST_ROUNDS_UNASKED:
                go_to(sim, floor)
            else:
                sim.emit(RanAway(sim.content.place_of(sim.content.floors[floor])))
        elif not run.queue:
            rounds += 1
            _begin_round(sim)
        elif (entity := run.queue[0]) == HERO:
            is_helpless = sim.is_incapacitated(HERO)
            is_able = not is_helpless and sim.rules.pacing.can_act(HERO)
            if is_able or is_helpless:
                run.hero_chances += 1
            if is_able or rounds > MOST_ROUNDS_UNASKED or (is_helpless and sim.limits.is_long):
                break
            if is_helpless:
                sim.limits.spent += len(sim.world.mind) // LOOKS_PER_WORK
            _end_turn(sim, HERO)
        else:
            if sim.is_alive(entity):
                take_turn(sim, entity)
            _end_turn(sim, run.queue[0])
    run.is_hunted = sim.world.in_combat and is_hunted(sim)
    perception.observe(sim)


def _begin_round(sim: Sim) -> None:
    run = sim.run
    _skip_senseless_hour(sim)
    time.tick(sim)
    # Outside a fight, it is soon enough to look at timers and conditions as the hero's turn begins.
    react(sim, has_time_passed=sim.world.in_combat)
    if is_hunted(sim):
        run.threatened_on = run.turn
    run.queue = sim.rules.pacing.order(_stirring(sim))
    _begin_turn(sim, run.queue[0])


def _stirring(sim: Sim) -> list[Entity]:
    """A monster that is far off and has no reason to move is left out of the round."""
    world, posted = sim.world, sim.tables.keeps_post
    (left, top, right, bottom), stirring = bounds(world.position[HERO], FARTHEST_SIGHT), [HERO]
    for entity, mind in world.mind.items():
        is_still = mind.mood in ("asleep", "waiting") or (
            mind.mood == "unaware" and entity in posted and mind.goal is None
        )
        if is_still and not world.conditions[entity]:
            x, y = at = world.position[entity]
            if not (left <= x <= right and top <= y <= bottom) and not world.terrain(at).effects:
                continue
        stirring.append(entity)
    return stirring


def _skip_senseless_hour(sim: Sim) -> None:
    """Jump to the hero's waking, once nothing is left to happen turn by turn."""
    wakes_on = sim.rules.vitals.wakes_on(HERO)
    if wakes_on is None or sim.world.in_combat or festering(sim, HERO):
        return
    if not harms(sim, HERO, sim.world.position[HERO]):
        pass_time(sim, wakes_on - sim.run.turn - 1, with_wanderers=True)


def _begin_turn(sim: Sim, entity: Entity) -> None:
    if not sim.is_alive(entity):
        return
    if entity in sim.tables.expires_on and time.has_expired(sim, entity):
        dismiss(sim, entity)
        return
    world, rules = sim.world, sim.rules
    was_out = rules.vitals.wakes_on(entity) is not None
    rules.vitals.catch_up(entity)
    if was_out and not sim.is_out(entity):
        sim.emit(CameRound(sim.who(entity)))
    rules.pacing.begin_turn(entity)
    if world.conditions[entity]:
        statuses.release_tethers(sim, entity)
        statuses.end_on(sim, entity, "turn")
    # Most turns begin with nothing that could answer them.
    profile = sim.profile(entity)
    is_heard = "turn" in sim.scripts.heard and (
        sim.answered < len(sim.facts) or "turn" in profile.hearing or overhearing(sim, "turn")
    )
    if is_heard or profile.ticking or world.terrain(world.position[entity]).effects:
        sim.emit(TurnBegan(entity))
        react(sim)
    elif entity == HERO:
        # Monsters' steps are no facts, and yet conditions may hang on them.
        react(sim, has_time_passed=True)
    if entity == HERO and sim.is_alive(HERO):
        perception.watch_for_lurkers(sim)


def _end_turn(sim: Sim, entity: Entity) -> None:
    if sim.is_alive(entity):
        sim.rules.pacing.end_turn(entity)
        if sim.world.conditions[entity]:
            statuses.end_turn(sim, entity)
            if sim.scripts.heard or sim.scripts.is_watchful:
                react(sim)
    queue = sim.run.queue
    del queue[0]
    if queue:
        _begin_turn(sim, queue[0])
