"""A monster's turn: sleeping, wandering, hunting, fleeing or following."""

from collections.abc import Callable

from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos, distance, neighbours
from game.packs.schemas.creatures import Monster
from game.rules.arms import arms
from game.systems import awareness, casting, conditions, ground
from game.systems.ai import steering
from game.systems.ai.powers import best_power
from game.systems.combat import plan_attack, shot_path
from game.systems.effects.goods import rob
from game.systems.movement import is_rooted, plan_step, stumbles
from game.systems.sim import Plan, Sim
from game.world.components import Mind
from game.world.state import HERO

MOST_ACTIONS = 40
FLEES_BELOW = 0.35
FLIGHT = 6
ERRATIC_CHANCE = 35
BACKSTEP_CHANCE = 35
SKIRMISH_GAP = 3
AMBUSH_RANGE = 2
HEEL = 2
# An ally leaves alone any foe farther than this from the hero.
LEASH = 7
ROBBERS_REST = 700


def take_turn(sim: Sim, entity: Entity) -> None:
    world = sim.world
    mind, monster = world.mind[entity], world.monster(entity)
    if monster is None:
        return
    if sim.is_incapacitated(entity):
        mind.windup = None
        return
    if mind.mood in ("hunting", "fleeing"):
        awareness.note_threat(sim, entity)
        mind.patience -= 1
    for _ in range(MOST_ACTIONS):
        if not sim.rules.pacing.can_act(entity) or not _act(sim, entity, mind, monster):
            return
        if (
            not sim.is_alive(entity)
            or sim.run.ending
            or sim.is_incapacitated(entity)
            or mind.windup
        ):
            return
        if mind.mood == "hunting":
            awareness.note_threat(sim, entity)


def _do(sim: Sim, entity: Entity, planner: Callable[[], Plan | None]) -> bool:
    try:
        plan = planner()
    except Refused:
        return False
    if plan is None:
        return False
    sim.rules.pacing.pay(entity, plan.cost)
    if not stumbles(sim, entity):
        plan.run()
    return True


def _walk(sim: Sim, entity: Entity, to: Pos | None) -> bool:
    return to is not None and _do(sim, entity, lambda: plan_step(sim, entity, to))


def _act(sim: Sim, entity: Entity, mind: Mind, monster: Monster) -> bool:
    """Take one action. False ends the turn."""
    if windup := mind.windup:
        # A hero who is wading or slowed would otherwise be struck before seeing the marks.
        if windup.begun_at < sim.run.hero_chances:
            mind.windup = None
            casting.release(sim, entity, windup)
        return False
    if sim.has(entity, "encased"):
        return _do(sim, entity, lambda: conditions.plan_struggle(sim, entity))
    side = sim.world.side(entity)
    if side == "neutral":
        return _leave_harm(sim, entity)
    if side == "hostile" and mind.mood in ("asleep", "unaware"):
        return _idle(sim, entity, mind, monster)
    foe = _nearest_foe(sim, entity)
    if side == "hostile" and _is_routed(sim, entity, mind, monster):
        return _flee(sim, entity, mind, foe)
    if foe is not None:
        mind.goal, mind.patience = sim.world.position[foe], awareness.PATIENCE
        return _fight(sim, entity, monster, foe)
    return _follow(sim, entity) if side == "ally" else _search(sim, entity, mind)


def _leave_harm(sim: Sim, entity: Entity) -> bool:
    here = sim.world.position[entity]
    if not ground.harms(sim, entity, here):
        return False
    return _walk(
        sim,
        entity,
        next((t for t in neighbours(here) if steering.is_inviting(sim, entity, t)), None),
    )


def _idle(sim: Sim, entity: Entity, mind: Mind, monster: Monster) -> bool:
    world = sim.world
    here, hero = world.position[entity], world.position[HERO]
    if "ambusher" in monster.tactics and mind.keeps_post and mind.hidden:
        sprung = distance(here, hero) <= AMBUSH_RANGE and awareness.perceives(sim, entity, HERO)
        if sprung:
            awareness.alert(sim, entity, hero)
        return sprung
    # Noticing takes the monster's turn, so the hero always gets to react.
    if awareness.watch(sim, entity) or mind.mood == "asleep":
        return False
    if mind.keeps_post or is_rooted(sim, entity):
        return _leave_harm(sim, entity)
    if mind.goal is None or mind.goal == here:
        mind.goal = sim.run.whims.pick(world.floor.waypoints)
    if not _walk(sim, entity, steering.step_toward(sim, entity, mind.goal)):
        mind.goal = None
    return False


def _nearest_foe(sim: Sim, entity: Entity) -> Entity | None:
    world = sim.world
    here, hero = world.position[entity], world.position[HERO]
    is_ally = world.side(entity) == "ally"
    best: tuple[bool, int, Entity] | None = None
    for other, creature in world.creature.items():
        # Only a status can turn a hostile monster against its own.
        if not is_ally and creature.side == "hostile" and not world.conditions[other]:
            continue
        gap = distance(here, world.position[other])
        if gap > sim.sight_radius(entity) or not world.are_foes(entity, other):
            continue
        if is_ally and (
            world.mind[other].mood in ("asleep", "unaware")
            or sim.is_helpless(other)
            or distance(hero, world.position[other]) > LEASH
        ):
            continue
        rank = (not sim.has(other, "lure"), gap, other)
        if (best is None or rank < best) and awareness.perceives(sim, entity, other):
            best = rank
    return best[2] if best else None


def _is_routed(sim: Sim, entity: Entity, mind: Mind, monster: Monster) -> bool:
    if (
        "cowardly" in monster.tactics
        and not mind.has_fled
        and sim.rules.vitals.life(entity) < FLEES_BELOW
    ):
        mind.mood, mind.patience, mind.has_fled = "fleeing", FLIGHT, True
        sim.tell(entity, "turn to flee")
    return mind.mood == "fleeing" or sim.has(entity, "afraid")


def _flee(sim: Sim, entity: Entity, mind: Mind, foe: Entity | None) -> bool:
    if mind.mood == "fleeing" and mind.patience <= 0:
        mind.mood, mind.goal = "unaware" if foe is None else "hunting", None
        return False
    danger = mind.goal if foe is None else sim.world.position[foe]
    away = steering.step_away(sim, entity, danger) if danger else None
    if away is not None:
        return _walk(sim, entity, away)
    return foe is not None and _strike(sim, entity, foe)  # Cornered.


def _strike(sim: Sim, entity: Entity, foe: Entity) -> bool:
    held, at = arms(sim.world, entity), sim.world.position[foe]
    return bool(held) and _do(sim, entity, lambda: plan_attack(sim, entity, at, held[0]))


def _fight(sim: Sim, entity: Entity, monster: Monster, foe: Entity) -> bool:
    world, whims = sim.world, sim.run.whims
    here, there = world.position[entity], world.position[foe]
    gap = distance(here, there)
    if foe == HERO and monster.thinks and sim.is_out(HERO) and not world.is_boss(entity):
        return _rob_and_leave(sim, entity) if gap == 1 else _close_in(sim, entity, monster, there)
    if "erratic" in monster.tactics and whims.percent(ERRATIC_CHANCE):
        tiles = [at for at in neighbours(here) if steering.is_inviting(sim, entity, at)]
        if tiles and _walk(sim, entity, whims.pick(tiles)):
            return True
    keeps_away = "skirmisher" in monster.tactics and not is_rooted(sim, entity)
    backs_off = keeps_away and gap == 1 and whims.percent(BACKSTEP_CHANCE)
    if backs_off and _walk(sim, entity, steering.step_away(sim, entity, there)):
        return True
    if _do(sim, entity, lambda: best_power(sim, entity, foe)) or _strike(sim, entity, foe):
        return True
    held = arms(world, entity)
    reach = held[0].range if held else SKIRMISH_GAP if keeps_away else 1
    if gap > reach or shot_path(sim, here, there)[-1:] != [there]:
        return _close_in(sim, entity, monster, there)
    if keeps_away and 1 < gap < SKIRMISH_GAP:
        return _walk(sim, entity, steering.step_away(sim, entity, there))
    return False


def _close_in(sim: Sim, entity: Entity, monster: Monster, there: Pos) -> bool:
    step = steering.step_toward(sim, entity, there, in_sight=True)
    wary = "pack" in monster.tactics and sim.rules.vitals.life(entity) == 1
    if step and wary and steering.is_corridor(sim, there):
        here = sim.world.position[entity]
        if distance(step, there) <= 1 and not steering.is_corridor(sim, here):
            return False
    return _walk(sim, entity, step)


def _rob_and_leave(sim: Sim, entity: Entity) -> bool:
    world, mind = sim.world, sim.world.mind[entity]
    rob(sim, entity, HERO)
    sim.tell(entity, "leave you for dead")
    mind.mood, mind.goal, mind.sated_until = "unaware", None, sim.run.turn + ROBBERS_REST
    haunts = [at for at in world.floor.waypoints if world.is_free(at)]
    if haunts:
        world.place(entity, max(haunts, key=lambda at: distance(at, world.position[HERO])))
    return False


def _follow(sim: Sim, entity: Entity) -> bool:
    hero = sim.world.position[HERO]
    if distance(sim.world.position[entity], hero) <= HEEL:
        return _leave_harm(sim, entity)
    return _walk(sim, entity, steering.step_toward(sim, entity, hero))


def _search(sim: Sim, entity: Entity, mind: Mind) -> bool:
    """Go to where the foe was last seen, and give up on arriving or on losing patience."""
    here = sim.world.position[entity]
    if mind.patience <= 0 or mind.goal is None or mind.goal == here:
        mind.mood, mind.goal = "unaware", None
        return False
    return _walk(sim, entity, steering.step_toward(sim, entity, mind.goal))
