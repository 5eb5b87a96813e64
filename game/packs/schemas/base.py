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
    Count,
    Name,
    Percent,
    RulesetId,
    SaveKind,
    Span,
    Tag,
    Text,
    Tiles,
    built_once,
    parsed,
    vocabulary,
)
from game.packs.language import Amount, If, formula

# For fields that nearly every entry leaves out. pydantic would deep-copy a plain [] each time, and
# is slow to read the signature of `list` itself.
EMPTY_LIST: Any = Field(default_factory=lambda: [])  # noqa: PIE807
EMPTY_TABLE: Any = Field(default_factory=lambda: {})  # noqa: PIE807


MOST_TIMES = 20


class Model(BaseModel):
    model_config = ConfigDict(
        strict=True,
        extra="forbid",
        frozen=True,
        defer_build=True,
        serialize_by_alias=True,
        # Looking for them in every field of every model slows the launch.
        protected_namespaces=(),
    )


class Entry(Model):
    id: str
    name: Annotated[Name, built_once()]
    """What players see, in 48 characters at most."""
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
    on: Annotated[Literal["target", "self", "other", "hero"], built_once()] = "target"
    """Whom it acts on: what was hit, whoever caused it, an event's other party, or the hero."""
    at: Annotated[Tag | None, built_once()] = None
    """Moves it to `self`, `target`, `other`, `hero`, `everywhere`, the tiles of a vault's mark, or
    `afar`: open ground that is a long, safe walk from the hero."""
    within: Annotated[Tiles, built_once()] = 0
    """Spreads it this far around its place, over everyone there but its user."""
    condition: If = None
    """It happens only if this holds. One that speaks of `target` is asked of each target."""
    times: Annotated[Amount, formula(1, MOST_TIMES)] = 1
    chance: Annotated[Percent, built_once()] = 100
    """How often it happens, in percent."""
    save: Annotated[SaveKind | None, built_once()] = None
    """A save that halves damage and negates anything else. Spells have their own check."""
    only: Annotated[list[Tag], built_once()] = EMPTY_LIST
    """It acts only on creatures with one of these tags."""

    def inner_effects(self) -> "list[EffectData]":
        """The effects that it is made of, if any."""
        return []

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
