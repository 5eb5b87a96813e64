"""The siege as the player sees it."""

from game.api.details import Line, Section
from game.api.siege import Fall, SiegeView
from game.core.clock import time_of_day
from game.core.text import capital
from game.engine.sim import Sim
from game.packs.content import Content, per_content
from game.packs.schemas.sieges import Stake
from game.packs.sieges import siege_of
from game.world.story import SiegeState


@per_content
def _view(content: Content, state: SiegeState) -> SiegeView | None:
    siege, stakes = siege_of(content), content.all(Stake)
    if siege is None or not (state.standing or state.lost):
        return None
    falls = tuple(
        Fall(key, stakes[key].name, stakes[key].offers or "", state.due_on + place * state.span)
        for place, key in enumerate(state.standing)
    )
    lost = tuple(stakes[key].name for key in state.lost)
    return SiegeView(siege.name, siege.noun, falls, lost, state.span)


def siege_view(sim: Sim) -> SiegeView | None:
    return _view(sim.content, sim.run.story.siege)


def siege_section(sim: Sim) -> Section:
    """For the journal: every stake, in the order of its fall. It has no lines without a siege."""
    if (view := siege_view(sim)) is None:
        return Section("", ())
    standing = (Line(capital(f.name), f"falls {time_of_day(f.turn)}", f.offers) for f in view.falls)
    lost = (Line(capital(name), "fallen") for name in view.lost)
    return Section(capital(view.name), (*standing, *lost))
