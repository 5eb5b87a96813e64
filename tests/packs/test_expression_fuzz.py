"""The language of formulas, tried on random texts and trees."""

import ast
import json
import os
import re
from contextlib import suppress

from hypothesis import example, given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from game.core import expression
from game.core.dice import Dice
from game.core.expression import LARGEST, Number, Operation, Term, parse, text_of
from game.core.formula import HIGHEST_LEVEL, LARGEST_RESULT, LONGEST_FORMULA, Formula
from game.engine.pack_format import FORMAT
from game.packs.language import ConditionText, RollText, TemplateText, VariableText
from game.packs.names import Names
from game.packs.source import Written

# benchmarks.soundness asks for more.
quickly = settings(max_examples=int(os.environ.get("FORMULA_CASES", 150)))
# Ids and tags that look like numbers, dice, keywords or signs.
AWKWARD = [
    "a",
    "d",
    "d6",
    "d_",
    "dd",
    "2x",
    "my-count",
    "if",
    "not",
    "true",
    "min",
    "é",
    "a b",
    "0",
]
SIGNS = "+ - * / % ( ) , . < <= == != = ! && || // − × ' \" { } {{ }} : _ \n \t \x00 ٣ ² ß İ \u0301"
KEYWORDS = "and or not if else min max abs d 0 1 6 007 1_0 999999999999999999 true level"
NAMES = "target self item life tagged has is p:a 'p:my-count' 'my-count' 'true' a"
PIECES = [" ", *f"{SIGNS} {KEYWORDS} {NAMES}".split(" ")]
texts = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
BINARY = ["+", "-", "*", "/", "%", "and", "or", "min", "max", *expression.COMPARISONS]


def trees(terms, binary=BINARY, most=12):
    numbers = st.sampled_from([0, 1, 2, 7, 100, LARGEST - 1]).map(Number)

    def grown(each):
        return st.one_of(
            st.builds(Operation, st.sampled_from(binary), st.tuples(each, each)),
            st.builds(Operation, st.sampled_from(["not", "negate", "abs"]), st.tuples(each)),
            st.builds(Operation, st.sampled_from(["if", "min"]), st.tuples(each, each, each)),
        )

    return st.recursive(numbers | terms, grown, max_leaves=most)


awkward = st.sampled_from(AWKWARD)
ids = awkward | st.builds("{}:{}".format, awkward, awkward)
words = st.lists(ids | st.sampled_from(["it's", 'a"b', "a,b", "(a)"]), max_size=2).map(tuple)
awkward_terms = st.builds(Term, st.sampled_from(["", "target", "item"]), ids, words)


def _read(text):
    try:
        return parse(text)
    except ValueError as error:
        assert str(error)
        return None


@quickly
@given(texts)
@example("(" * 5000)
@example("-" * 5000 + "1")
@example("9" * 11_000)
@example("a(" + " " * 11_000)
@example("1" + " " * 11_000 + "$")
def test_any_text_gives_a_node_or_a_reason(text):
    if (node := _read(text)) is not None:
        assert parse(text_of(node)) == node


@quickly
@given(trees(awkward_terms, [*BINARY, "d"], most=8))
@example(Term("", "true"))
@example(Term("", "min"))
@example(Term("", "d2x:a"))
def test_a_tree_is_read_back_from_its_text(tree):
    assert parse(text_of(tree)) == tree


def in_python(node):
    if not isinstance(node, Operation):
        return str(node.value) if isinstance(node, Number) else node.name
    sign, parts = node.operator, [in_python(each) for each in node.operands]
    forms = {
        "if": "({} if {} else {})",
        "not": "int(not {})",
        "negate": "(-{})",
        "and": "int(bool({} and {}))",
        "or": "int(bool({} or {}))",
        "/": "({0} // {1} if {1} else 0)",
        "%": "({0} % {1} if {1} else 0)",
    }
    if sign in ("min", "max", "abs"):
        return f"{sign}({', '.join(parts)})"
    return forms.get(sign, f"sorted([-10**18, int({{}} {sign} {{}}), 10**18])[1]").format(*parts)


@quickly
@given(
    trees(st.sampled_from([Term("", "x"), Term("", "y")])), st.integers(-9, 9), st.integers(-9, 9)
)
def test_values_are_those_of_pythons_arithmetic(tree, x, y):
    known = {"x": x, "y": y}
    found = expression.value(parse(text_of(tree)), lambda term: known[term.name])
    assert type(found) is int and found == eval(in_python(tree), dict(known))


class FromPack(Written):
    pack = "p"


IDS = {"variable": [f"p:{name}" for name in AWKWARD], "status": [f"p:{name}" for name in AWKWARD]}
KEYS = [TypeAdapter(each) for each in (ConditionText, RollText, TemplateText, VariableText)]
real_terms = st.one_of(
    st.builds(Term, st.sampled_from(["", "target"]), awkward | st.just("life")),
    st.builds(Term, st.just("hero"), st.just("has"), st.tuples(awkward)),
    st.builds(Term, st.just(""), st.just("tagged"), words),
)
formulas = trees(real_terms, [*BINARY, "d"], most=5).map(text_of)
# What loads at the limit must still fit when it is stored in its own spelling.
lengthy = st.builds(
    lambda part, count: "+".join([part] * count),
    st.sampled_from(["1", "a", "-a", "has(a)", "hero.a", "1+not a", "--1", "a*!a", "2*-not 1"]),
    st.integers(15, 62),
)


@quickly
@given(texts | formulas | lengthy | formulas.map("{{{{a}}}} {{{}}} {{target}}".format))
@example("1+not a" + "*!a" * 38)
@example("{self.a}{hero}")
@example("(5)")
@example("(1)d(6)")
@example("d - 1")
@example("tagged(J\u030c)")
def test_what_loads_is_stored_with_the_same_meaning(text):
    for key in KEYS:
        try:
            loaded = key.validate_python(FromPack(text), context=Names(FORMAT, IDS, {"p": []}))
        except ValidationError:
            continue
        stored = json.loads(key.dump_json(loaded))
        assert key.validate_python(stored, context=Names(FORMAT, IDS, {})) == loaded


def first_value(node, level):
    """As 0.1.0 worked a formula out, from Python's own reading of it."""
    match node:
        case ast.Constant(value=int() as number):
            return int(number)
        case ast.Name(id="level"):
            return level
        case ast.UnaryOp(op=ast.USub()):
            return -first_value(node.operand, level)
        case ast.BinOp(op=ast.Add() | ast.Sub() | ast.Mult() | ast.Div()):
            left, right = first_value(node.left, level), first_value(node.right, level)
            if isinstance(node.op, ast.Div):
                return left // right
            return {ast.Add: left + right, ast.Sub: left - right}.get(type(node.op), left * right)
    raise ValueError("not arithmetic")


first_formulas = st.recursive(
    st.sampled_from(["level", "LEVEL", "0", "00", "1", "2", "3", "10", "1_000", "99999"]),
    lambda each: st.one_of(
        st.builds("{}{}{}".format, each, st.sampled_from([*"+-*/", " / ", "\t- "]), each),
        st.builds(str.format, st.sampled_from(["-{}", "({})", "( {}\n)", " {} "]), each),
    ),
    max_leaves=8,
)


@quickly
@given(first_formulas)
@example("-" * 79 + "1")
@example("0x10 + 0b11*level - 0o7")
@example("2*level  # twice")
@example("99999*99999*99999*99999*99999/(99999*99999*99999*99999)")
@example("100000000000000000000*level/10000000000000000000")
@example("ｌｅｖｅｌ + \\\n1")
def test_a_formula_of_0_1_0_keeps_its_values(text):
    with suppress(ZeroDivisionError):
        tree = ast.parse(text.strip().lower(), mode="eval").body
        values = tuple(first_value(tree, level) for level in range(HIGHEST_LEVEL + 1))
        if len(text) <= LONGEST_FORMULA and max(map(abs, values)) <= LARGEST_RESULT:
            assert Formula.parse(text).values == values


@quickly
@given(
    st.from_regex(
        r" ?(([1-9][0-9]?)? ?[dD] ?0?[1-9][0-9]?( ?[-+] ?[0-9]{1,4})?|[0-9]{1,4}) ?", fullmatch=True
    )
)
def test_dice_of_0_1_0_keep_their_value(text):
    count, sides, bonus = re.fullmatch(
        r"(?:(\d*)d(\d+))?([-+]?\d+)?", text.replace(" ", "").lower()
    ).groups()
    wanted = Dice(int(count or 1), int(sides), int(bonus or 0)) if sides else Dice(0, 1, int(bonus))
    assert KEYS[1].validate_python(FromPack(text), context=Names(FORMAT, IDS, {"p": []})) == wanted
