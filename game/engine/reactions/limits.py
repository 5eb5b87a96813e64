"""Stopping content that keeps setting itself off."""

from game.engine.effects.lists import MOST_WORK
from game.engine.facts import RanAway
from game.engine.sim import Sim
from game.packs.lines import KeyPath
from game.packs.schemas.base import Entry

# How deep reactions to reactions go: for `on_hit` and its like, and for triggers and traps.
LONGEST_CHAIN = 6
LONGEST_TRIGGER_CHAIN = 40
# Of all that ran away together, the player is told of the first few.
MOST_TOLD = 3


def may_run(sim: Sim, entry: Entry, keys: KeyPath, longest_chain: int | None) -> bool:
    """If not, the player is told where it was written, once in a command."""
    limits = sim.limits
    limits.work += 1
    is_too_deep = longest_chain is not None and limits.chain > longest_chain
    if not (limits.stopped or is_too_deep or limits.work > MOST_WORK):
        return True
    name = f"{type(entry).__name__} {entry.id} {keys}"
    if name in limits.stopped:
        return False
    if not is_too_deep and limits.work <= MOST_WORK:
        return True
    limits.stopped.add(name)
    if len(limits.stopped) <= MOST_TOLD:
        sim.emit(RanAway(sim.content.place_of(entry, keys)))
    return False
