"""What reaching a floor does for the hero."""

from game.engine.facts import Entered
from game.engine.mechanics import growth
from game.engine.sim import Sim


def on_new_floor(sim: Sim, entered: Entered) -> None:
    if entered.is_first_visit:
        growth.catch_up(sim)
