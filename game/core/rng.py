"""Seeds and random streams that give the same numbers on every Python."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import TypeVar

from game.core.errors import UsageError
from game.core.text import has_control_characters

T = TypeVar("T")
LARGEST_SEED = 2**64 - 1
LONGEST_SEED = 200


def clean_seed(text: str) -> str:
    """One spelling for each seed, however it was spaced, cased or accented."""
    seed = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if not seed or len(seed) > LONGEST_SEED or has_control_characters(seed):
        raise UsageError(f"A seed is a number or some words, 1 to {LONGEST_SEED} characters long.")
    if not re.fullmatch(r"[-+]?[0-9]+", seed):
        return seed
    if not 0 <= int(seed) <= LARGEST_SEED:
        raise UsageError(f"A number used as a seed runs from 0 to {LARGEST_SEED}, not {seed}.")
    return str(int(seed))


_STEP = 0x9E3779B97F4A7C15


@dataclass(slots=True)
class Stream:
    """SplitMix64. Its whole state is one integer, so it is cheap to save and to compare."""

    state: int

    @classmethod
    def named(cls, seed: str, *purpose: object) -> "Stream":
        key = "\0".join([seed, *map(str, purpose)])
        return cls(int.from_bytes(blake2b(key.encode(), digest_size=8).digest(), "big"))

    def below(self, bound: int) -> int:
        self.state = mixed = (self.state + _STEP) & LARGEST_SEED
        mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & LARGEST_SEED
        mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & LARGEST_SEED
        return ((mixed ^ (mixed >> 31)) * bound) >> 64

    def skip(self, draws: int) -> None:
        self.state = (self.state + draws * _STEP) & LARGEST_SEED

    def die(self, sides: int) -> int:
        return self.below(sides) + 1

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def percent(self, chance: int) -> bool:
        return self.below(100) < chance

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def weighted(self, options: Sequence[tuple[T, int]]) -> T:
        ticket = self.below(sum(weight for _, weight in options))
        for option, weight in options:
            ticket -= weight
            if ticket < 0:
                return option
        raise ValueError("no option has any weight")

    def shuffled(self, options: Sequence[T]) -> list[T]:
        result = list(options)
        for last in range(len(result) - 1, 0, -1):
            other = self.below(last + 1)
            result[last], result[other] = result[other], result[last]
        return result
