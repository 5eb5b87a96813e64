"""pydantic's checker for a type, built once."""

import json
from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")
_BUILT: dict[object, TypeAdapter[Any]] = {}


def adapter(kind: Any) -> TypeAdapter[Any]:
    if kind not in _BUILT:
        _BUILT[kind] = TypeAdapter(kind)
    return _BUILT[kind]


def as_data(kind: Any, value: object) -> Any:
    """The value as plain JSON data."""
    return adapter(kind).dump_python(value, mode="json")


def copy_of(value: T) -> T:
    """A deep copy of a piece of state."""
    checker = adapter(type(value))
    copy: T = checker.validate_json(checker.dump_json(value))
    return copy


def from_data(kind: Any, data: object) -> Any:
    """The reverse of `as_data`. An unknown, missing or mistyped field raises ValueError."""
    # Only from JSON does strict pydantic take a list for a tuple, and text for a numbered key.
    value = adapter(kind).validate_json(json.dumps(data), strict=True)
    # pydantic drops unknown fields and fills in defaults, and either changes what it writes back.
    if as_data(kind, value) != data:
        raise ValueError("a field is unknown, missing or of the wrong type")
    return value
