"""The types that a pack's values may have."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated, Any, Literal, Protocol, cast

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    ValidationInfo,
    WithJsonSchema,
)
from pydantic_core import CoreSchema, core_schema

from game.core.dice import Dice
from game.core.errors import suggestion
from game.core.expression import Term
from game.core.formula import HIGHEST_LEVEL, Formula
from game.core.text import has_control_characters

LONGEST_NAME, LONGEST_TEXT = 48, 600
COLORS = {
    "white": "#e8e6e0",
    "silver": "#b8bcc4",
    "grey": "#8a8d94",
    "slate": "#6c7a92",
    "red": "#e5534b",
    "crimson": "#c73a5a",
    "orange": "#f0883e",
    "brown": "#b0804f",
    "tan": "#d2b48c",
    "gold": "#e3b341",
    "yellow": "#f2e166",
    "lime": "#a6e05a",
    "green": "#57ab5a",
    "olive": "#8f9a45",
    "teal": "#39b3a6",
    "cyan": "#76e3ea",
    "blue": "#539bf5",
    "violet": "#a371f7",
    "magenta": "#dc6bd3",
    "pink": "#f5a3c0",
}
SaveKind = Literal["fortitude", "reflex", "will"]


class Vocabulary(Protocol):
    """What a value may refer to. The loader passes one to pydantic as the validation context."""

    def qualify(self, kind: str, name: str) -> str: ...
    def check_word(self, family: str, word: str) -> str: ...
    def effect_model(self, name: object) -> Any: ...

    def term(self, term: Term, written: Callable[[str], str]) -> Term: ...


def vocabulary(info: ValidationInfo) -> Vocabulary:
    return cast(Vocabulary, info.context)


def _clean_text(text: str) -> str:
    if has_control_characters(text):
        raise ValueError("text may not hold control characters")
    return unicodedata.normalize("NFC", text)


def _text_within(longest: int, clean: Callable[[str], str] = _clean_text) -> AfterValidator:
    """Text can grow as it is normalised, and what is stored must pass the same limit again."""

    def check(text: str) -> str:
        text = clean(text)
        if len(text) > longest:
            raise ValueError(
                f"should be at most {longest} characters, and is {len(text)} once normalised"
            )
        return text

    return AfterValidator(check)


def _flowed(value: object) -> object:
    return " ".join(re.split(r"[ \t\r\n]+", value)).strip() if isinstance(value, str) else value


def checked_text(text: str) -> str:
    """On one line, in one spelling, and with nothing that a terminal would obey."""
    return _clean_text(str(_flowed(text)))


# It is asked of each tile of each vault.
@lru_cache(maxsize=1024)
def one_cell(glyph: str) -> str:
    glyph = _clean_text(glyph)
    narrow = len(glyph) == 1 and unicodedata.east_asian_width(glyph) not in "WF"
    if not narrow or unicodedata.category(glyph)[0] in "MC":
        raise ValueError(f"a glyph is one character, one cell wide, not {glyph!r}")
    return glyph


def _color(text: str) -> str:
    name = text.strip().lower().replace("gray", "grey")
    if re.fullmatch("#[0-9a-f]{6}", name):
        return name
    if name not in COLORS:
        hint = suggestion(name, COLORS) or f" The names are {', '.join(COLORS)}."
        raise ValueError(f"{text!r} is not a colour name or #rrggbb.{hint}")
    return COLORS[name]


def _written(value: object, what: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"should be {what}")
    return str(value)


def as_list(value: object) -> object:
    """For a key that takes one name or several."""
    return [value] if isinstance(value, str) else value


def _ordered(span: list[int]) -> list[int]:
    if span[0] > span[1]:
        raise ValueError("the lower number comes first")
    return span


def ref(kind: str) -> BeforeValidator:
    """Marks a string as the id of an entry; the loader checks it and adds its pack."""

    def qualify(value: object, info: ValidationInfo) -> object:
        return vocabulary(info).qualify(kind, value) if isinstance(value, str) else value

    return BeforeValidator(qualify)


def word(family: str) -> AfterValidator:
    """Marks a string as one of a set of words that the engine or the packs bring."""

    def check(value: str, info: ValidationInfo) -> str:
        return vocabulary(info).check_word(family, value)

    return AfterValidator(check)


def _category_or_any(value: str, info: ValidationInfo) -> str:
    return "any" if value.casefold() == "any" else vocabulary(info).check_word("category", value)


Read = Callable[[object, ValidationInfo], object]


def parsing_schema(read: Read, write: Callable[[Any], object]) -> CoreSchema:
    writer = core_schema.plain_serializer_function_ser_schema(write)
    return core_schema.with_info_plain_validator_function(read, serialization=writer)


def parsed(read: Read, write: Callable[[Any], object]) -> GetPydanticSchema:
    """PlainValidator would do, but it works out a schema for the type too, at every use."""
    return GetPydanticSchema(lambda *_: parsing_schema(read, write))


def built_once() -> GetPydanticSchema:
    """For an inherited field, which pydantic would work out afresh for each subclass at launch."""
    built: list[CoreSchema] = []

    def schema(source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        if not built:
            built.append(handler(source))
        return dict(built[0])

    return GetPydanticSchema(schema)


def called(name: str, *json_types: str) -> WithJsonSchema:
    """How editors check a value, and what the reference calls it."""
    return WithJsonSchema({"type": list(json_types) if json_types else "string", "x-type": name})


def _id_of(kind: str) -> WithJsonSchema:
    return called(f"{kind} id")


Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), _text_within(LONGEST_NAME)]
Text = Annotated[
    str, Field(max_length=LONGEST_TEXT), _text_within(LONGEST_TEXT), BeforeValidator(_flowed)
]
Glyph = Annotated[str, AfterValidator(one_cell), called("glyph")]
Color = Annotated[str, AfterValidator(_color), called("colour")]
DiceText = Annotated[
    Dice,
    parsed(lambda value, _: Dice.parse(_written(value, 'dice, like "2d6+1"')), str),
    called("dice", "string", "integer"),
]
FormulaText = Annotated[
    Formula,
    parsed(lambda value, _: Formula.parse(_written(value, 'a number or like "2 + level"')), str),
    called("formula", "string", "integer"),
]
Level = Annotated[int, Field(ge=0, le=HIGHEST_LEVEL)]
Percent = Annotated[int, Field(ge=0, le=100)]
Tiles = Annotated[int, Field(ge=0, le=12)]
Turns = Annotated[int, Field(ge=1, le=100_000)]
Count = Annotated[int, Field(ge=0, le=100)]
Number = Annotated[int, Field(ge=0, le=100_000)]
Shift = Annotated[int, Field(ge=-200, le=200)]
Span = Annotated[list[Count], Field(min_length=2, max_length=2), AfterValidator(_ordered)]
Tag = Annotated[Name, _text_within(LONGEST_NAME, lambda name: _clean_text(name.casefold()))]
Stat = Annotated[str, word("stat"), called("stat")]
RulesetId = Annotated[str, word("ruleset"), called("ruleset")]

EventName = Annotated[str, word("event"), called("[event](#events)")]
DamageType = Annotated[str, word("damage_type"), called("damage type")]
CategoryWord = Annotated[str, word("category"), called("category")]
CategoryOrAny = Annotated[str, AfterValidator(_category_or_any), called("category, or `any`")]
SlotWord = Annotated[str, word("slot"), called("slot")]

AbilityId = Annotated[str, ref("ability"), _id_of("ability")]
ClassId = Annotated[str, ref("class"), _id_of("class")]
ConductId = Annotated[str, ref("conduct"), _id_of("conduct")]
DeedId = Annotated[str, ref("deed"), _id_of("deed")]
EndingId = Annotated[str, ref("ending"), _id_of("ending")]
ExitId = Annotated[str, ref("exit"), _id_of("exit")]
ExitOrFloorId = Annotated[str, ref("exit or floor"), _id_of("exit or floor")]
FactionId = Annotated[str, ref("faction"), _id_of("faction")]
FeatureId = Annotated[str, ref("feature"), _id_of("feature")]
FloorId = Annotated[str, ref("floor"), _id_of("floor")]
ItemId = Annotated[str, ref("item"), _id_of("item")]
MonsterId = Annotated[str, ref("monster"), _id_of("monster")]
PerkId = Annotated[str, ref("perk"), _id_of("perk")]
PoolId = Annotated[str, ref("pool"), _id_of("pool")]
PropertyId = Annotated[str, ref("property"), _id_of("property")]
QuestId = Annotated[str, ref("quest"), _id_of("quest")]
RegionId = Annotated[str, ref("region"), _id_of("region")]
RoleId = Annotated[str, ref("role"), _id_of("role")]
SpellId = Annotated[str, ref("spell"), _id_of("spell")]
StatusId = Annotated[str, ref("status"), _id_of("status")]
TaskId = Annotated[str, ref("task"), _id_of("task")]
TerrainId = Annotated[str, ref("terrain"), _id_of("terrain")]
VaultId = Annotated[str, ref("vault"), _id_of("vault")]
TraitId = Annotated[str, ref("trait"), _id_of("trait")]
