"""Warning the player before a conduct is broken."""

from game.engine.queries.events import BY_NAME
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Happening
from game.engine.queries.triggers import Bearer, own_conducts, scope_of
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.schemas.story import Conduct
from game.packs.schemas.triggers import Watch


@per_content
def _warnings(content: Content, ruleset: str, event: str) -> list[tuple[Conduct, Watch]]:
    return [
        (conduct, watch)
        for conduct in content.conducts.values()
        for watch in conduct.broken_by
        if conduct.warns and event in watch.when and watch.exists_under(ruleset)
    ]


def breach_question(sim: Sim, event: str, happening: Happening) -> str | None:
    """The question to ask before the hero brings about this event."""
    for conduct, watch in _warnings(sim.content, sim.rules.id, event):
        is_own = any(each is conduct for each in own_conducts(sim))
        if is_own and conduct.id not in sim.run.story.broken_conducts:
            scope = scope_of(sim, Bearer(conduct), BY_NAME[event], happening)
            if holds(scope, watch.condition):
                return f"That would break your conduct: {conduct.name}. Go on?"
    return None
