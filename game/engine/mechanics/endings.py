"""Ending the run."""

from game.engine.facts import RunEnded
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Scope
from game.engine.queries.wording import filled
from game.engine.sim import Sim
from game.packs.schemas.story import Ending
from game.world.run import HERO, Fate


def end_run(sim: Sim, fate: Fate) -> None:
    if sim.run.ending is None:
        sim.run.ending = fate
        sim.emit(RunEnded(fate, sim.world.floor.depth))


def reach_ending(sim: Sim, ending: Ending) -> None:
    scope = Scope(sim, HERO, HERO)
    told = (filled(scope, each.text) for each in ending.epilogue if holds(scope, each.condition))
    epilogue = tuple(filter(None, (ending.text, *told)))
    end_run(sim, Fate("won" if ending.won else "lost", None, ending.id, epilogue))


def is_winning_prize(sim: Sim, kind: str) -> bool:
    return kind == sim.content.dungeon.prize and sim.content.dungeon.prize_wins
