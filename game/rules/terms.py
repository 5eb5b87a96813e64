"""The plain data in which systems and rulesets talk to each other."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from game.api.details import Amount, Regain
from game.api.events import Roll, Terms
from game.core.dice import Distribution
from game.core.ecs import Entity
from game.core.rng import Stream
from game.packs.schemas.items import ItemKind, Weapon
from game.packs.schemas.powers import Spell

Effort = Literal["item", "scroll", "skill", "wait"]


class Arm(NamedTuple):
    """What an attack is made with: a weapon, a monster's own attack or bare hands."""

    name: str
    verb: str
    damage_type: str
    range: int = 1
    kind: ItemKind | None = None
    item: Entity | None = None
    quality: int = 0
    # The id of its property.
    imbued: str | None = None

    @property
    def weapon(self) -> Weapon | None:
        return self.kind.weapon if self.kind else None


class Blast(NamedTuple):
    """Damage that comes without an attack roll, as odds."""

    damage: Distribution
    damage_type: str


class Strike(NamedTuple):
    """One attack, before it is rolled."""

    attacker: Entity
    defender: Entity
    arm: Arm
    # The defender cannot act or defend; or has not noticed the attacker.
    helpless: bool = False
    surprised: bool = False
    situation: Terms = ()
    # For odds only: the damage that follows a hit, from venom and the like.
    riders: tuple[Blast, ...] = ()
    # The percents that come off its damage, by what gives them. A negative one adds.
    resistances: Terms = ()


class Challenge(NamedTuple):
    """A difficulty in neutral terms: 12 is fair for someone of the same level."""

    difficulty: int
    level: int


class Check(NamedTuple):
    """A d20 roll before it is made. The odds shown and the outcome both come from this."""

    kind: Literal["check", "save"]
    label: str
    modifiers: Terms
    target: int
    must_exceed: bool
    critical_from: int | None = None
    # Pays for boosts, when the roll is really made.
    pay: Callable[[], None] | None = None

    @property
    def _least_die(self) -> int:
        needed = self.target + self.must_exceed - sum(amount for _, amount in self.modifiers)
        return min(needed, self.critical_from or needed)

    @property
    def chance(self) -> float:
        return max(0, min(20, 21 - self._least_die)) / 20

    @property
    def critical_chance(self) -> float:
        return (21 - self.critical_from) / 20 if self.critical_from else 0.0

    def margin(self, roll: Roll) -> int:
        """How much harder it could have been, and this roll still have passed."""
        return roll.total - self.target - self.must_exceed

    def roll(self, dice: Stream) -> Roll:
        if self.pay:
            self.pay()
        die, bonus = dice.die(20), sum(amount for _, amount in self.modifiers)
        critical = self.critical_from is not None and die >= self.critical_from
        working = f"critical from {self.critical_from}" if critical else ""
        if self.must_exceed and die + bonus == self.target:
            working = "a tie fails"
        return Roll(
            self.kind,
            self.label,
            (die,),
            self.modifiers,
            self.target,
            "difficulty",
            die >= self._least_die,
            critical=critical,
            working=working,
        )


class Obstacle(NamedTuple):
    """Why a price cannot be paid now."""

    kind: Literal["time", "power", "status", "rule", "unready"]
    text: str
    # The status that would remove it.
    status: str | None = None


class Spellcraft(NamedTuple):
    """What a caster's skill brings to a spell, where casting is a roll."""

    skill: str
    critical_from: int
    # The part of the price, in `Cost.power`, that a critical gives back.
    refund: int
    # Added to the attacks that the spell makes.
    attack: int = 0
    # The percent by which its helpful statuses last longer.
    longer: int = 0

    @property
    def critical_chance(self) -> float:
        return (21 - self.critical_from) / 20

    def roll(self, dice: Stream) -> Roll:
        """It cannot fail: the target's resistance is the spell's one chance of that."""
        die = dice.die(20)
        return Roll(
            "check",
            self.skill,
            (die,),
            (),
            self.critical_from,
            "Critical Threshold",
            success=True,
            critical=die >= self.critical_from,
        )


class Cost(NamedTuple):
    """A price. Only the ruleset that made it knows the units."""

    label: str = ""
    time: int = 0
    steps: int = 0
    power: int = 0
    ends_turn: bool = False
    # To be put to the player first.
    question: str | None = None
    obstacle: Obstacle | None = None
    # The most that a spell bought at this price may heal in all, if there is such a limit.
    healing_limit: int | None = None
    # How much more could be spent to enhance the spell, if any.
    enhancement: Amount | None = None
    spellcraft: Spellcraft | None = None


FREE = Cost()


class FeatPlan(NamedTuple):
    cost: Cost
    # Does the feat and returns a line for the log.
    run: Callable[[], str]
    # A feat that takes minutes needs calm.
    minutes: int = 0


class Potency(NamedTuple):
    """Who or what is behind an effect, for scaling its dice."""

    level: int
    caster: Entity | None = None
    spell: Spell | None = None


class Luck(NamedTuple):
    # The percent chance that a piece of gear is one better.
    upgrade: int
    # Extra finds on a floor, in hundredths.
    finds: int
    suits: Callable[[ItemKind], bool]


class Capabilities(NamedTuple):
    """What follows from a creature's scores, gear and statuses, and lasts until those change."""

    # The damage that kills it when it is whole, and the part of that which healing can restore.
    most_life: int
    most_healing: int
    # A whole turn, in the units of `Cost.time`.
    turn_size: int
    # How far it could come in a turn and still attack.
    steps_before_a_blow: int
    sight_bonus: int = 0
    # What armour takes off damage of each type that comes without an attack roll.
    absorbs: Mapping[str, int] = {}
    # In a fight, it gets a free attack on a foe who steps away.
    punishes_leaving: bool = False
    # How much more weight it can carry without being slowed.
    spare_load: float = float("inf")
    luck: Luck | None = None
    # The level in its rolls, if that is not the creature's own.
    fighting_level: int | None = None


class Rest(NamedTuple):
    """What sleep would do."""

    # What each hour does, starting with a verb.
    hourly: str
    # The hours of food that an hour of it uses.
    appetite: int
    hours_to_recover: int
    regain: Regain


class Readout(NamedTuple):
    """What the sidebar shows of the hero, besides meters and badges."""

    defence: str
    stances: tuple[str, ...] = ()
