"""Working out conditions and formulas. Nothing here rolls dice, so the odds can ask too."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from game.core import expression
from game.core.dice import MOST_DICE, MOST_SIDES, Dice
from game.core.ecs import Entity
from game.core.expression import Node, Number, Operation, Term
from game.engine.queries.scope import LiveFigure, Scope
from game.engine.queries.terms import TERMS, Asked, TermKind
from game.engine.sim import Sim
from game.packs.content import Content
from game.packs.language import Amount, Expression, abouts_of, is_variable
from game.packs.schemas.places import FloorKind
from game.packs.schemas.story import LARGEST_VALUE, Variable
from game.world.profile import per_profile
from game.world.run import HERO
from game.world.story import Notes

LARGEST_BONUS = 1_000_000
# Nodes that are made in passing would otherwise pile up.
MOST_FUNCTIONS = 50_000
_ALWAYS = Number(1)

# By each node's identity, since hashing a tree takes longer than working it out.
_functions: dict[int, tuple[Node, Callable[[Scope], int]]] = {}


@cache
def kind_of_term(subject: str, name: str) -> tuple[str, TermKind]:
    return next(
        (about, TERMS[about, name]) for about in abouts_of(subject) if (about, name) in TERMS
    )


def is_of_self(term: Term) -> bool:
    """Whether it can be read with no target, item or event."""
    if term.subject not in ("", "self", "hero"):
        return False
    return is_variable(term) or kind_of_term(term.subject, term.name)[0] in ("creature", "world")


def holder_of(scope: Scope, variable: Variable, subject: str) -> int | None:
    """The entity that has a variable of a creature, an item or a feature."""
    if variable.of == "creature":
        return scope.creature(subject)
    if variable.of == "item":
        return thing.entity if (thing := scope.item(subject)) else None
    feature = scope.happening.feature
    return feature.entity if scope.feature is None and feature else scope.feature


def notes_with(scope: Scope, variable: Variable, subject: str) -> Notes | None:
    sim = scope.sim
    if variable.of == "run":
        return sim.run.story.notes
    if variable.of == "floor":
        return None if scope.floor else sim.world.floor.notes
    if (holder := holder_of(scope, variable, subject)) is None:
        return None
    gone = sim.departed.get(holder)
    return gone.notes if gone else sim.tables.notes.get(holder)


def _read_variable(term: Term, scope: Scope) -> int:
    variable = scope.sim.content.variables[term.name]
    notes = notes_with(scope, variable, term.subject)
    return notes.variables.get(variable.id, variable.start) if notes else variable.start


@per_profile
def _living(sim: Sim, entity: Entity) -> Asked:
    return Asked(entity, LiveFigure(sim, entity))


def _reader(term: Term) -> Callable[[Scope], int]:
    """A term that is asked of nobody comes to 0."""
    if is_variable(term):
        return partial(_read_variable, term)
    (about, kind), subject, words = kind_of_term(term.subject, term.name), term.subject, term.words
    read_as = kind.read

    def of_creature(scope: Scope) -> int:
        entity, sim = scope.creature(subject), scope.sim
        if entity in sim.world.creature:
            return int(read_as(scope, _living(sim, entity), words))
        gone = None if entity is None else sim.departed.get(entity)
        return int(read_as(scope, Asked(entity, gone), words)) if entity and gone else 0

    def of_item(scope: Scope) -> int:
        thing = scope.item(subject)
        return int(read_as(scope, thing, words)) if thing else 0

    def of_nothing(scope: Scope) -> int:
        return int(read_as(scope, None, words))

    return {"creature": of_creature, "item": of_item}.get(about, of_nothing)


def read(scope: Scope, term: Term) -> int:
    return _reader(term)(scope)


def _function_of(node: Node) -> Callable[[Scope], int]:
    if (found := _functions.get(id(node))) is None:
        if len(_functions) > MOST_FUNCTIONS:
            _functions.clear()
        found = _functions[id(node)] = node, expression.compiled(node, _reader)
    return found[1]


def value(scope: Scope, node: Node) -> int:
    return _function_of(node)(scope)


def holds(scope: Scope, condition: Expression | None) -> bool:
    return condition is None or _function_of(condition.tree)(scope) != 0


def test_of(condition: Expression | None) -> Callable[[Scope], int]:
    """`holds`, for whoever asks one question again and again."""
    return _function_of(_ALWAYS if condition is None else condition.tree)


def number(scope: Scope, amount: Amount) -> int:
    if isinstance(amount, int):
        return amount
    return max(amount.low, min(amount.high, value(scope, amount.tree)))


def _life_degree(content: Content, node: Node) -> int:
    """1 for what is measured in points of life, and 0 for a plain number or a share of life."""
    if isinstance(node, Term):
        if is_variable(node):
            return content.variables[node.name].life
        return kind_of_term(node.subject, node.name)[1].is_life
    if not isinstance(node, Operation) or node.operator in (
        *expression.COMPARISONS,
        "and",
        "or",
        "not",
    ):
        return 0
    degrees = [_life_degree(content, operand) for operand in node.operands]
    if node.operator == "*":
        return sum(degrees)
    if node.operator == "/":
        return degrees[0] - degrees[1]
    return max(degrees[::2] if node.operator == "if" else degrees)


Addends = list[tuple[int, Node]]


class RollParts(NamedTuple):
    """What a ruleset scales as it does any dice, and what is in its own points of life already."""

    plain: Addends
    in_life: Addends


def parts_of(content: Content, roll: Expression) -> RollParts:
    parts = RollParts([], [])
    for sign, node in expression.addends(roll.tree):
        is_life = _life_degree(content, node) > 0
        (parts.in_life if is_life else parts.plain).append((sign, node))
    return parts


def dice_of(scope: Scope, addends: Addends, largest: int = LARGEST_BONUS) -> Dice:
    count, sides, bonus = 0, 1, 0
    for sign, node in addends:
        if isinstance(node, Operation) and node.operator == "d":
            count = max(0, min(MOST_DICE, value(scope, node.operands[0])))
            sides = max(1, min(MOST_SIDES, value(scope, node.operands[1])))
        else:
            bonus += sign * value(scope, node)
    return Dice(count, sides, max(-largest, min(largest, bonus)))


def unscaled_dice(scope: Scope, roll: Dice | Expression) -> Dice:
    if isinstance(roll, Dice):
        return roll
    return dice_of(scope, list(expression.addends(roll.tree)), LARGEST_VALUE)


def holds_for_floor(sim: Sim, condition: Expression, floor: FloorKind) -> bool:
    """For something that could turn up on a floor that is being dug."""
    return holds(Scope(sim, target=HERO, floor=floor), condition)


def allows_here(sim: Sim, condition: Expression | None) -> bool:
    """For something that could turn up on the hero's floor."""
    return holds(Scope(sim, target=HERO), condition)
