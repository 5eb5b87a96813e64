"""The one sensible fighting action behind Tab."""

from game.api.commands import Attack, Plain, Wait
from game.api.game import Game
from game.api.view import CreatureView, Scene
from game.assist import routes
from game.core.grid import distance


def priority(scene: Scene, foe: CreatureView) -> tuple[bool, bool, int, float]:
    """Awake before asleep, fighting before fleeing, near before far, hurt before whole."""
    return (
        foe.mood in ("asleep", "unaware"),
        foe.mood == "fleeing",
        distance(scene.hero.at, foe.at),
        foe.life,
    )


def has_spent_points(scene: Scene) -> bool:
    return scene.hero.budget is not None and (ap := scene.hero.meter("action")).value < ap.maximum


def weapon_readying(game: Game, scene: Scene) -> Plain | None:
    """The spell to cast first, if the hero's ranged weapon needs one."""
    offers = game.powers() if scene.hero.needs_readying else ()
    return next(
        (
            each.command
            for each in offers
            if each.readies_weapon and not (each.refusal or each.range)
        ),
        None,
    )


def fighting_command(game: Game, scene: Scene) -> Plain | None:
    """Attack if anything is in reach; else close in; else end a turn that has nothing left."""
    foes = sorted(scene.threats, key=lambda foe: priority(scene, foe))
    if loading := weapon_readying(game, scene):
        return loading
    lined_up = False
    for foe in (foe for foe in foes if distance(scene.hero.at, foe.at) <= scene.hero.reach):
        aim = game.aim(Attack(foe.at))
        if aim.refusal is None:
            return Attack(foe.at)
        lined_up |= foe.at in aim.area
    budget = scene.hero.budget
    if budget and ((lined_up and has_spent_points(scene)) or not budget.steps):
        return Wait()
    for foe in foes:
        if tiles := routes.route_to(scene, foe.at):
            return Wait() if tiles[0] in scene.map.threatened else routes.step_to(scene, tiles[0])
    return None
