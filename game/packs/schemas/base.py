"""What entries of many kinds have in common."""

from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationInfo,
    WithJsonSchema,
)

from game.packs.fields import (
    AbilityId,
    Count,
    DamageType,
    Name,
    Percent,
    RulesetId,
    SaveKind,
    Shift,
    Span,
    SpellId,
    Stat,
    StatusId,
    Tag,
    TaskId,
    TerrainId,
    Text,
    built_once,
    parsed,
    vocabulary,
)

NEUTRAL_STATS = ("attack", "defense", "armor", "save", "speed", "sight", "price")
Flag = Literal[
    "helpless",
    "stunned",
    "encased",
    "immobile",
    "blind",
    "silenced",
    "confused",
    "afraid",
    "charmed",
    "invisible",
    "flying",
    "sneaks",
    "lure",
    "senses",
    "true_sight",
    "steadfast",
]
# For fields that nearly every entry leaves out. pydantic would deep-copy a plain [] each time, and
# is slow to read the signature of `list` itself.
EMPTY_LIST: Any = Field(default_factory=lambda: [])  # noqa: PIE807
EMPTY_TABLE: Any = Field(default_factory=lambda: {})  # noqa: PIE807


class Model(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


class Entry(Model):
    id: str
    name: Annotated[Name, built_once()]
    """What players see."""
    description: Annotated[Text, built_once()] = ""
    """Flavour only. What the entry does is described from its other fields."""


class Limited(Model):
    rules: Annotated[list[RulesetId], built_once()] = EMPTY_LIST
    """The rulesets under which this exists. Empty means all."""

    def exists_under(self, ruleset: str) -> bool:
        return not self.rules or ruleset in self.rules


class Spawned(Model):
    depths: Span | None = None
    """The first and last floor on which it turns up."""
    frequency: Count = 10
    """How often it turns up against others of its sort. 0 means only where something names it."""

    def found_at(self, depth: int) -> bool:
        return self.frequency > 0 and (not self.depths or self.depths[0] <= depth <= self.depths[1])


class EffectData(Limited):
    """The fields of every effect. Each effect adds its own."""

    do: Annotated[Tag, built_once()]
    on: Annotated[Literal["target", "self"], built_once()] = "target"
    """Whether it acts on what was hit or on whoever caused it."""
    chance: Annotated[Percent, built_once()] = 100
    """How often it happens, in percent."""
    save: Annotated[SaveKind | None, built_once()] = None
    """A save that halves damage and negates anything else. Spells have their own check."""
    only: Annotated[list[Tag], built_once()] = EMPTY_LIST
    """It acts only on creatures with one of these tags."""

    def attacks_with(self) -> Literal["close", "ranged"] | None:
        """The weapon that it uses, if any, which a ruleset may charge for."""
        return None


def _effect(value: object, info: ValidationInfo) -> Any:
    if not isinstance(value, dict):
        raise ValueError('an effect is a table, like { do = "damage", dice = "1d6" }')
    model = vocabulary(info).effect_model(value.get("do"))
    return model.model_validate(value, context=info.context)


Effects = Annotated[
    list[
        Annotated[
            EffectData,
            parsed(_effect, lambda effect: effect.model_dump(mode="json", exclude_unset=True)),
            WithJsonSchema({"x-effect": True}),
        ]
    ],
    Field(max_length=16),
    built_once(),
]


class Grants(Entry):
    """Anything that changes whoever has it: gear, a status, a trait, a perk."""

    bonus: Annotated[dict[Stat, Shift], built_once()] = EMPTY_TABLE
    """Changes to stats. Each ruleset reads the shared stats and its own."""
    tasks: Annotated[dict[TaskId, Shift], built_once()] = EMPTY_TABLE
    """Changes to rolls for these tasks."""
    flags: Annotated[list[Flag], built_once()] = EMPTY_LIST
    resist: Annotated[dict[DamageType, Annotated[int, Field(ge=-200, le=100)]], built_once()] = (
        EMPTY_TABLE
    )
    """Percent taken off damage of a type. A negative number is a weakness."""
    immune: Annotated[list[StatusId], built_once()] = EMPTY_LIST
    at_home: Annotated[list[TerrainId], built_once()] = EMPTY_LIST
    """Terrain that neither slows nor harms it."""
    spells: Annotated[list[SpellId], built_once()] = EMPTY_LIST
    abilities: Annotated[list[AbilityId], built_once()] = EMPTY_LIST
    on_hit: Effects = EMPTY_LIST
    """Acts on whoever its weapon hits."""
    when_hit: Effects = EMPTY_LIST
    """Acts on a neighbour whose attack hits it."""
    on_kill: Effects = EMPTY_LIST
    """Acts on it when it fells a foe that was worth experience."""
    on_death: Effects = EMPTY_LIST
    """Acts on everything beside it when it dies."""
    each_turn: Effects = EMPTY_LIST
    """Acts on it as each of its turns begins."""
