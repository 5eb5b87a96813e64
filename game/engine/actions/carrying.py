"""Checks that the verbs for carried items share."""

from game.api.events import Refused
from game.core.ecs import Entity
from game.core.text import capital, your
from game.engine.queries.naming import look
from game.engine.queries.packs import is_bound
from game.engine.sim import Sim
from game.packs.schemas.items import ItemKind
from game.world.run import HERO


def carried(sim: Sim, item: Entity) -> ItemKind:
    if item not in sim.world.inventory[HERO].items:
        raise Refused("You are not carrying that.")
    return sim.world.kind_of(item)


def is_worn(sim: Sim, item: Entity) -> bool:
    return item in sim.world.inventory[HERO].worn.values()


def check_changeable(sim: Sim, kind: ItemKind) -> None:
    if kind.slot == "body" and sim.world.in_combat:
        raise Refused("There is no time to change armour in a fight.")


def check_unbound(sim: Sim, item: Entity) -> None:
    if is_bound(sim, item):
        name = look(sim, sim.world.kind_of(item)).name
        raise Refused(
            f"{capital(your(name))} is cursed, and will not leave you until it is cleansed."
        )
