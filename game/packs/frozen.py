"""Checked content as JSON that becomes the same entries again, with no checking.

That is several times faster than `load.restore`, so it is for what this very code wrote, and never
for a file that came from someone else. It can make only entries and the values in `_VALUES`.
"""

import json
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import cache
from typing import Any, TypeVar

from game.core.dice import Dice
from game.core.expression import Number, Operation, Term
from game.core.formula import Formula
from game.packs.content import Content, Format, PackInfo
from game.packs.language import Bounded, Expression, Template
from game.packs.schemas.base import Model

M = TypeVar("M", bound=Model)
_VALUES = (Bounded, Dice, Expression, Formula, Number, Operation, PackInfo, Template, Term)
# Every JSON object names its type under this key, which no field can have.
_TYPE = ""
_set = object.__setattr__


def freeze(content: Content) -> bytes:
    tables = {_name_of(model): dict(table) for model, table in content.tables.items()}
    return json.dumps(_as_data([content.packs, tables]), separators=(",", ":")).encode()


def thaw(format: Format, frozen: bytes) -> Content:
    models = {_name_of(model): model for model in _subclasses(Model)}
    makers: dict[str, Callable[[list[Any]], object]] = {"tuple": tuple, "dict": dict}
    values = {kind.__name__: kind for kind in _VALUES}

    def made(data: dict[str, Any]) -> object:
        name = data.pop(_TYPE)
        if name in models:
            return _entry(models[name], data)
        return values[name](*data["of"]) if name in values else makers[name](data["of"])

    packs, tables = json.loads(frozen, object_hook=made)
    return Content(format, packs, {models[name]: table for name, table in tables.items()})


def _as_data(value: Any) -> object:
    kind = type(value)
    if isinstance(value, str | int | float | None):
        return value
    if kind is list:
        return [_as_data(each) for each in value]
    if kind is tuple:
        return {_TYPE: "tuple", "of": _as_data(list(value))}
    if kind is dict:
        return {_TYPE: "dict", "of": [[key, _as_data(each)] for key, each in value.items()]}
    if kind in _VALUES:
        return {
            _TYPE: kind.__name__,
            "of": [_as_data(getattr(value, f.name)) for f in fields(kind)],
        }
    if isinstance(value, Model):
        written = {key: _as_data(getattr(value, key)) for key in sorted(value.model_fields_set)}
        return {_TYPE: _name_of(kind), **written}
    raise TypeError(f"{kind.__name__} is missing from frozen._VALUES")


def all_defaults(model: type[M]) -> M:
    """The same as `model()`, which would first build the model's whole checker."""
    return _entry(model, {})


def _entry(model: type[M], written: dict[str, Any]) -> M:
    """`model_construct` would work out every default again, and take as long as checking does."""
    entry = object.__new__(model)
    # What `__setstate__` does, without a table of them for each of thousands of entries.
    _set(entry, "__dict__", _defaults(model) | written)
    _set(entry, "__pydantic_fields_set__", set(written))
    _set(entry, "__pydantic_extra__", None)
    _set(entry, "__pydantic_private__", None)
    return entry


@cache
def _defaults(model: type[Model]) -> dict[str, Any]:
    """Entries share these, since nothing changes one. Required fields only hold their places."""
    defaults = {}
    for key, field in model.model_fields.items():
        # `get_default` is slow to read the signature of a factory.
        factory: Any = field.default_factory
        defaults[key] = factory() if factory else field.default
    return defaults


def _name_of(model: type[Model]) -> str:
    return f"{model.__module__.removeprefix('game.')}.{model.__name__}"


def _subclasses(model: type[Model]) -> Iterator[type[Model]]:
    for each in model.__subclasses__():
        yield each
        yield from _subclasses(each)
