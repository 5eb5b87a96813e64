"""Landing a blow that was wound up."""

from game.core.ecs import Entity
from game.core.grid import Pos
from game.engine.actions.cast import go_off
from game.engine.effects.activation import power_activation
from game.engine.mechanics import windups
from game.engine.queries.shapes import Coverage, marked
from game.engine.sim import Sim
from game.world.components import Windup


def _first_in_line(sim: Sim, windup: Windup) -> Coverage:
    """A bolt ends at the first body or wall on its marks."""
    world = sim.world
    path: list[Pos] = []
    for tile in windup.tiles:
        if not world.lets_shots_through(tile):
            return Coverage(path, [tile], path[-1] if path else windup.origin)
        path.append(tile)
        if tile in world.occupant:
            break
    return Coverage(path, path[-1:], path[-1] if path else windup.origin)


def hold_or_release(sim: Sim, user: Entity) -> None:
    """Its maker's whole turn."""
    windup = sim.tables.windup[user]
    if sim.world.position[user] != windup.origin:
        windups.lose(sim, user)
        return
    # A hero who is wading or slowed would otherwise be struck before seeing the marks.
    if windup.begun_at >= sim.run.hero_chances:
        return
    if windup.turns_left > 1:
        windup.turns_left, windup.begun_at = windup.turns_left - 1, sim.run.hero_chances
        return
    del sim.tables.windup[user]
    power = sim.content.abilities[windup.ability]
    tiles = marked(sim, windup)
    is_bolt = power.shape == "bolt"
    covered = _first_in_line(sim, windup) if is_bolt else Coverage([], tiles, windup.at)
    go_off(sim, user, power, covered, power_activation(sim, user, power, covered))
