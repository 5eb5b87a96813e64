"""The mean number of blows to a kill, against sums that are worked out another way."""

from collections import Counter
from fractions import Fraction
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.odds import mean_tries

# Half the blows miss, and the rest deal 1d6.
BLOW = {0: 0.5} | dict.fromkeys(range(1, 7), 1 / 12)


def by_survival(total, blow_when_left):
    """The sum, over each number of blows, of the chance that so many are not enough."""
    standing, mean = {total: 1.0}, 0.0
    while (alive := sum(standing.values())) > 1e-12:
        mean += alive
        after = Counter()
        for left, chance in standing.items():
            for damage, share in blow_when_left(left).items():
                if damage < left:
                    after[left - damage] += chance * share
        standing = after
    return mean


@given(total=st.integers(1, 40), faces=st.lists(st.integers(0, 50), max_size=5))
def test_small_totals(total, faces):
    faces = [*faces, 3]
    blow = {face: count / len(faces) for face, count in Counter(faces).items()}
    assert mean_tries(total, lambda left: blow) == pytest.approx(
        by_survival(total, lambda left: blow)
    )


@pytest.mark.parametrize("total", [1, 9, 30])
def test_blows_that_depend_on_what_is_left(total):
    def blow_when_left(left):
        return {0: 0.1, 8: 0.9} if left == total else BLOW

    assert mean_tries(total, blow_when_left) == pytest.approx(by_survival(total, blow_when_left))


@pytest.mark.parametrize("total", [500, 2000, 2001, 50_000, 10**12])
def test_large_totals_follow_the_renewal_theorem(total):
    # The last blow overshoots by E[X(X-1)] / 2E[X] on average, and Wald's identity gives the rest.
    mean, falling = Fraction(21, 12), Fraction(70, 12)
    expected = (total + falling / (2 * mean)) / mean
    assert mean_tries(total, lambda left: BLOW) == pytest.approx(float(expected), abs=1e-3)


def test_a_first_blow_that_differs_counts_once_in_a_large_total():
    def blow_when_left(left):
        return {100: 1.0} if left == 50_000 else {1: 1.0}

    assert mean_tries(50_000, blow_when_left) == 1 + 49_900


@pytest.mark.parametrize("total", [5, 10**9])
def test_blows_that_never_bite_take_for_ever(total):
    assert mean_tries(total, lambda left: {0: 1.0}) == inf


@pytest.mark.parametrize(("total", "expected"), [(5000, 2.0), (9000, 4.0), (500_000, 200.0)])
def test_blows_larger_than_the_exact_steps(total, expected):
    # Half the blows miss, so each of the ceil(total / 5000) that must land takes two tries.
    blow = {0: 0.5, 5000: 0.5}
    assert mean_tries(total, lambda left: blow) == pytest.approx(expected, rel=0.01)
