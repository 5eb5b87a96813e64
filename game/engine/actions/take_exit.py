"""Taking the stairs, wherever they lead."""

from collections.abc import Iterable

from game.api.commands import Descend
from game.api.details import Offer
from game.api.events import Refused
from game.engine.actions.plan import Plan, Request, Verb, priced
from game.engine.mechanics.floors import enter_floor
from game.engine.sim import Sim
from game.rules.terms import FREE
from game.world.components import Exit
from game.world.run import HERO


def check_unguarded(sim: Sim) -> None:
    world = sim.world
    for entity in sim.creatures_in_sight():
        is_hunting = world.mind[entity].mood == "hunting" and world.is_hostile(entity)
        if world.is_boss(entity) and is_hunting and not sim.is_incapacitated(entity):
            raise Refused(f"{sim.noun(entity).does('bar')} the way.")


def _underfoot(sim: Sim) -> Exit | None:
    entity = sim.world.exit_at(sim.world.position[HERO])
    return None if entity is None else sim.tables.exit[entity]


def exit_name(sim: Sim, way: Exit) -> str:
    """As in "Go down the stairs", or "Go back to the Cellars, floor 2"."""
    floor, here = sim.content.floors[way.to], sim.content.floors[sim.world.floor.id]
    if not way.leads_back and way.to not in here.exits:
        return "down the stairs"
    place = f"{sim.content.regions[floor.region].name}, floor {floor.depth}"
    return f"back to {place}" if way.leads_back else f"to {place}"


def plan(sim: Sim, command: Descend) -> Plan:
    way = _underfoot(sim)
    if way is None:
        raise Refused("There are no stairs here.")
    if sim.is_rooted(HERO):
        raise Refused("You cannot move.")
    if not way.leads_back:
        check_unguarded(sim)

    def run() -> None:
        enter_floor(sim, way.to)
        sim.run.queue = [HERO]
        sim.rules.pacing.end_turn(HERO)

    return Plan(FREE, run)


def offers_here(sim: Sim, request: Request) -> Iterable[Offer]:
    if (way := _underfoot(sim)) is None:
        return ()
    return priced(sim, Offer(Descend(), f"Go {exit_name(sim, way)}"), plan, request)


VERB = Verb(Descend, plan, offers_here=offers_here)
