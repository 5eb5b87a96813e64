"""Places to stand: a corridor worth holding, and cover from what cannot be reached."""

from game.api.commands import Plain, Step
from game.api.view import CreatureView, Scene
from game.assist import routes
from game.assist.fight import has_spent_points, is_detour
from game.core.fields import tiles_of
from game.core.grid import Pos, line, neighbours

# A tile with this many open neighbours or fewer is a corridor or a doorway.
NARROW = 3
FARTHEST_COVER = 20


def openings(scene: Scene, at: Pos) -> int:
    looks = map(scene.map.terrain, neighbours(at))
    return sum(look is None or look.cost > 0 for look in looks)


def out_of_sight(scene: Scene, foes: list[CreatureView]) -> Pos | None:
    """The nearest tile that the hero can walk to and that none of them has a view of."""

    def is_clear(at: Pos) -> bool:
        look = scene.map.terrain(at)
        return look is None or not look.blocks_sight

    steps = routes.reach(scene)
    for at in sorted(tiles_of(steps <= FARTHEST_COVER), key=lambda at: steps.item(at[1], at[0])):
        is_seen = any(all(map(is_clear, line(foe.at, at, is_clear)[:-1])) for foe in foes)
        if not is_seen and at != scene.hero.at:
            return at
    return None


def _gives_up_a_post(scene: Scene, step: Step) -> bool:
    here, hunters = scene.hero.at, sum(each.mood == "hunting" for each in scene.threats)
    # A whole turn's AP is too much to give up for one foe.
    if scene.hero.budget and hunters < 2 and not has_spent_points(scene):
        return False
    return openings(scene, here) <= NARROW < openings(scene, (here[0] + step.dx, here[1] + step.dy))


class Post:
    """Kept from one press of Tab to the next, so that it never waits twice for what is not coming."""

    def __init__(self) -> None:
        # For each foe that it has waited for: the steps between them at the time.
        self._waited: dict[int, int] = {}

    def is_worth_holding(self, scene: Scene, command: Plain, foe: CreatureView) -> bool:
        """Whether to wait, rather than step out of a narrow place or set off the long way round."""
        if not isinstance(command, Step) or foe.mood != "hunting" or foe.is_parleying:
            return False
        steps = len(routes.route_to(scene, foe.at) or ())
        if not (_gives_up_a_post(scene, command) or is_detour(scene, foe, steps)):
            return False
        last = self._waited.get(foe.entity)
        if last is not None and last <= steps:
            # It is not coming, and the hero's own steps must not pass for its.
            self._waited[foe.entity] = 0
            return False
        self._waited[foe.entity] = steps
        return True
