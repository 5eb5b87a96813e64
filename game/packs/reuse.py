"""What one load found of the shipped entries, so that the next checks only what mods change.

The sandbox loads at every save, and `mod check` once for each campaign.
"""

from dataclasses import dataclass, field
from operator import is_
from typing import NamedTuple

from game.packs.content import Format
from game.packs.schemas.base import Model
from game.packs.source import Table

# An entry's kind and full id.
Key = tuple[str, str]
# Vaults are checked against what these allow, and they lead to each other.
_GROUND = ("terrain", "feature")


class Checked(NamedTuple):
    # The entry, and each ruleset's table inside it.
    parts: list[tuple[type[Model], Model]]
    named: set[Key]


@dataclass
class _Shipped:
    format: Format | None = None
    files: list[Table] = field(default_factory=list)
    checked: dict[Key, Checked] = field(default_factory=dict)


_last = _Shipped()


def checked_before(format: Format, files: list[Table]) -> dict[Key, Checked]:
    """To be read and added to. It is emptied when a shipped file has changed."""
    is_same = len(files) == len(_last.files) and all(map(is_, files, _last.files))
    if format is not _last.format or not is_same:
        _last.format, _last.files, _last.checked = format, files, {}
    return _last.checked


def settled(checked: dict[Key, Checked], reused: set[Key]) -> set[Key]:
    """The reused entries that neither name one which was checked anew, nor are named by one."""
    fresh = checked.keys() - reused
    named_anew = set().union(*(checked[key].named for key in fresh))
    named_before = set().union(*(checked[key].named for key in reused))
    if any(kind in _GROUND for kind, _ in fresh & named_before):
        return set()
    return {key for key in reused - named_anew if fresh.isdisjoint(checked[key].named)}
