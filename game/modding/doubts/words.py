"""Tags that nothing has, and marks that no vault has."""

from collections.abc import Iterator

from game.core.errors import suggestion
from game.engine.effects.aiming import AFAR, EVERYWHERE
from game.engine.effects.motion import Send
from game.engine.queries.formulas import kind_of_term
from game.modding.doubts.sites import Site, entries_of, sites_in
from game.packs.content import Content
from game.packs.language import CREATURE_SUBJECTS, Expression, is_variable
from game.packs.schemas.vaults import Stamp
from game.packs.soundness import Fault
from game.packs.walk import parts_of


def unknown_words(content: Content) -> Iterator[Fault]:
    parts = (part for _, entry in entries_of(content) for _, part in parts_of(entry))
    known = {
        "monster": {tag for each in content.monsters.values() for tag in each.tags},
        "item": {tag for each in content.items.values() for tag in each.tags},
        "gear": {tag for each in content.items.values() if each.slot for tag in each.tags},
        "vault": {part.mark for part in parts if isinstance(part, Stamp) and part.mark},
    }
    for key, deed in content.deeds.items():
        for tag in deed.tags:
            if tag not in known["monster"]:
                yield Fault("deed", key, "tags", _message(known, "monster", tag))
    for site in sites_in(content):
        for keys, owner, word in _words_at(site):
            if word not in known[owner]:
                yield site.fault(_message(known, owner, word), *keys)


def _words_at(site: Site) -> Iterator[tuple[tuple[str, ...], str, str]]:
    """Each with its key, and with the sort of thing that should have it."""
    part = site.part
    if not isinstance(part, Expression):
        yield from ((("only",), "monster", tag) for tag in part.only)
        if part.at and part.at not in (*CREATURE_SUBJECTS, EVERYWHERE, AFAR):
            yield ("at",), "vault", part.at
        if isinstance(part, Send):
            yield ("to",), "vault", part.to
        return
    for term in part.terms:
        if not term.words or is_variable(term):
            continue
        about, kind = kind_of_term(term.subject, term.name)
        if kind.takes == ("mark",):
            yield from (((), "vault", word) for word in term.words)
        elif kind.takes == ("tag",):
            owner = "item" if about == "item" else "monster"
            yield from (
                ((), "gear" if kind.name == "wears_tagged" else owner, w) for w in term.words
            )


def _message(known: dict[str, set[str]], owner: str, word: str) -> str:
    if owner == "vault":
        cure = suggestion(word, known[owner]) or " Give a tile that `mark` in a vault's legend."
        return f"no vault has the mark '{word}'.{cure}"
    if owner == "monster" and word in known["item"]:
        cure = f" Items have it: ask item.tagged({word}) or wears_tagged({word})."
    elif owner == "gear" and word in known["item"]:
        cure = " The items that have it have no slot."
    elif word in known["monster"]:
        cure = f" Monsters have it: ask target.tagged({word})."
    else:
        cure = suggestion(word, known[owner]) or " Add it to the `tags` of one."
    return f"no {owner} has the tag '{word}'.{cure}"
