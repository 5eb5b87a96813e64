"""Places that are drawn by hand."""

import textwrap
from typing import Annotated

from pydantic import AfterValidator, Field, model_validator

from game.packs.fields import (
    CategoryOrAny,
    FeatureId,
    Glyph,
    ItemId,
    MonsterId,
    RegionId,
    RoleId,
    Tag,
    TerrainId,
    one_cell,
)
from game.packs.schemas.base import Entry, Model, Spawned

LARGEST_VAULT = (24, 13)
# What these mean in every vault, in the region's own terrain.
VAULT_WALL, VAULT_FLOOR, VAULT_DOOR = "#", ".", "+"


class Stamp(Model):
    """What one character of a vault's drawing puts down."""

    terrain: TerrainId | None = None
    monster: MonsterId | None = None
    role: RoleId | None = None
    """A random monster of this role and depth."""
    item: ItemId | None = None
    loot: CategoryOrAny | None = None
    """A random item, a little better than the floor's usual."""
    feature: FeatureId | None = None
    mark: Tag | None = None
    """Names the tile, for an effect's `at` and the condition `stands_in`."""


def _rows(drawing: str) -> str:
    rows = textwrap.dedent(drawing.replace("\r\n", "\n")).strip("\n").rstrip().split("\n")
    rows = ["".join(map(one_cell, row.rstrip())) for row in rows]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise ValueError(f"row {number} is {len(row)} wide, but row 1 is {len(rows[0])}")
    if len(rows[0]) > LARGEST_VAULT[0] or len(rows) > LARGEST_VAULT[1]:
        raise ValueError("a vault is at most {} wide and {} high".format(*LARGEST_VAULT))
    if len(rows[0]) < 3 or len(rows) < 3:
        raise ValueError("a vault is at least 3 wide and 3 high")
    return "\n".join(rows)


class Vault(Entry, Spawned):
    """A room drawn by hand. Each edge tile that is not `#` is joined to the floor outside."""

    map: Annotated[str, Field(max_length=2000), AfterValidator(_rows)]
    """`#` is the region's wall, `.` its floor and `+` its door. The legend explains the rest."""
    legend: dict[Glyph, Stamp] = {}
    regions: list[RegionId] = []
    """Where it turns up. Empty means anywhere."""
    sort: Tag = "set piece"
    """Regions and floors ask for vaults by sort: set piece, shop, prison, shrine or your own."""

    @model_validator(mode="after")
    def _is_drawn_whole(self) -> "Vault":
        rows = self.map.split("\n")
        for mark in self.map.replace("\n", ""):
            if mark not in self.legend and mark not in (VAULT_WALL, VAULT_FLOOR, VAULT_DOOR):
                raise ValueError(f"the map uses {mark!r}, which the legend does not explain")
        edge = rows[0][1:-1] + rows[-1][1:-1] + "".join(row[0] + row[-1] for row in rows[1:-1])
        if set(edge) == {VAULT_WALL}:
            raise ValueError("the vault is sealed: put a door or floor in its outer wall")
        return self


class Machine(Entry, Spawned):
    """Vaults that are placed together, each in a room of its own."""
