"""Going through every value inside an entry."""

from collections.abc import Iterable, Iterator
from functools import cache

from game.packs.content import Content, per_content
from game.packs.language import Expression, Template, is_variable
from game.packs.lines import KeyPath
from game.packs.schemas.base import EffectData, Model
from game.packs.schemas.deeds import Deed


@cache
def _keys_of(model: type[Model]) -> dict[str, str]:
    return {name: field.alias or name for name, field in model.model_fields.items()}


def written_fields(model: Model) -> list[tuple[str, object]]:
    """The keys that were given, as a pack spells them, with their values."""
    given, keys = model.model_fields_set, _keys_of(type(model))
    return [(key, getattr(model, name)) for name, key in keys.items() if name in given]


def parts_of(value: object, keys: KeyPath = ()) -> Iterator[tuple[KeyPath, object]]:
    """Each table and each expression in it, with the keys that lead there. Tables come first."""
    inside: Iterable[tuple[str | int, object]] = ()
    if isinstance(value, Model):
        yield keys, value
        inside = written_fields(value)
    elif isinstance(value, list):
        inside = enumerate(value)
    elif isinstance(value, dict):
        inside = value.items()
    elif isinstance(value, Template):
        yield from ((keys, part) for part in value.parts if isinstance(part, Expression))
    elif isinstance(value, Expression):
        yield keys, value
    for key, each in inside:
        # Most values are plain, and hold nothing.
        if not isinstance(each, (str, int)):
            yield from parts_of(each, (*keys, key))


def effects_in(content: Content) -> Iterator[EffectData]:
    """In no set order. Every load asks, so it keeps no keys and looks only at what was written."""
    waiting: list[object] = [each for table in content.entry_tables() for each in table.values()]
    while waiting:
        value = waiting.pop()
        if type(value) is list:
            waiting += value
        elif type(value) is dict:
            waiting += value.values()
        elif type(value) not in (str, int) and isinstance(value, Model):
            waiting += map(vars(value).get, value.model_fields_set)
            if isinstance(value, EffectData):
                yield value


@per_content
def _own_variables(content: Content, key: str) -> frozenset[str]:
    entries = [table[key] for table in content.entry_tables() if key in table]
    for entry in list(entries):
        powers = (*vars(entry).get("spells", ()), *vars(entry).get("abilities", ()))
        entries += [content.powers[each] for each in (*powers, vars(entry).get("releases")) if each]
    found = (
        part for entry in entries for _, part in parts_of(entry) if isinstance(part, Expression)
    )
    terms = (term for part in found for term in part.terms if term.subject in ("", "self"))
    return frozenset(term.name for term in terms if is_variable(term))


def variables_named_by(content: Content, keys: tuple[str, ...]) -> frozenset[str]:
    """The variables that the entries with these ids, or their powers, have for their own bearer."""
    return frozenset().union(*[_own_variables(content, key) for key in keys])


@per_content
def items_asked_about(content: Content) -> frozenset[str]:
    """The prize, and the items that a quest, an exit or a deed has a condition on."""
    entries = (*content.quests.values(), *content.exits.values(), *content.deeds.values())
    asked = {content.dungeon.prize or ""}
    for entry in entries:
        for _, part in parts_of(entry.condition if isinstance(entry, Deed) else entry):
            if isinstance(part, Expression):
                asked.update(
                    word for term in part.terms if term.name == "carries" for word in term.words
                )
    return frozenset(asked)
