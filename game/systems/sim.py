"""What every system is handed: the world, its ruleset, the hero's senses and the log."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from game.api.events import Event, Flash, Milestone, MilestoneKind, Roll, Rolled, Said, Tone
from game.core.ecs import Entity
from game.core.fields import field_of_view
from game.core.grid import Pos, distance
from game.core.text import Noun, is_proper
from game.rules.interface import Ruleset
from game.rules.terms import Cost
from game.world.floor import WIDTH, inside
from game.world.state import HERO
from game.world.world import World

YOU = Noun("you", is_you=True)
SOMETHING = Noun("something")
FARTHEST_SIGHT = 14
_CANNOT_ACT = frozenset({"helpless", "stunned"})


class Plan(NamedTuple):
    """An action that has been checked and priced, and has not yet changed anything."""

    cost: Cost
    run: Callable[[], object]
    question: str | None = None


class Sim:
    def __init__(self, world: World, rules: Ruleset) -> None:
        self.world = world
        self.rules = rules
        self.content = world.content
        self.run = world.run
        self.events: list[Event] = []
        # How deep in effects that set off other effects we are, and how many that has been.
        self.chain = 0
        self.activations = 0

    def is_alive(self, entity: Entity | None) -> bool:
        if entity == HERO:
            return self.run.ending is None
        return entity in self.world.creature and entity in self.world.position

    def has(self, entity: Entity, flag: str) -> bool:
        return flag in self.world.profile(entity).flags

    def is_out(self, entity: Entity) -> bool:
        return self.rules.vitals.wakes_on(entity) is not None

    def is_incapacitated(self, entity: Entity) -> bool:
        return not _CANNOT_ACT.isdisjoint(self.world.profile(entity).flags) or self.is_out(entity)

    def is_helpless(self, entity: Entity) -> bool:
        mind = self.world.mind.get(entity)
        asleep = mind is not None and mind.mood == "asleep"
        return asleep or self.has(entity, "helpless") or self.is_out(entity)

    def changed(self, entity: Entity) -> None:
        """Call after changing a creature's gear, statuses or scores."""
        self.world.touch(entity)
        self.rules.vitals.settle(entity)

    def sight_radius(self, entity: Entity) -> int:
        profile = self.world.profile(entity)
        if "sight" not in profile.memo:
            reach = self.content.dungeon.sight + self.rules.checks.sight_bonus(entity)
            reach = max(1, min(FARTHEST_SIGHT, reach + profile.total("sight")))
            profile.memo["sight"] = 1 if "blind" in profile.flags else reach
        radius: int = profile.memo["sight"]
        return radius

    def view_from_hero(self, radius: int) -> bytes:
        """One byte a tile. Monsters see the hero along these same lines, so sight is symmetric."""
        world = self.world
        eye, key = world.position[HERO], ("view", radius)
        cached = world.ground_memo.get(key)
        if cached is None or cached[0] != eye:
            if "transparent" not in world.ground_memo:
                world.ground_memo["transparent"] = world.palette.transparent[world.floor.tiles]
            seen = field_of_view(world.ground_memo["transparent"], eye, radius)
            cached = world.ground_memo[key] = (eye, seen.view(np.uint8).tobytes())
        mask: bytes = cached[1]
        return mask

    def sight(self) -> bytes:
        return self.view_from_hero(self.sight_radius(HERO))

    def sees_tile(self, at: Pos) -> bool:
        return inside(at) and self.sight()[at[1] * WIDTH + at[0]] > 0

    def sees(self, entity: Entity) -> bool:
        """Whether the hero sees this creature."""
        if entity == HERO:
            return True
        world = self.world
        at = world.position.get(entity)
        if at is None or not self.sight()[at[1] * WIDTH + at[0]]:
            return False
        if self.has(HERO, "true_sight") or world.creature[entity].side == "ally":
            return True
        if world.mind[entity].hidden:
            return False
        return not self.has(entity, "invisible") or distance(at, world.position[HERO]) == 1

    def noun(self, entity: Entity) -> Noun:
        if entity == HERO:
            return YOU
        if not self.sees(entity):
            return SOMETHING
        creature = self.world.creature[entity]
        if is_proper(creature.name):
            return Noun(creature.name)
        return Noun(f"{'your' if creature.side == 'ally' else 'the'} {creature.name}")

    def tone_for(self, entity: Entity, is_good: bool) -> Tone:
        """How to tell of something good or bad for this creature."""
        return ("good" if is_good else "bad") if entity == HERO else "plain"

    def say(self, text: str, tone: Tone = "plain", working: str = "") -> None:
        if text:
            self.events.append(Said(text, tone, working))

    def tell(self, entity: Entity, phrase: str, tone: Tone = "plain", working: str = "") -> None:
        """Say what a creature does, if the hero sees it."""
        if self.sees(entity):
            self.say(self.noun(entity).does(phrase) + ".", tone, working)

    def report(self, text: str, tone: Tone, roller: Entity, roll: Roll) -> None:
        actor = self.world.creature[roller].name if self.sees(roller) else SOMETHING.text
        self.events.append(Rolled(text, tone, self.run.turn, actor, roll))

    def flash(self, tiles: list[Pos], color: str) -> None:
        if seen := tuple(at for at in tiles if self.sees_tile(at)):
            self.events.append(Flash(seen, color))

    def mark(self, kind: MilestoneKind, text: str) -> None:
        self.events.append(Milestone(kind, text))
