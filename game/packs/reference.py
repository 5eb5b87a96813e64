"""The modder's reference, written from the schemas so that it cannot drift from them."""

import json
import re
from collections.abc import Iterator

from game.packs.content import Format
from game.packs.fields import COLORS
from game.packs.json_schema import Schema, definitions
from game.packs.schemas.base import EffectData, Entry, Model
from game.packs.schemas.grants import Grants

_NAMES = {"integer": "number", "string": "text", "boolean": "true or false", "number": "number"}


def _type(schema: Schema) -> str:
    if "x-type" in schema:
        return str(schema["x-type"])
    if "x-effect" in schema:
        return "[effect](#effects)"
    if "$ref" in schema:
        name = schema["$ref"].rpartition("__" if "__" in schema["$ref"] else "/")[2]
        return f"[{name}](#{name.lower()})"
    if "anyOf" in schema:
        return " or ".join(_type(each) for each in schema["anyOf"] if each.get("type") != "null")
    if "enum" in schema or "const" in schema:
        return " ".join(f"`{word}`" for word in schema.get("enum") or [schema["const"]])
    if schema.get("type") == "array":
        pair = schema.get("minItems") == schema.get("maxItems") == 2
        return "[low, high]" if pair else f"list of {_type(schema['items'])}"
    if schema.get("type") == "object":
        keys = _type({"type": "string"} | schema.get("propertyNames", {}))
        return f"table from {keys} to {_type(schema['additionalProperties'])}"
    bounds = f" {schema['minimum']} to {schema['maximum']}" if "maximum" in schema else ""
    return _NAMES[schema["type"]] + bounds


def _table(schema: Schema, skip: set[str]) -> Iterator[str]:
    if text := schema.get("description"):
        yield " ".join(text.split()) + "\n"
    rows = [(key, field) for key, field in schema["properties"].items() if key not in skip]
    if rows:
        yield "| Key | Type | Default | Meaning |\n|---|---|---|---|"
    for key, field in rows:
        default = field.get("default")
        shown = (
            ""
            if default in (None, [], {}, "") or isinstance(default, dict)
            else f"`{json.dumps(default)}`"
        )
        shown = "required" if key in schema.get("required", ()) and key != "name" else shown
        yield f"| `{key}` | {_type(field)} | {shown} | {' '.join(field.get('description', '').split())} |"
    yield ""


def _keys(model: type[Model]) -> list[str]:
    return [field.alias or key for key, field in model.model_fields.items()]


def _shared(model: type[Model], schema: Schema, skip: set[str]) -> Iterator[str]:
    fields = {key: schema["properties"][key] for key in _keys(model) if key not in skip}
    return _table({"properties": fields, "required": schema.get("required", [])}, set())


def reference(
    format: Format, flags: dict[str, str], stats: dict[str, str], language: list[str]
) -> Iterator[str]:
    own, named = definitions(format)
    common, granting, effect_keys = (set(_keys(model)) for model in (Entry, Grants, EffectData))
    status = own[format.kinds["status"]]
    yield "# Pack reference\n"
    yield "Made by `everdelve mod schema --markdown`. Start with [the tutorial](modding.md)."
    yield "[The language](language.md) explains conditions, formulas and triggers.\n"
    yield "## Every entry\n\nAny entry may also have `extends`. Without a `name`, its id is used.\n"
    yield from _shared(Entry, status, {"id"})
    yield "## Grants\n\nThese keys change whoever has the entry.\n"
    yield from _shared(Grants, status, common)
    yield "| Flag | Meaning |\n|---|---|"
    yield from (f"| `{flag}` | {text} |" for flag, text in flags.items())
    yield "\n| Stat | +1 means |\n|---|---|"
    yield from (f"| `{stat}` | {text} |" for stat, text in stats.items())
    yield f"\nA colour is `#rrggbb` or one of {', '.join(COLORS)}.\n"
    for kind, model in format.kinds.items():
        grants = issubclass(model, Grants)
        yield f"## {kind}\n"
        if grants:
            yield "It takes the keys of [Grants](#grants) too.\n"
        yield from _table(own[model], granting if grants else common)
        for ruleset, table in format.tables_of(kind).items():
            yield f"### {kind}.ID.{ruleset}\n"
            yield from _table(own[table], set())
    yield "## Effects\n"
    yield 'An effect is a table such as `{ do = "damage", dice = "1d6" }`. All take these keys.\n'
    yield from _shared(EffectData, own[next(iter(format.effects.values()))], set())
    for word, effect in format.effects.items():
        yield f"### {word}\n"
        yield from _table(own[effect], effect_keys)
    yield from language
    yield "## Tables inside entries\n"
    inner = {ref.rpartition("/")[2] for ref in re.findall(r'"\$ref": "([^"]+)"', json.dumps(named))}
    for name in sorted(inner):
        yield f"### {name.rpartition('__')[2]}\n"
        yield from _table(named[name], set())
