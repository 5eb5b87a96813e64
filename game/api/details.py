"""Parts of the View that are worked out only when asked for."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.api.commands import Plain
from game.core.grid import Pos

# What an action is for, so that a bot or a menu can sort it without knowing the rules.
Intent = Literal[
    "harm", "hinder", "heal", "restore", "help", "summon", "escape", "gain", "buy", "other"
]


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    value: str = ""
    # The formula behind the value, or a description.
    note: str = ""


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    lines: tuple[Line, ...]


class Amount(NamedTuple):
    """A number in a command that the player may set."""

    field: str
    low: int
    high: int
    unit: str


class Upkeep(NamedTuple):
    """The life that a turn of attacking costs: by itself, and for each point of a bonus."""

    base: int
    per_point: int


class Offer(NamedTuple):
    """Something the hero could do, with its price, its odds and what stands in the way."""

    command: Plain
    label: str
    cost: str = ""
    detail: str = ""
    skill: str = ""
    chance: float | None = None
    refusal: str | None = None
    # When above 0, the command still needs an `at` within this many tiles.
    range: int = 0
    amounts: tuple[Amount, ...] = ()
    # Offers that share a group belong in one submenu.
    group: str = ""
    intent: Intent = "other"
    # Failing at it does harm or makes an enemy.
    risky: bool = False
    # It gives the hero's ranged weapon what that lacks in order to fire.
    readies_weapon: bool = False
    # It stays on offer after it has been tried.
    repeats: bool = False
    # It answers what has just been said; it opens replies of its own.
    is_reply: bool = False
    leads_on: bool = False
    # Its success wins the run, so it must be insisted on.
    wins: bool = False
    # What a purchase or a repair is for: an Intent, "food", or "gear" that betters what is worn.
    ware: str | None = None
    # Set if the command's amount is a standing bonus to attacks.
    attack_bonus: Upkeep | None = None
    # Its types of damage, if it is a spell that wounds one target and does nothing else.
    plain_damage: frozenset[str] = frozenset()


class Struck(NamedTuple):
    name: str
    at: Pos
    odds: str


class Aim(NamedTuple):
    """What a command would do if given now, as far as the hero can tell."""

    path: tuple[Pos, ...] = ()
    area: tuple[Pos, ...] = ()
    struck: tuple[Struck, ...] = ()
    cost: str = ""
    refusal: str | None = None
    # The expected good it does, where 1 is a whole life taken from a foe or given to a friend.
    worth: float = 0.0
    # The price in numbers: the share of a turn, and the points off the power meter.
    time: float = 1.0
    power: int = 0
    # The command would be answered with a question.
    asks: bool = False


class BlowOdds(NamedTuple):
    hit: float
    # Per attack, misses included, after resistances.
    mean_damage: float
    blows_to_kill: float


class Matchup(NamedTuple):
    yours: BlowOdds
    theirs: BlowOdds
    # The chance that its worst known turn kills the hero, and what that turn is.
    deadly_turn: float
    worst_turn: str
