"""Auto-explore: toward what is wanted, then toward what is unseen."""

from game.api.commands import PickUp, Plain
from game.api.view import Lack, Scene, ThingView
from game.assist import routes
from game.core.grid import Pos, compass, distance, neighbours
from game.core.text import listed, some, with_article

_LACKS: dict[Lack, str] = {
    "room": "your pack is nearly full, and the rest is kept for gear and supplies",
    "strength": "you cannot carry the weight",
    "swap": "you cannot carry the weight unless you drop what it would replace",
}


class Explorer:
    """It keeps to a route until that has served its purpose, so it never dithers."""

    def __init__(self, through_harm: bool = False, swaps: bool = False) -> None:
        """One that `swaps` takes better gear that is too heavy until the old has been dropped."""
        self.through_harm = through_harm
        self.swaps = swaps
        self._route: list[Pos] = []

    def next_command(self, scene: Scene) -> Plain | None:
        here = scene.hero.at
        wanted = [t for t in scene.things if t.wanted or (self.swaps and t.left_for == "swap")]
        if underfoot := next((thing for thing in wanted if thing.at == here), None):
            return PickUp(underfoot.entity)
        if self._route[:1] == [here]:
            del self._route[0]
        if not self._still_serves(scene, [thing.at for thing in wanted]):
            grid = routes.costs(scene, self.through_harm)
            goals = routes.frontier(scene.map, grid)
            for x, y in (thing.at for thing in wanted):
                goals[y, x] = grid[y, x] > 0
            self._route = routes.route(grid, here, goals) or []
        return routes.step_to(scene, self._route[0]) if self._route else None

    def _still_serves(self, scene: Scene, wanted: list[Pos]) -> bool:
        if not self._route or distance(self._route[0], scene.hero.at) != 1:
            return False
        goal = self._route[-1]
        useful = goal in wanted or any(scene.map.is_unseen(at) for at in neighbours(goal))
        return useful and routes.is_safe(scene, self._route[0])


def way_through_harm(scene: Scene) -> list[Pos] | None:
    """To the nearest unseen place, whatever lies between."""
    grid = routes.costs(scene, through_harm=True)
    return routes.route(grid, scene.hero.at, routes.frontier(scene.map, grid))


def what_is_left(things: list[ThingView], is_full: bool) -> list[str]:
    lines = []
    reasons: dict[Lack, str] = {**_LACKS, "room": "your pack is full"} if is_full else _LACKS
    for lack, reason in reasons.items():
        names = [some(thing.name) for thing in things if thing.left_for == lack]
        if names:
            lines.append(f"You leave {listed(dict.fromkeys(names))} for now: {reason}.")
    return lines


def why_finished(scene: Scene) -> str:
    """Tells "done" from "blocked"."""
    if at := routes.first_obstacle(scene, way_through_harm(scene)):
        return (
            f"The rest of this floor is blocked by {obstacle(scene, at)}, {whereabouts(scene, at)}."
        )
    seen = set(scene.map.known)
    barriers = [
        look.name for n, look in enumerate(scene.map.legend, 1) if n in seen and look.has_deeds
    ]
    if barriers:
        return f"Explored, but for what lies past {listed(map(with_article, dict.fromkeys(barriers)))}."
    return "This floor is explored."


def whereabouts(scene: Scene, at: Pos) -> str:
    gap = distance(scene.hero.at, at)
    return f"{gap} {compass(scene.hero.at, at)}" if gap else "underfoot"


def what_bars(scene: Scene, goal: Pos) -> str | None:
    """The first thing in the way of the best route that is known, with its place."""
    tiles = routes.route_to(scene, goal, through_harm=True)
    at = routes.first_obstacle(scene, routes.route_over(scene, goal) if tiles is None else tiles)
    return f"{obstacle(scene, at)}, {whereabouts(scene, at)}" if at else None


def obstacle(scene: Scene, at: Pos) -> str:
    names = [each.name for each in scene.creatures if each.at == at]
    things = [thing for thing in scene.things if thing.at == at and not thing.is_item]
    if routes.is_harmful_ground(scene, at):
        # The ground is at fault, and not whatever happens to lie on it.
        things = [thing for thing in things if thing.blocks or thing.harmful]
    names += [thing.name for thing in things]
    if names:
        return with_article(names[0])
    terrain = scene.map.terrain(at)
    if terrain is None:
        return "the unknown"
    if at in scene.map.passing_harm and not terrain.harmful:
        return "spreading harm"
    return with_article(terrain.name) if terrain.has_deeds and not terrain.cost else terrain.name
