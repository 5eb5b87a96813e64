"""The difficulties that content offers, and the rules that each brings."""

from game.core.errors import UsageError
from game.packs.content import Content, find_id, per_content
from game.packs.schemas.difficulties import Difficulty


def difficulties(content: Content) -> list[Difficulty]:
    """As the menu lists them."""
    return sorted(content.all(Difficulty).values(), key=lambda each: each.order)


def default_difficulty(content: Content) -> str:
    """Empty if the content has none, as that of 0.1.0 has not."""
    offered = difficulties(content)
    return next((each.id for each in offered if each.default), offered[0].id if offered else "")


def find_difficulty(content: Content, typed: str | None) -> str:
    """The full id that someone means on the command line."""
    if typed is None:
        return default_difficulty(content)
    if not content.all(Difficulty):
        raise UsageError("These packs have no difficulties, so leave out --difficulty.")
    return find_id(typed, [each.id for each in difficulties(content)], "difficulty")


@per_content
def difficulties_in(content: Content, chosen: str) -> dict[str, Difficulty]:
    """All whose rules hold in a run at this one, mildest first. Empty stands for the default."""
    found: list[Difficulty] = []
    key: str | None = chosen or default_difficulty(content)
    while key and (entry := content.all(Difficulty)[key]) not in found:
        found.append(entry)
        key = entry.adds_to
    return {each.id: each for each in reversed(found)}
