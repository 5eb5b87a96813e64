"""One use of a list of effects: who caused it, how strong it is, and what it covers."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.core.dice import Dice
from game.core.ecs import Entity
from game.core.grid import Pos
from game.engine.queries import formulas
from game.engine.queries.checks import FAIR, challenge_of
from game.engine.queries.scope import (
    NOTHING,
    Happening,
    Scope,
    Thing,
    item_thing,
    place_of,
    seen_as,
)
from game.engine.queries.shapes import Coverage
from game.engine.queries.triggers import Bearer, level_of
from game.engine.queries.wording import Voice
from game.engine.sim import Sim
from game.packs.language import Amount, Roll
from game.packs.schemas.difficulties import Difficulty
from game.packs.schemas.powers import Power, Spell
from game.rules.terms import Challenge, Potency, Spellcraft
from game.world.causes import Cause, CauseKind
from game.world.components import Author, Condition
from game.world.profile import Source
from game.world.run import HERO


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
    # The life that its effects have taken so far.
    dealt: int = 0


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
    # The effects that have made their attacks.
    attacks_made: list[object] = field(default_factory=list)
    # The event that set it off, and the item that it comes from.
    happening: Happening = NOTHING
    own_item: Thing | None = None
    # What its author adds to its worth, in percent of a life.
    worth: Amount = 0
    # For a description: it is of what something has; that is an item; its bearer is "you"; and
    # what its event's `amount` is.
    describes_bearer: bool = False
    describes_item: bool = False
    describes_hero: bool = False
    amount_name: str = "the amount"
    # It is only for describing.
    is_sample: bool = False

    @classmethod
    def by(cls, sim: Sim, source: Entity, cause: Cause, targets: list[Entity]) -> "Activation":
        world = sim.world
        at = world.position[targets[0] if targets else source]
        return cls(sim, cause, Strength(world.creature[source].level), at, source, targets, [at])

    @property
    def user(self) -> Entity | None:
        """The source, while it is still there. The hero's powers are described after the end too."""
        is_there = self.sim.is_alive(self.source) or (self.is_sample and self.source == HERO)
        return self.source if is_there else None

    def occupant(self, at: Pos) -> Entity | None:
        creature = self.sim.world.occupant.get(at)
        unseen = self.foreseen and creature is not None and not self.sim.sees(creature)
        return None if unseen else creature

    def for_each_target(self) -> "list[Activation]":
        if len(self.targets) < 2:
            return [self]
        return [self.narrowed_to(each) for each in self.targets if self.sim.is_alive(each)]

    def narrowed_to(self, target: Entity) -> "Activation":
        at = self.sim.world.position[target]
        return replace(self, targets=[target], at=at, tiles=[at])

    def is_free(self, at: Pos) -> bool:
        return self.occupant(at) is None and self.sim.world.can_stand(at)

    @property
    def voice(self) -> Voice:
        is_yours = self.source == HERO or self.describes_hero
        pool = self.sim.rules.sheets.pool_name
        return Voice(self.sim.content, is_yours, self.describes_item, self.amount_name, pool)

    def scope(self, target: Entity | None = None) -> Scope:
        """With this target, or else its first."""
        sim, subject = self.sim, self.subject
        if target is None and self.targets:
            target = self.targets[0]
        picked = item_thing(sim, subject.item)
        dealt = self.strength.dealt
        return Scope(
            sim, self.source, target, self.happening, self.own_item, picked, subject.feature, dealt
        )

    def number(self, amount: Amount, target: Entity | None = None) -> int:
        return amount if isinstance(amount, int) else formulas.number(self.scope(target), amount)

    def _scaled(self, written: Dice) -> Dice:
        strength = self.strength
        return self.sim.rules.magic.scaled(
            written, Potency(strength.level, self.user, strength.spell)
        )

    def dice(self, written: Roll, target: Entity | None = None) -> Dice:
        strength = self.strength
        if isinstance(written, Dice):
            scaled = self._scaled(written)
        else:
            scope, parts = self.scope(target), formulas.parts_of(self.sim.content, written)
            scaled, exact = (
                self._scaled(formulas.dice_of(scope, parts.plain)),
                formulas.dice_of(scope, parts.in_life),
            )
            rolled = scaled if scaled.count else exact
            scaled = Dice(rolled.count, rolled.sides, scaled.bonus + exact.bonus)
        count = scaled.count * strength.stacks * (2 if strength.is_critical else 1)
        return Dice(count, scaled.sides, scaled.bonus + strength.potency)

    def dice_text(self, written: Roll) -> str:
        """At the ruleset's scale. A formula is spelled out, with what it now comes to if that is known."""
        if isinstance(written, Dice):
            return str(self.dice(written))
        parts, voice = formulas.parts_of(self.sim.content, written), self.voice
        own = self._scaled(Dice(0, 1)).bonus
        share = self._scaled(Dice(0, 1, 100)).bonus - own
        if share == 100 or not parts.plain:
            text = voice.formula(written.tree)
        else:
            text = " + ".join(
                filter(None, (f"{share}% of ({voice.sum(parts.plain)})", voice.sum(parts.in_life)))
            )
        if own:
            text += f" + {own}"
        is_known_now = self.user is not None and all(map(formulas.is_of_self, written.terms))
        return f"({text}, now {self.dice(written)})" if is_known_now else f"({text})"

    @property
    def critical_chance(self) -> float:
        craft = self.strength.spellcraft
        return craft.critical_chance if craft else 0.0

    def usual(self, written: Roll, target: Entity | None = None) -> int:
        """The average of these dice before a spell is cast, counting its criticals."""
        dice = self.dice(written, target)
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
    use = Activation(
        sim,
        Cause("power", power.id, power.name, world.author(user)),
        Strength(world.creature[user].level, spell, magical=True),
        covered.centre,
        user,
        caught,
        covered.tiles,
        foreseen=foreseen,
    )
    if power.worth and (caught or not power.reach):
        use.worth = power.worth
    return use


def bearer_activation(
    sim: Sim,
    bearer: Entity,
    held: Source,
    targets: list[Entity],
    kind: CauseKind = "trait",
    happening: Happening = NOTHING,
) -> Activation:
    """For a trigger of something a creature has. A status keeps the strength it was cast with."""
    condition, author = held.condition, sim.world.author(bearer)
    cause = Cause(kind, held.grants.id, held.name, author)
    if condition and kind == "status":
        cause = cause._replace(author=condition.author)
    use = Activation.by(sim, bearer, cause, [each for each in targets if sim.is_alive(each)])
    use.strength = _strength(use.strength.level, condition)
    use.happening, use.own_item = happening, item_thing(sim, held.item)
    return use


def _strength(level: int, condition: Condition | None) -> Strength:
    if condition is None:
        return Strength(level, magical=True)
    return Strength(
        condition.level,
        magical=condition.magical,
        allowance=condition.allowance,
        stacks=condition.stacks,
    )


def _trigger_cause(sim: Sim, bearer: Bearer) -> Cause:
    entry, source, figure = bearer.entry, bearer.source, seen_as(sim, bearer.creature)
    if source and source.condition:
        return Cause("status", entry.id, source.name, source.condition.author)
    if source and figure and bearer.creature is not None:
        return Cause("trait", entry.id, source.name, Author(bearer.creature, figure.creature.name))
    if bearer.feature is not None:
        return Cause("trap", entry.id, entry.name, sim.tables.maker.get(bearer.feature))
    return Cause("rule", entry.id, entry.name)


def trigger_activation(scope: Scope, bearer: Bearer) -> Activation:
    """It is aimed where the event happened, or else at its target, or else at its bearer."""
    sim, happening, source = scope.sim, scope.happening, bearer.source
    figure, feature = seen_as(sim, bearer.creature), happening.feature
    target_place = None if bearer.feature and happening.who is None else place_of(sim, scope.target)
    at = happening.at or target_place or scope.place() or sim.world.position[HERO]
    subject = Subject(
        feature.entity if bearer.feature is None and feature else bearer.feature,
        is_conjured=figure.is_conjured if figure else bearer.feature in sim.tables.conjured,
    )
    strength = _strength(level_of(sim, bearer), source.condition if source else None)
    if isinstance(bearer.entry, Difficulty):
        strength.magical = False
    return Activation(
        sim,
        _trigger_cause(sim, bearer),
        strength,
        at,
        bearer.creature,
        [] if scope.target is None else [scope.target],
        [at],
        subject,
        happening=happening,
        own_item=bearer.item,
    )


def sample(
    sim: Sim, level: int, spell: Spell | None = None, user: Entity | None = None
) -> Activation:
    """A use that is only for describing."""
    strength = Strength(level, spell, magical=spell is not None)
    if spell and user is not None:
        strength.spellcraft = sim.rules.magic.cost(user, spell).spellcraft
    return Activation(sim, Cause("power", "", ""), strength, (0, 0), user, is_sample=True)
