"""The difficulties as a player is offered them."""

from typing import NamedTuple

from game.core.text import capital
from game.packs.content import Content
from game.packs.difficulties import default_difficulty, difficulties


class OfferedDifficulty(NamedTuple):
    id: str
    name: str
    description: str
    # The name of the one whose rules it adds to, if any.
    adds_to: str
    is_default: bool
    is_for_newcomers: bool


def offered_difficulties(content: Content) -> list[OfferedDifficulty]:
    entries = difficulties(content)
    names = {each.id: capital(each.name) for each in entries}
    return [
        OfferedDifficulty(
            each.id,
            names[each.id],
            each.description,
            names.get(each.adds_to or "", ""),
            each.id == default_difficulty(content),
            each.for_newcomers,
        )
        for each in entries
    ]
