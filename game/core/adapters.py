"""pydantic's checker for a type, built once."""

from typing import Any

from pydantic import TypeAdapter

_BUILT: dict[object, TypeAdapter[Any]] = {}


def adapter(kind: Any) -> TypeAdapter[Any]:
    if kind not in _BUILT:
        _BUILT[kind] = TypeAdapter(kind)
    return _BUILT[kind]
