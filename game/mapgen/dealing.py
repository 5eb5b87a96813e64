"""Dealing vaults out among the floors, so that a run meets none twice while others are unused."""

from collections.abc import Callable

from game.core.rng import Stream
from game.mapgen.plan import FloorPlan
from game.packs.content import Content
from game.packs.schemas.places import FloorKind
from game.packs.schemas.vaults import Machine, Vault

Entries = list[Vault | Machine]
# What could be put on a floor, by the sort and the floor's id.
Fitting = Callable[[Content, str, str], Entries]


def _hand(
    plan: FloorPlan, floor: FloorKind, sort: str, fitting: Entries, met: set[str]
) -> set[str]:
    """As many as its region could ask for."""
    stream = Stream.named(plan.seed, "deal", floor.id, sort)
    pool = [(each.id, each.frequency) for each in fitting if each.id not in met]
    hand: set[str] = set()
    for _ in range(min(len(pool), plan.content.regions[floor.region].vaults.get(sort, [0])[-1])):
        hand.add(stream.weighted([each for each in pool if each[0] not in hand]))
    return hand


def dealt_to(plan: FloorPlan, sort: str, fitting: Fitting) -> set[str]:
    """The ids that this floor should prefer. It hangs on the seed alone, and not on the way taken."""
    content, met = plan.content, set[str]()
    # These have a depth of their own.
    if any(each.once for each in fitting(content, sort, plan.kind.id)):
        return set()
    above = (each for each in content.played_floors.values() if each.depth < plan.depth)
    for floor in sorted(above, key=lambda each: each.depth):
        if not (floor.is_aside or floor.map):
            hand = _hand(plan, floor, sort, fitting(content, sort, floor.id), met)
            # A mod's vault turns up as often as its frequency says.
            met.update(key for key in hand if key.partition(":")[0] not in content.mods)
    return _hand(plan, plan.kind, sort, fitting(content, sort, plan.kind.id), met)
