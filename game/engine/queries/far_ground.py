"""A place that is well away from the hero, and that the hero can get to."""

import numpy as np

from game.core.fields import UNREACHABLE, distances
from game.core.grid import Pos
from game.engine.sim import Sim
from game.world.run import HERO


def far_ground(sim: Sim) -> Pos:
    """The waypoint that is the longest safe walk away; with none, where the hero stands."""
    world, here = sim.world, sim.world.position[HERO]
    safe = world.layers.paths.unblocked(world.palette.safe[world.floor.tiles])
    safe[here[::-1]] = True
    walk = distances(safe.view(np.uint8), [here])
    spots = (at for at in world.floor.waypoints if world.can_stand(at) and not world.is_way_out(at))
    steps = {at: walk.item(at[::-1]) for at in spots}
    return max(
        (at for at in steps if steps[at] != UNREACHABLE), key=steps.__getitem__, default=here
    )
