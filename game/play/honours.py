"""What a score says of a run besides its depth: how hard it was, and the conducts kept."""

from typing import NamedTuple

from game.engine.queries.triggers import own_conducts
from game.packs.content import Content
from game.packs.difficulties import default_difficulty, difficulties
from game.play.live_game import LiveGame


class Hardness(NamedTuple):
    id: str = ""
    name: str = ""
    # Its place in the menu, counted from the default's. A gentler one is below 0.
    rank: int = 0


def hardness(content: Content, difficulty: str) -> Hardness:
    """Raises ValueError if the content lacks that difficulty. Empty stands for the default."""
    default, offered = default_difficulty(content), difficulties(content)
    if not (difficulty or default):
        return Hardness()
    ids = [each.id for each in offered]
    place = ids.index(difficulty or default)
    return Hardness(ids[place], offered[place].name, place - ids.index(default))


def kept_conducts(game: LiveGame) -> dict[str, str]:
    """The name of each, by its id."""
    if not game.world.has_hero:
        return {}
    broken = game.sim.run.story.broken_conducts
    return {each.id: each.name for each in own_conducts(game.sim) if each.id not in broken}
