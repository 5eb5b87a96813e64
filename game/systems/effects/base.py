"""How a list of effects is run, described and weighed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import ClassVar, cast

from game.api.details import Intent
from game.api.events import Refused
from game.core.dice import Dice
from game.core.ecs import Entity
from game.core.grid import Pos
from game.core.text import listed
from game.packs.schemas.base import EffectData
from game.packs.schemas.powers import Spell
from game.rules.terms import Challenge, Check, Potency
from game.systems.rolls import FAIR, attempt, challenge_of
from game.systems.sim import Sim
from game.world.components import Condition
from game.world.state import HERO

# Effects that set off effects stop this deep, so that no content can loop for ever.
LONGEST_CHAIN = 6
MOST_ACTIVATIONS = 2000


class Inapplicable(Refused):
    """The effect has nothing to do with this item or target, so it is not even offered."""

    def __init__(self) -> None:
        super().__init__("That cannot be done with this.")


@dataclass(slots=True)
class Activation:
    """One use of a list of effects."""

    sim: Sim
    # What the log calls it, and what a death by it is put down to.
    name: str
    level: int
    at: Pos
    source: Entity | None = None
    targets: list[Entity] = field(default_factory=list)
    tiles: list[Pos] = field(default_factory=list)
    spell: Spell | None = None
    magical: bool = False
    # What a Mystic spent to add to damage or healing, and to the difficulty.
    potency: int = 0
    difficulty: int = 0
    allowance: int | None = None
    stacks: int = 1
    # A flask that landed badly: everyone counts as having saved.
    glancing: bool = False
    # In a description, statuses are named and not explained.
    brief: bool = False
    feature: Entity | None = None
    item: Entity | None = None
    saves: dict[tuple[Entity, str], bool] = field(default_factory=dict)
    # It is the hero's forecast, which must take no account of unseen creatures.
    foreseen: bool = False
    # It is done to something conjured, which yields no goods and no experience.
    barren: bool = False
    # Those it won over or distracted, who do not then take it as an attack.
    swayed: list[Entity] = field(default_factory=list)

    @classmethod
    def by(cls, sim: Sim, source: Entity, name: str, targets: list[Entity]) -> "Activation":
        world = sim.world
        at = world.position[targets[0] if targets else source]
        return cls(sim, name, world.creature[source].level, at, source, targets, [at])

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
        scaled = self.sim.rules.magic.scaled(written, Potency(self.level, self.user, self.spell))
        return Dice(scaled.count * self.stacks, scaled.sides, scaled.bonus + self.potency)

    def challenge(self) -> Challenge:
        user = self.user
        return Challenge(FAIR, self.level) if user is None else challenge_of(self.sim, user)


class Effect(EffectData):
    """An effect on the place or on its user. It happens once."""

    keyword: ClassVar[str]
    intent: ClassVar[Intent] = "other"
    # Whether a Mystic's enhancement adds to it.
    scales: ClassVar[bool] = False

    def act(self, use: Activation) -> None:
        raise NotImplementedError

    def phrase(self, use: Activation) -> str:
        """What it does, starting with a verb: "deals 2d6 fire damage"."""
        raise NotImplementedError

    def worth(self, use: Activation) -> float:
        """The good it does its user's side, where 1 is a whole life."""
        return 0.0

    def check(self, use: Activation) -> None:
        """Raise Refused if the hero can tell that this could not work."""

    def price(self, use: Activation) -> str:
        return ""

    def intent_in(self, sim: Sim) -> Intent:
        return self.intent

    def takes_potency(self, sim: Sim) -> bool:
        return self.scales

    def is_hostile(self, sim: Sim) -> bool:
        return self.on == "target" and self.intent_in(sim) in ("harm", "hinder")

    def apply(self, use: Activation) -> None:
        if self.happens(use):
            self.act(use)

    def happens(self, use: Activation) -> bool:
        return self.chance == 100 or use.sim.run.dice.percent(self.chance)

    def describe(self, use: Activation) -> str:
        notes = ["on its user"] * (self.on == "self")
        notes += [f"{self.chance}% of the time"] * (self.chance < 100)
        notes += [f"only {listed(self.only, 'or')}"] * bool(self.only)
        if self.save and not use.spell:
            save = use.sim.rules.checks.save(HERO, self.save, Challenge(FAIR, use.level)).label
            notes.append(f"{save} {'halves' if self.scales else 'negates'}")
        text = self.phrase(use)
        return f"{text} ({', '.join(notes)})" if text and notes else text


class CreatureEffect(Effect):
    """An effect on each creature that was hit."""

    def affect(self, use: Activation, target: Entity) -> None:
        raise NotImplementedError

    def affect_despite_save(self, use: Activation, target: Entity) -> None:
        """A save negates, unless the effect says otherwise."""

    def benefit(self, use: Activation, target: Entity, saved: bool) -> float:
        """The good it does the target, where 1 is its whole life."""
        return 0.0

    def targets(self, use: Activation) -> Iterator[Entity]:
        for target in [use.source] if self.on == "self" else use.targets:
            if target is not None and use.sim.is_alive(target) and self._fits(use.sim, target):
                yield target

    def _fits(self, sim: Sim, target: Entity) -> bool:
        monster = sim.world.monster(target)
        return not self.only or bool(monster and set(self.only) & set(monster.tags))

    def resistance(self, use: Activation, target: Entity) -> Check | None:
        rules, user = use.sim.rules, use.user
        if use.spell and user is not None and self.is_hostile(use.sim):
            return rules.magic.resistance(user, use.spell, target, use.difficulty)
        return rules.checks.save(target, self.save, use.challenge()) if self.save else None

    def apply(self, use: Activation) -> None:
        for target in self.targets(use):
            if not self.happens(use):
                continue
            if self._is_resisted(use, target):
                self.affect_despite_save(use, target)
            else:
                self.affect(use, target)

    def _is_resisted(self, use: Activation, target: Entity) -> bool:
        if use.glancing and self.is_hostile(use.sim):
            return True
        if (check := self.resistance(use, target)) is None:
            return False
        key = (target, check.label)
        if key not in use.saves:
            use.saves[key] = attempt(use.sim, target, check, "resist", "fail to resist")
        return use.saves[key]

    def worth(self, use: Activation) -> float:
        total, world = 0.0, use.sim.world
        for target in self.targets(use):
            check = self.resistance(use, target)
            saves = check.chance if check else 0.0
            benefit = (1 - saves) * self.benefit(use, target, False)
            benefit += saves * self.benefit(use, target, True) if saves and self.scales else 0.0
            is_foe = use.source is not None and world.are_foes(use.source, target)
            # Hurting one's own side weighs double.
            total += -benefit if is_foe else min(benefit, 2 * benefit)
        return total * self.chance / 100


def live(sim: Sim, effects: Sequence[EffectData]) -> list[Effect]:
    """Those that exist under the ruleset in play."""
    return [cast(Effect, effect) for effect in effects if effect.exists_under(sim.rules.id)]


def run_effects(effects: Sequence[EffectData], use: Activation) -> None:
    sim = use.sim
    sim.activations = sim.activations + 1 if sim.chain else 0
    if sim.chain >= LONGEST_CHAIN or sim.activations > MOST_ACTIVATIONS:
        return
    sim.chain += 1
    try:
        for effect in live(sim, effects):
            if sim.run.ending is None:
                effect.apply(use)
            if effect.scales:
                use.potency = 0
    finally:
        sim.chain -= 1


def run_for_bearer(
    sim: Sim,
    effects: Sequence[EffectData],
    name: str,
    bearer: Entity,
    targets: list[Entity],
    condition: Condition | None,
) -> None:
    """Run a trigger of something a creature has. A status keeps the strength it was cast with."""
    if not (effects and sim.is_alive(bearer)):
        return
    use = bearer_activation(sim, name, bearer, targets, condition)
    run_effects(effects, use)
    if condition:
        condition.allowance = use.allowance


def bearer_activation(
    sim: Sim, name: str, bearer: Entity, targets: list[Entity], condition: Condition | None
) -> Activation:
    use = Activation.by(sim, bearer, name, [each for each in targets if sim.is_alive(each)])
    use.magical = condition is None or condition.magical
    if condition:
        use.level, use.stacks, use.allowance = (
            condition.level,
            condition.stacks,
            condition.allowance,
        )
    return use


def describe(effects: Sequence[EffectData], use: Activation) -> str:
    return "; ".join(filter(None, (effect.describe(use) for effect in live(use.sim, effects))))


def worth(effects: Sequence[EffectData], use: Activation) -> float:
    return sum(effect.worth(use) for effect in live(use.sim, effects))


def intent_of(sim: Sim, effects: Sequence[EffectData]) -> Intent:
    intents = (effect.intent_in(sim) for effect in live(sim, effects))
    return next((intent for intent in intents if intent != "other"), "other")
