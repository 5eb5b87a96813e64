"""All the warnings about some packs."""

from collections.abc import Collection, Iterator
from itertools import chain

from game.modding.doubts import constants, effects, keys, terms, unreached, words
from game.packs.content import Content
from game.packs.soundness import Fault


def doubts(
    content: Content, used: Collection[tuple[str, str]], packs: Collection[str]
) -> Iterator[Fault]:
    """What they hold that can never happen. It may be a draft, so none of this is an error."""
    found = chain(
        unreached.unreached_entries(content, used),
        unreached.unreached_stages(content),
        unreached.idle_exits(content),
        unreached.unchanged_standing(content),
        unreached.idle_variables(content),
        keys.idle_keys(content),
        keys.idle_triggers(content),
        effects.idle_effects(content),
        terms.idle_terms(content),
        words.unknown_words(content),
        constants.constant_conditions(content),
    )
    # What is wrong in a pattern shows in its heirs, if it is still wrong there.
    patterns = unreached.patterns_in(content)
    for fault in found:
        if (fault.kind, fault.entry) not in patterns and _is_of(content, fault, packs):
            yield fault._replace(message=f"warning: {fault.message}")


def _is_of(content: Content, fault: Fault, packs: Collection[str]) -> bool:
    """Whether it is in one of their entries, or in what they patched into another's."""
    key = fault.entry or ""
    table = content.sources.get((fault.kind, key))
    path = (fault.key,) if isinstance(fault.key, str) else fault.key
    is_patched_in = table is not None and table.origin_of(path).file.pack in packs
    return is_patched_in or key.partition(":")[0] in packs
