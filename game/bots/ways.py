"""Which exit a bot makes for. Where floors form a chain, that is always the way down."""

from game.api.view import ExitView, Scene


class Wayfinder:
    def __init__(self) -> None:
        self.arrivals = 0
        # For each floor, the number of the last arrival on it.
        self.last_visit: dict[str, int] = {}

    def arrive(self, floor: str) -> None:
        self.arrivals += 1
        self.last_visit[floor] = self.arrivals

    def _rank(self, way: ExitView) -> tuple[bool, int, bool]:
        return way.ends != "won", self.last_visit.get(way.to, 0), way.leads_on

    def choose(self, scene: Scene) -> ExitView | None:
        """A win; else somewhere new, with the way on kept for last; else the longest unvisited."""
        ways = [way for way in scene.exits if not way.is_barred and way.ends != "lost"]
        return min(ways, key=self._rank, default=None)
