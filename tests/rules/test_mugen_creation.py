"""M1 and M2, and the sheet of a bare hero."""

from collections import Counter
from statistics import mean

import pytest

from game.core.errors import UsageError
from game.play.heroes import Build, bare_sheet
from game.rules.mugen.creation import rolled_scores
from tests.rules.helpers import MUGEN_KEYS, PACK, creating, points
from tests.stage import content_plus


def choosing_scores(method, seed="1"):
    return creating("mugen", "test:t_soldier", "test:t_silent", method, seed=seed)


def spread(*scores):
    return points(**dict(zip(MUGEN_KEYS, scores, strict=True)))


@pytest.mark.parametrize(
    ("scores", "legal"),
    [
        ((10, 10, 10, 7, 1, 1, 1), True),
        ((10, 10, 10, 6, 1, 1, 1), False),
        ((10, 10, 10, 8, 1, 1, 1), False),
        ((11, 10, 10, 6, 1, 1, 1), False),
        ((10, 10, 10, 8, 1, 1, 0), False),
    ],
)
def test_m1_seven_scores_of_1_to_10_sum_to_40(scores, legal):
    assert (choosing_scores("points").submit(spread(*scores)).refusal is None) == legal


# Without the lowest of 2d4 + d6: the three average 8.5, and the lowest (96+45+16+3) / 96 = 5/3.
@pytest.mark.parametrize(
    ("method", "average", "twos", "tens"),
    [("roll", 6, 1 / 24, 1 / 24), ("drop", 8.5 - 5 / 3, 1 / 96, 7 / 96)],
)
def test_m2_the_range_and_mean_of_each_rolled_method(method, average, twos, tens):
    scores = [score for seed in range(3000) for score in rolled_scores(str(seed), method)]
    counts = Counter(scores)
    assert sorted(counts) == list(range(2, 11))
    assert mean(scores) == pytest.approx(average, abs=0.05)
    assert counts[2] / len(scores) == pytest.approx(twos, abs=0.006)
    assert counts[10] / len(scores) == pytest.approx(tens, abs=0.006)


@pytest.mark.parametrize("method", ["roll", "drop"])
def test_m2_the_seed_fixes_the_roll_and_the_player_assigns_it(method):
    engine = choosing_scores(method)
    scores = engine.view().choice.scores
    assert sorted(scores) == sorted(rolled_scores("1", method))
    assert choosing_scores(method, "2").view().choice.scores != scores
    assert engine.submit(spread(*scores[:-1], scores[-1] - 1)).refusal
    assert engine.submit(spread(*reversed(scores))).refusal is None


def sheet(score, level=1, calling="soldier", **skills):
    build = Build("mugen", f"test:t_{calling}", dict.fromkeys(MUGEN_KEYS, score))
    return bare_sheet(content_plus(PACK), build, level, skills)["derived"]


DERIVED = (
    *("health", "magic", "magic_regen", "ap", "armor", "dodge"),
    *("carry", "speed_ft", "skill_points", "skill_ct"),
)


@pytest.mark.parametrize(
    ("score", "level", "expected"),
    [
        (1, 1, (137, 18, 6, 67, -4, -4, 22, 30, 17, 20)),
        (9, 1, (353, 138, 14, 83, 4, 4, 38, 35, 65, 20)),
        (10, 3, (440, 159, 15, 85, 5, 5, 40, 40, 113, 19)),
        (14, 1, (488, 213, 19, 93, 9, 9, 48, 40, 95, 19)),
        (15, 10, (875, 255, 20, 95, 10, 10, 50, 45, 335, 18)),
    ],
)
def test_m3_to_m12_the_sheet_of_a_bare_hero(score, level, expected):
    assert sheet(score, level) == dict(zip(DERIVED, expected, strict=True))


@pytest.mark.parametrize("score", [0, 16])
def test_m3_the_sheet_refuses_a_score_outside_1_to_15(score):
    with pytest.raises(UsageError, match="M3"):
        sheet(score)


def test_m7_ranks_add_0_1_3_6_10_15_to_a_magic_focused_class_only():
    levels = (1, 2, 3, 4, 5, 7, 9, 11, 20)
    gains = [sheet(5, level, "sage")["magic_regen"] - 10 for level in levels]
    assert gains == [0, 0, 1, 1, 3, 6, 10, 15, 15]
    assert sheet(5, 11)["magic_regen"] == 10
