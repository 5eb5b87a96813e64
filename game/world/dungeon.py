"""The floors that the hero has left. Each is packed once, and costs nothing until the return."""

import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json, to_json

from game.core.adapters import as_data, from_data
from game.core.ecs import Tables
from game.world.components import Components
from game.world.floor import Floor

# Saves come from strangers, so unpacking is bounded. A crowded floor takes a fiftieth of this.
LARGEST_FLOOR = 20_000_000


@dataclass
class FloorState:
    """A floor with the entities that it owns."""

    floor: Floor
    tables: Components
    ruleset_tables: Tables

    def as_data(self) -> dict[str, Any]:
        return {
            "floor": as_data(Floor, self.floor),
            "tables": as_data(Components, self.tables),
            "ruleset_tables": as_data(type(self.ruleset_tables), self.ruleset_tables),
        }

    @classmethod
    def from_data(cls, data: dict[str, Any], ruleset_tables: type[Tables]) -> "FloorState":
        """Raises ValueError unless the data has exactly the fields that `as_data` gives."""
        kinds = {"floor": Floor, "tables": Components, "ruleset_tables": ruleset_tables}
        if not isinstance(data, dict) or data.keys() != kinds.keys():
            raise ValueError("a floor has an unknown or missing part")
        return cls(**{name: from_data(kind, data[name]) for name, kind in kinds.items()})


@dataclass(frozen=True)
class LeftFloor:
    left_on: int
    packed: str

    @classmethod
    def of(cls, state: FloorState, turn: int) -> "LeftFloor":
        return cls(turn, b64encode(zlib.compress(to_json(state.as_data()))).decode())

    def text(self) -> bytes:
        try:
            return zlib.decompressobj().decompress(b64decode(self.packed), LARGEST_FLOOR)
        except zlib.error as error:
            raise ValueError("a floor that was left is damaged") from error

    def unpack(self, ruleset_tables: type[Tables]) -> FloorState:
        return FloorState.from_data(from_json(self.text()), ruleset_tables)
