"""Explores, attacks whatever it sees, and rests when it can. It uses nothing."""

from collections.abc import Iterator

from game.api.commands import (
    Command,
    Descend,
    Do,
    Insist,
    PickUp,
    Plain,
    Sleep,
    Step,
    Wait,
    plain_of,
)
from game.api.events import Outcome
from game.api.game import Game
from game.api.view import CreatureView, Scene
from game.assist import footing, routes
from game.assist.explore import Explorer, way_through_harm
from game.assist.fight import fighting_move
from game.bots.base import Bot
from game.bots.ruts import Rut
from game.bots.style import Style
from game.bots.ways import Wayfinder
from game.core.fields import UNREACHABLE, tiles_of
from game.core.grid import DIRECTIONS, Pos, distance
from game.core.rng import Stream

# After this many commands on one foe with no blow landing on either side, it is left alone.
PATIENCE = 40
RESTS_BELOW = 0.7
WAITS_AT_STAIRS = 20
WAITS_FOR_AIR = 60
PLACES_SEARCHED = 5


def _sees_a_win(scene: Scene) -> bool:
    return any(way.ends == "won" and not way.is_barred for way in scene.exits)


class RecklessBot(Bot):
    style = Style(side_danger=None)
    drops_old_gear = False

    def __init__(self, game: Game, seed: str) -> None:
        super().__init__(game, seed)
        self.floor = ""
        self.wayfinder = Wayfinder(game, seed)
        self.on_new_floor()

    def on_new_floor(self) -> None:
        self.explorer = Explorer(swaps=self.drops_old_gear)
        self.explored = False
        # It has been over all that it can reach here, at least once.
        self.has_finished = False
        self.spent_here = 0
        self.waited_at_stairs = 0
        self.waited_for_air = 0
        self.waited_for_company = 0
        # The way on was refused it, so whatever holds this floor has to be found.
        self.is_held = False
        self.route: list[Pos] = []
        self.rut = Rut()
        # Where it has yet to look for a boss that bars the way, the next place last.
        self.search: list[Pos] = []
        # For each foe: the life it had when last hurt, and the commands spent on it since.
        self.efforts: dict[int, tuple[float, int]] = {}
        self.last_seen: Pos | None = None

    def wishes(self, scene: Scene) -> Iterator[Command]:
        if self.game.view().floor != self.floor:
            self.floor = self.game.view().floor
            self.wayfinder.arrive(self.floor)
            self.on_new_floor()
        self.spent_here += 1
        self.rut.note_place(scene.hero.at)
        commands = self.play_on_floor(scene)
        if shunned := self.rut.step_to_shun(scene):
            return (each for each in commands if plain_of(each) != shunned)
        return commands

    def submit(self, command: Command) -> Outcome:
        outcome = super().submit(command)
        if not outcome.refusal:
            self.rut.note_command(command)
        return outcome

    def play_on_floor(self, scene: Scene) -> Iterator[Command]:
        foes = self.foes_worth_fighting(scene)
        if foes:
            self.last_seen, self.search = foes[0].at, []
            yield from self.fight(scene, foes)
        elif scene.foes:
            # Routes run straight through a foe that it has given up on, and so do not flicker.
            self.last_seen = None
            scene = scene._replace(creatures=tuple(c for c in scene.creatures if not c.is_foe))
        if not foes:
            yield from self.at_leisure(scene)
        yield from self.press_on(scene)

    @property
    def has_lingered(self) -> bool:
        return self.spent_here > self.style.lingers_for

    def foes_worth_fighting(self, scene: Scene) -> list[CreatureView]:
        foes = []
        for foe in scene.foes:
            life, spent = self.efforts.get(foe.entity, (1.0, 0))
            spent = 0 if foe.life < life else spent + 1
            self.efforts[foe.entity] = (min(life, foe.life), spent)
            if (
                (spent < PATIENCE and not self.has_lingered)
                or distance(foe.at, scene.hero.at) == 1
                or foe.is_boss
            ):
                foes.append(foe)
        return foes

    def fight(self, scene: Scene, foes: list[CreatureView]) -> Iterator[Command]:
        if move := fighting_move(self.game, scene, scene.threats or scene.foes):
            yield move.command

    def at_leisure(self, scene: Scene) -> Iterator[Command]:
        if scene.hero.life < RESTS_BELOW and not scene.hero.in_combat:
            offers = self.game.deeds(["heal"])
            yield from (offer.command for offer in offers if isinstance(offer.command, Sleep))

    def press_on(self, scene: Scene) -> Iterator[Command]:
        budget = scene.hero.budget
        if budget and not budget.steps:
            yield Wait()
        if self.last_seen and not scene.foes:
            yield from self.walk(scene, self.last_seen)
            self.last_seen = None
        while self.search:
            yield from self.walk(scene, self.search[-1])
            self.search.pop()
        is_passing_through = self.has_lingered or self.wayfinder.bound_for or _sees_a_win(scene)
        if not (self.explored or (is_passing_through and not self.is_held and self.goal(scene))):
            if command := self.explorer.next_command(scene):
                yield command
            elif self.is_held or scene.map.passing_harm:
                yield from self._get_past_harm(scene)
            self.explored = command is None
        if self.explored and not self.has_finished:
            self.has_finished = True
            yield from self.before_leaving(scene)
        yield from self.make_for(scene, self.goal(scene))

    def _get_past_harm(self, scene: Scene) -> Iterator[Command]:
        """To the unseen: by waiting for a cloud to clear, or through anything if it is held here."""
        tiles = way_through_harm(scene)
        if self.is_held and tiles:
            yield from self.wade(scene, routes.step_to(scene, tiles[0]))
        elif routes.will_clear(scene, tiles) and self.waited_for_air < WAITS_FOR_AIR:
            self.waited_for_air += 1
            yield Wait()

    def before_leaving(self, scene: Scene) -> Iterator[Command]:
        """Once on each visit to a floor, when nothing is left to explore."""
        return iter(())

    def side_danger(self, scene: Scene) -> int | None:
        return self.style.side_danger

    def goal(self, scene: Scene) -> Pos | None:
        for thing in scene.things:
            if thing.is_prize and not self.wayfinder.bound_for:
                return thing.at
        finder, danger = self.wayfinder, self.side_danger(scene)
        way = finder.choose(scene, danger, is_dead_end=False)
        if way is None and (self.explored or self.has_lingered):
            is_all_seen = self.explored and way_through_harm(scene) is None
            if is_all_seen or finder.is_on_side_floor(scene):
                way = finder.choose(scene, danger, is_dead_end=True)
        return way.at if way else None

    def make_for(self, scene: Scene, goal: Pos | None) -> Iterator[Command]:
        if goal == scene.hero.at:
            yield from self.go_on_down(scene)
        elif goal:
            yield from self.walk(scene, goal)
        # Whatever is in the way must be gone through.
        self.explored = False
        if goal and (tiles := routes.route_to(scene, goal, through_harm=True)):
            yield from self.wade(scene, routes.step_to(scene, tiles[0]))
        if command := Explorer(through_harm=True).next_command(scene):
            yield from self.wade(scene, command)
        yield from self.climb_out(scene)

    def wade(self, scene: Scene, command: Plain) -> Iterator[Command]:
        """Into harm, unless it is the kind that will clear and can be waited out in safety."""
        if isinstance(command, Step) and not footing.stands_in_harm(scene):
            x, y = scene.hero.at
            if (x + command.dx, y + command.dy) in scene.map.passing_harm:
                yield Wait()
        yield Insist(command)

    def go_on_down(self, scene: Scene) -> Iterator[Command]:
        """It waits a while for companions, and for a boss that bars the way from afar."""
        here = scene.hero.at
        prize = next((PickUp(t.entity) for t in scene.things if t.is_prize and t.at == here), None)
        yield prize or Descend()
        if scene.awaits_companion and self.waited_for_company < WAITS_AT_STAIRS:
            self.waited_for_company += 1
            yield Wait()
        if not prize:
            yield Insist(Descend())
        self.is_held, self.explored = True, False
        self.waited_at_stairs += 1
        if self.waited_at_stairs % WAITS_AT_STAIRS == 0:
            self.plan_search(scene)
        yield Wait()

    def plan_search(self, scene: Scene) -> None:
        """The boss does not come, so it looks over the floor again."""
        tiles = tiles_of(routes.reach(scene) != UNREACHABLE)
        stream = Stream.named(self.seed, "search", self.spent_here)
        self.search = [stream.pick(tiles) for _ in range(PLACES_SEARCHED)]

    def climb_out(self, scene: Scene) -> Iterator[Command]:
        """It has been thrown, or has leapt, to where it cannot walk from."""
        for offer in self.game.deeds():
            if (
                isinstance(offer.command, Do)
                and (look := scene.map.terrain(offer.command.at))
                and not look.cost
            ):
                yield offer.command
        yield Step(*Stream.named(self.seed, "lost", self.spent_here).pick(DIRECTIONS))

    def walk(self, scene: Scene, goal: Pos) -> Iterator[Command]:
        # A route is kept only while it is being followed. After any other step it may lead back.
        self.route = self.route[1:] if self.route[:1] == [scene.hero.at] else []
        ahead = self.route[0] if self.route and distance(self.route[-1], goal) <= 1 else None
        if not ahead or distance(ahead, scene.hero.at) != 1 or not routes.is_safe(scene, ahead):
            self.route = routes.route_to(scene, goal) or []
        if self.route:
            yield routes.step_to(scene, self.route[0])
