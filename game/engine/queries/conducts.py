"""Warning the player before a conduct is broken."""

from game.engine.queries.events import BY_NAME
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Happening
from game.engine.queries.triggers import Bearer, own_conducts, scope_of
from game.engine.sim import Sim


def breach_question(sim: Sim, event: str, happening: Happening) -> str | None:
    """The question to ask before the hero brings about this event."""
    for conduct in own_conducts(sim):
        if not conduct.warns or conduct.id in sim.run.story.broken_conducts:
            continue
        for watch in conduct.broken_by:
            if event in watch.when and watch.exists_under(sim.rules.id):
                scope = scope_of(sim, Bearer(conduct), BY_NAME[event], happening)
                if holds(scope, watch.condition):
                    return f"That would break your conduct: {conduct.name}. Go on?"
    return None
