"""What every part of the engine is handed: the world, its ruleset, the hero's senses, the facts."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from game.core.ecs import Entity
from game.core.grammar import Noun
from game.core.grid import Pos, distance
from game.engine.facts import Fact, Swept, Who
from game.packs.content import Content, per_content
from game.packs.scripts import scripts_in
from game.rules.interface import Ruleset
from game.world.figures import Figure
from game.world.floor import WIDTH, inside
from game.world.profile import per_profile
from game.world.run import HERO
from game.world.world import World

T = TypeVar("T")

FARTHEST_SIGHT = 14

# The work after which a command stops passing time, and after which it runs no more triggers.
LONG_COMMAND, LONGEST_COMMAND = 20_000, 50_000
# Going over this many creatures or features is as much work as one effect.
LOOKS_PER_WORK = 5


@dataclass(slots=True)
class Limits:
    """How far the reactions to one action have gone, so that no content can loop for ever."""

    # How many reactions lie between the action and those now running; and the effects run in all.
    chain: int = 0
    work: int = 0
    # Where each thing that ran away was written. It does nothing more during this command.
    stopped: set[str] = field(default_factory=set)
    # Those who have had their one free attack in answer to this action.
    struck_back: set[Entity] = field(default_factory=set)
    # The work of all the actions so far in this command.
    spent: int = 0

    @property
    def is_long(self) -> bool:
        """The player should be given control at the next chance, however helpless the hero."""
        return self.spent > LONG_COMMAND


@per_content
def _effect_lists(content: Content, ruleset: str) -> dict[int, Any]:
    return {}


class Sim:
    def __init__(self, world: World, rules: Ruleset) -> None:
        self.world = world
        self.rules = rules
        self.content = world.content
        self.run = world.run
        self.tables = world.tables
        self.profile = world.profile
        self.scripts = scripts_in(world.content)
        # What `effects.lists.live` has made, which all games with this content and ruleset share.
        self.effect_lists = _effect_lists(world.content, rules.id)
        self._wakes_on = rules.vitals.wakes_on
        # All that has happened during this command, and how many of those have been reacted to.
        self.facts: list[Fact] = []
        self.answered = 0
        # The creatures that have left the world during this command, as they last were.
        self.departed: dict[Entity, Figure] = {}
        # Where each feature that an effect has removed or replaced during this command stood.
        self.former_places: dict[Entity, Pos] = {}
        self.limits = Limits()
        # A floor that an effect is sending the hero to, as soon as no action is under way.
        self.bound_for: str | None = None
        # The sandbox asks for a fact about each trigger and each variable.
        self.is_traced = False
        # Goes up whenever what the hero remembers of things and people changes.
        self.memory_version = 0
        # The sight and the look of the floor that were last written into the hero's map.
        self.last_mapped: tuple[object, object] = (None, None)

    def emit(self, fact: Fact) -> None:
        self.facts.append(fact)

    def take_facts(self) -> list[Fact]:
        facts, self.facts, self.answered = self.facts, [], 0
        self.departed.clear()
        self.former_places.clear()
        self.limits.stopped.clear()
        self.limits.work = self.limits.spent = 0
        return facts

    def flash(self, tiles: list[Pos], color: str) -> None:
        if seen := self.seen_among(tiles):
            self.emit(Swept(seen, color))

    def who(self, entity: Entity) -> Who:
        world = self.world
        name, attitude = world.creature[entity].name, world.attitude_to_hero(entity)
        return Who(entity, name, self.sees(entity), attitude)

    def noun(self, entity: Entity) -> Noun:
        """For the wording of a refusal or a question."""
        return self.who(entity).noun

    def is_alive(self, entity: Entity | None) -> bool:
        if entity == HERO:
            return self.run.ending is None
        world = self.world
        return entity in world.position and entity in world.creature

    def has(self, entity: Entity, flag: str) -> bool:
        return flag in self.profile(entity).flags

    def is_out(self, entity: Entity) -> bool:
        return self._wakes_on(entity) is not None

    def is_incapacitated(self, entity: Entity) -> bool:
        flags = self.profile(entity).flags
        return "helpless" in flags or "stunned" in flags or self._wakes_on(entity) is not None

    def is_helpless(self, entity: Entity) -> bool:
        mind = self.world.mind.get(entity)
        asleep = mind is not None and mind.mood == "asleep"
        return asleep or self.has(entity, "helpless") or self.is_out(entity)

    def is_rooted(self, entity: Entity) -> bool:
        flags = self.profile(entity).flags
        return "immobile" in flags or "encased" in flags

    def changed(self, entity: Entity) -> None:
        """For the mechanics that change a creature's gear."""
        self.world.gear_changed(entity)
        self.rules.vitals.settle(entity)

    def pack_changed(self, entity: Entity, kind: str) -> None:
        """Quicker than `changed`, for items of this kind that were not in use."""
        self.world.pack_changed(entity, kind)
        self.rules.vitals.settle(entity)

    def statuses_changed(self, entity: Entity) -> None:
        self.world.statuses_changed(entity)
        self.rules.vitals.settle(entity)

    @per_profile
    def sight_radius(self, entity: Entity) -> int:
        profile = self.profile(entity)
        if "blind" in profile.flags:
            return 1
        reach = self.content.dungeon.sight + self.rules.vitals.capabilities(entity).sight_bonus
        return max(1, min(FARTHEST_SIGHT, reach + profile.total("sight")))

    def sight(self) -> bytes:
        """What the hero sees: one byte a tile."""
        layer = self.world.layers.sight
        if layer.of_hero is None:
            layer.of_hero = layer.view_from(self.world.position[HERO], self.sight_radius(HERO))
        return layer.of_hero

    def sees_tile(self, at: Pos) -> bool:
        return inside(at) and self.sight()[at[1] * WIDTH + at[0]] > 0

    def seen_among(self, tiles: Iterable[Pos]) -> tuple[Pos, ...]:
        sight = self.sight()
        return tuple([at for at in tiles if inside(at) and sight[at[1] * WIDTH + at[0]]])

    def sees(self, entity: Entity) -> bool:
        """Whether the hero sees this creature."""
        if entity == HERO:
            return True
        world = self.world
        at = world.position.get(entity)
        if at is None or not self.sight()[at[1] * WIDTH + at[0]]:
            return False
        is_hidden = entity in self.tables.hidden
        is_invisible = self.has(entity, "invisible") and distance(at, world.position[HERO]) > 1
        if not (is_hidden or is_invisible):
            return True
        return self.has(HERO, "true_sight") or world.is_ally(entity)

    def creatures_in_sight(self) -> list[Entity]:
        """The monsters that the hero sees."""
        sight, position, seen = self.sight(), self.world.position, []
        for entity in self.world.mind:
            x, y = position[entity]
            if sight[y * WIDTH + x] and self.sees(entity):
                seen.append(entity)
        return seen


def per_roster(work: Callable[[Sim], T]) -> Callable[[Sim], T]:
    """Keep a function's result for as long as `World.roster_memo` holds."""

    def kept(sim: Sim) -> T:
        try:
            result: T = sim.world.roster_memo[work]
        except KeyError:
            result = sim.world.roster_memo[work] = work(sim)
        return result

    return kept
