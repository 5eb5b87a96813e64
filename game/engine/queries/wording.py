"""Conditions and formulas in words, for descriptions and refusals; and texts with their blanks filled."""

import re
from typing import NamedTuple

from game.core import expression
from game.core.expression import Node, Number, Operation, Term
from game.core.grammar import Noun, is_determiner
from game.core.text import capital, counted, is_proper, listed, plural, with_article
from game.engine.queries import formulas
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
_COUNTABLE = ("monster", "item", "feature", "class", "category", "cause")


def _be(subject: str) -> str:
    """Names come from content, so only their ending tells whether they are plural."""
    return "are" if re.search("[^isu]s$", subject) and " of " not in subject else "is"


class Voice(NamedTuple):
    """How a description speaks of whoever has the entry."""

    content: Content
    is_yours: bool = False
    # The entry is an item's, so a bare term about an item is about "it".
    is_items: bool = False
    amount_name: str = "the amount"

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
        return form.format(*names, its=self.possessive(subject), it=self.noun(subject))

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
        return f"(1 if {self._said(term, True)})"

    def _said(self, term: Term, is_true: bool) -> str:
        if is_variable(term):
            variable = self.content.variables[term.name]
            is_switch = (variable.least, variable.most) == (0, 1)
            name, forms = self.counted_term(term), ("not so", "so") if is_switch else ("0", "not 0")
            return f"{name} {_be(name)} {forms[is_true]}"
        about, kind = formulas.kind_of_term(term.subject, term.name)
        if not kind.says:
            return f"{self.counted_term(term)} {'is not' if is_true else 'is'} 0"
        noun = self.noun(self._item_subject(term.subject) if about == "item" else term.subject)
        if kind.subject:
            noun = Noun(self._filled(kind.subject, term, as_one=True), kind.subject == "you")
        verb, _, rest = kind.says.partition(" ")
        rest = self._filled(rest, term, as_one=True)
        if not is_true:
            is_auxiliary = verb == "are" or rest.startswith(("been ", "come "))
            verb, rest = (verb, f"not {rest}") if is_auxiliary else ("do", f"not {verb} {rest}")
        return noun.text + noun.does(verb, rest)[len(noun.text) :]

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

    def things(self, amount: Amount, name: str) -> str:
        return with_article(name) if amount == 1 else self.amount(amount, name)

    def condition(self, node: Node, is_true: bool = True, joint: str = "") -> str:
        if isinstance(node, Term):
            return self._said(node, is_true)
        if isinstance(node, Number):
            return "always" if bool(node.value) == is_true else "never"
        sign, operands = node.operator, node.operands
        if sign == "not":
            return self.condition(operands[0], not is_true, joint)
        if sign in ("and", "or"):
            own = sign if is_true else {"and": "or", "or": "and"}[sign]
            text = f" {own} ".join(self.condition(each, is_true, own) for each in operands)
            return f"({text})" if joint not in ("", own) else text
        if sign in _COMPARISONS:
            left, right = map(self.formula, operands)
            comparison = _COMPARISONS[sign if is_true else _OPPOSITES[sign]]
            return " ".join(filter(None, (left, _be(left), comparison, right)))
        return self.condition(Operation("!=", (node, Number(0))), is_true)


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
