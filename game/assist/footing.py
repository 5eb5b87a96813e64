"""Getting out of harm, and not stumbling into it."""

from game.api.commands import Step
from game.api.view import Scene
from game.assist import routes
from game.core.grid import Pos, distance, neighbours

FARTHEST_ESCAPE = 8


def _is_perilous(scene: Scene, at: Pos) -> bool:
    return routes.is_harmful_ground(scene, at) or at in scene.map.threatened


def stands_in_harm(scene: Scene) -> bool:
    return _is_perilous(scene, scene.hero.at)


def has_a_step(scene: Scene) -> bool:
    budget = scene.hero.budget
    return budget is None or budget.steps + budget.extra_steps > 0


def way_out(scene: Scene) -> Step | None:
    """The first step to the nearest safe tile, over nothing worse than what the hero is in already.

    Of those that are as near, it takes the nearest to a foe, so that a fight goes on.
    """
    here, threats = scene.hero.at, scene.threats
    underfoot = scene.map.terrain(here)
    taken = {each.at for each in scene.creatures}
    taken |= {thing.at for thing in scene.things if thing.blocks or thing.harmful}
    first_steps, edge = {here: here}, [here]
    for _ in range(FARTHEST_ESCAPE):
        reached = []
        for tile in edge:
            for at in neighbours(tile):
                look = scene.map.terrain(at)
                if at in first_steps or at in taken or look is None:
                    continue
                # A closed door would take a turn to open, with the hero still standing here.
                if look.cost and not look.blocks_shots and (look is underfoot or not look.harmful):
                    first_steps[at] = at if tile == here else first_steps[tile]
                    reached.append(at)
        if safe := [at for at in reached if not _is_perilous(scene, at)]:
            best = min(safe, key=lambda at: distance(at, threats[0].at if threats else here))
            return routes.step_to(scene, first_steps[best])
        edge = reached
    return None


def stumbling_block(scene: Scene) -> Pos | None:
    """A harm that the next step or blow might send a confused hero into."""
    if not (scene.hero.stumbles and scene.hero.can_move):
        return None
    traps = {thing.at for thing in scene.things if thing.harmful}
    around = neighbours(scene.hero.at)
    return next((at for at in around if at in traps or _is_perilous(scene, at)), None)
