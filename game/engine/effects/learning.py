"""Effects that teach the hero something."""

from typing import Annotated, ClassVar, Literal

import numpy as np
from pydantic import model_validator

from game.api.details import Intent
from game.api.events import Refused
from game.core.ecs import Entity
from game.engine import facts
from game.engine.effects.activation import Activation
from game.engine.effects.base import CreatureEffect, Effect
from game.engine.effects.describing import explained, grants_text
from game.engine.mechanics import growth, items, memory, perception, perks
from game.engine.queries.appraisal import can_learn
from game.engine.sim import Sim
from game.mapgen.canvas import neighbour_count
from game.packs.content import Content, per_content
from game.packs.fields import PerkId, PoolId, SpellId, Stat
from game.packs.language import Amount, formula
from game.packs.schemas.deeds import Deed
from game.packs.schemas.heroes import Perk, Pool
from game.world.run import HERO

REVELATIONS = {
    "map": "the lie of this floor",
    "items": "where this floor's items lie",
    "secrets": "this floor's traps, stashes and hidden doors",
}


def secret_recipes(sim: Sim, ingredient: str) -> list[Deed]:
    """Undiscovered deeds that use this item."""
    recipes = _secrets_using(sim.content, sim.rules.id, ingredient)
    return [deed for deed in recipes if deed.id not in sim.run.recipes]


@per_content
def _secrets_using(content: Content, ruleset: str, ingredient: str) -> list[Deed]:
    secrets = (deed for deed in content.deeds.values() if deed.secret)
    return [deed for deed in secrets if ingredient in deed.needs and deed.exists_under(ruleset)]


class Reveal(Effect):
    """Shows the hero part of the floor."""

    keyword: ClassVar[str] = "reveal"
    intent: ClassVar[Intent] = "gain"
    what: Literal["map", "items", "secrets"]

    def act(self, use: Activation) -> None:
        sim, world = use.sim, use.sim.world
        if self.what == "map":
            open_ground = world.palette.cost[world.floor.tiles] > 0
            memory.remember_tiles(sim, np.asarray(neighbour_count(open_ground) + open_ground > 0))
        elif self.what == "items":
            for entity in world.item:
                if entity in world.position:
                    memory.remember(sim, entity)
        else:
            perception.reveal_secrets(sim)
        sim.emit(facts.Revealed(self.what))

    def phrase(self, use: Activation) -> str:
        return f"shows {REVELATIONS[self.what]}"


class Search(Effect):
    """Finds the hidden doors and features in sight: after a deed's roll, those that it would beat."""

    keyword: ClassVar[str] = "search"

    def act(self, use: Activation) -> None:
        perception.search_in_sight(use.sim, use.subject.difficulty_met)

    def phrase(self, use: Activation) -> str:
        return "finds traps, stashes and hidden doors in sight"


class Identify(Effect):
    """Identifies the item that a deed picked, or else all in the pack; of an ingredient, its virtues."""

    keyword: ClassVar[str] = "identify"
    intent: ClassVar[Intent] = "gain"

    def act(self, use: Activation) -> None:
        world = use.sim.world
        picked = use.subject.item
        studied = world.inventory[HERO].items if picked is None else [picked]
        for item in studied:
            if item in world.item:
                items.identify(use.sim, world.kind_of(item))
                items.study(use.sim, world.item[item].kind)

    def phrase(self, use: Activation) -> str:
        return "identifies what you carry" if use.subject.item is None else "identifies it"


class Discover(Effect):
    """Teaches a secret recipe that uses the picked item, or else any."""

    keyword: ClassVar[str] = "discover"
    intent: ClassVar[Intent] = "gain"

    def act(self, use: Activation) -> None:
        sim = use.sim
        picked = sim.world.item.get(use.subject.item or 0)
        kinds = [picked.kind] if picked else list(sim.content.items)
        if recipes := [recipe for kind in kinds for recipe in secret_recipes(sim, kind)]:
            recipe = sim.run.dice.pick(recipes)
            sim.run.recipes.append(recipe.id)
            sim.emit(facts.RecipeLearned(recipe.id))

    def phrase(self, use: Activation) -> str:
        return "teaches a recipe"


class Train(CreatureEffect):
    """Raises one of the hero's base attributes by 1, within the ruleset's limits."""

    keyword: ClassVar[str] = "train"
    intent: ClassVar[Intent] = "gain"
    attribute: Stat

    def affect(self, use: Activation, target: Entity) -> None:
        if target == HERO:
            growth.raise_attribute(use.sim, self.attribute)

    def phrase(self, use: Activation) -> str:
        return f"gives {use.sim.rules.sheets.bonus(self.attribute, 1) or 'nothing'} for good"


class Teach(Effect):
    """Gives the hero a perk for good; or a spell, if the ruleset lets this hero learn it."""

    keyword: ClassVar[str] = "teach"
    intent: ClassVar[Intent] = "gain"

    spell: SpellId | None = None
    perk: PerkId | None = None

    @model_validator(mode="after")
    def _teaches_one_thing(self) -> "Teach":
        if bool(self.spell) == bool(self.perk):
            raise ValueError("teach needs either spell or perk")
        return self

    def intent_in(self, content: Content) -> Intent:
        return "hinder" if self.perk and content.all(Perk)[self.perk].vow else "gain"

    def makes_sparing(self, content: Content) -> bool:
        return self.perk is not None and "sparing" in content.all(Perk)[self.perk].flags

    def check(self, use: Activation) -> None:
        if self.spell and not can_learn(use.sim, self.spell):
            use.sim.rules.magic.check_learner(use.sim.content.spells[self.spell])
            raise Refused("It has nothing more to teach you.")

    def act(self, use: Activation) -> None:
        if self.perk:
            perks.gain_perk(use.sim, self.perk)
        elif self.spell and can_learn(use.sim, self.spell):
            growth.learn(use.sim, self.spell)

    def phrase(self, use: Activation) -> str:
        if self.spell:
            return f"teaches {use.sim.content.spells[self.spell].name}"
        perk = use.sim.content.all(Perk)[str(self.perk)]
        meaning = "" if use.brief else grants_text(use.sim, perk, use.strength.level, deep=False)
        return explained(f"teaches {perk.name}", meaning)


class Choose(Effect):
    """Lets the hero pick one of a few perks from a pool."""

    keyword: ClassVar[str] = "choose"
    intent: ClassVar[Intent] = "gain"
    pool: PoolId

    def check(self, use: Activation) -> None:
        if not perks.left_to_learn(use.sim, use.sim.content.all(Pool)[self.pool]):
            raise Refused("It has nothing more to teach you.")

    def act(self, use: Activation) -> None:
        perks.offer_from(use.sim, use.sim.content.all(Pool)[self.pool])

    def phrase(self, use: Activation) -> str:
        pool = use.sim.content.all(Pool)[self.pool]
        text = f"teaches one of {pool.offers} {pool.name}"
        return f"{text}, of which you can hold {pool.holds}" if pool.holds else text


class Experience(Effect):
    """Gives the hero experience."""

    keyword: ClassVar[str] = "experience"
    intent: ClassVar[Intent] = "gain"
    amount: Annotated[Amount, formula(0, 100)]
    """For each floor of depth."""

    def act(self, use: Activation) -> None:
        if not use.subject.is_conjured:
            growth.gain_experience(use.sim, use.number(self.amount) * use.sim.world.floor.danger)

    def phrase(self, use: Activation) -> str:
        danger = use.sim.world.floor.danger
        if isinstance(self.amount, int):
            return f"gives {self.amount * danger} XP"
        return f"gives {danger} × {use.voice.amount(self.amount)} XP"
