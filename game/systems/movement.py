"""Walking, opening doors and being moved."""

from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import Pos, distance, neighbours
from game.core.text import capital, with_article
from game.rules.arms import arms
from game.systems import conditions, ground
from game.systems.awareness import alert
from game.systems.combat import attack
from game.systems.sim import Plan, Sim
from game.world.state import HERO

STUMBLE_CHANCE = 40


def is_rooted(sim: Sim, entity: Entity) -> bool:
    flags = sim.world.profile(entity).flags
    return "immobile" in flags or "encased" in flags


def plan_step(sim: Sim, entity: Entity, to: Pos) -> Plan:
    """One step onto free ground, through a door, or past someone who will make way."""
    world, pacing = sim.world, sim.rules.pacing
    if is_rooted(sim, entity):
        return conditions.plan_struggle(sim, entity)
    terrain = world.terrain(to)
    if terrain.opens:
        opened = sim.content.terrains[terrain.opens]
        return Plan(pacing.step_cost(entity, 1), lambda: ground.lay(sim, to, opened))
    if not world.can_stand(to):
        raise Refused(f"{_obstacle(sim, to)} is in the way.")
    other = world.occupant.get(to)
    if entity == HERO and other is not None and not sim.sees(other):
        other = None  # The plan must not give a lurker away; only the step itself finds it.
    if other is not None and is_rooted(sim, other):
        raise Refused(f"{sim.noun(other).does('are')} in the way, and cannot move.")

    def run() -> None:
        origin = world.position[entity]
        _suffer_free_attacks(sim, entity, to)
        still_able = sim.is_alive(entity) and not is_rooted(sim, entity)
        if not still_able or world.position[entity] != origin or not world.can_stand(to):
            return
        if to not in world.occupant:
            move(sim, entity, to)
        elif world.occupant[to] == other:
            swap(sim, entity, world.occupant[to])
        elif entity == HERO and not sim.sees(lurker := world.occupant[to]):
            world.mind[lurker].hidden = False
            sim.say(f"You blunder into {sim.noun(lurker)}.", "warning")
            alert(sim, lurker, origin)

    return Plan(pacing.step_cost(entity, ground.step_weight(sim, entity, to)), run)


def _obstacle(sim: Sim, at: Pos) -> str:
    world = sim.world
    terrain = world.terrain(at)
    if terrain.walkable:
        kinds = (sim.content.features[world.feature[each].kind] for each in world.features_at(at))
        return capital(with_article(next(kind.name for kind in kinds if kind.blocks)))
    return f"The {(sim.content.terrains[world.region.wall] if terrain.hidden else terrain).name}"


def _suffer_free_attacks(sim: Sim, entity: Entity, to: Pos) -> None:
    if not sim.rules.pacing.punishes_leaving():
        return
    world, origin = sim.world, sim.world.position[entity]
    for tile in neighbours(origin):
        foe = world.occupant.get(tile)
        if foe is None or distance(tile, to) <= 1 or world.position.get(entity) != origin:
            continue
        if sim.is_alive(entity) and can_punish(sim, foe, entity):
            world.creature[foe].reacted_on = sim.run.turn
            if sim.sees(foe) or sim.sees(entity):
                sim.say(
                    f"{sim.noun(foe).does('strike')} as {sim.noun(entity).does('leave').lower()}."
                )
            attack(sim, foe, entity, arms(world, foe)[0])


def can_punish(sim: Sim, foe: Entity, leaver: Entity) -> bool:
    world = sim.world
    if not world.are_foes(foe, leaver) or world.creature[foe].reacted_on == sim.run.turn:
        return False
    if sim.is_incapacitated(foe) or sim.has(foe, "encased") or not arms(world, foe):
        return False
    if foe == HERO:
        return sim.sees(leaver) and world.mind[leaver].mood in ("hunting", "fleeing")
    return world.mind[foe].mood in ("hunting", "following") and world.mind[foe].windup is None


def move(sim: Sim, entity: Entity, to: Pos, forced: bool = False) -> None:
    origin = sim.world.position[entity]
    sim.world.place(entity, to)
    _settle_in(sim, entity, origin, forced)


def swap(sim: Sim, entity: Entity, other: Entity) -> None:
    world = sim.world
    here, there = world.position[entity], world.position[other]
    world.lift(other)
    world.place(entity, there)
    world.place(other, here)
    _settle_in(sim, entity, here, forced=False)
    if sim.is_alive(other):
        _settle_in(sim, other, there, forced=False)


def _settle_in(sim: Sim, entity: Entity, origin: Pos, forced: bool) -> None:
    world = sim.world
    if world.conditions[entity]:
        conditions.end_on(sim, entity, "move")
        conditions.release_tethers(sim, entity)
    if entity == HERO or world.in_combat:
        for tile in neighbours(origin):
            if tile in world.occupant:
                conditions.release_tethers(sim, world.occupant[tile])
    ground.arrive(sim, entity, forced)


def stumbles(sim: Sim, entity: Entity) -> bool:
    """Confusion may turn an action into a step in any direction."""
    if not sim.has(entity, "confused") or not sim.run.dice.percent(STUMBLE_CHANCE):
        return False
    sim.tell(entity, "stumble about")
    tiles = [at for at in neighbours(sim.world.position[entity]) if sim.world.is_free(at)]
    if tiles and not is_rooted(sim, entity):
        move(sim, entity, sim.run.dice.pick(tiles), forced=True)
    return True
