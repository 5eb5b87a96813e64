"""The sequential rules, on simulated coins."""

import random
from collections import Counter

import pytest

from benchmarks.lab.stopping import RISK, SignTest, TargetTest, rules_out

EXPERIMENTS, LOOKS = 500, 200


def shares(verdict_of):
    coin = random.Random(1)
    verdicts = Counter(verdict_of(coin) for _ in range(EXPERIMENTS))
    return Counter({verdict: count / EXPERIMENTS for verdict, count in verdicts.items()})


def compared(a, b):
    def verdict_of(coin):
        test = SignTest()
        for _ in range(LOOKS):
            test.add(coin.random() < a, coin.random() < b)
            if test.verdict:
                break
        return test.verdict

    return shares(verdict_of)


def against(target, chance):
    def verdict_of(coin):
        test = TargetTest(target)
        for _ in range(LOOKS):
            test.add(coin.random() < chance)
            if test.verdict:
                break
        return test.verdict

    return shares(verdict_of)


def test_eight_heads_running_rule_out_a_fair_coin_and_seven_do_not():
    assert rules_out(8, 8, 0.5)
    assert rules_out(0, 8, 0.5)
    assert not rules_out(7, 7, 0.5)


@pytest.mark.parametrize("chance", [0.2, 0.5])
def test_equal_sides_are_seldom_told_apart_though_it_looks_after_every_seed(chance):
    verdicts = compared(chance, chance)
    assert verdicts["A better"] + verdicts["B better"] <= RISK


def test_a_real_difference_is_found_the_right_way_round():
    assert compared(0.4, 0.1)["A better"] > 0.95
    assert compared(0.1, 0.4)["B better"] > 0.95


def test_sides_are_alike_only_if_they_seldom_differ():
    assert compared(0.0, 0.0)["alike"] == 1
    assert compared(0.06, 0.06)["alike"] <= RISK


def test_a_target_is_seldom_misjudged():
    assert against(0.25, 0.25)[None] >= 1 - RISK
    assert against(0.25, 0.05)["below"] > 0.95
    assert against(0.25, 0.5)["above"] > 0.95


def test_the_first_verdict_stands():
    test = SignTest()
    for a, b in [(1, 0)] * 8 + [(0, 1)] * 8:
        test.add(a, b)
    assert test.verdict == "A better"
