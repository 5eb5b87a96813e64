"""What Mugen adds to the pack format."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from game.core.errors import suggestion
from game.core.formula import Formula
from game.packs.content import RulesetSchema
from game.packs.fields import ConductId, Count, DiceText, FormulaText, Number, PerkId, StatusId, ref
from game.packs.schemas.base import Entry, Model
from game.packs.schemas.deeds import TaskCategory
from game.rules.mugen.names import ATTRIBUTES, SKILLS

STARTING_POINTS = 40
HIGHEST_STARTING = 10
HIGHEST_RANK = 5


def _one_of(known: list[str], what: str) -> AfterValidator:
    def check(key: str) -> str:
        if key.casefold() not in known:
            raise ValueError(f"there is no {what} '{key}'.{suggestion(key, known)}")
        return key.casefold()

    return AfterValidator(check)


AttributeKey = Annotated[str, _one_of(list(ATTRIBUTES), "attribute")]
SkillKey = Annotated[str, _one_of(list(SKILLS), "skill")]
Rolls = Annotated[
    list[Annotated[str, _one_of([*SKILLS, *ATTRIBUTES], "skill or attribute")]], Field(min_length=1)
]
ActionPoints = Annotated[int, Field(ge=2, le=150)]


def _spreads_forty(attributes: dict[str, int]) -> dict[str, int]:
    if len(attributes) != 7 or sum(attributes.values()) != STARTING_POINTS:
        raise ValueError("M1: a new hero has seven attributes that add up to 40")
    return attributes


Spread = Annotated[
    dict[AttributeKey, Annotated[int, Field(ge=1, le=HIGHEST_STARTING)]],
    AfterValidator(_spreads_forty),
]
PerkChoice = Annotated[list[PerkId], Field(min_length=1, max_length=9)]


class Calling(Model):
    """Makes a class one of Mugen's."""

    magic_focused: bool = False
    attributes: Spread
    """The recommended spread of the 40 points."""
    skills: list[SkillKey]
    """Where points are recommended, most wanted first."""
    ancient: Annotated[str, ref("ancient")]
    """The recommended Ancient."""
    perks: Annotated[list[PerkId], Field(max_length=HIGHEST_RANK + 1)] = []
    """One for each rank from 0 to 5."""
    choices: Annotated[list[PerkChoice], Field(max_length=HIGHEST_RANK)] = []
    """At each rank from 1 to 5, the perks of which the hero picks one."""


class CallingAdvice(Model):
    """Replaces what the class recommends."""

    attributes: Spread | None = None
    skills: list[SkillKey] | None = None
    ancient: Annotated[str, ref("ancient")] | None = None


class Gifts(Model):
    perks: Annotated[list[PerkId], Field(max_length=3)] = []
    """What an Ancient grants at ranks 1, 3 and 5."""
    choices: Annotated[list[PerkChoice], Field(max_length=3)] = []
    """At each of those ranks, the perks of which the hero picks one."""
    conduct: ConductId | None = None
    """What it asks. Once that is broken, it offers no more choices."""


class Milestone(Model):
    """Makes a perk a technique, which comes with points spent in a skill."""

    skill: SkillKey
    points: Annotated[int, Field(ge=1, le=200)]


class RoleNumbers(Model):
    """Formulas in the monster's `level`."""

    health: FormulaText = Formula.parse("50 + 8*level")
    magic: FormulaText = Formula.parse("30 + 10*level")
    dodge: FormulaText = Formula.parse("level + 1")
    armor: FormulaText = Formula.parse("1 + level/3")
    to_hit: FormulaText = Formula.parse("6 + level/3")
    dice: DiceText | None = None
    """The dice of one attack. If left out, 5d10."""
    damage: FormulaText = Formula.parse("2*level")
    """Added to those dice."""
    attack_ap: ActionPoints = 50
    """Low enough that a slowed monster still strikes once, and a hasted one twice."""
    vig: FormulaText = Formula.parse("5 + level/2")
    fort: FormulaText = Formula.parse("5 + level/2")
    dex: FormulaText = Formula.parse("4")
    xp: FormulaText = Formula.parse("15*level")


class MonsterNumbers(RoleNumbers):
    """Replaces what the role gives."""


class SkillRoll(Model):
    roll: Rolls
    """Skills or plain attributes; the best is used."""


class WeaponNumbers(Model):
    """Replaces what follows from the weapon's family and dice."""

    ap: ActionPoints | None = None
    dice: DiceText | None = None
    powered_by: StatusId | None = None
    """Makes it a Mugen gun, which fires only while its wielder has this status."""
    magic: Number = 0
    """What each shot costs."""


class SpellNumbers(Model):
    ap: ActionPoints | None = None
    magic: Number | None = None


class AbilityNumbers(Model):
    ap: ActionPoints
    plus: Literal["close", "ranged"] | None = None
    """It also costs the AP of an attack with that weapon."""
    ends_turn: bool = False


class Heft(Model):
    ap: ActionPoints
    dice: Annotated[int, Field(ge=1, le=50)]


class Numbers(Entry):
    """The rulings of Mugen that house rules may change."""

    light: Heft
    medium: Heft
    heavy: Heft
    """By the sides of a weapon's die: up to 6, up to 8, and more."""
    unarmed: DiceText
    unarmed_ap: ActionPoints
    item_ap: ActionPoints
    skill_ap: ActionPoints
    spell_ap: ActionPoints
    ability_ap: ActionPoints
    dash_ap: ActionPoints
    armor_scale: Count
    """Armor for each point of the shared `armor` stat."""
    surprise: Count
    """Added to hit a foe that is helpless or has not noticed; such a hit is critical."""
    task_difficulty: FormulaText
    save_difficulty: FormulaText
    """Added to a difficulty, by the level of the challenge."""
    spell_magic: FormulaText
    spell_points: FormulaText
    """By a spell's level: what it costs, and the points it needs in its school."""
    spell_scale: FormulaText
    effect_scale: FormulaText
    """Percent of the dice that content writes: for spells, and for everything else."""
    camp_healing: FormulaText
    """Health from eight hours of camp, by depth."""
    magic_healing: Count
    """Percent of Health that magic can heal between camps, plus 1 per point of Healing Magic."""
    upgrade_chance: Count
    find_chance: Count
    """Percent for each point of Fortune: of better gear, and of an extra find on a floor."""
    fallback: Annotated[dict[TaskCategory, Rolls], Field(min_length=8)]
    """The roll for each category of task, where a task has no table of its own."""


SCHEMA = RulesetSchema(
    "mugen",
    {
        "class": Calling,
        "build": CallingAdvice,
        "ancient": Gifts,
        "perk": Milestone,
        "role": RoleNumbers,
        "monster": MonsterNumbers,
        "task": SkillRoll,
        "item": WeaponNumbers,
        "spell": SpellNumbers,
        "ability": AbilityNumbers,
    },
    Numbers,
    (*ATTRIBUTES, *SKILLS, "ap", "ap_cost", "ct", "damage", "magic_regen", "carry"),
)
