"""Whole-number formulas in `level`, as content writes them: "10 + 2*level/3"."""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

LONGEST_FORMULA = 80
LARGEST_RESULT = 100_000
HIGHEST_LEVEL = 30
_OPERATORS: dict[type[ast.operator], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}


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
            tree = ast.parse(text.strip().lower(), mode="eval").body
            values = tuple(_value(tree, level) for level in range(HIGHEST_LEVEL + 1))
        except (SyntaxError, ValueError):
            raise ValueError(problem) from None
        except ZeroDivisionError:
            raise ValueError(f"{text!r} divides by zero at some level") from None
        if max(map(abs, values)) > LARGEST_RESULT:
            raise ValueError(f"{text!r} passes {LARGEST_RESULT} at some level")
        return Formula(text, values)

    def __call__(self, level: int) -> int:
        return self.values[max(0, min(level, HIGHEST_LEVEL))]

    def __str__(self) -> str:
        return self.text


def _value(node: ast.expr, level: int) -> int:
    match node:
        case ast.Constant(value=int() as number):
            return int(number)
        case ast.Name(id="level"):
            return level
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_value(operand, level)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_value(left, level), _value(right, level))
    raise ValueError("not arithmetic")
