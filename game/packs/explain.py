"""Turning pydantic's findings into located messages that a modder can act on."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from game.core.errors import suggestion
from game.packs.fields import Vocabulary
from game.packs.lines import KeyPath
from game.packs.problems import Problem
from game.packs.schemas.base import EffectData, Model
from game.packs.source import Table

_EXPECTED = {
    "int_type": "a whole number, without quotes",
    "float_type": "a number, without quotes",
    "string_type": 'text in "quotes"',
    "bool_type": "true or false",
    "list_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
}


def explain(
    error: ValidationError,
    model: type[Model],
    table: Table,
    words: Vocabulary | None,
    other_keys: tuple[str, ...] = (),
) -> Iterator[Problem]:
    for detail in error.errors():
        keys = tuple(key for key in detail["loc"] if key != "[key]")
        path = ".".join(key for key in keys if isinstance(key, str))
        if detail["type"] == "extra_forbidden":
            known = list(_keys_at(model, table, keys[:-1], words))
            if len(keys) == 1:
                known += other_keys
            message = f"unknown key '{keys[-1]}'.{suggestion(str(keys[-1]), known)}"
        elif detail["type"] == "missing":
            message = f"'{path}' is missing"
        else:
            message = f"{path}: {_reason(detail)}" if path else _reason(detail)
        yield Problem(table.origin_of(keys), message)


def _reason(detail: ErrorDetails) -> str:
    if detail["type"] == "value_error":
        return str(detail["ctx"]["error"])
    if detail["type"] == "literal_error":
        expected = detail["ctx"]["expected"]
        hint = suggestion(str(detail["input"]), re.findall("'([^']*)'", expected))
        return f"should be {expected}, not {detail['input']!r}.{hint}"
    if detail["type"] in _EXPECTED:
        return f"should be {_EXPECTED[detail['type']]}"
    return re.sub(r"^\w+ (?=should)| after validation", "", detail["msg"])


def _keys_at(model: type[Model], data: Any, keys: KeyPath, words: Vocabulary | None) -> list[str]:
    """The keys allowed in the table that these keys lead to."""
    steps = list(keys)
    while steps:
        key = steps.pop(0)
        data = data[key]
        if key in model.model_fields:
            model = _model_in(model.model_fields[str(key)].annotation) or model
        if model is EffectData and isinstance(data, dict) and words:
            model = words.effect_model(data["do"])
    return [field.alias or key for key, field in model.model_fields.items() if key != "id"]


def _model_in(annotation: Any) -> type[Model] | None:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
