"""Places that are drawn by hand."""

import textwrap
from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, model_validator

from game.packs.fields import (
    CategoryOrAny,
    ExitOrFloorId,
    FeatureId,
    Glyph,
    ItemId,
    MonsterId,
    Percent,
    RegionId,
    RoleId,
    Tag,
    TerrainId,
    VaultId,
    one_cell,
)
from game.packs.language import If
from game.packs.schemas.base import EMPTY_LIST, Entry, Model, Spawned

# The whole floor, with its outer wall.
LARGEST_VAULT = (80, 36)
# What these mean in every vault, in the region's own terrain.
VAULT_WALL, VAULT_FLOOR, VAULT_DOOR = "#", ".", "+"
# No part of the vault, unless its legend says otherwise.
VAULT_BLANK = " "
GROUNDS = {VAULT_WALL: "wall", VAULT_FLOOR: "floor", VAULT_DOOR: "door"}
# What `Stamp.ends` calls these two. An exit goes by its id, which has a colon.
START, GOAL = "start", "goal"
# The monsters in a vault of this sort take the place of as many of the floor's random ones.
ENCOUNTER = "encounter"

Weight = Annotated[int, Field(ge=1, le=1000)]


class Filling(Model):
    """What lies on one tile of a vault."""

    terrain: TerrainId | None = None
    ground: Literal["wall", "floor", "door"] | None = None
    """The region's own wall, floor or door, in place of a `terrain`."""
    monster: MonsterId | None = None
    role: RoleId | None = None
    """A random monster of this role and depth."""
    asleep: bool | None = None
    """Whether the monster starts asleep. If left out, its own chance decides."""
    roams: bool = False
    """The monster wanders the floor, and does not keep to its post."""
    item: ItemId | None = None
    """One that is limited to a ruleset lies here only under that ruleset."""
    loot: CategoryOrAny | None = None
    """A random item, a little better than the floor's usual."""
    count: Annotated[int, Field(ge=1, le=100)] | None = None
    """How many of the `item`, or how many draws of `loot`. If left out, one find of the usual size."""
    feature: FeatureId | None = None
    mark: Tag | None = None
    """Names the tile, for an effect's `at`, for `send` and for the condition `stands_in`."""

    @property
    def holds_something(self) -> bool:
        return bool(self.monster or self.role or self.item or self.loot or self.feature)

    def ground_under(self, character: str) -> str:
        """The key of the region's terrain that it has, if it names none."""
        return self.ground or GROUNDS.get(character, "floor")

    @model_validator(mode="after")
    def _has_one_ground(self) -> "Filling":
        if self.terrain and self.ground:
            raise ValueError("give `terrain` or `ground`, not both")
        return self


BARE = Filling.model_construct()
# Giving either key of a pair in a choice replaces both.
_RIVALS = {"terrain": "ground", "ground": "terrain", "monster": "role", "role": "monster"}


class Choice(Filling):
    """One of a stamp's choices. Its keys are added to the stamp's own, or replace them."""

    weight: Weight = 1
    """How often it is chosen against the others."""
    condition: If = None
    """It can be chosen only if this holds when the floor is dug."""


class Stamp(Filling):
    """What one character of a vault's drawing puts down."""

    chance: Percent = 100
    """How often a tile gets it, in percent."""
    condition: If = None
    """It is put down only if this holds when the floor is dug. Nothing else moves either way."""
    exactly: Annotated[int, Field(ge=1, le=1000)] | None = None
    """Just this many of the character's tiles get it, picked at random."""
    one_of: Annotated[list[Choice], Field(max_length=20)] = EMPTY_LIST
    """Each tile gets one of these, by weight."""
    together: bool = False
    """`chance` and `one_of` are rolled once for all the character's tiles."""
    otherwise: Filling | None = None
    """What a tile that does not get the stamp has, if not bare floor."""
    start: bool = False
    """The hero arrives here."""
    goal: bool = False
    """The floor's stairs lie here, or on the last floor the prize."""
    exit: ExitOrFloorId | None = None
    """This one of the floor's `exits`, or its `stairs`, lies here."""

    @property
    def ends(self) -> list[str]:
        """Which of the start, the goal and the exits it places."""
        return [end for end in (self.start and START, self.goal and GOAL, self.exit) if end]

    @property
    def is_conditional(self) -> bool:
        return self.condition is not None or any(each.condition for each in self.one_of)

    @property
    def may_fail(self) -> bool:
        """Whether a tile could be passed over for any reason but `exactly`."""
        has_no_choice = bool(self.one_of) and all(each.condition for each in self.one_of)
        return self.chance < 100 or self.condition is not None or has_no_choice

    @cached_property
    def _choices(self) -> list[Filling]:
        return [self._with(choice) for choice in self.one_of]

    @property
    def successes(self) -> list[Filling]:
        """What a tile that gets the stamp has: one for each of `one_of`, or else itself."""
        return self._choices or [self]

    @property
    def outcomes(self) -> list[Filling]:
        """All that a tile could have."""
        failures = [self.otherwise or BARE] if self.may_fail or self.exactly else []
        return [*(self.successes if self.chance else []), *failures]

    def _with(self, choice: Choice) -> Filling:
        values = {key: getattr(self, key) for key in Filling.model_fields}
        given = [key for key in values if key in choice.model_fields_set]
        values.update({_RIVALS[key]: None for key in given if key in _RIVALS})
        values.update({key: getattr(choice, key) for key in given})
        return Filling.model_construct(**values)

    @model_validator(mode="after")
    def _makes_sense(self) -> "Stamp":
        if self.start and self.goal:
            raise ValueError("the start and the goal need a tile each")
        if self.ends and self.may_fail:
            raise ValueError("a start, goal or exit is always there, so it has no `chance` or `if`")
        if self.otherwise and not (self.may_fail or self.exactly):
            raise ValueError("`otherwise` needs `chance`, `if` or `exactly`")
        if self.together and not (self.one_of or "chance" in self.model_fields_set):
            raise ValueError("`together` needs `chance` or `one_of`")
        for each in (*self.successes, self.otherwise or BARE):
            if each.count and not (each.item or each.loot) and not self.one_of:
                raise ValueError("`count` needs `item` or `loot`")
            has_monster = each.monster or each.role or self.one_of
            if (each.roams or each.asleep is not None) and not has_monster:
                raise ValueError("`asleep` and `roams` need `monster` or `role`")
        return self


def _rows(drawing: str) -> str:
    trimmed = "\n".join(row.rstrip() for row in drawing.split("\n"))
    rows = textwrap.dedent(trimmed).strip("\n").split("\n")
    for number, row in enumerate(rows, 1):
        if "\t" in row:
            raise ValueError(f"row {number} has a tab, whose width is unknown; use spaces")
    rows = ["".join(map(one_cell, row)) for row in rows]
    width, height = max(map(len, rows)), len(rows)
    if width > LARGEST_VAULT[0] or height > LARGEST_VAULT[1]:
        most = "a vault is at most {} wide and {} high".format(*LARGEST_VAULT)
        raise ValueError(f"{most}, and this is {width} by {height}")
    if width < 3 or height < 3:
        raise ValueError("a vault is at least 3 wide and 3 high")
    return "\n".join(rows)


class Dealt(Spawned):
    once: bool = False
    """It can turn up only at one of its `depths`, which the seed picks, and never off the roads."""
    chance: Percent = 100
    """With `once`, the share of runs in which it can turn up at all."""

    @model_validator(mode="after")
    def _has_depths_to_pick_from(self) -> "Dealt":
        if self.once and not self.depths:
            raise ValueError("`once` needs `depths`")
        if self.chance < 100 and not self.once:
            raise ValueError("`chance` needs `once`")
        return self


class Vault(Entry, Dealt):
    """A room of any shape, or a whole floor, drawn by hand. Each tile of its outline that is not `#`
    is joined to the floor outside."""

    map: Annotated[str, Field(max_length=8000), AfterValidator(_rows)]
    """`#` is the region's wall, `.` its floor and `+` its door. A blank is no part of the vault, and
    rows may differ in length. The legend explains the rest. At most 80 by 36."""
    legend: dict[Glyph, Stamp] = {}
    regions: list[RegionId] = []
    """Where it turns up. Empty means anywhere."""
    sort: Tag = "set piece"
    """Regions and floors ask for vaults by sort: set piece, shop, prison, shrine or your own. The
    monsters in an `encounter` take the place of the floor's random ones of the same role."""
    condition: If = None
    """It is placed only if this holds when the floor is dug."""
    mirror: bool = True
    """It may be flipped from left to right and from top to bottom. A floor's `map` never is."""

    @cached_property
    def ends(self) -> list[str]:
        """Which of the start, the goal and the exits it places."""
        return [end for key, each in self.legend.items() for end in each.ends if key in self.map]

    @model_validator(mode="after")
    def _is_drawn_whole(self) -> "Vault":
        for mark in dict.fromkeys(self.map.replace("\n", "")):
            if mark not in self.legend and mark not in GROUNDS and mark != VAULT_BLANK:
                raise ValueError(f"the map uses {mark!r}, which the legend does not explain")
        for mark, stamp in self.legend.items():
            tiles = self.map.count(mark)
            if 0 < tiles < (stamp.exactly or 0):
                raise ValueError(f"{mark!r} has exactly = {stamp.exactly}, but the map has {tiles}")
            if stamp.ends and tiles and (stamp.exactly or tiles) > 1:
                raise ValueError(
                    f"{mark!r} would give a floor two {end_names(stamp.ends[0])}; "
                    "draw it once, or give it exactly = 1"
                )
        if end := repeated(self.ends):
            raise ValueError(f"the map has two {end_names(end)}, and a floor has one")
        return self


def end_names(end: str) -> str:
    return f"{end}s" if end in (START, GOAL) else f"of the exit {end.partition(':')[2]}"


def repeated(ends: list[str]) -> str | None:
    return next((end for end in ends if ends.count(end) > 1), None)


class VaultChoice(Model):
    """One of the vaults that a machine's part may be."""

    vault: VaultId
    weight: Weight = 1
    """How often it is chosen against the others."""


class Part(Model):
    """One room of a machine. It has `vault` or `one_of`."""

    vault: VaultId | None = None
    one_of: Annotated[list[VaultChoice], Field(max_length=20)] = EMPTY_LIST
    """It is one of these, by weight."""
    chance: Percent = 100
    """Below 100 the part is optional: it is there this often, as room allows."""

    @property
    def options(self) -> list[tuple[str, int]]:
        """Each vault's id and weight."""
        return [(self.vault, 1)] if self.vault else [(e.vault, e.weight) for e in self.one_of]

    @model_validator(mode="after")
    def _names_a_vault(self) -> "Part":
        if bool(self.vault) == bool(self.one_of):
            raise ValueError("a part has either `vault` or `one_of`")
        return self


class Machine(Entry, Dealt):
    """Vaults that are placed all together or not at all, in different parts of one floor."""

    parts: Annotated[list[Part], Field(min_length=1, max_length=12)]
    """Vaults of the machine's own pack that are named here do not turn up alone."""
    apart: Annotated[int, Field(ge=2, le=70)] = 8
    """The least number of tiles that lie between any two parts, across or down."""
    regions: list[RegionId] = []
    """Where it turns up. Empty means anywhere."""
    sort: Tag = "set piece"
    """Regions and floors ask for it by this sort in their `vaults`, where it counts as one."""
    condition: If = None
    """It is placed only if this holds when the floor is dug."""
