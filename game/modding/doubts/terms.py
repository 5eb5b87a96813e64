"""Terms that have nothing to read where they stand."""

from collections.abc import Iterator

from game.core.expression import Term, term_text
from game.core.text import listed
from game.engine.queries.events import BY_NAME
from game.engine.queries.formulas import kind_of_term
from game.modding.doubts.settings import A_MONSTER, THE_HERO, Setting
from game.modding.doubts.sites import sites_in
from game.packs.content import Content, bare
from game.packs.language import Expression, is_variable
from game.packs.schemas.story import Variable
from game.packs.soundness import Fault

# The terms of creatures that hold only for monsters, and only for the hero.
OF_MONSTERS = ("is", "tagged", "member_of", "mood", "has_trait", "is_boss", "is_conjured")
OF_THE_HERO = ("wears", "wears_tagged", "has_perk")
EVENTS_NAMED = 3
_NO_OTHER = "no event gives it an `other`; ask `target`"
_NO_ITEM = "no item is in question; use it on an item, in a deed with `picks` or on an item's event"


def idle_terms(content: Content) -> Iterator[Fault]:
    for site in sites_in(content):
        for term in site.part.terms if isinstance(site.part, Expression) else ():
            if is_variable(term):
                if why := _wrong_holder(content.variables[term.name], term.subject, site.setting):
                    name = term_text(Term(term.subject, bare(term.name)))
                    yield site.fault(f"`{name}` does not mean what it says here: {why}")
            elif why := _why_empty(term, site.setting):
                name = ".".join(filter(None, (term.subject, term.name)))
                yield site.fault(f"`{name}` tells nothing here: {why}")


def _why_empty(term: Term, setting: Setting) -> str | None:
    if term.subject == "other" and not setting.other:
        return _NO_OTHER
    if not term.name:
        return _NO_ITEM if term.subject == "item" and not setting.has_item else None
    about = kind_of_term(term.subject, term.name)[0]
    if about == "item" and not setting.has_item:
        return _NO_ITEM
    if about == "event":
        return _why_untold(term.name, setting)
    who = setting.who(term.subject) if about == "creature" else None
    if who == THE_HERO and term.name in OF_MONSTERS:
        others = [each for each in ("target", "other") if setting.who(each) >= A_MONSTER]
        if term.name in ("is", "tagged") and setting.has_item:
            others.append("item")
        asked = listed((f"`{each}`" for each in others), "or")
        cure = f"ask it of {asked}" if asked else "move it to where there is one"
        return f"it is asked of the hero, and holds only for a monster; {cure}"
    if who == A_MONSTER and term.name in OF_THE_HERO:
        return f"it is asked of a monster, and holds only for the hero; write hero.{term.name}"
    return None


def _why_untold(name: str, setting: Setting) -> str | None:
    if name == "dealt":
        why = "no `damage` comes before it in its list; move it, or use an event's `amount`"
        return None if setting.follows_damage else why
    events = [event.name for event in BY_NAME.values() if name in event.tells]
    if name in setting.tells or not events:
        return None
    such = listed((f"`{each}`" for each in events[:EVENTS_NAMED]), "or")
    return f"no event gives it one, and a timer keeps only `amount`; use it on one such as {such}"


def _wrong_holder(variable: Variable, subject: str, setting: Setting) -> str | None:
    if variable.of in ("run", "floor"):
        if subject in ("", "hero"):
            return None
        of = "item" if subject == "item" else "creature"
        return f'the {variable.of} has only one; drop `{subject}.`, or give it of = "{of}"'
    if subject == "other" and not setting.other:
        return _NO_OTHER
    if variable.of == "creature":
        why = 'creatures have it; drop `item.`, or give it of = "item"'
        return why if subject == "item" else None
    if variable.of == "item":
        if subject in ("target", "other", "hero"):
            return f'items have it; write `item.` for `{subject}.`, or give it of = "creature"'
        return None if setting.has_item else _NO_ITEM
    if subject in ("item", "hero"):
        return f"features have it; drop `{subject}.`"
    why = "no feature is in question; use it in a feature's `triggers` or in a deed that one lists"
    return None if setting.has_feature else why
