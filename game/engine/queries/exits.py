"""What an exit is called, and what bars it."""

from game.core.text import capital, is_proper
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Scope
from game.engine.queries.wording import Voice
from game.engine.sim import Sim
from game.packs.roads import led_to
from game.world.components import Exit
from game.world.run import HERO


def exit_name(sim: Sim, way: Exit, origin: str = "") -> str:
    """As in "Go down the stairs", "Go back to the Cellars, floor 2" or "Go by the portal"."""
    if way.kind:
        name = sim.content.exits[way.kind].name
        return f"by {name if is_proper(name) else f'the {name}'}"
    floor, here = sim.content.floors[way.to], sim.content.floors[origin or sim.world.floor.id]
    if not way.leads_back and way.to not in here.exits:
        return "down the stairs"
    place = f"{sim.content.regions[floor.region].name}, floor {floor.depth}"
    return f"back to {place}" if way.leads_back else f"to {place}"


def sign_of(sim: Sim, way: Exit) -> str:
    """What is known of the floor beyond."""
    return sim.content.floors[way.to].sign if way.to and not way.leads_back else ""


def signed_region(sim: Sim, way: Exit) -> str:
    """The name of the place beyond, where a sign tells of it."""
    content = sim.content
    return content.regions[content.floors[way.to].region].name if sign_of(sim, way) else ""


def is_one_way(sim: Sim, way: Exit, origin: str) -> bool:
    if not way.to:
        return True
    beyond = sim.content.floors[way.to]
    return not (way.leads_back or beyond.way_back or origin in led_to(sim.content, beyond))


def is_barred(sim: Sim, way: Exit) -> bool:
    condition = sim.content.exits[way.kind].condition if way.kind else None
    return condition is not None and not holds(Scope(sim, HERO, HERO), condition)


def exit_refusal(sim: Sim, way: Exit) -> str | None:
    kind = sim.content.exits[way.kind] if way.kind else None
    if kind is None or kind.condition is None or not is_barred(sim, way):
        return None
    voice = Voice(sim.content, is_yours=True, pool_name=sim.rules.sheets.pool_name)
    needed = voice.condition(kind.condition.tree)
    return kind.refusal or capital(f"you can go {exit_name(sim, way)} only if {needed}.")
