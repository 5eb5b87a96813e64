"""Ending the run."""

from collections.abc import Iterator

from game.core.text import capital, is_proper
from game.engine.facts import RunEnded
from game.engine.queries.comrades import lasting_companions
from game.engine.queries.formulas import holds
from game.engine.queries.scope import Happening, Scope
from game.engine.queries.wording import filled
from game.engine.sim import Sim
from game.packs.schemas.sieges import Stake
from game.packs.schemas.story import Ending, Paragraph
from game.packs.sieges import siege_of
from game.world.run import HERO, Fate


def end_run(sim: Sim, fate: Fate) -> None:
    if sim.run.ending is None:
        sim.run.ending = fate
        sim.emit(RunEnded(fate, sim.world.floor.depth))


def _companions(sim: Sim, which: str) -> list[str]:
    present = {entity: sim.world.creature[entity].name for entity in lasting_companions(sim)}
    if which == "companion":
        return list(present.values())
    gone = (each for entity, each in sim.run.story.comrades.items() if entity not in present)
    return [each.name for each in gone if each.has_died == (which == "dead_companion")]


def _told(scope: Scope, paragraphs: list[Paragraph]) -> Iterator[str]:
    holding = [each for each in paragraphs if holds(scope, each.condition)]
    for number, paragraph in enumerate(holding):
        if paragraph.each is None:
            yield filled(scope, paragraph.text)
            continue
        alike = [place for place, other in enumerate(holding) if other.each == paragraph.each]
        names = list(dict.fromkeys(_companions(scope.sim, paragraph.each)))
        for name in names[alike.index(number) :: len(alike)]:
            called = name if is_proper(name) else f"the {name}"
            yield capital(filled(scope, paragraph.text, target=called))


def reach_ending(sim: Sim, ending: Ending) -> None:
    scope, paragraphs = Scope(sim, HERO, HERO, Happening(entry=ending.id)), list(ending.epilogue)
    if siege := siege_of(sim.content):
        stakes = sim.content.all(Stake)
        paragraphs += [each for key in siege.stakes for each in stakes[key].epilogue]
        paragraphs += siege.epilogue
    epilogue = tuple(filter(None, (ending.text, *_told(scope, paragraphs))))
    end_run(sim, Fate("won" if ending.won else "lost", None, ending.id, epilogue))


def is_prize_that_wins(sim: Sim, kind: str) -> bool:
    return kind == sim.content.dungeon.prize and sim.content.dungeon.prize_wins


def is_winning_prize(sim: Sim, kind: str) -> bool:
    """Whether merely coming to hold it wins."""
    return is_prize_that_wins(sim, kind) and not siege_of(sim.content)
