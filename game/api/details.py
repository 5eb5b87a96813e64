"""Parts of the View that are worked out only when asked for."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from game.api.commands import Plain
from game.core.grid import Pos

# What an action is for, so that a bot or a menu can sort it without knowing the rules.
Intent = Literal[
    "harm",
    "hinder",
    "heal",
    "restore",
    "help",
    "summon",
    "escape",
    "gain",
    "buy",
    "sell",
    "steal",
    "other",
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


class Mending(NamedTuple):
    """What an action that uses nothing up does for the hero's life meter, on average."""

    life: int
    # Its price off the power meter. Both are below 0 where life is turned into power.
    power: int = 0
    turns: int = 1
    # A number in the command, each point of which trades one more, and its value for none more.
    amount: str = ""
    least: int = 0


class Trickle(NamedTuple):
    """Points that a meter regains by the clock, asleep or awake."""

    points: int = 0
    every: int = 1
    # The turns that have passed toward the next.
    waited: int = 0


class Allowance(NamedTuple):
    """A limit on the life that spells can heal, which sleep renews."""

    left: int
    most: int
    hourly: int


class Regain(NamedTuple):
    """What comes back with sleep and time."""

    life_hourly: int = 0
    power_hourly: int = 0
    life_trickle: Trickle = Trickle()
    power_trickle: Trickle = Trickle()
    allowance: Allowance | None = None


class Camp(NamedTuple):
    """The terms of sleeping here."""

    regain: Regain
    # The hours of food that an hour uses, and its chance of bringing a wanderer.
    appetite: int
    wanderer: float
    # The hero's food to the turn.
    food_turns: int
    longest: int
    # A status is doing harm turn by turn.
    is_festering: bool
    # The whole hours that can be slept before a siege takes its next stake, if there is one.
    hours_before_fall: int | None = None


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
    # Of a deed on a foe: the good that it is expected to do, where 1 is a whole life taken.
    worth: float | None = None
    # It uses up gold or goods.
    spends: bool = False
    # The kinds of goods that it uses up.
    needs: tuple[str, ...] = ()
    # Its price in gold, and in hours of food.
    gold: int = 0
    food: int = 0
    # Its success ends the fight with a foe and does it no harm; or it brings the foe onto the hero's side.
    overcomes: bool = False
    enlists: bool = False
    # Nothing of a tactical turn is left after it.
    ends_turn: bool = False
    # It is an ability, and no spell.
    is_move: bool = False
    # It carries the hero to where it is aimed, and harms nobody.
    is_leap: bool = False
    # It could be the death of whoever it is used on.
    may_kill: bool = False
    # What is left in the tool that it uses.
    charges: int | None = None
    # Its success wins the run, so it must be insisted on.
    wins: bool = False
    # Its success has a price of its own, such as a noise, a wound or a loss of standing.
    has_a_catch: bool = False
    # It could turn a faction that is at peace against the hero.
    makes_enemies: bool = False
    # It binds the hero to spare whatever the party beats.
    is_oath_to_spare: bool = False
    # It leads to a choice of which spells are kept ready.
    changes_spells: bool = False
    # What a purchase, a repair or a brew is for: an Intent, "food", or "gear" that betters what is worn.
    ware: str | None = None
    # Set if the command's amount is a standing bonus to attacks.
    attack_bonus: Upkeep | None = None
    # Its types of damage, if it is a spell that wounds one target and does nothing else.
    plain_damage: frozenset[str] = frozenset()
    # False for a power whose own condition does not hold.
    applies: bool = True
    # It is a move that is of use only on a foe.
    needs_target: bool = False
    # A deed that is refused only because too little of the turn is left.
    lacks_time: bool = False
    # Set out of combat, even while the hero lacks the power or the wounds for it.
    mending: Mending | None = None
    # Set on the offer to sleep, even when that is refused.
    camp: Camp | None = None


class Part(NamedTuple):
    """One choice in something that is being put together."""

    label: str
    note: str
    detail: str
    # Each has the whole command as it would then be.
    options: tuple[Offer, ...]


class Bench(NamedTuple):
    """A brew or a design before it is tried."""

    title: str
    # What it is known to give.
    forecast: str
    offer: Offer
    parts: tuple[Part, ...]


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
    # The chance that it breaks every blow that is being wound up at the hero, if any is.
    breaks: float = 0.0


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
