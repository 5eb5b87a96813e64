"""The pack format as a JSON Schema for editors, made from the same models that load packs."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any

from pydantic.json_schema import models_json_schema

from game.packs.content import Format
from game.packs.fields import COLORS
from game.packs.schemas.base import Model

Schema = dict[str, Any]
# The lists that `as_list` lets a pack write as one bare name.
ONE_OR_SEVERAL = ("when", "into")


def _descendants(model: type[Model]) -> list[type[Model]]:
    return [each for child in model.__subclasses__() for each in (child, *_descendants(child))]


@cache
def _classes_in(module: str) -> dict[str, ast.ClassDef]:
    """Asking `inspect` for each class would parse its whole module each time."""
    body = ast.parse(inspect.getsource(sys.modules[module])).body
    return {node.name: node for node in body if isinstance(node, ast.ClassDef)}


def _field_notes(model: type[Model]) -> dict[str, str]:
    """The text under each field. pydantic can collect it too, but would do so at every launch."""
    notes = {}
    for owner in (each for each in reversed(model.__mro__) if issubclass(each, Model)):
        for pair in pairwise(_classes_in(owner.__module__)[owner.__name__].body):
            match pair:
                case ast.AnnAssign(target=ast.Name(key)), ast.Expr(ast.Constant(str() as note)):
                    notes[model.model_fields[key].alias or key] = note
    return notes


def definitions(format: Format) -> tuple[dict[type[Model], Schema], dict[str, Schema]]:
    """Each model's own schema, and every definition by name."""
    models: list[type[Model]] = [*format.kinds.values(), *format.effects.values()]
    models += [table for ruleset in format.rulesets for table in ruleset.tables.values()]
    refs, top = models_json_schema([(model, "validation") for model in models])
    named: dict[str, Schema] = top["$defs"]
    inner = {model.__name__: model for model in _descendants(Model)}
    by_name = {refs[model, "validation"]["$ref"].rpartition("/")[2]: model for model in models}
    for name, schema in named.items():
        for key, note in _field_notes(by_name.get(name) or inner[name]).items():
            schema["properties"][key]["description"] = note
    return {
        model: named[refs[model, "validation"]["$ref"].rpartition("/")[2]] for model in models
    }, named


def pack_schema(format: Format) -> Schema:
    own, named = definitions(format)

    def ref(model: type[Model]) -> Schema:
        return {
            "$ref": "#/$defs/"
            + next(name for name, schema in named.items() if schema is own[model])
        }

    effects = list(format.effects.values())
    for schema in named.values():
        # Anything may be inherited or patched in, so only the loader can tell what is missing.
        if all(schema is not own[model] for model in effects):
            schema.pop("required", None)
        schema["properties"].pop("id", None)
        schema["properties"] = {
            key: _for_editors(key, value, format) for key, value in schema["properties"].items()
        }
    for word, model in format.effects.items():
        own[model]["properties"]["do"] = {"const": word}
    named["Effect"] = {"anyOf": [ref(model) for model in effects]}
    for kind, entry in format.kinds.items():
        own[entry]["properties"]["extends"] = {
            "type": "string",
            "description": "The entry to start from.",
        }
        own[entry]["properties"] |= {
            ruleset: ref(table) for ruleset, table in format.tables_of(kind).items()
        }
    kinds = {
        kind: {"type": "object", "additionalProperties": ref(model)}
        for kind, model in format.kinds.items()
    }
    ids = {"type": "array", "items": {"type": "string"}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "An Everdelve pack file",
        **_closed(kinds | {"patch": _closed(kinds), "remove": _closed(dict.fromkeys(kinds, ids))}),
        "$defs": named,
    }


def _closed(properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _for_editors(key: str, schema: Schema, format: Format) -> Schema:
    notes = {name: schema[name] for name in ("description",) if name in schema}
    if key == "bonus" and schema.get("type") == "object":
        schema = schema | {"propertyNames": {"enum": list(format.words["stat"])}}
    if key in ("color", "background"):
        return notes | {"type": "string", "examples": list(COLORS)}
    if schema.get("type") == "array":
        if "x-effect" in schema.get("items", {}):
            schema = schema | {"items": {"$ref": "#/$defs/Effect"}}
        added = {"type": "array", "items": schema.get("items", {})}
        edits = _closed({"add": added, "remove": {"type": "array"}})
        alone = [schema["items"]] if key in ONE_OR_SEVERAL else []
        return notes | {"anyOf": [schema, edits, *alone]}
    if schema.get("type") == "object":
        return notes | {"anyOf": [schema, _closed({"remove": {"type": "array"}})]}
    return schema
