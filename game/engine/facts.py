"""What happened. Mechanics emit facts, reactions answer them, and the narrator words them.

A fact holds all that its wording needs, as things stood at the time, since it is worded later or
not at all.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, dataclass_transform

from game.api.events import Roll, Terms, Tone
from game.api.view import Attitude
from game.core.dice import Dice
from game.core.ecs import Entity
from game.core.grammar import SOMETHING, YOU, Noun
from game.core.grid import Pos
from game.core.text import is_proper
from game.packs.schemas.grants import Grants
from game.rules.terms import Arm
from game.world.causes import Cause
from game.world.components import Author
from game.world.run import HERO, Fate

Purpose = Literal["resist", "dodge", "shake_off", "struggle", "throw", "camp", "contest"]


class Who(NamedTuple):
    """A creature, and how the hero perceived it."""

    entity: Entity
    name: str
    is_seen: bool
    attitude: Attitude

    @property
    def is_hero(self) -> bool:
        return self.entity == HERO

    @property
    def noun(self) -> Noun:
        if self.is_hero:
            return YOU
        if not self.is_seen:
            return SOMETHING
        if is_proper(self.name):
            return Noun(self.name)
        return Noun(f"{'your' if self.attitude == 'ally' else 'the'} {self.name}")


class What(NamedTuple):
    """An item's entry, and what the hero called it."""

    kind: str
    name: str
    # It may have been used up since.
    entity: Entity | None = None
    number: int = 1


class DamageRoll(NamedTuple):
    dice: Dice
    rolled: int
    is_halved: bool
    absorbed: int


class HealingRoll(NamedTuple):
    """By dice, by a share of full health, or by a share of damage dealt."""

    amount: int
    dice: Dice | None = None
    share: int = 0
    drained: int | None = None


@dataclass_transform(eq_default=False)
class Fact:
    """Every subclass is a dataclass, with none of the extras that would slow the launch."""

    def __init_subclass__(cls) -> None:
        # Without one, `dataclass` takes the time to make one up.
        cls.__doc__ = cls.__doc__ or cls.__name__
        dataclass(eq=False, repr=False, match_args=False)(cls)


# Time and place


class RunBegan(Fact):
    pass


class RunEnded(Fact):
    fate: Fate
    depth: int


class TurnBegan(Fact):
    entity: Entity


class HourStruck(Fact):
    pass


class Slept(Fact):
    hours: int
    was_woken: bool


class Entered(Fact):
    floor: str
    is_first_visit: bool
    is_new_region: bool


class Leaving(Fact):
    """The hero is about to take an exit: this entry, or plain stairs."""

    exit: str | None


class ExitChanged(Fact):
    exit: str
    is_open: bool
    is_on_this_floor: bool


# Movement


class Moved(Fact):
    entity: Entity
    to: Pos
    is_forced: bool
    # Who forced it.
    author: Author | None


class Displaced(Fact):
    who: Who
    how: Literal["pushed", "pulled", "blinked", "stumbled", "slammed", "teetered", "fell"]


class Swapped(Fact):
    who: Who
    other: Who


class Halted(Fact):
    """A move came to nothing: it would have stranded the hero, or something was in the way."""

    who: Who
    why: Literal["stranded", "blocked"]


class Blundered(Fact):
    """The hero walked into a creature that was hidden."""

    into: Who


class TrapSprung(Fact):
    victim: Who
    kind: str
    level: int
    at: Pos
    is_seen: bool
    author: Author | None


# Fighting


class Attacked(Fact):
    attacker: Who
    defender: Who
    arm: Arm
    turn: int
    roll: Roll
    # Earlier rolls that the defender forced to be made again.
    undone: list[Roll]
    # The damage after resistances, and what those were.
    dealt: int
    resistances: Terms
    # It was made as the defender stepped away.
    is_free: bool
    # What was paid for it, if it was bought as an extra attack.
    price: str | None
    # What the defender paid for each roll that was undone.
    reroll_price: str = ""


class Hit(Fact):
    """An attack has landed, and its damage has been dealt."""

    attacker: Entity
    defender: Entity
    arm: Arm
    is_adjacent: bool
    lost: int


class PowerUsed(Fact):
    who: Who
    power: str
    covers_hero: bool
    # It has only been wound up.
    is_coming: bool = False


class SpellRolled(Fact):
    """A spell was cast where casting is a roll. It stands in place of PowerUsed."""

    who: Who
    spell: str
    turn: int
    roll: Roll


class Collapsed(Fact):
    """Terrain that `falls` has run its time on these tiles."""

    terrain: str
    tiles: list[Pos]
    author: Author | None
    is_seen: bool


class WindupLost(Fact):
    who: Who


class Swept(Fact):
    """Tiles in the hero's sight that a shot, a spell or a blast crossed."""

    tiles: tuple[Pos, ...]
    color: str


class Damaged(Fact):
    who: Who
    cause: Cause
    damage_type: str
    # Before and after resistances.
    damage: int
    dealt: int
    resistances: Terms
    roll: DamageRoll | None
    # The life that it really took.
    lost: int = 0


class Weakened(Fact):
    """A wound cost it something that only its ruleset knows of."""

    who: Who
    phrase: str


class Healed(Fact):
    who: Who
    amount: int
    meter: str
    roll: HealingRoll
    # A spell could heal no more than was paid for it.
    is_capped: bool


class Restored(Fact):
    who: Who
    amount: int


class NearlyKilled(Fact):
    cause: Cause


class KnockedOut(Fact):
    who: Who
    cause: Cause | None


class CameRound(Fact):
    who: Who


class Died(Fact):
    who: Who
    cause: Cause
    at: Pos
    level: int
    # What it had that acts on death.
    last_acts: list[Grants]
    damage_type: str = ""


class Spared(Fact):
    """Damage that would have killed it has left it a point, since a trigger was waiting for that."""

    who: Who
    cause: Cause
    damage_type: str
    # The key of that trigger. Its condition held before the damage, and is not asked again.
    trigger: str


class Felled(Fact):
    """A foe that was worth experience has been killed or knocked out. It happens once to each."""

    author: Author


class StatusChanged(Fact):
    who: Who
    status: str
    change: Literal["started", "ended", "prevented"]
    # It comes and goes with a condition, and no fight is on.
    is_routine: bool = False


# Rolls


class Tested(Fact):
    who: Who
    purpose: Purpose
    turn: int
    roll: Roll
    # The status that it tried to shake off.
    status: str | None
    # What it tried to resist, such as "the poison gas" or "being stunned".
    against: str = ""


class Sneaked(Fact):
    hero: Who
    watcher: Who
    turn: int
    roll: Roll


class Noticed(Fact):
    hero: Who
    name: str
    turn: int
    roll: Roll


class Searched(Fact):
    # The name of each thing that was found.
    found: list[str]


class DeedTried(Fact):
    hero: Who
    deed: str
    turn: int
    roll: Roll | None
    # What it was done on or with. A feature comes with its entry.
    creature: Entity | None = None
    feature: tuple[Entity, str] | None = None
    item: What | None = None


# Minds


class MindChanged(Fact):
    who: Who
    change: Literal["woke", "angered", "routed", "distracted", "sated", "joined", "yielded"]


class Greeted(Fact):
    entity: Entity
    monster: str


class Appeared(Fact):
    who: Who


class Divided(Fact):
    who: Who


class Transformed(Fact):
    who: Who
    into: str


class Vanished(Fact):
    who: Who
    # Whatever overcame it tells how it went.
    is_beaten: bool = False


class Ordered(Fact):
    listeners: list[Who]
    is_to_stay: bool
    quarry: Who | None


class Grew(Fact):
    who: Who
    level: int


class LeftBehind(Fact):
    name: str


# Items


class ItemHandled(Fact):
    """By the hero."""

    what: What
    how: Literal[
        "picked_up",
        "pocketed",
        "received",
        "dropped",
        "spilled",
        "too_heavy",
        "used",
        "read",
        "lost",
        "recharged",
        "drained",
        "cursed",
        "cleansed",
        "knocked_away",
        "eaten",
        "thrown",
        "put_on",
        "put_away",
        "gone_from_use",
        "concealed",
        "reworked",
        "corroded",
        "worn_down",
    ]


class Sold(Fact):
    what: What
    price: int


class GoldTaken(Fact):
    """The hero emptied some of a purse; perhaps there was nothing in it."""

    who: Who
    amount: int


class Robbed(Fact):
    thief: Who
    victim: Who
    gold: int
    what: What | None


class GoldChanged(Fact):
    """Of the hero's."""

    by: int


class FoundNothing(Fact):
    pass


# The hero's growth


class Identified(Fact):
    kind: str
    disguise: str


class Revealed(Fact):
    what: Literal["map", "items", "secrets"]


Work = Literal["brew", "design", "build"]


class WorkTried(Fact):
    hero: Who
    work: Work
    turn: int
    roll: Roll


class VirtuesLearned(Fact):
    ingredient: str
    names: tuple[str, ...]


class RecipeLearned(Fact):
    deed: str


class SpellLearned(Fact):
    spell: str


class AttributeRaised(Fact):
    # None if it was at its limit.
    name: str | None


class PerkGained(Fact):
    perk: str


class Overcame(Fact):
    entity: Entity
    monster: str
    is_boss: bool


class SlippedPast(Fact):
    foes: int


class ExperienceGained(Fact):
    amount: int
    is_for_a_foe: bool


class CaughtUp(Fact):
    """Beating a foe gave back some of the experience that raising an attribute had cost."""

    amount: int


class LevelGained(Fact):
    level: int


class Chose(Fact):
    """The hero answered a choice of advancement, which only its ruleset can word."""

    key: str
    text: str


class FeatUsed(Fact):
    key: str
    text: str


# What content's own rules do


class Told(Fact):
    text: str
    tone: Tone


class VariableSet(Fact):
    variable: str
    old: int
    new: int


class QuestMoved(Fact):
    quest: str
    stage: str
    text: str
    is_new: bool


class StakeLost(Fact):
    stake: str
    # The one that is now to fall, if any is left, and how soon.
    next: str | None
    turns_left: int


class StakeShored(Fact):
    stake: str
    next: str
    turns_left: int


class FallMoved(Fact):
    stake: str
    turns_left: int
    is_later: bool


class RuinFound(Fact):
    stake: str
    seen_from: Pos
    at: Pos


class FloorShifted(Fact):
    has_opened: bool
    has_closed: bool


class StandingChanged(Fact):
    faction: str
    by: int
    standing: int
    # The faction has become hostile, or has ceased to be.
    has_turned: bool


class ConductBroken(Fact):
    conduct: str


class RanAway(Fact):
    """Effects kept setting off effects, and were stopped."""

    place: str


class Traced(Fact):
    """For the sandbox: what a trigger did, or why it did nothing."""

    text: str
    has_fired: bool
    # The trigger is not a mod's, so it is not what is being tried.
    is_shipped: bool = False
