"""The sum of everything that changes a creature: gear, statuses, traits and perks."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from game.api.events import Terms
from game.core.ecs import Entity
from game.packs.schemas.grants import Grants
from game.packs.schemas.places import Terrain
from game.world.components import Condition


def after_resistances(damage: int, resistances: Terms) -> int:
    for _, share in resistances:
        damage = damage * (100 - share) // 100
    return damage


@dataclass(slots=True)
class Source:
    grants: Grants
    condition: Condition | None = None
    slot: str | None = None
    # For a property, whose own name is only "of the hearth": what it is on.
    bearer: str = ""
    item: Entity | None = None

    @property
    def name(self) -> str:
        return f"{self.bearer} {self.grants.name}".lstrip()

    def is_same(self, other: "Source") -> bool:
        """Two conditions may be equal now, and yet only one of them is still running down."""
        is_same_entry = self.grants is other.grants and self.condition is other.condition
        return is_same_entry and (self.slot, self.item) == (other.slot, other.item)

    @property
    def is_weapon(self) -> bool:
        """A weapon's `attack` and `on_hit` count only for attacks made with it."""
        return self.slot in ("hand", "ranged")


@dataclass(slots=True)
class Profile:
    sources: list[Source] = field(default_factory=list)
    bonuses: dict[str, Terms] = field(default_factory=dict)
    totals: dict[str, int] = field(default_factory=dict)
    resists: dict[str, Terms] = field(default_factory=dict)
    flags: set[str] = field(default_factory=set)
    at_home: set[str] = field(default_factory=set)
    powers: list[str] = field(default_factory=list)
    ticking: list[Source] = field(default_factory=list)
    # Those with triggers or keeps, the carried items among them; and those that scale damage.
    scripted: list[Source] = field(default_factory=list)
    scaling: list[Source] = field(default_factory=list)
    # Something of it keeps a status, or a status of it is kept.
    has_keeps: bool = False
    # Those of `scripted` that wait for each event.
    hearing: dict[str, tuple[Source, ...]] = field(default_factory=dict)
    # Filled by the functions marked `per_profile`.
    derived: dict[object, Any] = field(default_factory=dict)
    # Filled by those marked `per_gear`, and handed on when only its statuses change.
    from_gear: dict[object, Any] = field(default_factory=dict)

    def copy(self) -> "Profile":
        """Of what was worked out from this one, it has only `from_gear`."""
        return Profile(
            sources=self.sources.copy(),
            bonuses=self.bonuses.copy(),
            totals=self.totals.copy(),
            resists=self.resists.copy(),
            flags=self.flags.copy(),
            at_home=self.at_home.copy(),
            powers=self.powers.copy(),
            ticking=self.ticking.copy(),
            scripted=self.scripted.copy(),
            scaling=self.scaling.copy(),
            has_keeps=self.has_keeps,
            hearing=self.hearing.copy(),
            from_gear=self.from_gear,
        )

    def add(self, source: Source) -> None:
        grants = source.grants
        self.sources.append(source)
        if grants.bonus or grants.tasks:
            name, stacks = source.name, source.condition.stacks if source.condition else 1
            for stat, amount in (grants.bonus | grants.tasks).items():
                if not (stat == "attack" and source.is_weapon):
                    self.add_bonus(stat, name, amount * stacks)
        for kind, share in grants.resist.items():
            self.resists[kind] = (*self.resistances(kind), (source.name, share))
        self.flags.update(grants.flags)
        self.at_home.update(grants.at_home)
        for key in (*grants.spells, *grants.abilities):
            if key not in self.powers:
                self.powers.append(key)
        if grants.each_turn:
            self.ticking.append(source)
        self.add_scripts(source)

    def add_scripts(self, source: Source) -> None:
        grants = source.grants
        if grants.triggers or grants.keeps:
            self.scripted.append(source)
            for event in {event for trigger in grants.triggers for event in trigger.when}:
                self.hearing[event] = (*self.hearing.get(event, ()), source)
        if grants.keeps or (source.condition and source.condition.is_kept):
            self.has_keeps = True
        if grants.deals or grants.takes:
            self.scaling.append(source)

    def has_scripts_of(self, other: "Profile") -> bool:
        if self.has_keeps != other.has_keeps or len(self.scripted) != len(other.scripted):
            return False
        return all(map(Source.is_same, self.scripted, other.scripted))

    def add_bonus(self, stat: str, name: str, amount: int) -> None:
        if amount:
            self.bonuses[stat] = (*self.terms(stat), (name, amount))
            self.totals[stat] = self.totals.get(stat, 0) + amount

    def total(self, stat: str) -> int:
        return self.totals.get(stat, 0)

    def terms(self, stat: str) -> Terms:
        """Each bonus to a stat or a task, with the name of what gives it."""
        return self.bonuses.get(stat, ())

    def resistances(self, damage_type: str) -> Terms:
        return self.resists.get(damage_type, ())

    def resisted(self, damage: int, damage_type: str) -> int:
        return after_resistances(damage, self.resistances(damage_type))

    def touches(self, terrain: Terrain) -> bool:
        """Whether this terrain slows it and acts on it."""
        return terrain.id not in self.at_home and (terrain.airborne or "flying" not in self.flags)

    def is_immune(self, status: str) -> bool:
        return any(status in source.grants.immune for source in self.sources)


class HasProfiles(Protocol):
    @property
    def profile(self) -> Callable[[Entity], Profile]: ...


Owner = TypeVar("Owner", bound=HasProfiles)
T = TypeVar("T")


def per_profile(work: Callable[[Owner, Entity], T]) -> Callable[[Owner, Entity], T]:
    """Keep a function's result until the creature's gear, statuses, perks or scores change."""

    def kept(owner: Owner, entity: Entity) -> T:
        derived = owner.profile(entity).derived
        try:
            result: T = derived[work]
        except KeyError:
            result = derived[work] = work(owner, entity)
        return result

    return kept


def per_gear(work: Callable[[Owner, Entity], T]) -> Callable[[Owner, Entity], T]:
    """As `per_profile`, for a result that no status has any bearing on."""

    def kept(owner: Owner, entity: Entity) -> T:
        from_gear = owner.profile(entity).from_gear
        try:
            result: T = from_gear[work]
        except KeyError:
            result = from_gear[work] = work(owner, entity)
        return result

    return kept
