"""Conditions, formulas and texts that hold them, checked against the names that a pack can use."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic import Field, ValidationInfo, WithJsonSchema
from pydantic_core import CoreSchema

from game.core import expression
from game.core.dice import MOST_DICE, MOST_SIDES, Dice
from game.core.expression import Node, Number, Operation, Term
from game.packs.fields import (
    LONGEST_TEXT,
    Vocabulary,
    built_once,
    called,
    checked_text,
    parsed,
    parsing_schema,
    vocabulary,
)

CREATURE_SUBJECTS = ("self", "target", "other", "hero")
SUBJECTS = (*CREATURE_SUBJECTS, "item")
# How much of a faulty formula its message quotes.
QUOTED = 60
MOST_BLANKS = 8


@dataclass(frozen=True)
class Expression:
    """Its ids are full ones, so its text means the same in any pack."""

    tree: Node

    @cached_property
    def terms(self) -> tuple[Term, ...]:
        return tuple(node for node in expression.nodes(self.tree) if isinstance(node, Term))

    @cached_property
    def is_about_target(self) -> bool:
        return any(term.subject == "target" for term in self.terms)

    @cached_property
    def occasions(self) -> tuple["Expression", ...]:
        """The parts of a condition that must hold whoever the target is."""
        if not self.is_about_target:
            return (self,)
        if not (isinstance(self.tree, expression.Operation) and self.tree.operator == "and"):
            return ()
        return tuple(each for part in self.tree.operands for each in Expression(part).occasions)

    def __str__(self) -> str:
        return expression.text_of(self.tree)


@dataclass(frozen=True)
class Bounded(Expression):
    """A formula whose result is kept within the limits of its key."""

    low: int
    high: int


@dataclass(frozen=True)
class Template:
    """Text with blanks. A blank holds a formula, or a subject as a Term with no name."""

    parts: tuple[str | Expression, ...]

    def __str__(self) -> str:
        return "".join(
            part.replace("{", "{{").replace("}", "}}") if isinstance(part, str) else _blank(part)
            for part in self.parts
        )


def _blank(part: Expression) -> str:
    is_name = isinstance(part.tree, Term) and not part.tree.name
    return f"{{{part.terms[0].subject if is_name else part}}}"


def is_variable(term: Term) -> bool:
    return ":" in term.name


def abouts_of(subject: str) -> tuple[str, ...]:
    """What a term with this subject can be about, in the order in which its name is looked for."""
    if not subject:
        return ("creature", "item", "world", "event")
    return ("creature",) if subject in CREATURE_SUBJECTS else ("item",)


def _resolved(node: Node, names: Vocabulary, written: Callable[[str], str]) -> Node:
    if isinstance(node, Operation):
        operands = tuple(_resolved(each, names, written) for each in node.operands)
        return Operation(node.operator, operands)
    return names.term(node, written) if isinstance(node, Term) else node


def _check_dice(tree: Node, may_roll: bool) -> None:
    rolls = [node for node in expression.nodes(tree) if expression.is_operation(node, "d")]
    if not rolls:
        return
    if not may_roll:
        raise ValueError("dice cannot be rolled here; an effect has `chance` and `one_of`")
    if len(rolls) > 1 or (1, rolls[0]) not in expression.addends(tree):
        raise ValueError('dice come once, and the rest is added to them: "(level / 2)d6 + 1"')
    for part, most in zip(getattr(rolls[0], "operands", ()), (MOST_DICE, MOST_SIDES), strict=True):
        if isinstance(part, Number) and not 1 <= part.value <= most:
            raise ValueError(f"use 1 to {MOST_DICE} dice of 1 to {MOST_SIDES} sides")


def _tree(text: str, source: object, info: ValidationInfo, may_roll: bool = False) -> Node:
    """`source` is the value that holds the text. Its type knows the pack that it was written in."""
    written = type(source) if isinstance(source, str) else str
    try:
        tree = expression.parse(checked_text(text))
        _check_dice(tree, may_roll)
        tree = _resolved(tree, vocabulary(info), written)
    except ValueError as error:
        quoted = text if len(text) <= QUOTED else f"{text[:QUOTED]}…"
        raise ValueError(f"in {' '.join(quoted.split())!r}, {error}") from None
    return tree


def _text(value: object, wanted: str) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"should be {wanted}")
    return str(value)


def _condition(value: object, info: ValidationInfo) -> Expression:
    return Expression(_tree(_text(value, 'a condition in quotes, like "life < 10"'), value, info))


def _roll(value: object, info: ValidationInfo) -> Dice | Expression:
    text = _text(value, 'dice, like "2d6+1"')
    try:
        return Dice.parse(text)
    except ValueError:
        # One word that starts with a digit was meant for plain dice, and their message says more.
        if re.fullmatch(r"[0-9]\w*|", text.strip()) and not text.strip().isdigit():
            raise
    roll = Expression(_tree(text, value, info, may_roll=True))
    # "(1)d(6)" is stored as "1d6", and must be now what it will be when that is read back.
    with suppress(ValueError):
        return Dice.parse(str(roll))
    return roll


def _variable(value: object, info: ValidationInfo) -> Expression:
    if not isinstance(value, str):
        raise ValueError('should be the id of a variable, in "quotes"')
    subject, dot, name = str(value).strip().casefold().rpartition(".")
    if dot and subject not in SUBJECTS:
        raise ValueError(f"before the dot comes one of {', '.join(SUBJECTS)}")
    return Expression(Term(subject, vocabulary(info).qualify("variable", type(value)(name))))


def _variable_text(variable: Expression) -> str:
    term = variable.terms[0]
    return f"{term.subject}.{term.name}" if term.subject else term.name


def _template(value: object, info: ValidationInfo) -> Template:
    if not isinstance(value, str):
        raise ValueError('should be text in "quotes"')
    parts: list[str | Expression] = []
    for match in re.finditer(r"\{\{|\}\}|\{([^{}]*)\}|[^{}]+|.", checked_text(value)):
        if match[1] is None and match[0] in "{}":
            raise ValueError("a brace has no partner; write {{ or }} for one that is only text")
        if match[1] is None:
            parts.append(match[0][0] if match[0] in ("{{", "}}") else match[0])
        elif (subject := match[1].strip().casefold()) in SUBJECTS:
            parts.append(Expression(Term(subject, "")))
        else:
            parts.append(Expression(_tree(match[1], value, info)))
    blanks = sum(isinstance(part, Expression) for part in parts)
    length = sum(len(part) for part in parts if isinstance(part, str))
    if not parts or length > LONGEST_TEXT or blanks > MOST_BLANKS:
        raise ValueError(
            f"should be 1 to {LONGEST_TEXT} characters, with {MOST_BLANKS} blanks at most"
        )
    return Template(tuple(parts))


class formula:
    """Marks a whole number for which a formula may stand. That may also come to 0, for nothing."""

    def __init__(self, low: int, high: int) -> None:
        self.low = low
        self.high = high

    def _read(self, value: object, info: ValidationInfo) -> int | Bounded:
        tree = _tree(_text(value, "a whole number, or a formula in quotes"), value, info)
        if isinstance(value, str):
            return Bounded(tree, min(0, self.low), self.high)
        if not isinstance(value, int) or not self.low <= value <= self.high:
            raise ValueError(f"should be from {self.low} to {self.high}")
        return value

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        return parsing_schema(self._read, lambda each: each if isinstance(each, int) else str(each))

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return {"type": ["integer", "string"], "x-type": f"{self.low} to {self.high}, or formula"}


Amount = int | Bounded


def without_minus(node: Node) -> Node | None:
    """The opposite of a formula that is written as a loss: `-x`, or `-x * y`. Otherwise None."""
    if not isinstance(node, Operation):
        return None
    if node.operator == "negate":
        return node.operands[0]
    first = without_minus(node.operands[0]) if node.operator in ("*", "/") else None
    return Operation(node.operator, (first, node.operands[1])) if first else None


def negated(amount: Amount) -> Amount | None:
    """How much it takes away, if it is written as a loss."""
    if isinstance(amount, int):
        return -amount if amount < 0 else None
    tree = without_minus(amount.tree)
    return Bounded(tree, -amount.high, -amount.low) if tree else None


ConditionText = Annotated[Expression, parsed(_condition, str), called("condition")]
# The key is `if`, which Python keeps for itself.
If = Annotated[ConditionText | None, built_once(), Field(alias="if")]
Roll = Dice | Expression
RollText = Annotated[Roll, parsed(_roll, str), called("dice or formula", "string", "integer")]
VariableText = Annotated[Expression, parsed(_variable, _variable_text), called("variable id")]
TemplateText = Annotated[
    Template,
    parsed(_template, str),
    WithJsonSchema({"type": "string", "x-type": "text with blanks"}),
]
