"""Effects that teach the hero something."""

from typing import ClassVar, Literal

import numpy as np

from game.api.details import Intent
from game.core.ecs import Entity
from game.mapgen.canvas import neighbour_count
from game.packs.fields import Count, Stat
from game.packs.schemas.deeds import Deed
from game.systems import perception
from game.systems.effects.base import Activation, CreatureEffect, Effect
from game.systems.harm import note_level
from game.systems.naming import identify
from game.systems.sim import Sim
from game.world.state import HERO


def secret_recipes(sim: Sim, ingredient: str) -> list[Deed]:
    """Undiscovered deeds that use this item."""
    return [
        deed
        for deed in sim.content.deeds.values()
        if deed.secret
        and deed.id not in sim.run.recipes
        and ingredient in deed.needs
        and deed.exists_under(sim.rules.id)
    ]


class Reveal(Effect):
    """Shows the hero part of the floor."""

    keyword: ClassVar[str] = "reveal"
    intent: ClassVar[Intent] = "gain"
    what: Literal["map", "items", "secrets"]

    def act(self, use: Activation) -> None:
        sim, world = use.sim, use.sim.world
        if self.what == "map":
            open_ground = world.palette.cost[world.floor.tiles] > 0
            perception.remember_tiles(
                sim, np.asarray(neighbour_count(open_ground) + open_ground > 0)
            )
        elif self.what == "items":
            for entity in world.item:
                if entity in world.position:
                    perception.remember(sim, entity)
        else:
            perception.reveal_secrets(sim)
        sim.say(f"You learn {self._what()}.", "good")

    def _what(self) -> str:
        return {
            "map": "the lie of this floor",
            "items": "where this floor's items lie",
            "secrets": "this floor's traps and hidden doors",
        }[self.what]

    def phrase(self, use: Activation) -> str:
        return f"shows {self._what()}"


class Identify(Effect):
    """Identifies the item that a deed picked, or else everything in the pack."""

    keyword: ClassVar[str] = "identify"
    intent: ClassVar[Intent] = "gain"

    def act(self, use: Activation) -> None:
        world = use.sim.world
        for item in world.inventory[HERO].items if use.item is None else [use.item]:
            if item in world.item:
                identify(use.sim, world.kind_of(item))

    def phrase(self, use: Activation) -> str:
        return "identifies what you carry" if use.item is None else "identifies it"


class Discover(Effect):
    """Teaches a secret recipe that uses the picked item, or else any."""

    keyword: ClassVar[str] = "discover"
    intent: ClassVar[Intent] = "gain"

    def act(self, use: Activation) -> None:
        sim = use.sim
        picked = sim.world.item.get(use.item or 0)
        kinds = [picked.kind] if picked else list(sim.content.items)
        if recipes := [recipe for kind in kinds for recipe in secret_recipes(sim, kind)]:
            recipe = sim.run.dice.pick(recipes)
            sim.run.recipes.append(recipe.id)
            sim.say(f"You work out a recipe: {recipe.name}.", "good")

    def phrase(self, use: Activation) -> str:
        return "teaches a recipe"


class Train(CreatureEffect):
    """Raises one of the hero's base attributes by 1, within the ruleset's limits."""

    keyword: ClassVar[str] = "train"
    intent: ClassVar[Intent] = "gain"
    attribute: Stat

    def affect(self, use: Activation, target: Entity) -> None:
        if target == HERO:
            name = use.sim.rules.growth.raise_attribute(self.attribute)
            use.sim.changed(HERO)
            use.sim.say(
                f"Your {name} rises." if name else "You can grow no further that way.", "good"
            )

    def phrase(self, use: Activation) -> str:
        return f"gives {use.sim.rules.sheets.bonus(self.attribute, 1) or 'nothing'} for good"


class Experience(Effect):
    """Gives the hero experience."""

    keyword: ClassVar[str] = "experience"
    intent: ClassVar[Intent] = "gain"
    amount: Count
    """For each floor of depth."""

    def act(self, use: Activation) -> None:
        if use.barren:
            return
        sim, amount = use.sim, self.amount * use.sim.run.depth
        level = sim.world.creature[HERO].level
        sim.rules.growth.gain(amount)
        sim.say(f"You gain {amount} XP.", "good")
        note_level(sim, level)

    def phrase(self, use: Activation) -> str:
        return f"gives {self.amount * use.sim.run.depth} XP"
