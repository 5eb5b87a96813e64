"""Whether the hero is in a fight, or free to let time pass."""

from game.api.events import Refused
from game.core.ecs import Entity
from game.core.grid import distance
from game.engine.queries.ground import harms
from game.engine.queries.harmless import is_harmless
from game.engine.sim import Sim
from game.packs.schemas.creatures import Status
from game.world.run import HERO

# A hunter this near keeps the hero in combat.
NEAR = 10


def threatens(sim: Sim, entity: Entity) -> bool:
    world = sim.world
    if distance(world.position[entity], world.position[HERO]) > NEAR:
        return False
    return world.is_hostile(entity) and not sim.is_out(entity) and not is_harmless(sim, entity)


def is_hunted(sim: Sim) -> bool:
    """Whether a foe that has noticed the hero is near, and awake."""
    for entity, mind in sim.world.mind.items():
        if mind.mood == "hunting" and threatens(sim, entity) and not sim.has(entity, "helpless"):
            return True
    return False


def threats_in_sight(sim: Sim) -> list[Entity]:
    seen = sim.creatures_in_sight()
    return [each for each in seen if sim.world.is_hostile(each) and not sim.is_out(each)]


def festering(sim: Sim, entity: Entity) -> Status | None:
    """A status that is doing harm turn by turn, so that time cannot be skipped."""
    statuses = (sim.content.statuses[each.status] for each in sim.world.conditions[entity])
    return next((status for status in statuses if status.harmful and status.each_turn), None)


def check_calm(sim: Sim) -> None:
    """Refuse to skip time while anything is happening turn by turn."""
    for foe in threats_in_sight(sim):
        if not is_harmless(sim, foe):
            raise Refused(f"Not with {sim.noun(foe)} in sight.")
    if sim.run.is_hunted:
        raise Refused("Not while something near is hunting you. Wait for it to come.")
    if status := festering(sim, HERO):
        raise Refused(f"Not while you are {status.name}.")
    if harms(sim, HERO, sim.world.position[HERO]):
        raise Refused("Not on this ground.")
