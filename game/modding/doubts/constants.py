"""Conditions that always come out the same."""

from collections.abc import Iterator

from game.core import expression
from game.core.clock import DAY, HOUR
from game.core.expression import LARGEST, Node, Number, Term
from game.engine.queries.formulas import kind_of_term
from game.modding.doubts.sites import sites_in
from game.packs.content import Content
from game.packs.language import Expression, is_variable
from game.packs.soundness import Fault

# The least and the most that something can come to.
Range = tuple[int, int]
_ANY: Range = (-LARGEST, LARGEST)
_EITHER: Range = (0, 1)
_RANGES = {"life_percent": (0, 100), "hour": (0, DAY // HOUR - 1)}


def constant_conditions(content: Content) -> Iterator[Fault]:
    for site in sites_in(content):
        key = site.keys[-1]
        if not (isinstance(site.part, Expression) and key in ("if", "unless", "begins", "until")):
            continue
        truth = _truth(range_of(content, site.part.tree))
        if truth == (0, 0):
            yield site.fault(f"this `{key}` can never hold; check its numbers, or take it out")
        # A quest that begins or moves on at once has no other way to say so.
        elif truth == (1, 1) and key in ("if", "unless"):
            cure = "write out each comparison, or take it out"
            yield site.fault(f"this `{key}` always holds; {cure}")


def can_hold(content: Content, condition: Expression | None) -> bool:
    return condition is None or range_of(content, condition.tree) != (0, 0)


def _truth(span: Range) -> Range:
    return int(span[0] > 0 or span[1] < 0), int(span != (0, 0))


def _negation(truth: Range) -> Range:
    return 1 - truth[1], 1 - truth[0]


def _range_of_term(content: Content, term: Term) -> Range:
    if is_variable(term):
        variable = content.variables[term.name]
        return variable.least, variable.most
    is_number = kind_of_term(term.subject, term.name)[1].counts
    return _RANGES.get(term.name, _ANY if is_number else _EITHER)


def _compared(sign: str, left: Range, right: Range) -> Range:
    if sign in ("==", "!="):
        overlap = left[0] <= right[1] and right[0] <= left[1]
        equal = (int(left[0] == left[1] == right[0] == right[1]), int(overlap))
        return equal if sign == "==" else _negation(equal)
    if sign in (">", "<="):
        left, right = right, left
    less = (int(left[1] < right[0]), int(left[0] < right[1]))
    return less if sign in ("<", ">") else _negation(less)


def range_of(content: Content, node: Node) -> Range:
    """It may be wider than the truth, and never narrower."""
    if isinstance(node, Number):
        return node.value, node.value
    if isinstance(node, Term):
        return _range_of_term(content, node)
    sign, spans = node.operator, [range_of(content, each) for each in node.operands]
    if all(low == high for low, high in spans):
        numbers = tuple(Number(low) for low, _ in spans)
        result = expression.value(expression.Operation(sign, numbers), lambda term: 0)
        return result, result
    if sign in expression.COMPARISONS:
        return _compared(sign, *spans)
    if sign == "not":
        return _negation(_truth(spans[0]))
    if sign in ("and", "or"):
        lows, highs = zip(*map(_truth, spans), strict=True)
        return (min(lows), min(highs)) if sign == "and" else (max(lows), max(highs))
    return _ANY
