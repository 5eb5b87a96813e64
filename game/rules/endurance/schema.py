"""What Endurance adds to the pack format."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from game.core.formula import Formula
from game.packs.content import RulesetSchema
from game.packs.fields import Count, DiceText, FormulaText, Number, SpellId, ref
from game.packs.schemas.base import Entry, Model
from game.packs.schemas.deeds import TaskCategory

Attribute = Literal["str", "cor", "awr"]
Skill = Literal["physical", "subterfuge", "knowledge", "communication"]
ATTRIBUTES = {"str": "Strength", "cor": "Coordination", "awr": "Awareness"}
ATTRIBUTE_USES = {
    "str": "5 PEP a point. Attacks with two-handed weapons, Fortitude saves, climbing and forcing.",
    "cor": "Attacks with one-handed and ranged weapons. Defense Rating, Reflex saves, locks.",
    "awr": "5 MEP a point. Spells, Will saves, noticing things. Defense Rating, if above COR.",
}
SKILLS: tuple[str, ...] = ("physical", "subterfuge", "knowledge", "communication")
STARTING_POINTS = 3


def _spreads_three(attributes: dict[Attribute, int]) -> dict[Attribute, int]:
    if sum(attributes.values()) != STARTING_POINTS:
        raise ValueError("E1: the attributes of a new hero add up to 3")
    return attributes


Spread = Annotated[dict[Attribute, Count], AfterValidator(_spreads_three)]
Advances = Annotated[list[Attribute | Literal["level"]], Field(min_length=1)]
PepShare = Annotated[int, Field(ge=0, le=5)]


class Path(Model):
    """A class follows one of the three paths."""

    path: Literal["fighter", "rogue", "mystic"]
    attributes: Spread
    """The recommended spread of the 3 starting points."""
    race: Annotated[str, ref("race")]
    """The recommended race."""
    growth: Advances = ["level"]
    """The recommended advances, over and over."""
    pep_share: PepShare = 3
    """How many of a level's 5 points are recommended for PEP."""
    ready: list[SpellId] = []
    """The spells that a Mystic is advised to keep ready, best first."""


class PathAdvice(Model):
    """Replaces what the class recommends."""

    attributes: Spread | None = None
    race: Annotated[str, ref("race")] | None = None
    growth: Advances | None = None
    pep_share: PepShare | None = None
    ready: list[SpellId] | None = None


class RoleNumbers(Model):
    """Formulas in the monster's `level`."""

    level: FormulaText = Formula.parse("level")
    attribute: FormulaText = Formula.parse("level/4")
    """The attribute it attacks with. Like `awr`, it stops at 5 (E17)."""
    two_handed: bool = False
    """That attribute is STR, not COR."""
    awr: FormulaText = Formula.parse("level/4")
    weapon: FormulaText = Formula.parse("3")
    """Its weapon's average damage."""
    dr: FormulaText = Formula.parse("11 + 2*(level/4)")
    pep: FormulaText | None = None
    """If left out, as a hero's."""
    mep: FormulaText | None = None
    xp: FormulaText = Formula.parse("20")


class MonsterNumbers(RoleNumbers):
    """Replaces what the role gives."""


class SkillRoll(Model):
    skill: Skill
    attribute: Attribute | Literal["cor_or_awr"]


class Numbers(Entry):
    """The rulings of Endurance that house rules may change."""

    unarmed: DiceText
    surprise: Count
    """Added to an attack on a foe that has not noticed the attacker."""
    task_difficulty: FormulaText
    """Added to the difficulty of a task or a save, by the level of the challenge."""
    spell_level: FormulaText
    """The highest spell that a Mystic of each level can learn."""
    spell_bonus: FormulaText
    """Added with AWR to a spell's damage or healing, by its caster's level."""
    spell_share: FormulaText = Formula.parse("100")
    """The percent of that bonus which a spell gains, by the spell's level."""
    repertoire: FormulaText | None = None
    """How many spells a Mystic of each level keeps ready. If left out, all."""
    bow_range: Count | None = None
    """A bow attacks at -1 for each tile beyond this."""
    par: FormulaText
    """The level that suits each depth. A hero below it earns more XP from monsters of that level."""
    reserve: Number
    reroll_from: Number
    """The stances that a new hero starts with."""
    fallback: Annotated[dict[TaskCategory, SkillRoll], Field(min_length=8)]
    """The roll for each category of task, where a task has no table of its own."""


SCHEMA = RulesetSchema(
    "endurance",
    {
        "class": Path,
        "build": PathAdvice,
        "role": RoleNumbers,
        "monster": MonsterNumbers,
        "task": SkillRoll,
    },
    Numbers,
    (*ATTRIBUTES, *SKILLS),
)
