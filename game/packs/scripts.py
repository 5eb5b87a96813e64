"""Where a content's triggers are, so that a game without some sort of them pays nothing for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.packs.content import Content, per_content
from game.packs.lines import KeyPath
from game.packs.schemas.base import Entry
from game.packs.schemas.grants import Grants
from game.packs.schemas.story import Conduct
from game.packs.schemas.triggers import Rule, Watch


def watches_of(entry: Entry) -> Sequence[Watch]:
    if type(entry) is Rule:
        return (entry,)
    if type(entry) is Conduct:
        return entry.broken_by
    found: Sequence[Watch] = vars(entry).get("triggers", ())
    return found


def keys_of_watch(entry: Entry, index: int) -> KeyPath:
    if isinstance(entry, Rule):
        return ()
    return ("broken_by" if isinstance(entry, Conduct) else "triggers", index)


@dataclass(slots=True, frozen=True)
class Scripts:
    # The events that anything hears, and those that a creature or a feature hears of others.
    heard: frozenset[str]
    overheard: frozenset[str]
    # Something has to be looked at again whenever anything has happened.
    is_watchful: bool
    scales_damage: bool


@per_content
def scripted_entries(content: Content) -> list[Entry]:
    """Those that have triggers, keep statuses or scale damage."""
    keys = ("triggers", "broken_by", "keeps", "deals", "takes")
    entries = (each for table in content.entry_tables() for each in table.values())
    return [e for e in entries if isinstance(e, Rule) or any(map(vars(e).get, keys))]


@per_content
def scripts_in(content: Content) -> Scripts:
    heard, overheard, is_watchful = set[str](), set[str](), bool(content.quests)
    scales_damage = False
    for entry in scripted_entries(content):
        if isinstance(entry, Grants):
            is_watchful = is_watchful or bool(entry.keeps)
            scales_damage = scales_damage or bool(entry.deals or entry.takes)
        for watch in watches_of(entry):
            heard.update(watch.when)
            is_watchful = is_watchful or not watch.when or bool(vars(watch).get("after"))
            if watch.of in ("hero", "anyone") and not isinstance(entry, Rule | Conduct):
                overheard.update(watch.when)
    return Scripts(frozenset(heard), frozenset(overheard), is_watchful, scales_damage)
