"""The one language of conditions and formulas: its syntax and its arithmetic.

Every value is a whole number, and anything but 0 is true. What a name means is not known here.
"""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from typing import TypeVar

T = TypeVar("T")

MOST_TOKENS = 120
# Room for every token to be a full id in quotes, as a run stores it.
LONGEST_TEXT = 12_000
# Results stop growing here, so that no formula can fill the memory.
LARGEST = 10**18


@dataclass(frozen=True, slots=True)
class Number:
    value: int


@dataclass(frozen=True, slots=True)
class Term:
    """`life`, `target.life` or `target.has(poisoned, burning)`."""

    subject: str
    name: str
    words: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Operation:
    """A choice, `a if b else c`, has the operator "if" and the operands a, b and c."""

    operator: str
    operands: tuple["Node", ...]


Node = Number | Term | Operation

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
# How tightly each operator holds its operands.
BINDING = {
    "if": 1,
    "or": 2,
    "and": 3,
    "not": 4,
    **dict.fromkeys(COMPARISONS, 5),
    **dict.fromkeys("+-", 6),
    **dict.fromkeys("*/%", 7),
    "negate": 8,
    "d": 9,
}
FUNCTIONS = ("min", "max", "abs")
_KEYWORDS = ("if", "else", "or", "and", "not")
_TRUTHS = {"true": 1, "false": 0}
_SYNONYMS = {
    "=": "==",
    "&&": "and",
    "||": "or",
    "!": "not",
    "//": "/",
    "−": "-",
    "–": "-",
    "×": "*",
    "÷": "/",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}
# Editors put these in place of straight ones.
_CURLY_QUOTES = re.compile(r"‘([^‘’'\"]+)’|“([^“”'\"]+)”")
_PLAIN_NAME = r"[^\W\d]\w*(?::\w+)?"
_TOKEN = re.compile(
    rf"""\s*(?:
        (?P<number>[0-9][0-9_]*)
      | (?P<symbol>d(?![^\W\d]|[0-9]*:)|[=!<>]=|&&|\|\||//|[-−–+*×÷/%<>≤≥≠=!(),.])
      | (?P<name>{_PLAIN_NAME})
      | '(?P<quoted>[^']+)' | "(?P<double_quoted>[^"]+)"
    )""",
    re.VERBOSE,
)
# Between a term's brackets an id or a tag needs no quotes, whatever it holds.
_WORD = re.compile(r"""\s*(?:'([^']+)'|"([^"]+)"|([^,()'"]+))\s*""")


class _Parser:
    def __init__(self, text: str) -> None:
        self.text = text
        self.place = 0
        self.tokens_read = 0
        self.kind = self.token = ""
        self._advance()

    def _count_token(self) -> None:
        self.tokens_read += 1
        if self.tokens_read > MOST_TOKENS:
            raise ValueError(f"it has over {MOST_TOKENS} names, numbers and signs")

    def _advance(self) -> None:
        match = _TOKEN.match(self.text, self.place)
        if match is None:
            if rest := self.text[self.place :].strip():
                raise ValueError(f"{rest[0]!r} means nothing here")
            self.kind, self.token = "end", ""
            return
        self._count_token()
        self.place, self.kind = match.end(), str(match.lastgroup)
        self.token = match[self.kind]
        if self.kind == "symbol":
            self.token = _SYNONYMS.get(self.token, self.token)
        elif self.kind == "name" and self.token in _KEYWORDS:
            self.kind = "symbol"

    def _is_at(self, symbol: str) -> bool:
        return self.kind == "symbol" and self.token == symbol

    def _takes(self, symbol: str) -> bool:
        if not self._is_at(symbol):
            return False
        self._advance()
        return True

    def _missing(self, wanted: str) -> ValueError:
        where = "at the end" if self.kind == "end" else f"before {self.token!r}"
        return ValueError(f"{wanted} is missing {where}")

    def _expect(self, symbol: str) -> None:
        if not self._takes(symbol):
            raise self._missing(repr(symbol))

    def whole(self) -> Node:
        node = self._expression(0)
        if self._is_at(")"):
            raise ValueError("a ')' closes nothing")
        if self.kind != "end":
            raise self._missing("a sign such as + or `and`")
        return node

    def _expression(self, looser: int) -> Node:
        """As much as is joined by operators that bind more tightly than `looser`."""
        node, has_compared = self._operand(), False
        while self.kind == "symbol" and self.token != "not" and BINDING.get(self.token, 0) > looser:
            sign = self.token
            if sign in COMPARISONS and has_compared:
                raise ValueError("join two comparisons with `and`")
            has_compared = sign in COMPARISONS
            self._advance()
            operands = [node, self._expression(BINDING[sign])]
            if sign == "if":
                self._expect("else")
                operands.append(self._expression(0))
            node = Operation(sign, tuple(operands))
        return node

    def _operand(self) -> Node:
        if self._takes("not"):
            return Operation("not", (self._expression(BINDING["not"]),))
        if self._takes("-"):
            return Operation("negate", (self._expression(BINDING["negate"]),))
        if self._takes("d"):
            self._count_token()  # For the 1 that is written out when it is stored.
            return Operation("d", (Number(1), self._expression(BINDING["d"])))
        if self._takes("("):
            inner = self._expression(0)
            self._expect(")")
            return inner
        if self.kind == "number":
            digits = self.token.replace("_", "")
            if len(digits) >= len(str(LARGEST)):
                raise ValueError("a number is too large")
            self._advance()
            if self._is_at("."):
                raise ValueError("numbers are whole: write half of x as x / 2")
            return Number(int(digits))
        return self._named()

    def _name(self) -> str:
        if self.kind not in ("name", "quoted", "double_quoted"):
            if self.text.rstrip().endswith("%") and self.kind == "end":
                raise ValueError(
                    "% gives a remainder; for a share of life, write life_percent < 50"
                )
            raise self._missing("a number or a name")
        name = self.token
        self._advance()
        return name

    def _named(self) -> Node:
        is_bare = self.kind == "name"
        subject, name = "", self._name()
        if is_bare and name in _TRUTHS:
            return Number(_TRUTHS[name])
        if is_bare and name in FUNCTIONS:
            return self._call(name)
        if self._takes("."):
            subject, name = name, self._name()
        return Term(subject, name, self._words() if self._is_at("(") else ())

    def _call(self, function: str) -> Node:
        self._expect("(")
        operands = [self._expression(0)]
        while self._takes(","):
            operands.append(self._expression(0))
        self._expect(")")
        if (len(operands) == 1) != (function == "abs"):
            raise ValueError("abs takes one number, and min and max take two or more")
        return Operation(function, tuple(operands))

    def _words(self) -> tuple[str, ...]:
        words = []
        while True:
            match = _WORD.match(self.text, self.place)
            if match is None or not match[match.lastindex or 0].strip():
                raise ValueError("an id is missing between brackets")
            self._count_token()
            words.append(match[match.lastindex or 0].strip())
            self.place = match.end()
            self._advance()
            if not self._is_at(","):
                self._expect(")")
                return tuple(words)


@lru_cache(maxsize=2048)
def parse(text: str) -> Node:
    """Raises ValueError with the reason."""
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"it has over {LONGEST_TEXT:,} characters")
    parser = _Parser(_CURLY_QUOTES.sub(r"'\1\2'", text.casefold()))
    node = parser.whole()
    # It is stored as `text_of` spells it, which may put brackets around any operand, and must fit so.
    if 3 * parser.tokens_read > MOST_TOKENS:
        _Parser(text_of(node)).whole()
    return node


def nodes(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Operation):
        for operand in node.operands:
            yield from nodes(operand)


def is_operation(node: Node, *operators: str) -> bool:
    return isinstance(node, Operation) and node.operator in operators


def addends(node: Node, sign: int = 1) -> Iterator[tuple[int, Node]]:
    """The parts of a sum, each with 1 or -1."""
    if isinstance(node, Operation) and node.operator in ("+", "-"):
        yield from addends(node.operands[0], sign)
        yield from addends(node.operands[1], sign if node.operator == "+" else -sign)
    else:
        yield sign, node


def quotient(dividend: int, divisor: int) -> int:
    return dividend // divisor if divisor else 0


_ARITHMETIC: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": quotient,
    "%": lambda dividend, divisor: dividend % divisor if divisor else 0,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "negate": operator.neg,
    "min": min,
    "max": max,
    "abs": abs,
}


def compiled(node: Node, reader: Callable[[Term], Callable[[T], int]]) -> Callable[[T], int]:
    """For a node without dice. Division rounds down, and gives 0 for a divisor of 0."""
    if isinstance(node, Number):
        number = node.value
        return lambda given: number
    if isinstance(node, Term):
        return reader(node)
    sign, parts = node.operator, [compiled(each, reader) for each in node.operands]
    if sign == "if":
        then, test, otherwise = parts
        return lambda given: then(given) if test(given) else otherwise(given)
    if sign == "and":
        return reduce(_both, parts)
    if sign == "or":
        return reduce(_either, parts)
    if sign == "not":
        denied = parts[0]
        return lambda given: 0 if denied(given) else 1
    work = _ARITHMETIC[sign]
    if sign in COMPARISONS:
        left, right = parts
        if isinstance(node.operands[1], Number):
            bound = node.operands[1].value
            return lambda given: 1 if work(left(given), bound) else 0
        return lambda given: 1 if work(left(given), right(given)) else 0

    def worked_out(given: T) -> int:
        result = int(work(*[part(given) for part in parts]))
        return result if abs(result) <= LARGEST else max(-LARGEST, min(LARGEST, result))

    return worked_out


def _both(first: Callable[[T], int], second: Callable[[T], int]) -> Callable[[T], int]:
    return lambda given: 1 if first(given) and second(given) else 0


def _either(first: Callable[[T], int], second: Callable[[T], int]) -> Callable[[T], int]:
    return lambda given: 1 if first(given) or second(given) else 0


def value(node: Node, read: Callable[[Term], int]) -> int:
    def reader(term: Term) -> Callable[[None], int]:
        return lambda nothing: read(term)

    return compiled(node, reader)(None)


def _quoted(word: str) -> str:
    return f'"{word}"' if "'" in word else f"'{word}'"


def _name_text(name: str) -> str:
    # The first token must be the whole of it: `d6` would be read as a die.
    match = _TOKEN.match(name)
    is_reserved = name in (*_KEYWORDS, *_TRUTHS, *FUNCTIONS)
    is_plain = match is not None and match["name"] == name and not is_reserved
    return name if is_plain else _quoted(name)


def term_text(term: Term) -> str:
    text = ".".join(map(_name_text, filter(None, (term.subject, term.name))))
    words = (word if re.fullmatch(r"""[^,()'"]+""", word) else _quoted(word) for word in term.words)
    return f"{text}({', '.join(words)})" if term.words else text


def text_of(node: Node, spell: Callable[[Term], str] = term_text, looser: int = 0) -> str:
    """With the fewest brackets that `parse` reads back as the same node."""
    if isinstance(node, Number):
        return str(node.value)
    if isinstance(node, Term):
        return spell(node)
    sign, operands = node.operator, node.operands
    if sign in FUNCTIONS:
        return f"{sign}({', '.join(text_of(each, spell) for each in operands)})"
    binding = BINDING[sign]
    if sign in ("not", "negate"):
        text = ("not " if sign == "not" else "-") + text_of(operands[0], spell, binding - 1)
    elif sign == "d":
        count, sides = (text_of(each, spell, binding) for each in operands)
        is_tight = all(isinstance(each, Number) for each in operands)
        text = f"{count}d{sides}" if is_tight else f"{count} d {sides}"
    else:
        # Operators group from the left, but for comparisons and choices, which do not.
        on_left = binding if sign in (*COMPARISONS, "if") else binding - 1
        text = (
            f"{text_of(operands[0], spell, on_left)} {sign} {text_of(operands[1], spell, binding)}"
        )
        if sign == "if":
            text += f" else {text_of(operands[2], spell)}"
    return f"({text})" if binding <= looser else text
