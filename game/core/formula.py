"""Whole-number formulas in `level`, as the rulesets' numbers are written: "10 + 2*level/3"."""

import ast
import operator
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from game.core import expression
from game.core.expression import Node, Operation, Term

LONGEST_FORMULA = 80
LARGEST_RESULT = 100_000
HIGHEST_LEVEL = 30
_LEVEL = Term("", "level")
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
            values = _as_python_reads(text) or _as_expression(text)
        except ValueError:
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


def _as_python_reads(text: str) -> tuple[int, ...] | None:
    """0.1.0 read + - * / so, with `0x10`, comments and numbers of any size, and runs store its texts."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip().lower(), mode="eval").body
        return tuple(_python_value(tree, level) for level in range(HIGHEST_LEVEL + 1))
    except (SyntaxError, ValueError):
        return None


def _python_value(node: ast.expr, level: int) -> int:
    match node:
        case ast.Constant(value=int() as number):
            return int(number)
        case ast.Name(id="level"):
            return level
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_python_value(operand, level)
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
            return _OPERATORS[type(op)](_python_value(left, level), _python_value(right, level))
    raise ValueError("not arithmetic")


def _as_expression(text: str) -> tuple[int, ...]:
    tree, divisors = expression.parse(text), []
    for node in expression.nodes(tree):
        if (isinstance(node, Term) and node != _LEVEL) or expression.is_operation(node, "d"):
            raise ValueError("not arithmetic in level")
        if isinstance(node, Operation) and node.operator in ("/", "%"):
            divisors.append(node.operands[1])
    if any(0 in _by_level(divisor) for divisor in divisors):
        raise ZeroDivisionError
    return _by_level(tree)


def _by_level(node: Node) -> tuple[int, ...]:
    if isinstance(node, expression.Number):
        return (node.value,) * (HIGHEST_LEVEL + 1)
    return tuple(map(expression.compiled(node, lambda level: int), range(HIGHEST_LEVEL + 1)))
