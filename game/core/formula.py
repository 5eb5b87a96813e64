"""Whole-number formulas in `level`, as the rulesets' numbers are written: "10 + 2*level/3"."""

from dataclasses import dataclass
from functools import lru_cache

from game.core import expression
from game.core.expression import Node, Operation, Term

LONGEST_FORMULA = 80
LARGEST_RESULT = 100_000
HIGHEST_LEVEL = 30
_LEVEL = Term("", "level")


@dataclass(frozen=True, slots=True)
class Formula:
    text: str
    values: tuple[int, ...]

    @staticmethod
    @lru_cache(maxsize=1024)
    def parse(text: str) -> "Formula":
        """Work out every level at once, so that a formula that loads can never fail in play."""
        problem = f"{text!r} is not a formula; use whole numbers, level, + - * / and brackets"
        if len(text) > LONGEST_FORMULA:
            raise ValueError(f"a formula has at most {LONGEST_FORMULA} characters")
        try:
            tree = expression.parse(text)
        except ValueError:
            raise ValueError(problem) from None
        divisors = []
        for node in expression.nodes(tree):
            if (isinstance(node, Term) and node != _LEVEL) or expression.is_operation(node, "d"):
                raise ValueError(problem)
            if isinstance(node, Operation) and node.operator in ("/", "%"):
                divisors.append(node.operands[1])
        if any(0 in _by_level(divisor) for divisor in divisors):
            raise ValueError(f"{text!r} divides by zero at some level")
        values = _by_level(tree)
        if max(map(abs, values)) > LARGEST_RESULT:
            raise ValueError(f"{text!r} passes {LARGEST_RESULT} at some level")
        return Formula(text, values)

    def __call__(self, level: int) -> int:
        return self.values[max(0, min(level, HIGHEST_LEVEL))]

    def __str__(self) -> str:
        return self.text


def _by_level(node: Node) -> tuple[int, ...]:
    if isinstance(node, expression.Number):
        return (node.value,) * (HIGHEST_LEVEL + 1)
    return tuple(
        expression.value(node, {_LEVEL: level}.__getitem__) for level in range(HIGHEST_LEVEL + 1)
    )
