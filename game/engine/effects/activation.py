"""One use of a list of effects: who caused it, how strong it is, and what it covers."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.core.dice import Dice
from game.core.ecs import Entity
from game.core.grid import Pos
from game.engine.queries.checks import FAIR, challenge_of
from game.engine.queries.shapes import Coverage
from game.engine.sim import Sim
from game.packs.schemas.powers import Power, Spell
from game.rules.terms import Challenge, Potency, Spellcraft
from game.world.causes import Cause, CauseKind
from game.world.profile import Source


@dataclass(slots=True)
class Strength:
    level: int
    spell: Spell | None = None
    magical: bool = False
    # What was spent to add to damage or healing, and to the difficulty.
    potency: int = 0
    difficulty: int = 0
    # How much more it may heal, where there is a limit.
    allowance: int | None = None
    stacks: int = 1
    # A flask that landed badly: everyone counts as having saved.
    glancing: bool = False
    spellcraft: Spellcraft | None = None
    # A critical spell rolls twice the dice, and what it starts or summons lasts twice as long.
    is_critical: bool = False


class Subject(NamedTuple):
    """What a deed is done on or with."""

    feature: Entity | None = None
    item: Entity | None = None
    # Something conjured yields no goods and no experience.
    is_conjured: bool = False
    # The greatest difficulty that the deed's roll would have passed, if there is a limit.
    difficulty_met: int | None = None


NO_SUBJECT = Subject()


@dataclass(slots=True)
class Activation:
    sim: Sim
    cause: Cause
    strength: Strength
    at: Pos
    # Whoever it comes from: its caster, or the bearer of the gear or status. A trap has none.
    source: Entity | None = None
    targets: list[Entity] = field(default_factory=list)
    tiles: list[Pos] = field(default_factory=list)
    subject: Subject = NO_SUBJECT
    # It is the hero's forecast, which must take no account of unseen creatures.
    foreseen: bool = False
    # It is for a description in which statuses are named and not explained.
    brief: bool = False
    # One roll of each save decides for all the effects.
    saves: dict[tuple[Entity, str], bool] = field(default_factory=dict)
    # Those it won over or distracted, who do not then take it as an attack.
    swayed: list[Entity] = field(default_factory=list)

    @classmethod
    def by(cls, sim: Sim, source: Entity, cause: Cause, targets: list[Entity]) -> "Activation":
        world = sim.world
        at = world.position[targets[0] if targets else source]
        return cls(sim, cause, Strength(world.creature[source].level), at, source, targets, [at])

    @property
    def user(self) -> Entity | None:
        """The source, while it is still there."""
        return self.source if self.sim.is_alive(self.source) else None

    def occupant(self, at: Pos) -> Entity | None:
        creature = self.sim.world.occupant.get(at)
        unseen = self.foreseen and creature is not None and not self.sim.sees(creature)
        return None if unseen else creature

    def is_free(self, at: Pos) -> bool:
        return self.occupant(at) is None and self.sim.world.can_stand(at)

    def dice(self, written: Dice) -> Dice:
        strength = self.strength
        potency = Potency(strength.level, self.user, strength.spell)
        scaled = self.sim.rules.magic.scaled(written, potency)
        count = scaled.count * strength.stacks * (2 if strength.is_critical else 1)
        return Dice(count, scaled.sides, scaled.bonus + strength.potency)

    @property
    def critical_chance(self) -> float:
        craft = self.strength.spellcraft
        return craft.critical_chance if craft else 0.0

    def usual(self, written: Dice) -> int:
        """The average of these dice before a spell is cast, counting its criticals."""
        dice = self.dice(written)
        return dice.average + round(self.critical_chance * (dice.mean - dice.bonus))

    def lasting(self, turns: int) -> int:
        return 2 * turns if self.strength.is_critical else turns

    def challenge(self) -> Challenge:
        user = self.user
        return (
            Challenge(FAIR, self.strength.level) if user is None else challenge_of(self.sim, user)
        )


def power_activation(
    sim: Sim, user: Entity, power: Power, covered: Coverage, foreseen: bool = False
) -> Activation:
    world = sim.world
    caught = [world.occupant[tile] for tile in covered.tiles if tile in world.occupant]
    if power.affects == "foes":
        caught = [each for each in caught if world.are_foes(user, each)]
    elif power.affects == "friends":
        caught = [each for each in caught if world.are_friends(user, each)]
        if power.shape == "burst" and not power.range:
            caught.insert(0, user)
    if foreseen:
        caught = [each for each in caught if sim.sees(each)]
    spell = power if isinstance(power, Spell) else None
    return Activation(
        sim,
        Cause("power", power.id, power.name, world.author(user)),
        Strength(world.creature[user].level, spell, magical=True),
        covered.centre,
        user,
        caught,
        covered.tiles,
        foreseen=foreseen,
    )


def bearer_activation(
    sim: Sim, bearer: Entity, held: Source, targets: list[Entity], kind: CauseKind = "trait"
) -> Activation:
    """For a trigger of something a creature has. A status keeps the strength it was cast with."""
    condition, author = held.condition, sim.world.author(bearer)
    cause = Cause(kind, held.grants.id, held.name, author)
    if condition and kind == "status":
        cause = cause._replace(author=condition.author)
    use = Activation.by(sim, bearer, cause, [each for each in targets if sim.is_alive(each)])
    if condition:
        use.strength = Strength(
            condition.level,
            magical=condition.magical,
            allowance=condition.allowance,
            stacks=condition.stacks,
        )
    else:
        use.strength.magical = True
    return use


def sample(
    sim: Sim, level: int, spell: Spell | None = None, user: Entity | None = None
) -> Activation:
    """A use that is only for describing."""
    strength = Strength(level, spell, magical=spell is not None)
    if spell and user is not None:
        strength.spellcraft = sim.rules.magic.cost(user, spell).spellcraft
    return Activation(sim, Cause("power", "", ""), strength, (0, 0), user)
