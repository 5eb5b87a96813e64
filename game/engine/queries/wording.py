"""Conditions and formulas in words, for descriptions and refusals; and texts with their blanks filled."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from game.core import expression
from game.core.expression import Node, Number, Operation, Term
from game.core.grammar import Noun, is_determiner
from game.core.text import capital, counted, is_proper, listed, plural, with_article
from game.engine.queries import formulas
from game.engine.queries.bounds import bounded, how_much, truth_asked
from game.engine.queries.naming import look
from game.engine.queries.scope import Scope, figure_of
from game.packs.content import Content
from game.packs.language import Amount, Expression, Template, is_variable
from game.packs.schemas.words import FIXED_WORDS
from game.world.run import HERO

_COMPARISONS = {
    "==": "",
    "!=": "not",
    "<": "under",
    "<=": "at most",
    ">": "over",
    ">=": "at least",
}
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_PARTICIPLES = ("been ", "come ", "fallen")
_OTHER_JOINT = {"and": "or", "or": "and"}
_SLOTS = {"hand": "weapon", "ranged": "ranged weapon", "body": "armour", "shield": "shield"}
# What spells are paid with, where no ruleset is in play.
ANY_POOL = "magic or MEP"
_COUNTABLE = ("monster", "item", "feature", "class", "category", "cause")


def _be(subject: str) -> str:
    """Names come from content, so only their ending tells whether they are plural."""
    return "are" if re.search("[^isu]s$", subject) and " of " not in subject else "is"


def slot_text(content: Content, slot: str) -> str:
    """What is worn there."""
    return _SLOTS.get(slot) or f"{content.word_name('slot', slot)} gear"


class Clause(NamedTuple):
    # Empty if the clause cannot share its subject with another.
    subject: str
    predicate: str
    # It is several clauses in one.
    is_compound: bool = False

    @property
    def text(self) -> str:
        return f"{self.subject} {self.predicate}".lstrip()


def _agreed(noun: Noun, says: str, is_true: bool = True) -> Clause:
    verb, _, rest = says.partition(" ")
    if not is_true:
        is_auxiliary = verb == "are" or (verb == "have" and rest.startswith(_PARTICIPLES))
        verb, rest = (verb, f"not {rest}") if is_auxiliary else ("do", f"not {verb} {rest}")
    return Clause(noun.text, noun.does(verb, rest)[len(noun.text) + 1 :])


def _joined_by(joint: str, node: Node, is_true: bool) -> Iterator[tuple[Node, bool]]:
    """The parts that "and" or "or" joins, each with whether it must be true."""
    if isinstance(node, Operation) and node.operator == "not":
        yield from _joined_by(joint, node.operands[0], not is_true)
    elif isinstance(node, Operation) and node.operator == (
        joint if is_true else _OTHER_JOINT[joint]
    ):
        for each in node.operands:
            yield from _joined_by(joint, each, is_true)
    else:
        yield node, is_true


def _strung(texts: list[str], joint: str) -> str:
    """Commas keep the parts apart, where some are lists themselves."""
    if len(texts) > 2 and not any("," in each for each in texts):
        return listed(texts, joint)
    has_lists = any(re.search(",| and | or (?!more|below|above|MEP)", each) for each in texts[:-1])
    return f"{',' if has_lists else ''} {joint} ".join(texts)


def _joined(parts: list[Clause], joint: str, depth: int) -> Clause:
    """What is said of one subject goes together, and a compound goes last."""
    predicates: dict[str | int, list[str]] = {}
    for number, part in enumerate(each for each in parts if not each.is_compound):
        predicates.setdefault(part.subject or number, []).append(part.predicate)
    is_of_one = len(predicates) == 1 and not any(each.is_compound for each in parts)
    if is_of_one and depth == 1 and joint == "or":
        return Clause(parts[0].subject, f"either {_strung([e.predicate for e in parts], joint)}")
    texts = [
        Clause(subject if isinstance(subject, str) else "", _strung(said, joint)).text
        for subject, said in predicates.items()
    ]
    plain = [_strung(texts, joint)] if texts else []
    text = f", {joint} ".join([*plain, *(each.text for each in parts if each.is_compound)])
    if depth > 1:
        text = f"({text})"
    elif depth and joint == "or":
        text = f"either {text}"
    return Clause("", text, is_compound=True)


class Voice(NamedTuple):
    """How a description speaks of whoever has the entry."""

    content: Content
    is_yours: bool = False
    # The entry is an item's, so a bare term about an item is about "it".
    is_items: bool = False
    amount_name: str = "the amount"
    pool_name: str = ANY_POOL

    def noun(self, subject: str) -> Noun:
        if subject == "hero" or (subject in ("", "self") and self.is_yours):
            return Noun("you", is_you=True)
        return Noun("it" if subject in ("", "self", "it") else f"the {subject}")

    def _item_subject(self, subject: str) -> str:
        return "it" if self.is_items and subject != "item" else "item"

    def possessive(self, subject: str) -> str:
        text = self.noun(subject).text
        return {"you": "your", "it": "its"}.get(text, f"{text}'s")

    def word(self, kind: str, word: str, as_one: bool) -> str:
        content = self.content
        if kind == "slot":
            name = slot_text(content, word)
            return name if name.endswith(("gear", "armour")) else with_article(name)
        if kind in FIXED_WORDS:
            name = content.word_name(kind, word)
        elif kind in content.format.kinds:
            name = content.all(content.format.kinds[kind])[word].name
        else:
            name = capital(word) if kind == "ruleset" else word.replace("_", " ")
        if kind == "floor":
            floor = content.floors[word]
            return f"{content.regions[floor.region].name}, floor {floor.depth}"
        if kind in ("quest", "stage"):
            return f"“{name}”"
        if kind == "exit" and not is_proper(name):
            return f"the {name}"
        if kind in _COUNTABLE and not is_proper(name):
            return with_article(name) if as_one else plural(name)
        return name

    def _filled(self, form: str, term: Term, as_one: bool) -> str:
        about, kind = formulas.kind_of_term(term.subject, term.name)
        subject = self._item_subject(term.subject) if about == "item" else term.subject
        last = len(kind.takes) - 1
        groups = [term.words[n : None if n == last else n + 1] for n in range(last + 1)]
        names = [
            listed((self.word(takes, word, as_one) for word in group), "or")
            for takes, group in zip(kind.takes, groups, strict=True)
        ]
        its, it = self.possessive(subject), self.noun(subject)
        return form.format(*names, its=its, it=it, pool=self.pool_name)

    def counted_term(self, term: Term) -> str:
        if is_variable(term):
            variable = self.content.variables[term.name]
            if variable.of in ("run", "floor", "feature"):
                return variable.name
            subject = self._item_subject(term.subject) if variable.of == "item" else term.subject
            return f"{self.possessive(subject)} {variable.name}"
        kind = formulas.kind_of_term(term.subject, term.name)[1]
        if kind.name == "amount":
            return self.amount_name
        if kind.counts:
            return self._filled(kind.counts, term, as_one=False)
        return f"(1 if {self._said(term, True).text})"

    def _clause(self, term: Term, says: str, is_true: bool = True) -> Clause:
        about, kind = formulas.kind_of_term(term.subject, term.name)
        noun = self.noun(self._item_subject(term.subject) if about == "item" else term.subject)
        if kind.subject:
            noun = Noun(self._filled(kind.subject, term, as_one=True), kind.subject == "you")
        # A creature's name is not said twice in a clause.
        says = says.replace("{its}", "your" if noun.is_you else "its")
        return _agreed(noun, self._filled(says, term, as_one=True), is_true)

    def _holder(self, term: Term) -> Noun | None:
        """Of a variable, unless it belongs to the surroundings."""
        of = self.content.variables[term.name].of
        if of in ("run", "floor", "feature"):
            return None
        return self.noun(self._item_subject(term.subject) if of == "item" else term.subject)

    def _variable_said(self, term: Term, is_true: bool) -> Clause:
        name, holder = self.content.variables[term.name].name, self._holder(term)
        verb, _, rest = name.partition(" ")
        if rest and verb in ("is", "has"):
            says = f"{'are' if verb == 'is' else 'have'} {rest}"
            return _agreed(holder or self.noun("hero"), says, is_true)
        if holder:
            return _agreed(holder, f"have {name}" if is_true else f"have no {name}")
        return Clause("", f"there {_be(name)} {name if is_true else f'no {name}'}")

    def _said(self, term: Term, is_true: bool) -> Clause:
        if is_variable(term):
            return self._variable_said(term, is_true)
        kind = formulas.kind_of_term(term.subject, term.name)[1]
        if kind.says:
            return self._clause(term, kind.says, is_true)
        if says := bounded(kind.name, ">" if is_true else "==", 0):
            return self._clause(term, says)
        return Clause(self.counted_term(term), "is not 0" if is_true else "is 0")

    def _bounded(self, term: Term, sign: str, number: int) -> Clause | None:
        truth = truth_asked(sign, number)
        if is_variable(term):
            variable = self.content.variables[term.name]
            if truth is not None and (sign in ("==", "!=") or variable.least >= 0):
                return self._said(term, truth)
            if (holder := self._holder(term)) and sign != "!=":
                return _agreed(holder, f"have {how_much(sign, number, variable.name)}")
            return None
        kind = formulas.kind_of_term(term.subject, term.name)[1]
        if truth is not None and kind.says:
            return self._said(term, truth)
        says = bounded(kind.name, sign, number)
        return self._clause(term, says) if says else None

    def _compared(self, left: Node, sign: str, right: Node) -> Clause:
        match left, right:
            case Term(), Number() if clause := self._bounded(left, sign, right.value):
                return clause
        subject = self.formula(left)
        words = (_be(subject), _COMPARISONS[sign], self.formula(right))
        return Clause(subject, " ".join(filter(None, words)))

    def formula(self, node: Node) -> str:
        return expression.text_of(node, self.counted_term).replace(" * ", " × ")

    def sum(self, addends: formulas.Addends) -> str:
        text = " ".join(
            f"{'+' if sign > 0 else '-'} {self.formula(node)}" for sign, node in addends
        )
        return text.removeprefix("+ ")

    def amount(self, amount: Amount, unit: str = "") -> str:
        """As in "3 turns", or "(its level + 1) turns"."""
        if isinstance(amount, int):
            return counted(amount, unit) if unit else str(amount)
        return f"({self.formula(amount.tree)}) {plural(unit) if unit else ''}".rstrip()

    def percentage(self, amount: Amount) -> tuple[str, str]:
        """As in "100%", and "+30% for each stack of rage" if that is how it changes."""
        match None if isinstance(amount, int) else amount.tree:
            case Operation(
                operator="+" | "-" as sign,
                operands=(
                    Number(value=base),
                    Operation(operator="*", operands=(Number(value=step), Term(name="has") as has)),
                ),
            ) if has.subject in ("", "self"):
                statuses, _ = self.named(has, "has")
                return f"{base}%", f"{sign}{step}% for each stack of {statuses}"
        return f"{self.amount(amount)}%", ""

    def things(self, amount: Amount, name: str) -> str:
        return with_article(name) if amount == 1 else self.amount(amount, name)

    def condition(self, node: Node, is_true: bool = True) -> str:
        return self._condition(node, is_true, 0).text

    def _condition(self, node: Node, is_true: bool, depth: int) -> Clause:
        if isinstance(node, Term):
            return self._said(node, is_true)
        if isinstance(node, Number):
            return Clause("", "always" if bool(node.value) == is_true else "never")
        sign, operands = node.operator, node.operands
        if sign == "not":
            return self._condition(operands[0], not is_true, depth)
        if sign in ("and", "or"):
            joint = sign if is_true else _OTHER_JOINT[sign]
            parts = list(_joined_by(joint, node, is_true))
            if len(parts) == 1:
                return self._condition(*parts[0], depth)
            return _joined([self._condition(*each, depth + 1) for each in parts], joint, depth)
        if sign in _COMPARISONS:
            return self._compared(operands[0], sign if is_true else _OPPOSITES[sign], operands[1])
        return self._compared(node, "!=" if is_true else "==", Number(0))

    def named(self, node: Node | None, *terms: str, as_one: bool = True) -> tuple[str, Node | None]:
        """What a condition demands by these terms, as in "fire or shock", and the rest of it."""
        if node is None:
            return "", None
        parts = [
            part if is_true else Operation("not", (part,))
            for part, is_true in _joined_by("and", node, True)
        ]
        for part in parts:
            choices = list(_joined_by("or", part, True))
            wanted = [
                each
                for each, is_true in choices
                if is_true and isinstance(each, Term) and each.words and each.name in terms
            ]
            if len(wanted) == len(choices):
                names = (
                    self.word(
                        formulas.kind_of_term(each.subject, each.name)[1].takes[0], word, as_one
                    )
                    for each in wanted
                    for word in each.words
                )
                rest = tuple(each for each in parts if each is not part)
                return listed(names, "or"), Operation("and", rest) if rest else None
        return "", node


def _blank(scope: Scope, target: str, part: Expression, before: str) -> str:
    """A name gets "the", unless the text before it has such a word already."""
    sim = scope.sim
    if not (isinstance(part.tree, Term) and not part.tree.name):
        return str(formulas.value(scope, part.tree))
    if target and part.tree.subject == "target":
        return target
    if part.tree.subject == "item":
        thing = scope.item("item")
        name = look(sim, sim.content.items[thing.kind]).name if thing else None
    else:
        entity = scope.creature(part.tree.subject)
        figure = figure_of(sim, entity)
        name = figure.creature.name if figure else None
        if name and entity == HERO:
            return name
    if name is None:
        return "something"
    has_one = any(map(is_determiner, before.split()[-1:])) or before.endswith("'s ")
    return name if has_one or is_proper(name) else f"the {name}"


def filled(scope: Scope, text: Template, target: str = "") -> str:
    """`target` is a name that stands in for the scope's own."""
    done = ""
    for part in text.parts:
        piece = part if isinstance(part, str) else _blank(scope, target, part, done)
        starts_sentence = not isinstance(part, str) and done.endswith((". ", "! ", "? "))
        done += capital(piece) if starts_sentence else piece
    return done
