"""The floors of one seed: which a hero can come to, and each as it is first dug."""

from functools import cached_property

from game.engine.effects.story import Open, Travel
from game.engine.queries.formulas import holds_for_floor
from game.engine.sim import Sim
from game.mapgen.exits import first_floor, main_floor, ways_of
from game.mapgen.generate import generate_floor
from game.mapgen.plan import FloorPlan
from game.packs.content import Content, per_content
from game.packs.language import Expression
from game.packs.schemas.places import FloorKind
from game.packs.walk import effects_in
from game.play.heroes import create, first_build
from game.play.live_game import LiveGame
from game.play.seeds.finds import Find, Kind, finds_on
from game.world.run import Setup

# The terms that are the same in every run: at any time, and as it begins.
ALWAYS_ALIKE = frozenset(("depth", "danger", "on_floor", "in_region", "besieged"))
ALIKE_AT_FIRST = ALWAYS_ALIKE | {"lost", "done"}


@per_content
def _first_answers(content: Content) -> dict[tuple[int, str], bool]:
    """By the identity of the condition, and the floor. They save making a hero for each seed."""
    return {}


@per_content
def _stamp_conditions(content: Content) -> set[int]:
    stamps = [stamp for vault in content.vaults.values() for stamp in vault.legend.values()]
    choices = (choice.condition for stamp in stamps for choice in stamp.one_of)
    return set(map(id, (*choices, *(stamp.condition for stamp in stamps))))


@per_content
def _travelled_to(content: Content) -> list[str]:
    """The floors that an effect sends the hero to, or makes an exit for."""
    named = set()
    for effect in effects_in(content):
        if isinstance(effect, Travel):
            named.add(effect.to)
        elif isinstance(effect, Open) and effect.here:
            named.add(content.exits[effect.exit].to)
    return [key for key in content.played_floors if key in named]


class SeedDungeon:
    """Without a ruleset, it has only what all rulesets share. Conditions are asked as a run begins."""

    def __init__(self, content: Content, seed: str, rules: str | None) -> None:
        self.content, self.seed, self.rules = content, seed, rules
        self._reached: dict[str, list[str]] = {}
        # Floors whose draws hang on how the run has gone. A stamp's condition moves only its tile.
        self._unsettled: set[str] = set()
        self._has_unsettled_stamps: set[str] = set()

    def dig(self, key: str) -> FloorPlan:
        return generate_floor(self.content, self.seed, key, self.rules, self._holds)

    def finds(self, plan: FloorPlan, kind: Kind, only: str | None = None) -> list[Find]:
        found, key = finds_on(plan, kind, self.rules, only), plan.kind.id
        # Only now, since looking into a chest can ask conditions too.
        is_sure = key in self._open_floors and key not in self._unsettled
        doubtful = plan.conditional if key in self._has_unsettled_stamps else ()
        return [
            each if is_sure and each.at not in doubtful else each._replace(is_sure=False)
            for each in found
        ]

    def _holds(self, condition: Expression, floor: FloorKind) -> bool:
        terms = {term.name for term in condition.terms}
        is_alike_at_first = terms <= ALIKE_AT_FIRST
        if not (terms <= ALWAYS_ALIKE or (is_alike_at_first and floor.id == self.main_road[0])):
            is_stamp = id(condition) in _stamp_conditions(self.content)
            (self._has_unsettled_stamps if is_stamp else self._unsettled).add(floor.id)
        if not is_alike_at_first:
            return holds_for_floor(self._begun, condition, floor)
        answers, key = _first_answers(self.content), (id(condition), floor.id)
        if key not in answers:
            answers[key] = holds_for_floor(self._begun, condition, floor)
        return answers[key]

    @cached_property
    def _begun(self) -> Sim:
        build = first_build(self.content, self.rules)
        game = LiveGame.begin(self.content, Setup("Hero", build.rules, self.seed))
        create(game, build)
        return game.sim

    @cached_property
    def main_road(self) -> list[str]:
        """The first floor, and then one for each depth."""
        content = self.content
        first = content.floors[first_floor(content, self.seed)]
        depths = (depth for depth in content.road_depths if first.side or depth > first.depth)
        return [first.id, *(main_floor(content, self.seed, depth) for depth in depths)]

    @cached_property
    def floors(self) -> list[str]:
        """All that a hero could come to, by depth."""
        reached, kinds = self._onward(self.main_road[:1]), self.content.floors
        keys = (key for key in self.content.played_floors if key in reached)
        return sorted(keys, key=lambda key: (kinds[key].depth, key not in self.main_road))

    @cached_property
    def _open_floors(self) -> list[str]:
        """Those that can be come to with no exit that is shut, or that has a condition."""
        return self._onward(self.main_road[:1], only_open=True)

    def lie_on_one_route(self, one: str, other: str) -> bool:
        return other in self._after(one) or one in self._after(other)

    def _after(self, start: str) -> list[str]:
        """A way back leads only to where the hero came from, so it is no bridge between two roads."""
        if start not in self._reached:
            behind = [start]
            for key in behind:
                if self.content.floors[key].way_back:
                    origins = (each for each in self.floors if key in self._ways[each])
                    behind += [each for each in origins if each not in behind]
            self._reached[start] = self._onward(behind)
        return self._reached[start]

    def _onward(self, starts: list[str], only_open: bool = False) -> list[str]:
        reached = list(starts)
        for key in reached:
            ways = (to for to, is_open in self._ways[key].items() if is_open or not only_open)
            reached += [to for to in ways if to not in reached]
        return reached

    @cached_property
    def _ways(self) -> dict[str, dict[str, bool]]:
        """From each floor to those that it leads to, with whether the way is always open."""
        content = self.content
        # An effect could send the hero there from anywhere. None is sure to.
        ways = {key: dict.fromkeys(_travelled_to(content), False) for key in content.floors}
        for key, floor in content.played_floors.items():
            for _, way in ways_of(content, self.seed, floor):
                if not way.to:
                    continue
                kind = content.exits[way.kind] if way.kind else None
                is_open = kind is None or (kind.open and kind.condition is None)
                ways[key][way.to] = is_open or ways[key].get(way.to, False)
        return ways
