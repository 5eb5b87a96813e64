"""Experience for the foes that the hero has crept by, paid on leaving their floor."""

from game.engine.facts import Leaving, SlippedPast
from game.engine.mechanics.growth import gain_experience
from game.engine.queries.levels import experience_for_slipping
from game.engine.sim import Sim


def on_leaving(sim: Sim, fact: Leaving) -> None:
    """Each is then worth nothing more, so coming back to fight it gains nothing."""
    tables = sim.tables
    passed = [foe for foe in tables.slipped_past if foe in tables.bounty]
    experience = sum(experience_for_slipping(sim, foe) for foe in passed)
    if not experience:
        return
    for foe in passed:
        del tables.bounty[foe]
    sim.emit(SlippedPast(len(passed)))
    gain_experience(sim, experience)
