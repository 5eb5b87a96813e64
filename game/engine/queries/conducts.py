"""Warning the player before a conduct is broken."""

from game.engine.queries.events import BY_NAME
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Happening
from game.engine.queries.triggers import listeners, scope_of
from game.engine.sim import Sim
from game.packs.schemas.story import Conduct


def breach_question(sim: Sim, name: str, happening: Happening) -> str | None:
    """The question to ask before the hero brings about this event."""
    if name not in sim.scripts.heard:
        return None
    event = BY_NAME[name]
    for armed in listeners(sim, event, happening):
        conduct = armed.bearer.entry
        if isinstance(conduct, Conduct) and conduct.warns:
            scope = scope_of(sim, armed.bearer, event, happening)
            if holds(scope, armed.watch.condition):
                return f"That would break your conduct: {conduct.name}. Go on?"
    return None
