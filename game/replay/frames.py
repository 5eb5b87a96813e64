"""A recording's line as it is read: a command and its frame, checked type by type."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_type_hints

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetPydanticSchema,
    with_config,
)
from pydantic_core import CoreSchema, core_schema

from game.replay import rows
from game.replay.rows import Many, Number

# A keyframe holds the whole picture. At most this many lines and bytes lie between two of them.
KEYFRAME_EVERY = 250
LONGEST_STRETCH = 8_000_000
KEYFRAME_MARK = b'"f":{"K":'
KNOWN_RADIX, SIGHT_RADIX = 256, 3
WIDEST_MAP = 256
# Of one command's rolls, and of each other sort of event, a frame keeps the last so many.
MOST_EVENTS = 500
# A run that has left more floors than this gets no more checkpoints.
MOST_FLOORS_LEFT = 200

_Span = Annotated[int, Field(ge=1, le=WIDEST_MAP)]
_Legend = Annotated[Many[rows.TerrainRow], Field(max_length=KNOWN_RADIX - 1)]
_LayerChanges = Many[Annotated[int, Field(ge=0)]]
EndingRow = tuple[Literal["won", "lost", "dead", "abandoned"], str, str | None]
# The packed state, and each floor that was left: packed, or the number of the command that has it.
Checkpoint = tuple[str, Annotated[dict[str, str | int], Field(max_length=MOST_FLOORS_LEFT)]]


def _hero_changes(_: object, handler: GetCoreSchemaHandler) -> CoreSchema:
    """Some of a HeroRow's fields, stored by their number and read by their name."""
    kinds = get_type_hints(rows.HeroRow, include_extras=True)
    fields = {
        name: core_schema.typed_dict_field(
            handler.generate_schema(kind), required=False, validation_alias=str(number)
        )
        for number, (name, kind) in enumerate(kinds.items())
    }
    return core_schema.typed_dict_schema(fields, extra_behavior="forbid")


_HeroChanges = Annotated[dict[str, Any], GetPydanticSchema(_hero_changes)]
# Null clears them.
_Marks = Annotated[Many[rows.Place] | None, AfterValidator(lambda marks: marks or ())]


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True)
class Frame:
    """What a command changed in what the hero saw. None means no change."""

    is_key: Annotated[int, Field(alias="K")] = 0
    turns: Annotated[Number, Field(alias="t")] = 1
    floor: Annotated[tuple[Number, str] | None, Field(alias="d")] = None
    # In a keyframe. Version 1 does not say.
    floor_id: Annotated[str, Field(alias="i", max_length=200)] = ""
    choice: Annotated[str | None, Field(alias="q")] = None
    ending: Annotated[EndingRow | None, Field(alias="z")] = None
    # With an ending: the name of each conduct that was kept, by its id.
    conducts: Annotated[dict[str, str] | None, Field(alias="c")] = None
    ground: Annotated[tuple[_Span, _Span, _Legend] | None, Field(alias="g")] = None
    known: Annotated[_LayerChanges, Field(alias="k")] = ()
    sight: Annotated[_LayerChanges, Field(alias="v")] = ()
    marks: Annotated[_Marks, Field(alias="w")] = None
    siege: Annotated[rows.SiegeRow | None, Field(alias="b")] = None
    hero: Annotated[_HeroChanges | None, Field(alias="h")] = None
    creatures: Annotated[dict[int, rows.CreatureRow | None] | None, Field(alias="m")] = None
    things: Annotated[dict[int, rows.ThingRow | None] | None, Field(alias="o")] = None
    pack: Annotated[dict[int, rows.ItemRow | None] | None, Field(alias="p")] = None
    sheet: Annotated[dict[rows.SheetKey, rows.SheetRow] | None, Field(alias="x")] = None
    sheet_changes: Annotated[dict[rows.SheetKey, rows.SheetRow | None] | None, Field(alias="y")] = (
        None
    )
    events: Annotated[Many[rows.EventRow], Field(alias="e")] = ()


@dataclass(slots=True)
class Move:
    """A line without its frame, which is quicker to read."""

    command: Annotated[list[Any], Field(alias="c")]
    checksum: Annotated[int, Field(alias="s")]
    # Which of the run's commands it is, from 1. Version 1 does not say.
    number: Annotated[Number | None, Field(alias="n")] = None
    # At the keyboard, since the command before. It is the player's own word, and is never judged.
    milliseconds: Annotated[Number | None, Field(alias="t", ge=0)] = None


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True, kw_only=True)
class Entry(Move):
    frame: Annotated[Frame, Field(alias="f")]
    checkpoint: Annotated[Checkpoint | None, Field(alias="state")] = None
