"""What ids and words mean to the pack in which they were written."""

from collections.abc import Callable, Collection, Mapping

from game.core.errors import suggestion
from game.core.expression import Term
from game.core.text import listed
from game.packs.content import Format, bare
from game.packs.fields import LONGEST_NAME
from game.packs.language import SUBJECTS, abouts_of
from game.packs.schemas.base import EffectData
from game.packs.schemas.words import FIXED_WORDS
from game.packs.source import Written, clean_id


class Names:
    def __init__(
        self,
        format: Format,
        ids: Mapping[str, Collection[str]],
        requirements: Mapping[str, list[str]],
    ) -> None:
        self.format = format
        self.ids = ids
        # For each pack, every pack it requires, directly or not.
        self.requirements = requirements
        # Where each removed entry was removed.
        self.removed: dict[tuple[str, str], object] = {}
        # How often a removed entry has been asked for.
        self.missed = 0
        self.used: set[tuple[str, str]] = set()
        self._words: dict[str, tuple[str, ...]] = dict(format.words)

    def qualify(self, kind: str, name: str) -> str:
        if kind == "exit or floor":
            kind = "exit" if self._matches("exit", name) else "floor"
        full = self.find(kind, name)
        self.used.add((kind, full))
        return full

    def _matches(self, kind: str, name: str) -> list[str]:
        ids = self.ids.get(kind, ())
        if not isinstance(name, Written):
            return [name] if name in ids else []
        wanted = clean_id(name)
        if f"{name.pack}:{wanted}" in ids:
            return [f"{name.pack}:{wanted}"]
        packs = [name.pack, *self.requirements[name.pack]]
        if wanted in ids and wanted.partition(":")[0] in packs:
            return [wanted]
        return [f"{pack}:{wanted}" for pack in packs if f"{pack}:{wanted}" in ids]

    def find(self, kind: str, name: str) -> str:
        """A bare id means the pack's own entry, else that of the one required pack with it."""
        ids, matches = self.ids.get(kind, ()), self._matches(kind, name)
        if len(matches) == 1:
            return matches[0]
        if not isinstance(name, Written):
            raise ValueError(f"there is no {kind} '{name}'")
        wanted = clean_id(name)
        if matches:
            raise ValueError(f"'{name}' could be {listed(matches, 'or')}; write the full id")
        for (removed_kind, full), origin in self.removed.items():
            if removed_kind == kind and wanted in (full, bare(full)):
                self.missed += 1
                raise ValueError(f"this names the {kind} '{name}', which is removed at {origin}")
        if elsewhere := next((full for full in ids if wanted in (full, bare(full))), None):
            owner = elsewhere.partition(":")[0]
            raise ValueError(f"'{name}' is in the pack '{owner}'; add that to requires in mod.toml")
        hint = suggestion(wanted, map(bare, ids)) or f" `everdelve mod list {kind}` shows them all."
        raise ValueError(f"there is no {kind} '{name}'.{hint}")

    def check_word(self, family: str, word: str) -> str:
        if family not in self._words:
            self._words[family] = (*FIXED_WORDS[family], *map(bare, self.ids.get(family, ())))
        known, wanted = self._words[family], clean_id(word)
        if family in FIXED_WORDS and wanted in self.ids.get(family, ()):
            wanted = bare(wanted)
        if wanted in known:
            return wanted
        hint = suggestion(word, known)
        if not hint and family in FIXED_WORDS:
            hint = f" There are {listed(known)}; add your own with [{family}.{wanted}]."
        if not hint and family == "event" and not wanted.isidentifier():
            hint = " A condition goes in `if`."
        elif not hint and family == "stat":
            hint = f" There are {listed(known)}."
        raise ValueError(f"there is no {family.replace('_', ' ')} '{word}'.{hint}")

    def term(self, term: Term, written: Callable[[str], str]) -> Term:
        """With full ids. A variable comes before a term of the game, so new terms break no pack."""
        subject, name, terms = term.subject, written(term.name), self.format.terms
        if subject and subject not in SUBJECTS:
            hint = suggestion(subject, SUBJECTS) or f" Use {listed(SUBJECTS, 'or')}."
            raise ValueError(f"'{subject}' cannot stand before a dot.{hint}")
        if not term.words and self._matches("variable", name):
            return Term(subject, self.qualify("variable", name))
        about = abouts_of(subject)
        takes = next((terms[each, name] for each in about if (each, name) in terms), None)
        if takes is None:
            raise ValueError(self._unknown_term(term, about))
        if len(term.words) < len(takes) or (term.words and not takes):
            form = f"{name}({', '.join(takes).upper()})" if takes else f"{name}, with no brackets"
            raise ValueError(f"write {form}")
        # The last may be repeated, for any of several.
        kinds = takes + takes[-1:] * (len(term.words) - len(takes))
        words = (self._word(*pair) for pair in zip(kinds, map(written, term.words), strict=True))
        return Term(subject, term.name, tuple(words))

    def _word(self, kind: str, word: str) -> str:
        if kind in self._words or kind in FIXED_WORDS:
            return self.check_word(kind, word)
        if kind in self.format.kinds:
            return self.qualify(kind, word)
        if len(word) > LONGEST_NAME:
            raise ValueError(f"a {kind} has at most {LONGEST_NAME} characters")
        return str(word)

    def _unknown_term(self, term: Term, about: tuple[str, ...]) -> str:
        if term.name in SUBJECTS:
            return f"'{term.name}' is no number; ask something of it, as in {term.name}.is(ID)"
        if any(name == term.name for _, name in self.format.terms):
            return f"'{term.name}' is not asked of {term.subject}; leave out '{term.subject}.'"
        if hint := self._other_meaning(term):
            return f"there is no term or variable '{term.name}'. {hint}"
        known = [name for each, name in self.format.terms if each in about]
        hint = suggestion(term.name, [*known, *map(bare, self.ids.get("variable", ()))])
        hint = hint or f" A variable of your own needs an entry, [variable.{term.name}]."
        return f"there is no term or variable '{term.name}'.{hint}"

    def _other_meaning(self, term: Term) -> str:
        """How to write it, if the name is that of something else."""
        name, subject = term.name, f"{term.subject}." if term.subject else ""
        for variable in map(bare, self.ids.get("variable", ())):
            if variable.startswith(f"{name}-"):
                return f"Quote an id that has a hyphen: '{variable}'."
        if name in self._words["event"]:
            return f'An event goes in `when`: when = "{name}".'
        for kind, asks in (("status", "has"), ("monster", "is"), ("item", "carries")):
            if name in map(bare, self.ids.get(kind, ())):
                return f"For the {kind}, write {subject}{asks}({name})."
        return ""

    def effect_model(self, name: object) -> type[EffectData]:
        effects = self.format.effects
        if not isinstance(name, str):
            raise ValueError('an effect needs `do`, like { do = "damage", dice = "1d6" }')
        if name.casefold() not in effects:
            hint = suggestion(name, effects) or f" The effects are {', '.join(effects)}."
            raise ValueError(f"there is no effect '{name}'.{hint}")
        return effects[name.casefold()]
