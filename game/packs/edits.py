"""`add` and `remove`, which edit a list or a table instead of replacing it."""

from typing import Any

from game.packs.content import bare
from game.packs.source import Table, clean_id

LIST_EDITS = {"add", "remove"}


def is_edit(value: object) -> bool:
    return isinstance(value, Table) and bool(value) and set(value) <= LIST_EDITS


def part_of(edit: Table, word: str) -> list[Any]:
    """What it adds or removes. The merger reports a part that is not a list."""
    part = edit.get(word)
    return part if isinstance(part, list) else []


def matches(member: object, unwanted: object) -> bool:
    """A table matches on the keys that `unwanted` gives; an id matches with or without its pack."""
    if isinstance(member, str) and isinstance(unwanted, str):
        first, second = clean_id(member), clean_id(unwanted)
        return second in (first, bare(first)) or first == bare(second)
    if isinstance(member, dict) and isinstance(unwanted, dict):
        return all(matches(member.get(key), value) for key, value in unwanted.items())
    return member == unwanted


def takes_away(value: object, unwanted: object) -> bool:
    """Whether a layer with this value may have left nothing for a later `remove` to find."""
    if isinstance(value, Table):
        removed = part_of(value, "remove")
        return any(matches(each, unwanted) or matches(unwanted, each) for each in removed)
    return isinstance(value, list)
