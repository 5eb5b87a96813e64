"""The hero eats when hungry, and starves with nothing to eat."""

from game.core.clock import HOUR
from game.engine.facts import ItemHandled
from game.engine.mechanics import items, statuses
from game.engine.queries.naming import what
from game.engine.sim import Sim
from game.world.components import Condition
from game.world.run import HERO


def eat_if_hungry(sim: Sim) -> None:
    world, run = sim.world, sim.run
    starving = sim.content.dungeon.starving
    hunger = statuses.find(sim, HERO, starving)
    if run.fed_until > run.turn and not hunger:
        return
    if hunger:
        run.fed_until = max(run.fed_until, run.turn)
    while run.fed_until <= run.turn:
        foods = [each for each in world.inventory[HERO].items if world.kind_of(each).food]
        if not foods:
            break
        meal = min(foods, key=lambda item: world.kind_of(item).food)
        sim.emit(ItemHandled(what(sim, meal, 1), "eaten"))
        run.fed_until += world.kind_of(meal).food * HOUR
        items.use_up(sim, HERO, meal)
    is_fed = run.fed_until > run.turn
    if is_fed and hunger:
        statuses.end(sim, HERO, hunger)
    elif not is_fed and not hunger:
        statuses.start(sim, HERO, Condition(starving, statuses.LONGEST_STATUS, world.floor.danger))
