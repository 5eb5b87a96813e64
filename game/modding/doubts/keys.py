"""Triggers that never fire, and keys that are idle on the entry that has them."""

from collections.abc import Iterator

from game.engine.queries.events import BY_NAME
from game.modding.doubts import hearing
from game.modding.doubts.settings import A_MONSTER, THE_HERO
from game.modding.doubts.sites import deed_settings, entries_of
from game.packs.content import Content
from game.packs.schemas.base import Entry
from game.packs.schemas.deeds import Deed
from game.packs.schemas.grants import Grants
from game.packs.schemas.items import ItemKind
from game.packs.schemas.places import FeatureKind
from game.packs.schemas.triggers import Trigger
from game.packs.scripts import keys_of_watch, watches_of
from game.packs.soundness import Fault

# What an item with no slot still does, while it is carried.
_WHILE_CARRIED = ("triggers", "keeps", "deals", "takes")
_WHILE_WORN = [
    key
    for key in Grants.model_fields
    if key not in Entry.model_fields and key not in _WHILE_CARRIED
]
_AFTER_FAILING = ("failure", "says_on_failure", "replies_on_failure")


def idle_triggers(content: Content) -> Iterator[Fault]:
    for kind, entry in entries_of(content):
        for index, watch in enumerate(watches_of(entry)):
            keys = keys_of_watch(entry, index)
            is_timer = isinstance(watch, Trigger) and isinstance(watch.after, int) and watch.after
            for event in (BY_NAME[name] for name in watch.when):
                if why := hearing.why_unheard(entry, watch, event):
                    message = f"this never hears `{event.name}`: {why}"
                    yield Fault(kind, entry.id, (*keys, "when"), message)
                elif is_timer and hearing.ends_its_bearer(entry, watch, event):
                    why = "it ends with its bearer; put it in a [rule], or take `after` out"
                    message = f"a timer that starts on `{event.name}` never runs out: {why}"
                    yield Fault(kind, entry.id, (*keys, "after"), message)


def idle_keys(content: Content) -> Iterator[Fault]:
    for kind, entry in entries_of(content):
        for key, why in _reasons(content, entry):
            if getattr(entry, key):
                yield Fault(kind, entry.id, key, f"`{key}` {why}")


def _reasons(content: Content, entry: Entry) -> Iterator[tuple[str, str]]:
    """The keys that it should not have."""
    if isinstance(entry, ItemKind) and not entry.slot:
        why = "does nothing on an item with no slot; give it one, or let it `keeps` a status"
        yield from ((key, why) for key in _WHILE_WORN)
    elif hearing.bearers_of(entry) == THE_HERO:
        yield "on_death", "never acts, as the hero's death ends the run; use a trigger on `dying`"
    if isinstance(entry, ItemKind) and (entry.casts or entry.teaches) and entry.splash is None:
        yield "effects", "never act beside `casts` or `teaches`; use a trigger on `used`"
    if isinstance(entry, FeatureKind) and not entry.trigger:
        why = "does nothing without a `trigger`, which makes a trap; add one, or take it out"
        yield from ((key, why) for key in ("radius", "dodge", "says"))
    if isinstance(entry, Deed):
        yield from _of_deed(content, entry)


def _of_deed(content: Content, deed: Deed) -> Iterator[tuple[str, str]]:
    setting = deed_settings(content)[deed.id]
    if not deed.task:
        why = "is never used, as a deed with no `task` cannot fail; give it one"
        yield from ((key, why) for key in _AFTER_FAILING)
    if deed.after_failing and not content.deeds[deed.after_failing].task:
        yield "after_failing", "names a deed that cannot fail; give that one a `task`"
    if deed.picks in (None, "wares"):
        yield "categories", "narrows only a `picks` of what the hero carries; take it out"
    if not setting.target >= A_MONSTER:
        why = (
            'needs a monster to do the deed to; list it in one\'s `deeds`, or set offered = "foes"'
        )
        yield "moods", why
        # A corpse has the tags of what it was.
        if not setting.has_feature:
            yield "tags", why
        if deed.picks == "wares":
            yield "picks", why
