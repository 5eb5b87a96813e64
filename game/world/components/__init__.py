"""The components that heroes, monsters, items, features and exits are made of."""

from dataclasses import dataclass, field

from game.core.ecs import Entity, Marker, Tables
from game.core.grid import Pos
from game.world.components.creatures import (
    Author,
    Condition,
    Cooldowns,
    Creature,
    Inventory,
    Mind,
    Orders,
    Talents,
    Windup,
)
from game.world.components.things import Exit, Feature, Item
from game.world.story import Notes

__all__ = [
    "Author",
    "Components",
    "Condition",
    "Cooldowns",
    "Creature",
    "Exit",
    "Feature",
    "Inventory",
    "Item",
    "Mind",
    "Orders",
    "Talents",
    "Windup",
]


@dataclass(eq=False)
class Components(Tables):
    position: dict[Entity, Pos] = field(default_factory=dict)

    # Every creature has these four, and every monster a mind.
    creature: dict[Entity, Creature] = field(default_factory=dict)
    faction: dict[Entity, str] = field(default_factory=dict)
    conditions: dict[Entity, list[Condition]] = field(default_factory=dict)
    inventory: dict[Entity, Inventory] = field(default_factory=dict)
    mind: dict[Entity, Mind] = field(default_factory=dict)

    talents: dict[Entity, Talents] = field(default_factory=dict)
    cooldowns: dict[Entity, Cooldowns] = field(default_factory=dict)
    windup: dict[Entity, Windup] = field(default_factory=dict)
    orders: dict[Entity, Orders] = field(default_factory=dict)
    summoner: dict[Entity, Entity] = field(default_factory=dict)
    # The turn on which it fades away.
    expires_on: dict[Entity, int] = field(default_factory=dict)
    # The turn until which it pays the hero no mind.
    ignores_hero_until: dict[Entity, int] = field(default_factory=dict)
    # Overcoming it still gives experience.
    bounty: dict[Entity, Marker] = field(default_factory=dict)
    # It stays where it is until something rouses it.
    keeps_post: dict[Entity, Marker] = field(default_factory=dict)
    # The hero has crept by it, and it has not hunted the hero since.
    slipped_past: dict[Entity, Marker] = field(default_factory=dict)
    has_fled: dict[Entity, Marker] = field(default_factory=dict)
    has_greeted: dict[Entity, Marker] = field(default_factory=dict)
    # The monster entry that it was before it was first transformed.
    first_form: dict[Entity, str] = field(default_factory=dict)

    item: dict[Entity, Item] = field(default_factory=dict)
    # No thief will find it.
    concealed: dict[Entity, Marker] = field(default_factory=dict)
    # The hero put it down on purpose.
    discarded: dict[Entity, Marker] = field(default_factory=dict)
    charges: dict[Entity, int] = field(default_factory=dict)
    cursed: dict[Entity, Marker] = field(default_factory=dict)

    feature: dict[Entity, Feature] = field(default_factory=dict)
    # The monster entry whose corpse it is.
    remains: dict[Entity, str] = field(default_factory=dict)
    # Who set it there. The hero's side steps over the hero's traps.
    maker: dict[Entity, Author] = field(default_factory=dict)

    exit: dict[Entity, Exit] = field(default_factory=dict)

    # A monster or a feature that the hero has not noticed.
    hidden: dict[Entity, Marker] = field(default_factory=dict)
    # A monster or a feature of which there could always be more, so nothing is gained from it.
    conjured: dict[Entity, Marker] = field(default_factory=dict)
    # The variables and timers of a creature, an item or a feature.
    notes: dict[Entity, Notes] = field(default_factory=dict)
