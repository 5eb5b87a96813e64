"""What every ruleset must answer. A method that checks something raises Refused and changes nothing.

What only one ruleset has is no method here. It reaches the engine as a field of `Capabilities` or
`Cost` that the others leave at its default, and reaches players as offers and meters.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from game.api.choices import Choice
from game.api.commands import Answer, Feat
from game.api.details import BlowOdds, Line, Offer, Section
from game.api.events import Roll, Terms
from game.api.view import Badge, Budget, Meter
from game.core.dice import Dice
from game.core.ecs import Entity, Tables
from game.packs.content import Content, RulesetSchema
from game.packs.fields import SaveKind
from game.packs.schemas.creatures import Monster
from game.packs.schemas.deeds import Task
from game.packs.schemas.items import ItemKind
from game.packs.schemas.powers import Power, Spell
from game.rules.terms import (
    Arm,
    Blast,
    Capabilities,
    Challenge,
    Check,
    Cost,
    Effort,
    FeatPlan,
    Potency,
    Readout,
    Rest,
    Strike,
)
from game.world.world import World

Answers = Mapping[str, Answer]


class Creation(ABC):
    """Making heroes and monsters. The first choice is always "class"."""

    @abstractmethod
    def next_choice(self, answers: Answers) -> Choice | None: ...

    @abstractmethod
    def make_hero(self, answers: Answers, equip: Callable[[], None]) -> None:
        """Give the hero its scores and boons, call `equip`, and then fill its pools."""

    @abstractmethod
    def make_monster(self, entity: Entity, monster: Monster) -> None: ...

    @abstractmethod
    def bare_sheet(
        self, attributes: dict[str, int], level: int, skills: dict[str, int]
    ) -> dict[str, Any]:
        """Make a hero with no gear or boons, and return its numbers."""


class Growth(ABC):
    """How the hero advances."""

    @abstractmethod
    def experience_for(self, monster: Monster, level: int) -> int: ...

    def won_back_with(self, experience: int) -> int:
        """What comes back, with a foe's experience, of any that an advance took away."""
        return 0

    @abstractmethod
    def gain(self, experience: int) -> None: ...

    @abstractmethod
    def pending_choice(self) -> Choice | None: ...

    @abstractmethod
    def choose(self, choice: Choice, answer: Answer) -> str:
        """Apply a checked answer and return a line for the log."""

    @abstractmethod
    def raise_attribute(self, attribute: str) -> str | None:
        """Raise a base score by 1 and return its name; None if it is at a limit or not ours."""


class Vitals(ABC):
    """Wounds and recovery."""

    # Whether `restore` ever does anything.
    lets_magic_be_restored = True

    @abstractmethod
    def capabilities(self, entity: Entity) -> Capabilities: ...

    @abstractmethod
    def remaining(self, entity: Entity) -> int:
        """How much damage would kill it."""

    @abstractmethod
    def wounds(self, entity: Entity, magical: bool = False) -> int:
        """How much healing could restore now."""

    @abstractmethod
    def wakes_on(self, entity: Entity) -> int | None:
        """The turn on which it comes round, if it has been knocked out."""

    @abstractmethod
    def hurt(self, entity: Entity, damage: int, damage_type: str) -> str:
        """Apply damage. Returns anything the log should add, as a phrase with it as the subject."""

    @abstractmethod
    def heal(self, entity: Entity, amount: int, magical: bool) -> int: ...

    @abstractmethod
    def restore(self, entity: Entity, share: int) -> int:
        """Refill a percent of what spells are paid from, where the rules let anything do so."""

    @abstractmethod
    def settle(self, entity: Entity) -> None:
        """Bring pools and grants into line after gear, statuses or scores changed."""

    @abstractmethod
    def catch_up(self, entity: Entity) -> None:
        """Apply the recovery due by the clock."""

    @abstractmethod
    def rest(self, entity: Entity) -> Rest: ...

    @abstractmethod
    def sleep_an_hour(self, entity: Entity) -> None: ...

    def capacity(self, entity: Entity) -> int:
        return self.capabilities(entity).most_life

    def body(self, entity: Entity) -> int:
        return self.capabilities(entity).most_healing

    def life(self, entity: Entity) -> float:
        return self.remaining(entity) / self.capabilities(entity).most_life

    def is_fatal(self, entity: Entity, damage: int, damage_type: str) -> bool:
        return damage >= self.remaining(entity)

    def is_dead(self, entity: Entity) -> bool:
        return self.remaining(entity) <= 0


class Attacks(ABC):
    # What a defender pays to have an attack rolled again, in words.
    reroll_price = ""

    @abstractmethod
    def roll(self, strike: Strike) -> list[Roll]:
        """Roll an attack. If it had to be rolled again, the last roll stands."""

    @abstractmethod
    def odds(self, strike: Strike) -> BlowOdds: ...

    @abstractmethod
    def hit_chance(self, strike: Strike) -> float: ...

    @abstractmethod
    def mean_damage(self, strike: Strike) -> float: ...

    @abstractmethod
    def kill_chance(self, defender: Entity, blows: Sequence[Strike | Blast]) -> float: ...

    def powered_by(self, entity: Entity, arm: Arm) -> str | None:
        """The status without which it cannot be used, if there is one."""
        return None

    @abstractmethod
    def rate(self, entity: Entity, arm: Arm) -> float:
        """Mean damage a turn against an ordinary foe, for comparing weapons."""

    def would_follow_up(self, entity: Entity) -> bool:
        """Whether its next plain attack would bring a second."""
        return False

    def follow_up(self, entity: Entity) -> str | None:
        """Pay for an attack that follows at once, if one is due, and return the price in words."""
        return None


class Checks(ABC):
    @abstractmethod
    def task(
        self,
        entity: Entity,
        task: Task,
        challenge: Challenge,
        situation: Terms = (),
        passive: bool = False,
    ) -> Check:
        """A passive check is one the creature does not know it is making, so it buys no boost."""

    @abstractmethod
    def save(self, entity: Entity, kind: SaveKind, challenge: Challenge) -> Check: ...


class Magic(ABC):
    @abstractmethod
    def check_learner(self, spell: Spell) -> None:
        """Refuse unless the hero could cast this spell, once known."""

    @abstractmethod
    def cost(
        self, entity: Entity, power: Power, enhancement: int = 0, scroll: bool = False
    ) -> Cost: ...

    @abstractmethod
    def resistance(self, caster: Entity, spell: Spell, target: Entity, extra: int) -> Check: ...

    @abstractmethod
    def scaled(self, dice: Dice, potency: Potency) -> Dice:
        """An effect's dice, which content writes once, at this ruleset's scale."""


class Pacing(ABC):
    """Who acts when, and what fits in a turn."""

    @abstractmethod
    def order(self, entities: list[Entity]) -> list[Entity]: ...

    @abstractmethod
    def begin_turn(self, entity: Entity) -> None: ...

    @abstractmethod
    def can_act(self, entity: Entity) -> bool: ...

    @abstractmethod
    def end_turn(self, entity: Entity) -> None: ...

    @abstractmethod
    def step_cost(self, entity: Entity, ground: int) -> Cost: ...

    @abstractmethod
    def attack_cost(self, entity: Entity, arm: Arm) -> Cost: ...

    def further_attack_cost(self, entity: Entity, arm: Arm) -> Cost:
        """The time for an attack that a power makes beyond those in its price."""
        return Cost()

    @abstractmethod
    def effort_cost(self, entity: Entity, effort: Effort) -> Cost: ...

    @abstractmethod
    def pay(self, entity: Entity, cost: Cost) -> None: ...

    @abstractmethod
    def ways_to_spend(
        self, entity: Entity, arm: Arm | None, power: Power | None
    ) -> list[tuple[int, int]]:
        """The uses of the power, and then the attacks, that fit in one whole turn.

        With a power, there is one way for each number of uses from 1 up.
        """


class Feats(ABC):
    """The hero's actions that belong to the ruleset. Stances come first in `offers`."""

    @abstractmethod
    def offers(self) -> list[Offer]: ...

    @abstractmethod
    def plan(self, feat: Feat) -> FeatPlan: ...


class Sheets(ABC):
    """The ruleset's numbers, for showing."""

    # What spells are paid with, as a sentence has it.
    pool_name: str

    @abstractmethod
    def meters(self, entity: Entity) -> tuple[Meter, ...]: ...

    @abstractmethod
    def badges(self, entity: Entity) -> tuple[Badge, ...]: ...

    @abstractmethod
    def readout(self) -> Readout: ...

    @abstractmethod
    def budget(self) -> Budget | None:
        """What is left of the hero's turn, while turns are tactical."""

    @abstractmethod
    def hero(self) -> tuple[Section, ...]: ...

    @abstractmethod
    def monster(self, entity: Entity) -> tuple[Line, ...]: ...

    @abstractmethod
    def item(self, kind: ItemKind, arm: Arm | None) -> tuple[Line, ...]: ...

    @abstractmethod
    def bonus(self, stat: str, amount: int) -> str | None:
        """A bonus in words, or None if this ruleset has no such stat."""

    def gear_refusal(self, kind: ItemKind) -> str | None:
        """Why the hero may not wear or wield this."""
        return None


@dataclass(frozen=True)
class Ruleset:
    """A ruleset at work on one world."""

    id: str
    creation: Creation
    growth: Growth
    vitals: Vitals
    attacks: Attacks
    checks: Checks
    magic: Magic
    pacing: Pacing
    feats: Feats
    sheets: Sheets


@dataclass(frozen=True)
class RulesetKind:
    name: str
    blurb: str
    schema: RulesetSchema
    tables: type[Tables]
    bind: Callable[[World], Ruleset]
    # The ids of the classes it offers.
    classes: Callable[[Content], list[str]]
