"""Dice, and the exact distribution of what they roll."""

import re
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from game.core.rng import Stream

MOST_DICE = 100
MOST_SIDES = 100
Distribution = dict[int, float]
_NOTATION = re.compile(r"(?:([0-9]{0,4})d([0-9]{1,4}))([+-][0-9]{1,4})?|([0-9]{1,4})")


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> "Dice":
        match = _NOTATION.fullmatch(re.sub(r"\s*([-+d])\s*", r"\1", text.strip().lower()))
        if not match:
            raise ValueError(f"{text!r} is not dice; write them like 2d6+1")
        if match[4]:
            return cls(0, 1, int(match[4]))
        dice = cls(int(match[1] or 1), int(match[2]), int(match[3] or 0))
        if not (1 <= dice.count <= MOST_DICE and 1 <= dice.sides <= MOST_SIDES):
            raise ValueError(f"use 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides, not {text!r}")
        return dice

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")

    @property
    def mean(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.bonus

    @property
    def average(self) -> int:
        return self.count * (self.sides + 1) // 2 + self.bonus

    def plus(self, bonus: int) -> "Dice":
        return Dice(self.count, self.sides, self.bonus + bonus)

    def roll(self, stream: Stream) -> int:
        return sum(stream.die(self.sides) for _ in range(self.count)) + self.bonus

    def distribution(self) -> Distribution:
        lowest = self.count + self.bonus
        return {lowest + n: chance for n, chance in enumerate(_sums(self.count, self.sides))}


@lru_cache(maxsize=256)
def _sums(count: int, sides: int) -> tuple[float, ...]:
    """Added face by face: `np.convolve` would round differently from one processor to the next."""
    chances = np.ones(1)
    for _ in range(count):
        share = chances / sides
        chances = np.zeros(len(share) + sides - 1)
        for face in range(sides):
            chances[face : face + len(share)] += share
    return tuple(chances.tolist())
