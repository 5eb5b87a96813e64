"""Dialogues: deeds that open replies."""

from game.api.commands import Answer, Command, Wait
from game.core.ecs import Entity
from game.core.grid import Pos
from game.engine.sim import Sim
from game.packs.schemas.deeds import Deed
from game.world.run import HERO
from game.world.story import Talk


def replies_to(deed: Deed, succeeded: bool) -> list[str]:
    return deed.replies if succeeded else deed.replies_on_failure


def open_talk(sim: Sim) -> Talk | None:
    """It lapses if its partner has died, or gone out of sight."""
    talk = sim.run.story.talk
    if talk is None or talk.partner is None or talk.partner in sim.world.feature:
        return talk
    is_there = sim.is_alive(talk.partner) and sim.sees(talk.partner)
    return talk if is_there and not sim.is_helpless(talk.partner) else None


def keeps_talk_open(sim: Sim, command: Command) -> bool:
    """A hero with too little of the turn left to reply may wait for the next."""
    if isinstance(command, Wait):
        return sim.rules.pacing.effort_cost(HERO, "skill").obstacle is not None
    return isinstance(command, Answer)


def go_on_talking(sim: Sim, deed: Deed, succeeded: bool, partner: Entity | None, at: Pos) -> None:
    if replies_to(deed, succeeded):
        sim.run.story.talk = Talk(deed.id, succeeded, partner, at)
