"""Walking: onto free ground, through a door, past someone, or out of a hold."""

from collections.abc import Iterator
from functools import partial

from game.api.commands import Step
from game.api.details import Offer
from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import DIRECTIONS, Pos, direction, distance, neighbours
from game.core.text import capital, with_article
from game.engine.actions import readied
from game.engine.actions.attack import plan_attack
from game.engine.actions.plan import Plan, Request, Verb, affordable, effort, priced, unhurried
from game.engine.facts import Blundered, ItemHandled
from game.engine.mechanics import items, minds, statuses
from game.engine.mechanics.combat import attack
from game.engine.mechanics.movement import move, swap
from game.engine.mechanics.terrain import lay
from game.engine.queries.ground import harms, step_weight
from game.engine.queries.naming import what
from game.engine.queries.party import is_perilous
from game.engine.queries.strikes import arm_for, can_punish
from game.engine.reactions.queue import react
from game.engine.sim import Sim
from game.rules.arms import arms
from game.rules.terms import Cost
from game.world.factions import is_born_hostile
from game.world.run import HERO


def plan_struggle(sim: Sim, entity: Entity) -> Plan:
    hold = statuses.hold_on(sim, entity)
    if hold is None:
        raise Refused("You cannot move.")
    return Plan(effort(sim, "skill", entity), partial(statuses.struggle, sim, entity, hold))


def _cost(sim: Sim, entity: Entity, ground: int) -> Cost:
    cost = sim.rules.pacing.step_cost(entity, ground)
    return unhurried(sim, cost) if entity == HERO else affordable(cost)


def plan_step(sim: Sim, entity: Entity, to: Pos) -> Plan:
    world = sim.world
    if sim.is_rooted(entity):
        return plan_struggle(sim, entity)
    if opens := world.terrain(to).opens:
        opened = sim.content.terrains[opens]
        return Plan(_cost(sim, entity, 1), partial(lay, sim, to, opened))
    if not world.can_stand(to):
        raise Refused(f"{_obstacle(sim, to)} is in the way.")
    other = world.occupant.get(to)
    if entity == HERO and other is not None and not sim.sees(other):
        other = None  # The plan must not give a lurker away; only the step itself finds it.
    if other is not None and is_unbudging(sim, other):
        raise Refused(f"{sim.noun(other).does('are')} in the way, and cannot move.")
    cost = _cost(sim, entity, step_weight(sim, entity, to))
    return Plan(cost, partial(_walk, sim, entity, to, other))


def is_unbudging(sim: Sim, entity: Entity) -> bool:
    """A foe that has yielded is hauled aside even if it is rooted, or it could bar a door for ever."""
    monster = sim.world.monster(entity)
    if not sim.is_rooted(entity):
        return False
    return not (monster and sim.world.is_neutral(entity) and is_born_hostile(sim.content, monster))


def _walk(sim: Sim, entity: Entity, to: Pos, passing: Entity | None) -> None:
    world, origin = sim.world, sim.world.position[entity]
    if world.in_combat:
        _suffer_free_attacks(sim, entity, to)
        is_able = sim.is_alive(entity) and not sim.is_rooted(entity)
        if not is_able or world.position[entity] != origin or not world.can_stand(to):
            return
    other = world.occupant.get(to)
    if other is None:
        move(sim, entity, to)
        if world.in_combat and not readied.READY_FLAGS.isdisjoint(sim.profile(HERO).flags):
            readied.meet(sim, entity)
    elif other == passing:
        swap(sim, entity, other)
    elif entity == HERO and not sim.sees(other):
        minds.unmask(sim, other)
        sim.emit(Blundered(sim.who(other)))
        minds.alert(sim, other, origin)


def _suffer_free_attacks(sim: Sim, entity: Entity, to: Pos) -> None:
    world, origin = sim.world, sim.world.position[entity]
    for tile in neighbours(origin):
        foe = world.occupant.get(tile)
        if foe is None or distance(tile, to) <= 1 or world.position.get(entity) != origin:
            continue
        if sim.is_alive(entity) and can_punish(sim, foe, entity):
            world.creature[foe].reacted_on = sim.run.turn
            attack(sim, foe, entity, arms(world, foe)[0], is_free=True)
            react(sim)


def _obstacle(sim: Sim, at: Pos) -> str:
    world, terrain = sim.world, sim.world.terrain(at)
    if terrain.walkable:
        kinds = map(world.feature_kind, world.features_at(at))
        return capital(with_article(next(kind.name for kind in kinds if kind.blocks)))
    return f"The {(sim.content.terrains[world.region.wall] if terrain.hidden else terrain).name}"


def plan(sim: Sim, command: Step) -> Plan:
    world, (x, y) = sim.world, sim.world.position[HERO]
    if (command.dx, command.dy) not in DIRECTIONS:
        raise Refused("A step is one tile.")
    to = (x + command.dx, y + command.dy)
    if sim.has(HERO, "encased"):
        return plan_struggle(sim, HERO)
    other = world.occupant.get(to)
    if other is not None and world.is_hostile(other) and sim.sees(other):
        return plan_attack(sim, HERO, to, arm_for(sim, HERO, to))
    if sim.is_rooted(HERO):
        return plan_struggle(sim, HERO)
    if sim.has(HERO, "afraid"):
        _check_courage(sim, to)
    step = plan_step(sim, HERO, to)

    def run() -> None:
        step.run()
        react(sim)
        if to in world.things and sim.is_alive(HERO) and world.position[HERO] == to:
            _pocket_gold(sim, to)

    return Plan(step.cost, run, _hazard(sim, to) or _hazard_to_other(sim, other))


def _check_courage(sim: Sim, to: Pos) -> None:
    world = sim.world
    for source in sim.profile(HERO).sources:
        if not (source.condition and source.condition.author and "afraid" in source.grants.flags):
            continue
        feared = source.condition.author.entity
        if sim.is_alive(feared) and sim.sees(feared):
            lair = world.position[feared]
            if distance(to, lair) < distance(world.position[HERO], lair):
                raise Refused(f"You dare not go nearer {sim.noun(feared)}.")


def _hazard(sim: Sim, to: Pos) -> str | None:
    world, terrain = sim.world, sim.world.terrain(to)
    if harms(sim, HERO, to) and world.terrain(world.position[HERO]) is not terrain:
        return f"Really step into the {terrain.name}?"
    if to not in world.things or sim.has(HERO, "flying"):
        return None
    for entity in world.features_at(to):
        seen, kind = world.floor.remembered.get(entity), world.feature_kind(entity)
        if seen and kind.trigger and not seen.is_own:
            return f"Really step on {with_article(kind.name)}?"
    return None


def _hazard_to_other(sim: Sim, other: Entity | None) -> str | None:
    """Changing places puts the other where the hero stands."""
    if (
        other is None
        or not sim.sees(other)
        or not is_perilous(sim, other, sim.world.position[HERO])
    ):
        return None
    return f"That would put {sim.noun(other)} in harm's way. Go on?"


def _pocket_gold(sim: Sim, at: Pos) -> None:
    for item in sim.world.items_at(at):
        if sim.world.kind_of(item).category == "gold":
            sim.emit(ItemHandled(what(sim, item), "pocketed"))
            items.stow(sim, HERO, item)


def offers_here(sim: Sim, request: Request) -> Iterator[Offer]:
    world, here = sim.world, sim.world.position[HERO]
    if not request.wants("other"):
        return
    for entity in sim.creatures_in_sight():
        there = world.position[entity]
        if distance(here, there) == 1 and world.is_neutral(entity):
            label = f"Slip past {sim.noun(entity)}"
            offer = Offer(Step(*direction(here, there)), label, detail="You change places.")
            yield from priced(sim, offer, plan, request)


VERB = Verb(Step, plan, offers_here=offers_here)
