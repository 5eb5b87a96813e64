"""Where the careful bot stands: off marked ground, in a narrow place, or well away."""

from collections.abc import Iterable, Iterator

from game.api.commands import Command, Descend, Insist, Wait, with_fields
from game.api.details import Offer
from game.api.view import CreatureView, Scene
from game.assist import routes
from game.assist.fight import has_spent_points
from game.assist.posts import NARROW, openings
from game.bots.marks import aiming, cover_from, fixed_marks, way_off
from game.core.fields import distances, tiles_of
from game.core.grid import Pos, distance, neighbours, square

# Turns that it will stand and let a hunter come to it.
STANDS_FOR = 3
FARTHEST_POST = 6
FARTHEST_FLIGHT = 40
BLOWS_BORNE_IN_FLIGHT = 2
SHORTEST_LEAP = 3
FARTHEST_NOOK = 15


def sidestep(scene: Scene, toward: Pos) -> Iterator[Command]:
    """Off ground that is marked or harmful, if it stands on any."""
    marks = fixed_marks(scene)
    if scene.hero.at not in marks and routes.is_safe(scene, scene.hero.at):
        return
    taken = {each.at for each in scene.creatures} | marks
    tiles = [
        at for at in neighbours(scene.hero.at) if at not in taken and routes.is_safe(scene, at)
    ]
    for at in sorted(tiles, key=lambda at: (distance(at, toward), openings(scene, at))):
        yield routes.step_to(scene, at)
    if not tiles and (first := way_off(scene)):
        yield routes.step_to(scene, first)


def _head_start(scene: Scene, hunters: list[CreatureView], farthest: int) -> dict[Pos, int]:
    """The steps to each tile that the hero would reach before any of these hunters."""
    grid = routes.costs(scene)
    own, theirs = distances(grid, [scene.hero.at]), distances(grid, [foe.at for foe in hunters])
    return {(x, y): own.item(y, x) for x, y in tiles_of((own < theirs) & (own <= farthest))}


def _landing(scene: Scene, hunters: list[CreatureView], reach: int) -> Pos | None:
    """The safe tile in sight that is farthest from them all, if that is out of their reach."""
    taken = {each.at for each in scene.creatures} | scene.map.threatened
    gaps = {
        at: min(distance(at, foe.at) for foe in hunters)
        for at in square(scene.hero.at, reach)
        if scene.map.in_sight(at) and at not in taken and routes.is_safe(scene, at)
    }
    best = max(gaps, key=gaps.__getitem__, default=None)
    return best if best and gaps[best] >= SHORTEST_LEAP else None


def narrowest_near(scene: Scene) -> Pos:
    steps = routes.reach(scene)
    near = tiles_of(steps <= FARTHEST_NOOK)
    return min(near, key=lambda at: (openings(scene, at), steps.item(at[1], at[0])))


class Footwork:
    """One is kept for each floor."""

    def __init__(self) -> None:
        self.stood = 0
        self.gap = 0
        # The rest of a withdrawal, which goes on even when the hunters are out of sight.
        self.way: list[Pos] = []
        self.is_flight = False
        # Where it is taking cover. It stays there until the blow has been spent.
        self.cover: Pos | None = None
        # Blows that it will still take before it turns and fights, and its life after the last.
        self.blows_to_bear = 0
        self.life = 1.0
        # It gives ground to each foe once, and runs from each once, so it never dithers.
        self.fell_back_from: set[int] = set()
        self.fled_from: set[int] = set()
        self.leapt_from: set[int] = set()
        # The foes that it has seen take aim at it.
        self.marksmen: set[int] = set()

    def note(self, foes: list[CreatureView]) -> None:
        self.marksmen.update(foe.entity for foe in aiming(foes))

    def _is_outranged(self, foes: list[CreatureView]) -> bool:
        return any(foe.entity in self.marksmen for foe in foes)

    def carry_on(self, scene: Scene) -> Iterator[Command]:
        hero = scene.hero
        if self.way[:1] == [hero.at]:
            del self.way[0]
        if hero.life < self.life:
            self.blows_to_bear -= 1
        self.life = hero.life
        if hero.budget and hero.at == self.cover:
            self.cover = None
            yield Wait()
        if self.is_flight and hero.at == routes.way_down(scene):
            yield Insist(Descend())
        if self.way and self.blows_to_bear >= 0 and (hero.in_combat or scene.threats):
            ahead, budget = self.way[0], hero.budget
            if budget and not budget.steps + budget.extra_steps:
                yield Wait()
            elif (
                distance(hero.at, ahead) == 1
                and routes.is_safe(scene, ahead)
                and ahead not in fixed_marks(scene)
            ):
                yield routes.step_to(scene, ahead)
        self.way, self.is_flight = [], False

    def _withdraw(self, scene: Scene, goal: Pos, is_flight: bool) -> Iterator[Command]:
        self.way, self.is_flight = routes.route_to(scene, goal) or [], is_flight
        self.blows_to_bear = BLOWS_BORNE_IN_FLIGHT if is_flight else 0
        self.life, self.stood = scene.hero.life, 0
        return self.carry_on(scene)

    def flee(self, scene: Scene, hunters: list[CreatureView]) -> Iterator[Command]:
        """Down the stairs if it can get there first, or else as far as it can."""
        if self.fled_from.issuperset(foe.entity for foe in hunters):
            return
        self.fled_from.update(foe.entity for foe in hunters)
        steps, stairs = _head_start(scene, hunters, FARTHEST_FLIGHT), routes.way_down(scene)
        goal = max(steps, key=steps.__getitem__)
        if stairs in steps and not any(foe.is_boss for foe in hunters):
            yield from self._withdraw(scene, stairs, is_flight=True)
        elif steps[goal] > FARTHEST_POST:
            yield from self._withdraw(scene, goal, is_flight=True)

    def break_away(
        self, scene: Scene, hunters: list[CreatureView], means: Iterable[Offer]
    ) -> Iterator[Command]:
        """From foes that have it at close quarters."""
        entities = {foe.entity for foe in hunters}
        if entities <= self.leapt_from:
            return
        for offer in means:
            command = offer.command
            if offer.is_leap and (landing := _landing(scene, hunters, offer.range)):
                command = with_fields(command, {"at": landing})
            elif offer.intent != "escape" or offer.range:
                continue
            self.leapt_from |= entities
            yield command

    def take_cover(self, scene: Scene, foes: list[CreatureView]) -> Iterator[Command]:
        """From marks that follow it, if there is cover within the time that they give."""
        hero = scene.hero
        if hero.at not in scene.map.following or not (makers := aiming(foes)):
            return
        # Under rules with a movement budget, leaving a foe's side gives it a free blow.
        if hero.budget and any(distance(hero.at, foe.at) == 1 for foe in foes):
            return
        badges = (badge for foe in makers for badge in foe.statuses if badge.id == "aiming")
        # It goes at the last moment, and fights until then.
        if all(badge.turns for badge in badges):
            return
        self.cover = cover_from(scene, makers, hero.budget.steps if hero.budget else 1)
        if self.cover:
            yield from self._withdraw(scene, self.cover, is_flight=False)

    def fall_back(self, scene: Scene, crowd: list[CreatureView]) -> Iterator[Command]:
        """To where a crowd can come only one at a time."""
        hero = scene.hero
        # Giving ground gains nothing against what strikes from afar.
        if openings(scene, hero.at) <= NARROW or self._is_outranged(crowd):
            return
        # Under rules with a movement budget, leaving a foe's side gives it a free blow.
        if hero.budget and any(distance(hero.at, foe.at) == 1 for foe in crowd):
            return
        if self.fell_back_from.issuperset(foe.entity for foe in crowd):
            return
        self.fell_back_from.update(foe.entity for foe in crowd)
        steps = _head_start(scene, crowd, hero.budget.steps if hero.budget else FARTHEST_POST)
        posts = [
            (n + 2 * ways, at) for at, n in steps.items() if (ways := openings(scene, at)) <= NARROW
        ]
        if posts:
            yield from self._withdraw(scene, min(posts)[1], is_flight=False)

    def close_in(
        self, scene: Scene, foes: list[CreatureView], hunters: list[CreatureView]
    ) -> Iterator[Command]:
        """Wait for the foes if that is the better place to meet them, or else go to them."""
        hero = scene.hero
        gap = distance(hero.at, foes[0].at)
        if hero.budget and (
            not hero.budget.steps or (has_spent_points(scene) and (hunters or gap == 1))
        ):
            yield Wait()
        holds_a_post = len(hunters) > 1 and openings(scene, hero.at) <= NARROW
        gets_first_blow = hunters and gap <= 3 and not hero.budget
        is_coming = not self.stood or gap < self.gap
        self.gap = gap
        if not is_coming or self._is_outranged(foes):
            self.stood = STANDS_FOR
        if (holds_a_post or gets_first_blow) and self.stood < STANDS_FOR:
            # A whole turn's AP is too much to give up twice to a foe that will not come.
            self.stood += STANDS_FOR if hero.budget else 1
            yield Wait()
        for foe in foes:
            if tiles := routes.route_to(scene, foe.at):
                yield (
                    Wait() if tiles[0] in fixed_marks(scene) else routes.step_to(scene, tiles[0])
                )
