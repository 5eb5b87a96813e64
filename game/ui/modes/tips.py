"""First-run tips, each shown once when its moment comes."""

from collections.abc import Callable
from functools import cache

import tomli

from game.api.view import Scene
from game.assist.clutter import is_upgrade
from game.assist.marks import is_cornered
from game.assist.routes import way_down
from game.core.grid import distance
from game.core.paths import ASSETS
from game.ui.modes.controller import PlayController

HURT = 0.7
HUNGRY_HOURS = 16


def _has_action_meter(scene: Scene) -> bool:
    return any(meter.role == "action" for meter in scene.hero.meters)


def _is_hurt(scene: Scene) -> bool:
    return scene.hero.life < HURT and not scene.threats


def _has_better_gear(scene: Scene) -> bool:
    return any(is_upgrade(scene, item) for item in scene.pack)


def _faces_mounting_foe(scene: Scene) -> bool:
    badges = (badge for foe in scene.threats for badge in foe.statuses)
    return any(badge.stacks > 1 and not badge.harmful for badge in badges)


MOMENTS: dict[str, Callable[[Scene], object]] = {
    "start": lambda scene: True,
    "cornered": lambda scene: is_cornered(scene) and any(f.is_winding_up for f in scene.foes),
    "windup": lambda scene: scene.map.threatened,
    "mounting": _faces_mounting_foe,
    "tactical": lambda scene: scene.hero.budget and scene.threats,
    "foe": lambda scene: scene.threats,
    "powers": lambda scene: scene.threats and scene.hero.has_powers,
    "sleeper": lambda scene: any(each.mood in ("asleep", "unaware") for each in scene.threats),
    "stances": lambda scene: scene.hero.stances and scene.hero.life < 1,
    "hurt_pools": lambda scene: _is_hurt(scene) and not _has_action_meter(scene),
    "hurt_health": lambda scene: _is_hurt(scene) and _has_action_meter(scene),
    "deed": lambda scene: (
        not scene.threats
        and any(
            not thing.is_item and distance(thing.at, scene.hero.at) <= 1 for thing in scene.things
        )
    ),
    "companion": lambda scene: any(each.is_companion for each in scene.creatures),
    "unknown": lambda scene: not scene.threats and any(not item.known for item in scene.pack),
    "gear": lambda scene: not scene.threats and _has_better_gear(scene),
    "stairs": lambda scene: not scene.threats and way_down(scene),
    "hungry": lambda scene: scene.hero.food_hours < HUNGRY_HOURS,
}


@cache
def _texts(is_plain: bool) -> dict[str, str]:
    texts = tomli.loads((ASSETS / "tips.toml").read_text(encoding="utf-8"))
    in_words = texts.pop("plain")
    return texts | in_words if is_plain else texts


def offer(controller: PlayController) -> None:
    """At most one for each key pressed."""
    shell, scene = controller.shell, controller.scene
    if not shell.settings.values.tips:
        return
    due = (
        name for name, is_due in MOMENTS.items() if name not in shell.tips_seen and is_due(scene)
    )
    if name := next(due, None):
        shell.tips_seen.append(name)
        keys = {action: shell.keymap.key(action) for action in shell.keymap.actions}
        controller.log.say(_texts(shell.is_plain)[name].format(**keys), "good")
