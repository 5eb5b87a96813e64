"""When an answer is clear: Robbins's mixture sequential probability ratio test, on coin flips.

The evidence against a coin's chance being p is the likelihood of the flips averaged over all
chances, divided by their likelihood under p. If the chance is p, that ratio is a martingale, so by
Ville's inequality it ever reaches 1 / RISK with probability at most RISK, however often one looks.
"""

import math
from dataclasses import dataclass

RISK = 0.05
# Two sides are alike if they score differently on less than this share of seeds.
ALIKE_BELOW = 0.1


def rules_out(heads: int, flips: int, chance: float) -> bool:
    tails = flips - heads
    averaged = math.lgamma(heads + 1) + math.lgamma(tails + 1) - math.lgamma(flips + 2)
    supposed = heads * math.log(chance) + tails * math.log(1 - chance)
    return averaged - supposed >= -math.log(RISK)


@dataclass
class SignTest:
    """Each seed on which two sides differ is a flip, and the coin is fair if neither is better."""

    a_ahead: int = 0
    b_ahead: int = 0
    tied: int = 0
    # The first that is reached stands.
    verdict: str | None = None

    def add(self, a: float, b: float) -> None:
        if math.isclose(a, b, abs_tol=1e-9):
            self.tied += 1
        elif a > b:
            self.a_ahead += 1
        else:
            self.b_ahead += 1
        self.verdict = self.verdict or self._verdict()

    def _verdict(self) -> str | None:
        differing = self.a_ahead + self.b_ahead
        seeds = differing + self.tied
        if rules_out(self.a_ahead, differing, 0.5):
            return "A better" if self.a_ahead > self.b_ahead else "B better"
        if differing < ALIKE_BELOW * seeds and rules_out(differing, seeds, ALIKE_BELOW):
            return "alike"
        return None


@dataclass
class TargetTest:
    """Whether one side's chance of winning is above a target or below it."""

    target: float
    wins: int = 0
    runs: int = 0
    verdict: str | None = None

    def add(self, won: bool) -> None:
        self.wins += won
        self.runs += 1
        if self.verdict is None and rules_out(self.wins, self.runs, self.target):
            self.verdict = "above" if self.wins > self.target * self.runs else "below"
