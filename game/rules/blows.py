"""How many blows a kill takes, when only the first may catch the foe off guard."""

from collections.abc import Callable
from functools import partial

from game.core.dice import Distribution
from game.core.odds import mean_tries
from game.rules.terms import Strike
from game.world.world import World


def blows_to_kill(
    world: World,
    strike: Strike,
    life: int,
    loss: Callable[[Strike, int], Distribution],
    knocked_out: bool = False,
) -> float:
    """`loss` gives what a strike takes from a defender with so much life left."""
    sources = world.profile(strike.defender).sources
    holds = [source for source in sources if "helpless" in source.grants.flags]
    outlasts_wounds = any(
        not hold.condition or "damage" not in world.content.statuses[hold.condition.status].ends_on
        for hold in holds
    )
    wounded = strike._replace(surprised=False, helpless=knocked_out or outlasts_wounds)
    missed = strike._replace(surprised=False, helpless=knocked_out or bool(holds))
    if wounded == strike:
        return mean_tries(life, partial(loss, strike))

    def opening_with(first: Strike) -> float:
        """As if `first` were repeated until it drew blood."""
        return mean_tries(life, lambda left: loss(first if left == life else wounded, left))

    harmless = loss(strike, life).get(0, 0.0)
    if missed == strike or not harmless:
        return opening_with(strike)
    if harmless >= 1:
        return 1 + opening_with(missed)
    return (1 - harmless) * opening_with(strike) + harmless * opening_with(missed)
