"""Which exit a bot makes for. Where floors form a chain, that is always the way down."""

from game.api.game import Game
from game.api.roads import KnownExit
from game.api.view import ExitView, Scene
from game.assist import journeys
from game.core.grid import Pos
from game.core.rng import Stream


class Wayfinder:
    def __init__(self, game: Game, seed: str) -> None:
        self.game = game
        self.seed = seed
        self.arrivals = 0
        # For each floor, the number of the last arrival on it.
        self.last_visit: dict[str, int] = {}
        # A floor that it is going back to.
        self.bound_for: str | None = None
        self._told_of: tuple[object, ...] = ()
        self._terms: dict[Pos, KnownExit] = {}
        self._is_on_side_floor = False
        self._way_back: Pos | None = None

    def arrive(self, floor: str) -> None:
        self.arrivals += 1
        self.last_visit[floor] = self.arrivals
        if floor == self.bound_for:
            self.bound_for = None

    def _read_signs(self, scene: Scene) -> None:
        if (self.arrivals, scene.exits, self.bound_for) == self._told_of:
            return
        self._told_of = (self.arrivals, scene.exits, self.bound_for)
        floors = self.game.roads(only_here=self.bound_for is None)
        here = next(floor for floor in floors if floor.is_here)
        self._terms, self._is_on_side_floor = {way.at: way for way in here.exits}, here.is_side
        exits = journeys.ways_to(floors).get(self.bound_for or "")
        self._way_back = exits[0].at if exits else None

    def _rank(self, way: ExitView) -> tuple[bool, bool, int, bool, int]:
        is_down = way.leads_on or (way.at in self._terms and self._terms[way.at].kind == "down")
        # Each seed has its own taste in roads, so that many runs take all of them.
        taste = Stream.named(self.seed, "road", way.to).die(1000) if len(self._terms) > 1 else 0
        visit = self.last_visit.get(way.to, 0)
        return way.ends != "won", way.leads_back, visit, is_down, taste

    def _is_tempting(self, way: ExitView, side_danger: int | None) -> bool:
        terms = self._terms.get(way.at)
        if terms is None or terms.kind != "side":
            return True
        return not terms.visited and side_danger is not None and terms.danger <= side_danger

    def choose(self, scene: Scene, side_danger: int | None, is_dead_end: bool) -> ExitView | None:
        """A win; else somewhere new, with the way down kept for last; else the longest unvisited.

        It enters a side floor up to `side_danger`, and turns back only where nothing leads on.
        """
        ways = [way for way in scene.exits if not way.is_barred and way.ends != "lost"]
        if self.bound_for or is_dead_end or any(not (w.leads_on or w.leads_back) for w in ways):
            self._read_signs(scene)
        elif not any(way.leads_on for way in ways):
            return None
        else:
            return next(way for way in ways if way.leads_on)
        if self.bound_for:
            if back := next((way for way in ways if way.at == self._way_back), None):
                return back
            self.bound_for = None
        onward = [w for w in ways if not w.leads_back and self._is_tempting(w, side_danger)]
        if is_dead_end and not onward:
            return min(ways, key=lambda way: self.last_visit.get(way.to, 0), default=None)
        return min(onward, key=self._rank, default=None)

    def is_on_side_floor(self, scene: Scene) -> bool:
        self._read_signs(scene)
        return self._is_on_side_floor
