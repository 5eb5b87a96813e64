"""Reading marked ground: the way off it, and cover from marks that follow."""

from game.api.view import CreatureView, Scene
from game.assist import routes
from game.core.grid import Pos, line, neighbours

# No marks are so wide that a longer walk would get clear in time.
FARTHEST_EDGE = 3


def fixed_marks(scene: Scene) -> frozenset[Pos]:
    """Those that stepping aside escapes."""
    return scene.map.threatened - scene.map.following


def _rings(scene: Scene, steps: int) -> list[dict[Pos, Pos]]:
    """The tiles one step off, two steps off and so on, each with the first step toward it."""
    here = scene.hero.at
    taken = {here, *(each.at for each in scene.creatures)}
    rings = [{here: here}]
    for _ in range(steps):
        ring = {}
        for tile, first in rings[-1].items():
            for at in neighbours(tile):
                if at not in taken and routes.is_safe(scene, at):
                    taken.add(at)
                    ring[at] = at if tile == here else first
        rings.append(ring)
    return rings[1:]


def way_off(scene: Scene) -> Pos | None:
    """The first step out of marks that are too wide for one, if there is time."""
    badges = (badge for foe in scene.foes for badge in foe.statuses)
    if not scene.hero.budget and any(each.id == "winding_up" and not each.turns for each in badges):
        return None
    marks = fixed_marks(scene)
    rings = _rings(scene, FARTHEST_EDGE)
    return next((first for ring in rings for at, first in ring.items() if at not in marks), None)


def aiming(foes: list[CreatureView]) -> list[CreatureView]:
    return [foe for foe in foes if any(badge.id == "aiming" for badge in foe.statuses)]


def cover_from(scene: Scene, foes: list[CreatureView], steps: int) -> Pos | None:
    """The nearest tile to which none of them has a line."""

    def is_open(at: Pos) -> bool:
        look = scene.map.terrain(at)
        return look is None or not look.blocks_shots

    marks = fixed_marks(scene)
    for ring in _rings(scene, steps):
        for at in ring:
            is_exposed = any(all(map(is_open, line(foe.at, at, is_open))) for foe in foes)
            if not is_exposed and at not in marks:
                return at
    return None
