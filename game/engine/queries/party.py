"""The hero's companions, and the bosses that bar their way."""

from game.core.ecs import Entity
from game.core.fields import UNREACHABLE, distances
from game.core.grid import Pos
from game.engine.queries.ground import harms
from game.engine.queries.reachability import can_get
from game.engine.queries.shapes import marked
from game.engine.sim import Sim
from game.world.components import Orders
from game.world.run import HERO

# A companion this many steps from the hero takes the stairs too.
FOLLOWING_RANGE = 8
# So does any foe that is hunting from this near.
AT_HEELS = 2


def companions(sim: Sim) -> list[Entity]:
    """Those who are truly with the hero: a charmed foe is not one."""
    return [entity for entity in sim.world.mind if sim.world.true_attitude(entity) == "ally"]


def _walks_to_hero(sim: Sim) -> dict[Entity, int]:
    """The steps to the hero of each companion who can move, and has not been told to stay."""
    willing = []
    for entity in companions(sim):
        orders = sim.tables.orders.get(entity)
        if not (sim.is_incapacitated(entity) or sim.is_rooted(entity) or (orders and orders.post)):
            willing.append(entity)
    return _walks(sim, willing)


def _walks(sim: Sim, willing: list[Entity]) -> dict[Entity, int]:
    if not willing:
        return {}
    world = sim.world
    passable = (world.layers.paths.costs(opens_doors=True) > 0).view("uint8")
    walk = distances(passable, [world.position[HERO]])
    return {each: int(walk[world.position[each][::-1]]) for each in willing}


def followers(sim: Sim) -> list[Entity]:
    """The companions who would take the stairs with the hero."""
    return [each for each, steps in _walks_to_hero(sim).items() if steps <= FOLLOWING_RANGE]


def pursuers(sim: Sim) -> list[Entity]:
    """The foes who would take the stairs after the hero: those at the hero's heels, and pursuers
    from farther. Servants and wardens keep their place."""
    world, willing = sim.world, []
    for entity, mind in world.mind.items():
        if mind.mood != "hunting":
            continue
        is_bound = entity in sim.tables.summoner or is_warden(sim, entity)
        is_held = sim.is_incapacitated(entity) or sim.is_rooted(entity)
        if world.is_hostile(entity) and not (is_bound or is_held):
            willing.append(entity)
    return [each for each, steps in _walks(sim, willing).items() if steps <= _chase(sim, each)]


def _chase(sim: Sim, entity: Entity) -> int:
    monster = sim.world.monster(entity)
    return FOLLOWING_RANGE if monster and "pursuer" in monster.tactics else AT_HEELS


def has_straggler(sim: Sim) -> bool:
    return any(FOLLOWING_RANGE < steps < UNREACHABLE for steps in _walks_to_hero(sim).values())


def is_perilous(sim: Sim, entity: Entity, at: Pos) -> bool:
    """Whether the ground there would harm it, or a blow is marked to land there."""
    if harms(sim, entity, at) or sim.world.terrain(at).falls:
        return True
    return any(
        at in marked(sim, windup) for maker, windup in sim.tables.windup.items() if maker != entity
    )


def is_warden(sim: Sim, entity: Entity) -> bool:
    """Whether it is the floor's boss, and has not been beaten, paid, won over or pacified."""
    world = sim.world
    is_unbeaten_boss = entity in sim.tables.bounty and world.is_boss(entity)
    return (
        is_unbeaten_boss
        and world.is_foe_at_heart(entity)
        and sim.content.floors[world.floor.id].boss
    )


def barring_boss(sim: Sim) -> Entity | None:
    """The floor's own boss bars the way from anywhere; any other, while it hunts the hero in sight."""
    world = sim.world
    for entity, mind in world.mind.items():
        # One that could never come to the stairs could never be met, and would end the run.
        if is_warden(sim, entity) and can_get(sim, world.position[entity], world.floor.goal):
            return entity
        is_hunting = mind.mood == "hunting" and world.is_hostile(entity) and sim.sees(entity)
        if is_hunting and world.is_boss(entity) and not sim.is_incapacitated(entity):
            return entity
    return None


def standing_orders(sim: Sim, entity: Entity) -> Orders | None:
    """An order to attack lapses as soon as its quarry is beaten."""
    orders = sim.tables.orders.get(entity)
    if orders is None or orders.quarry is None:
        return orders
    quarry = orders.quarry
    is_beaten = not sim.is_alive(quarry) or not sim.world.is_hostile(quarry) or sim.is_out(quarry)
    return None if is_beaten else orders
