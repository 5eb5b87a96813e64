"""Arithmetic on exact distributions.

Floats are added with `fsum`: the rounding of `sum` differs between versions of Python.
"""

from collections.abc import Callable, Iterable
from functools import partial
from math import ceil, fsum
from operator import add

import numpy as np

from game.core.dice import Distribution

# Past this many steps, each further point of life adds the same number of blows.
MOST_EXACT_STEPS = 2000
BLOWS_SPANNED = 10


def mapped(distribution: Distribution, change: Callable[[int], int]) -> Distribution:
    result: Distribution = {}
    for value, chance in distribution.items():
        changed = change(value)
        result[changed] = result.get(changed, 0.0) + chance
    return result


def mixed(parts: Iterable[tuple[float, Distribution]]) -> Distribution:
    """The outcome of choosing among distributions, each with its own chance."""
    result: Distribution = {}
    for share, distribution in parts:
        for value, chance in distribution.items():
            result[value] = result.get(value, 0.0) + share * chance
    return result


def added(parts: Iterable[Distribution]) -> Distribution:
    """The sum of independent amounts."""
    result: Distribution = {0: 1.0}
    for part in parts:
        result = mixed((chance, mapped(result, partial(add, n))) for n, chance in part.items())
    return result


def mean(distribution: Distribution) -> float:
    return fsum([value * chance for value, chance in distribution.items()])


def chance_of_total(blows: Iterable[Distribution], total: int) -> float:
    """The chance that independent, non-negative amounts add up to `total` or more."""
    short = np.zeros(total)
    short[0] = 1.0
    for blow in blows:
        short = np.convolve(short, _as_array(blow, total))[:total]
    return max(0.0, 1.0 - float(short.sum()))


def mean_tries(total: int, blow_when_left: Callable[[int], Distribution]) -> float:
    """How many blows it takes on average to use up `total`; infinite if they can stop biting."""
    if total <= MOST_EXACT_STEPS:
        return _mean_tries(total, blow_when_left)
    # The exact steps must span many blows, so huge blows are counted in larger units.
    unit = ceil(min(total, BLOWS_SPANNED * max(1, *blow_when_left(total))) / MOST_EXACT_STEPS)
    if unit == 1:
        return _mean_tries(total, blow_when_left)
    in_units: dict[int, tuple[Distribution, Distribution]] = {}

    def coarse_blow(left: int) -> Distribution:
        blow = blow_when_left(min(total, left * unit))
        if id(blow) not in in_units:
            in_units[id(blow)] = blow, mapped(blow, lambda amount: ceil(amount / unit))
        return in_units[id(blow)][1]

    return _mean_tries(ceil(total / unit), coarse_blow)


def _mean_tries(total: int, blow_when_left: Callable[[int], Distribution]) -> float:
    exact = min(total, MOST_EXACT_STEPS)
    tries = np.zeros(exact + 1)
    blow: Distribution | None = None
    for left in range(1, exact + 1):
        # The last step stands for the first blow, which may differ from the rest.
        latest = blow_when_left(total if left == exact else left)
        if latest is not blow:
            blow = latest
            bites = 1.0 - blow.get(0, 0.0)
            chances = _as_array(blow, min(exact, max(blow) + 1))[:0:-1].copy()
        if bites < 1e-9:
            return float("inf")
        reach = min(left, len(chances))
        onward = chances[len(chances) - reach :] @ tries[left - reach : left]
        tries[left] = (1 + onward) / bites
    if total == exact:
        return float(tries[exact])
    usual = mean(blow_when_left(total - 1))
    return float(tries[exact]) + (total - exact) / usual if usual else float("inf")


def _as_array(distribution: Distribution, size: int) -> np.ndarray:
    array = np.zeros(size)
    for value, chance in distribution.items():
        if value < size:
            array[value] = chance
    return array
