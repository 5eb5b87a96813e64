"""Whom and what the names in a condition or a formula stand for."""

from dataclasses import dataclass
from typing import NamedTuple

from game.core.ecs import Entity
from game.core.grid import Pos
from game.engine.sim import Sim
from game.packs.schemas.creatures import Monster
from game.packs.schemas.places import FloorKind
from game.world.causes import Cause
from game.world.components import Creature, Inventory
from game.world.figures import Figure
from game.world.profile import Profile
from game.world.run import HERO
from game.world.story import Notes


class Thing(NamedTuple):
    """An item or a feature. It may have been used up since, so its entry is kept beside it."""

    entity: Entity | None
    kind: str


@dataclass(slots=True, eq=False)
class Happening:
    """What an event tells."""

    who: Entity | None = None
    other: Entity | None = None
    amount: int = 0
    damage_type: str = ""
    cause: Cause | None = None
    # The id of the status, power, deed or the like that it is about.
    entry: str = ""
    item: Thing | None = None
    feature: Thing | None = None
    # Where it happened, if that may no longer be where anyone stands.
    at: Pos | None = None


NOTHING = Happening()


@dataclass(slots=True)
class Scope:
    sim: Sim
    # `self`. Where there is none, a bare term is asked of the hero.
    me: Entity | None = None
    target: Entity | None = None
    happening: Happening = NOTHING
    # The item that has the entry, and the one that a deed picked.
    own_item: Thing | None = None
    picked: Thing | None = None
    feature: Entity | None = None
    # The life that earlier effects of the same list have taken.
    dealt: int = 0
    # A floor that is being dug, and which the hero has not reached.
    floor: FloorKind | None = None

    def creature(self, subject: str) -> Entity | None:
        if subject == "target":
            return self.target
        if subject == "other":
            return self.happening.other
        return HERO if subject == "hero" or self.me is None else self.me

    def item(self, subject: str) -> Thing | None:
        """`item.charges` is of the item in question, and `charges` of the one that has the entry."""
        in_question = self.picked or self.happening.item
        return (
            (in_question or self.own_item) if subject == "item" else (self.own_item or in_question)
        )

    def floor_kind(self) -> FloorKind | None:
        return self.floor or self.sim.content.floors.get(self.sim.world.floor.id)

    def place(self) -> Pos | None:
        """Where `self` is."""
        if self.me is None and self.feature is not None:
            return self.sim.world.position.get(
                self.feature, self.sim.former_places.get(self.feature)
            )
        return place_of(self.sim, self.creature("self"))


def item_thing(sim: Sim, item: Entity | None) -> Thing | None:
    held = None if item is None else sim.world.item.get(item)
    return Thing(item, held.kind) if held else None


def place_of(sim: Sim, entity: Entity | None) -> Pos | None:
    if entity is None:
        return None
    gone = sim.departed.get(entity)
    return gone.at if gone else sim.world.position.get(entity)


class LiveFigure:
    """A Figure whose parts are looked up when asked for, since a term needs only one or two."""

    __slots__ = ("_entity", "_sim")

    def __init__(self, sim: Sim, entity: Entity) -> None:
        self._sim = sim
        self._entity = entity

    @property
    def creature(self) -> Creature:
        return self._sim.world.creature[self._entity]

    @property
    def monster(self) -> Monster | None:
        return self._sim.world.monster(self._entity)

    @property
    def at(self) -> Pos | None:
        return self._sim.world.position.get(self._entity)

    @property
    def faction(self) -> str:
        return self._sim.world.faction_now(self._entity)

    @property
    def life(self) -> int:
        return self._sim.rules.vitals.remaining(self._entity)

    @property
    def most_life(self) -> int:
        return self._sim.rules.vitals.capacity(self._entity)

    @property
    def profile(self) -> Profile:
        return self._sim.profile(self._entity)

    @property
    def inventory(self) -> Inventory:
        return self._sim.world.inventory[self._entity]

    @property
    def notes(self) -> Notes | None:
        return self._sim.tables.notes.get(self._entity)

    @property
    def is_conjured(self) -> bool:
        return self._entity in self._sim.tables.conjured


def seen_as(sim: Sim, entity: Entity | None) -> Figure | LiveFigure | None:
    if entity is None:
        return None
    return LiveFigure(sim, entity) if entity in sim.world.creature else sim.departed.get(entity)


def figure_of(sim: Sim, entity: Entity | None) -> Figure | None:
    """As it is now, to be kept."""
    seen = seen_as(sim, entity)
    return None if seen is None else Figure(*(getattr(seen, part) for part in Figure._fields))
